// The rarer atomics, the hinted loads and stores, memcpy, memset and the clock.
// flags: -arch=sm_90
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cuda_bf16.h>

#include <cstdio>

struct Totals {
  float2 pair;
  unsigned long long ored, anded, xored, swapped;
  long long largest;
  float exchanged;
  int scoped;
  half2 halves;
  nv_bfloat162 bfloats;
  half lone[2];
  nv_bfloat16 lone_bfloat[2];
};

__device__ void update(Totals *t, int i) {
  atomicOr(&t->ored, 1ULL << i % 60);
  atomicAnd(&t->anded, ~(1ULL << i % 50));
  atomicXor(&t->xored, i * 0x9e3779b97f4a7c15ULL);
  atomicCAS(&t->swapped, 0, 1ULL << 40);
  atomicMax(&t->largest, (i - 100) * (1LL << 33));
  atomicExch(&t->exchanged, 2.5f);
  atomicAdd_block(&t->scoped, 2);
  atomicSub_system(&t->scoped, 1);
  atomicAdd(&t->halves, __floats2half2_rn(1, -0.5f));
  atomicAdd(&t->bfloats, __floats2bfloat162_rn(2, -1));
  atomicAdd(&t->lone[i % 3 == 0], __float2half(0.25f));
  atomicAdd(&t->lone_bfloat[i % 3 == 0], __float2bfloat16(4));
}

__global__ void atomics(Totals *t) {
  __shared__ Totals shared;
  if (threadIdx.x == 0)
    memcpy(&shared, t, sizeof shared);
  __syncthreads();
  update(t, threadIdx.x);
  update(&shared, threadIdx.x);
  atomicAdd(&t->pair, make_float2(1, 2));
  __syncthreads();
  if (threadIdx.x == 0)
    memcpy(t + 1, &shared, sizeof shared);
}

// An atomic on a thread's own variable traps in CUDA, but may stand in code that does not run.
__global__ void memory(int4 *data, bool never) {
  int4 v = __ldcg(data);
  int own = 0;
  if (never)
    atomicAdd(&own, 1);
  v.x += __ldg(&data->y) + __ldcv(&data->z) + own;
  __stcs(data + 1, v);
  __stwt(&data->x, 7);
  memset(&data->y, 1, 5);

  const long long start = clock64();
  while (clock64() - start < 10000)
    __nanosleep(10);
}

int main() {
  Totals totals[2] = {}, *device_totals;
  totals[0].anded = ~0ULL;
  totals[0].largest = LLONG_MIN;
  cudaMalloc(&device_totals, sizeof totals);
  cudaMemcpy(device_totals, totals, sizeof totals, cudaMemcpyHostToDevice);
  atomics<<<1, 96>>>(device_totals);
  cudaMemcpy(totals, device_totals, sizeof totals, cudaMemcpyDeviceToHost);
  for (const Totals &t : totals) {
    printf("%llx %llx %llx %llx %lld %d\n", t.ored, t.anded, t.xored, t.swapped, t.largest,
           t.scoped);
    for (float x : {t.pair.x, t.pair.y, t.exchanged, (float)t.halves.x, (float)t.halves.y,
                    (float)t.bfloats.x, (float)t.bfloats.y, (float)t.lone[0], (float)t.lone[1],
                    (float)t.lone_bfloat[0], (float)t.lone_bfloat[1]})
      printf(" %g", x);
    printf("\n");
  }

  int4 data[2] = {{1, 2, 3, 4}}, *device_data;
  cudaMalloc(&device_data, sizeof data);
  cudaMemcpy(device_data, data, sizeof data, cudaMemcpyHostToDevice);
  memory<<<1, 1>>>(device_data, false);
  cudaMemcpy(data, device_data, sizeof data, cudaMemcpyDeviceToHost);
  for (const int4 &v : data)
    printf("%d %d %d %d\n", v.x, v.y, v.z, v.w);
}
