// expected from: nvcc 13.0 on an NVIDIA GPU
// Managed memory that lives on the device still follows each stream's order, holds no launch up,
// and takes pointers with any bias.
#include <atomic>
#include <cstdio>
#include <cstring>
#include <thread>

constexpr int chunk = 100003, chunks = 6;
static std::atomic<bool> is_open{false};

__global__ void bump(char *bytes, long first, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) ++bytes[first + i];
}

static void bump_all(char *bytes, int count, cudaStream_t stream, long bias = 0) {
  bump<<<count / 64 + 1, 64, 0, stream>>>(bytes - bias, bias, count);
}

static long sum(const char *bytes, int count) {
  long total = 0;
  for (int i = 0; i < count; ++i) total += bytes[i];
  return total;
}

int main() {
  char *bytes, *pinned, *device, *small[3];
  cudaMalloc(&device, 1);
  cudaMallocManaged(&bytes, chunk * chunks);
  cudaMallocHost(&pinned, 512);
  cudaStream_t streams[2];
  for (cudaStream_t &stream : streams) cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);

  for (int i = 0; i < chunks; ++i) {
    memset(bytes + i * chunk, i, chunk);
    for (int round = 0; round < 3; ++round) bump_all(bytes + i * chunk, chunk, streams[i % 2]);
  }
  cudaDeviceSynchronize();
  printf("filled beside running kernels: %ld\n", sum(bytes, chunk * chunks));

  cudaLaunchHostFunc(streams[0], [](void *) { while (!is_open) std::this_thread::yield(); }, nullptr);
  bump_all(bytes, 10, streams[0]);
  cudaLaunchHostFunc(streams[0], [](void *first) { *(char *)first *= 2; }, bytes);
  bump_all(bytes, 10, streams[0]);
  cudaMemcpyAsync(pinned, bytes, 10, cudaMemcpyDefault, streams[0]);
  const char pageable = 3;
  cudaMemcpyAsync(device, &pageable, 1, cudaMemcpyDefault, streams[0]);
  cudaMemcpyAsync(pinned + 1, device, 1, cudaMemcpyDefault, streams[0]);
  bump_all(bytes + chunk, 10, streams[1]);
  cudaStreamSynchronize(streams[1]);
  printf("past a held stream: %d\n", bytes[chunk]);
  bytes[0] = 20;
  is_open = true;
  cudaStreamSynchronize(streams[0]);
  printf("behind it: %d %d\n", pinned[0], pinned[1]);

  bytes[5] = 0;
  bump_all(bytes + 5, 1, streams[0]);
  while (*(volatile char *)(bytes + 5) == 0) {}
  printf("seen with no call: %d\n", bytes[5]);

  pinned[0] = 0;
  bump_all(bytes + 2 * chunk, chunk, streams[0]);
  bump_all(pinned, 1, streams[0]);
  while (*(volatile char *)pinned == 0) {}
  printf("announced by a later kernel: %ld\n", sum(bytes + 2 * chunk, chunk));

  cudaDeviceSynchronize();
  for (char *&each : small) cudaMallocManaged(&each, 512), memset(each, 0, 512);
  memset(pinned, 0, 512);
  for (long bias : {1L, 512L, -600L, 3L << 30})
    bump_all(small[1], 512, 0, bias);
  bump_all(pinned, 512, 0, 1);
  const cudaError_t error = cudaDeviceSynchronize();
  printf("biased: %ld %ld %ld %ld, %s\n", sum(small[0], 512), sum(small[1], 512), sum(small[2], 512),
         sum(pinned, 512), cudaGetErrorName(error));
}
