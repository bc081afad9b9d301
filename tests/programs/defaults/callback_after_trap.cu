// expected from: nvcc 13.0 on an NVIDIA GPU
// After a kernel has trapped, a host function is skipped and a callback is told of the error.
#include <atomic>
#include <chrono>
#include <cstdio>
#include <thread>

static std::atomic<bool> is_open{false}, has_run{false};
static std::atomic<int> told{-1};

template <class Test> static void await(Test test) {
  for (int i = 0; i < 500 && !test(); ++i) std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

__global__ void check(bool is_bad) {
  if (is_bad) __trap();
}

int main() {
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  check<<<1, 1, 0, stream>>>(false);
  cudaStreamSynchronize(stream);

  // The gate holds the kernel back until all that follows it has been queued.
  cudaLaunchHostFunc(stream, [](void *) { await([] { return is_open.load(); }); }, nullptr);
  check<<<1, 1, 0, stream>>>(true);
  cudaLaunchHostFunc(stream, [](void *) { has_run = true; }, nullptr);
  cudaStreamAddCallback(stream, [](cudaStream_t, cudaError_t status, void *) { told = status; },
                        nullptr, 0);
  is_open = true;
  const bool has_failed = cudaStreamSynchronize(stream) != cudaSuccess;
  await([] { return told != -1; });
  std::printf("the stream failed: %d\nthe host function ran: %d\nthe callback saw success: %d\n",
              has_failed, has_run.load(), told == cudaSuccess);
}
