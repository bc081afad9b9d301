// A loop that waits for so many cycles ends, and takes about their time at the reported rate.
// also on: rusticl gfx1100 bmg
// expected from: CUDA's documentation of clock64 and clockRate; the host's clock measures it
#include <chrono>
#include <cstdio>

__global__ void wait_for(long long cycles, long long *waited) {
  const long long start = clock64();
  while (clock64() - start < cycles) {
  }
  *waited = clock64() - start;
}

int main() {
  int kilohertz;
  cudaDeviceGetAttribute(&kilohertz, cudaDevAttrClockRate, 0);
  long long *waited;
  cudaMallocManaged(&waited, sizeof *waited);
  wait_for<<<1, 1>>>(0, waited);  // has the kernel built
  cudaDeviceSynchronize();

  const long long cycles = 100LL * kilohertz;
  const auto start = std::chrono::steady_clock::now();
  wait_for<<<1, 1>>>(cycles, waited);
  cudaDeviceSynchronize();
  const auto taken = std::chrono::steady_clock::now() - start;
  // A busy machine can only lengthen it.
  printf("cycles %d, time %d\n", *waited >= cycles, taken > std::chrono::milliseconds(20));
}
