// expected from: nvcc 13.0 on an NVIDIA GPU
// Launches of one executable graph are ordered among themselves, whichever streams they go to.
#include <atomic>
#include <chrono>
#include <cstdio>
#include <thread>

static std::atomic<int> running{0}, most{0};

static void CUDART_CB visit(void *) {
  const int now = ++running;
  if (now > most) most = now;
  std::this_thread::sleep_for(std::chrono::milliseconds(100));
  --running;
}

__global__ void take(const int *total, int *copy) { *copy = *total; }
__global__ void give(int *total, const int *copy) { *total = *copy + 1; }

int main() {
  int *total, *copy;
  cudaMalloc(&total, sizeof(int));
  cudaMalloc(&copy, sizeof(int));
  cudaMemset(total, 0, sizeof(int));
  cudaDeviceSynchronize();
  cudaStream_t streams[2];
  for (cudaStream_t &stream : streams) cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);

  cudaGraph_t graph;
  cudaStreamBeginCapture(streams[0], cudaStreamCaptureModeGlobal);
  take<<<1, 1, 0, streams[0]>>>(total, copy);
  cudaLaunchHostFunc(streams[0], visit, nullptr);
  give<<<1, 1, 0, streams[0]>>>(total, copy);
  cudaStreamEndCapture(streams[0], &graph);
  cudaGraphExec_t exec;
  cudaGraphInstantiate(&exec, graph, 0);

  for (int i = 0; i < 4; ++i) cudaGraphLaunch(exec, streams[i % 2]);
  cudaDeviceSynchronize();
  int result = -1;
  cudaMemcpy(&result, total, sizeof result, cudaMemcpyDeviceToHost);
  std::printf("total %d, at most %d at once, %s\n", result, most.load(),
              cudaGetErrorName(cudaGetLastError()));
}
