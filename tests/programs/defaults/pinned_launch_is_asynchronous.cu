// expected from: nvcc 13.0 on an NVIDIA GPU
// A launch that names pinned memory returns without waiting for another stream.
#include <atomic>
#include <chrono>
#include <cstdio>
#include <thread>

static std::atomic<bool> has_launched{false}, was_in_time{false};

static void CUDART_CB wait_for_launch(void *) {
  for (int i = 0; i < 800 && !has_launched; ++i)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  was_in_time = has_launched.load();
}

__global__ void bump(int *value) { ++*value; }

int main() {
  int *pinned;
  cudaMallocHost(&pinned, sizeof(int));
  *pinned = 0;
  cudaStream_t held, other;
  cudaStreamCreateWithFlags(&held, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking);
  bump<<<1, 1, 0, other>>>(pinned);
  cudaDeviceSynchronize();

  cudaLaunchHostFunc(held, wait_for_launch, nullptr);
  bump<<<1, 1, 0, other>>>(pinned);
  has_launched = true;
  cudaDeviceSynchronize();
  std::printf("value %d, the launch returned first: %d\n", *pinned, was_in_time.load());
}
