// expected from: nvcc 13.0 on an NVIDIA GPU
// Formats that are known only at run time, strings in every space, and the order against the host's
// own output.
#include <cmath>
#include <cstdio>
#include <unistd.h>

__constant__ char fixed[] = "constant";

__device__ void report(const char *format, const char *text, int value) {
  printf(format, text, value);
}

__global__ void formats(const char *format, char *none, long long big, int width) {
  __shared__ char common[8];
  char own[4] = {'o', 'w', 'n', 0};
  for (int i = 0; i < 7; ++i) common[i] = "shared"[i];
  printf("[%s] [%s] [%s] [%s] [%s]\n", own, common, fixed, none, width > 0 ? common : own);
  printf("[%p] [%p] [%12p] [%.3s] [%5c] [%%]\n", none, (void *)0x1234, (void *)0x12, "abcdef", 'x');
  printf("[%lld] [%llx] [%+05d] [%#o] [%u]\n", -big, big, 42, 8, -1);
  printf("[%f] [%e] [%g] [%a] [%F] [%.40f]\n", NAN, -INFINITY, 1e-5, 1.0, INFINITY, 0.1f);
  printf("[%*d] [%*s]\n", -width, 1, width, own);
  const int count = printf(format, 5, own, 2.5f);
  report(count == 3 ? "%.2s %d\n" : "wrong %s %d\n", common, count);
}

__global__ void say(int number) { printf("device %d\n", number); }

int main() {
  char *format;
  cudaMalloc(&format, 64);
  cudaMemcpy(format, "run time %d %s %.1f\n", 21, cudaMemcpyDefault);
  formats<<<1, 1>>>(format, nullptr, 0x100000002, 50);
  puts("queued");
  cudaDeviceSynchronize();

  cudaStream_t stream;
  cudaEvent_t event;
  cudaStreamCreate(&stream);
  cudaEventCreate(&event);
  say<<<1, 1, 0, stream>>>(1);
  cudaEventRecord(event, stream);
  cudaEventSynchronize(event);
  puts("after the event");
  say<<<1, 1, 0, stream>>>(2);
  cudaLaunchHostFunc(stream, [](void *) { puts("host function"); }, nullptr);
  cudaStreamSynchronize(stream);
  say<<<1, 1>>>(3);
  char first;
  cudaMemcpy(&first, format, 1, cudaMemcpyDeviceToHost);
  puts("after the copy");
}
