// A bad call in a kernel gives its thread CUDA's error, and launches nothing.
// expected from: nvcc 13.0 on an NVIDIA H200
// flags: -rdc=true
#include <cstdio>

__global__ void child(int *runs) {
  if (threadIdx.x == 0)
    atomicAdd(runs, 1);
}
__global__ void __launch_bounds__(64) bounded(int *runs) { atomicAdd(runs, 1000); }
__global__ void roomy(int *runs) {
  __shared__ int fixed[256];
  extern __shared__ int cache[];
  fixed[threadIdx.x] = cache[threadIdx.x] = 10;
  __syncthreads();
  *runs += fixed[0] + cache[0];
}

__device__ void show(const char *what, cudaError_t error) { printf("%s: %d\n", what, error); }

__global__ void parent(int *runs, int zero) {
  child<<<1, 1025>>>(runs);
  show("peek", cudaPeekAtLastError());
  child<<<1, 1>>>(runs);
  const cudaError_t error = cudaGetLastError();
  printf("%s, %s\n", cudaGetErrorName(error), cudaGetErrorString(error));
  show("cleared", cudaGetLastError());
  child<<<zero, 1>>>(runs);
  show("no blocks", cudaGetLastError());
  child<<<1, zero>>>(runs);
  show("no threads", cudaGetLastError());
  child<<<1, dim3(1, 1, 65)>>>(runs);
  show("deep block", cudaGetLastError());
  child<<<1, dim3(64, 32)>>>(runs);
  show("large block", cudaGetLastError());
  child<<<dim3(1, 65536), 1>>>(runs);
  show("tall grid", cudaGetLastError());
  bounded<<<1, 128>>>(runs);
  show("launch bounds", cudaGetLastError());
  child<<<1, 1, 49 << 10>>>(runs);
  show("shared memory", cudaGetLastError());
  roomy<<<1, 1, 60 << 10>>>(runs);
  show("raised shared memory", cudaGetLastError());

  cudaStream_t stream;
  cudaEvent_t event;
  show("blocking stream", cudaStreamCreateWithFlags(&stream, cudaStreamDefault));
  show("timed event", cudaEventCreateWithFlags(&event, cudaEventDefault));
  cudaEventCreateWithFlags(&event, cudaEventDisableTiming);
  show("record in tail", cudaEventRecord(event, cudaStreamTailLaunch));
  show("record forgotten", cudaEventRecord(event, cudaStreamFireAndForget));
  cudaEventRecord(event);
  show("wait in tail", cudaStreamWaitEvent(cudaStreamTailLaunch, event, 0));
  show("copy from host", cudaMemcpyAsync(runs + 1, runs + 2, 4, cudaMemcpyHostToDevice));
  int value = 0;
  show("no such attribute", cudaDeviceGetAttribute(&value, (cudaDeviceAttr)9999, 0));
  show("last", cudaGetLastError());
}

__global__ void each_its_own(int *runs, int *errors) {
  child<<<1, threadIdx.x % 3 ? 1 : 2000>>>(runs);
  __syncthreads();
  errors[threadIdx.x] = cudaGetLastError() != cudaSuccess;
}

__global__ void ask() {
  int device = -1, count = 0, warp = 0;
  size_t heap = 0, pending = 0;
  cudaFuncAttributes attributes;
  cudaGetDevice(&device);
  cudaGetDeviceCount(&count);
  cudaDeviceGetAttribute(&warp, cudaDevAttrWarpSize, device);
  cudaDeviceGetLimit(&heap, cudaLimitMallocHeapSize);
  cudaDeviceGetLimit(&pending, cudaLimitDevRuntimePendingLaunchCount);
  printf("device %d of %s, warp %d\n", device, count ? "some" : "none", warp);
  printf("heap %d, pending %d\n", (int)heap, (int)pending);
  cudaFuncGetAttributes(&attributes, bounded);
  printf("threads %d\n", attributes.maxThreadsPerBlock);
  cudaFuncGetAttributes(&attributes, roomy);
  printf("shared %d\n", (int)attributes.sharedSizeBytes);
  int blocks = 0;
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, child, 256, 0);
  printf("blocks %d\n", blocks);
}

int main() {
  int *d, h[9];
  cudaDeviceSetLimit(cudaLimitDevRuntimePendingLaunchCount, 4096);
  cudaFuncSetAttribute(roomy, cudaFuncAttributeMaxDynamicSharedMemorySize, 64 << 10);
  cudaMalloc(&d, sizeof h);
  cudaMemset(d, 0, sizeof h);
  parent<<<1, 1>>>(d, 0);
  each_its_own<<<1, 8>>>(d, d + 1);
  ask<<<1, 1>>>();
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
  for (int value : h)
    printf("%d ", value);
  printf("\n");
}
