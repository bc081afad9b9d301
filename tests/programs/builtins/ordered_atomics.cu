// The __nv_atomic functions. Every result follows from counting the 64 threads.
// expected from: nvcc 13.0 on an NVIDIA GPU, with the 64-bit subtraction unsigned
#include <cstdio>

struct Totals {
  int sum, least, flag;
  unsigned bits;
  long long wide, most;
  float real, swapped;
  unsigned long counted;
};

__global__ void update(Totals *t) {
  const int i = threadIdx.x;
  __nv_atomic_fetch_add(&t->sum, i, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  __nv_atomic_min(&t->least, -i, __NV_ATOMIC_ACQ_REL, __NV_THREAD_SCOPE_BLOCK);
  __nv_atomic_or(&t->bits, 1u << i % 8, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  __nv_atomic_sub(&t->wide, 1LL << 32, __NV_ATOMIC_SEQ_CST, __NV_THREAD_SCOPE_SYSTEM);
  __nv_atomic_max(&t->most, (i - 3LL) << 40, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  __nv_atomic_sub(&t->real, 0.5f, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  unsigned long seen = __nv_atomic_load_n(&t->counted, __NV_ATOMIC_RELAXED);
  while (!__nv_atomic_compare_exchange_n(&t->counted, &seen, seen + 3, false, __NV_ATOMIC_ACQUIRE,
                                         __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE)) {
  }
  if (i == 0) {
    float next = 2.5f, old;
    __nv_atomic_exchange(&t->swapped, &next, &old, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
    __nv_atomic_store_n(&t->flag, old == 0 ? 7 : 8, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_DEVICE);
  }
}

int main() {
  Totals *device, t = {};
  cudaMalloc(&device, sizeof t);
  cudaMemset(device, 0, sizeof t);
  update<<<1, 64>>>(device);
  cudaMemcpy(&t, device, sizeof t, cudaMemcpyDeviceToHost);
  printf("%d %d %d %u %lld %lld %g %g %lu\n", t.sum, t.least, t.flag, t.bits, t.wide >> 32,
         t.most >> 40, t.real, t.swapped, t.counted);
}
