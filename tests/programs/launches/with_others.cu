// Launches from recursion, virtual methods and diverged warps, of children that use textures.
// expected from: nvcc 13.0 on an NVIDIA H200
// flags: -rdc=true
#include <cstdio>

__global__ void sum(int *total, cudaTextureObject_t texture, int first) {
  int value = tex1Dfetch<int>(texture, first + threadIdx.x % 4);
  for (int step = 16; step > 0; step /= 2)
    value += __shfl_down_sync(~0u, value, step);
  if (threadIdx.x == 0)
    atomicAdd(total, value);
}

__device__ int split(int *total, cudaTextureObject_t texture, int first, int count) {
  if (count > 4)
    return split(total, texture, first, count / 2) +
           split(total, texture, first + count / 2, count / 2);
  sum<<<1, 32>>>(total, texture, first);
  return cudaGetLastError() == cudaSuccess;
}

struct Job {
  __device__ virtual void start(int *out) const = 0;
  __device__ virtual int value() const = 0;
  __device__ virtual ~Job() {}
};

__global__ void finish(const Job *job, int *out, cudaTextureObject_t texture) {
  *out = job->value() + tex1Dfetch<int>(texture, 3);
  delete job;
}

struct Square : Job {
  int side;
  cudaTextureObject_t texture;
  __device__ Square(int side, cudaTextureObject_t texture) : side(side), texture(texture) {}
  __device__ void start(int *out) const override { finish<<<1, 1>>>(this, out, texture); }
  __device__ int value() const override { return side * side; }
};

__global__ void mark(int *out, unsigned lanes) { atomicAdd(out, __popc(lanes)); }

__global__ void parent(int *out, cudaTextureObject_t texture) {
  if (threadIdx.x == 0)
    out[1] = split(out, texture, 0, 16);
  if (threadIdx.x == 40) {
    const Job *job = new Square(tex1Dfetch<int>(texture, 9), texture);
    job->start(out + 2);
  }
  const unsigned lanes = __ballot_sync(~0u, threadIdx.x % 3 == 0);
  if (threadIdx.x % 3 == 0) {
    const unsigned leader = __shfl_sync(lanes, threadIdx.x, __ffs(lanes) - 1);
    if (threadIdx.x == leader)
      mark<<<1, 1>>>(out + 3, lanes);
  }
}

int main() {
  int *d, *texels, h[16];
  for (int i = 0; i < 16; ++i)
    h[i] = i;
  cudaMalloc(&d, sizeof h);
  cudaMalloc(&texels, sizeof h);
  cudaMemset(d, 0, sizeof h);
  cudaMemcpy(texels, h, sizeof h, cudaMemcpyHostToDevice);
  cudaResourceDesc resource = {cudaResourceTypeLinear};
  resource.res.linear = {texels, cudaCreateChannelDesc<int>(), sizeof h};
  cudaTextureDesc sampling = {};
  cudaTextureObject_t texture;
  cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
  parent<<<1, 64>>>(d, texture);
  cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
  printf("%d in %d launches, %d, %d lanes\n", h[0], h[1], h[2], h[3]);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}
