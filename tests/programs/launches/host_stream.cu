// The parent's stream goes on only when all children have ended, and its launch does not wait.
// expected from: nvcc 13.0 on an NVIDIA H200
// flags: -rdc=true
#include <atomic>
#include <cstdio>
#include <thread>

__managed__ int leaves;

__global__ void leaf(int *sum) {
  atomicAdd(sum, 1);
  atomicAdd(&leaves, 1);
}

__global__ void tree(int *sum, int depth) {
  if (depth == 0)
    leaf<<<1, 4>>>(sum);
  else
    tree<<<1, 2>>>(sum, depth - 1);
}

__global__ void twice(int *sum) { *sum *= 2; }
__global__ void copy(int *to, const int *from) { *to = *from; }

std::atomic<bool> is_open;

int main() {
  cudaStream_t first, second;
  cudaEvent_t done;
  int *sum, *pinned, *managed, seen = 0;
  cudaStreamCreateWithFlags(&first, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking);
  cudaEventCreate(&done);
  cudaMalloc(&sum, 2 * sizeof(int));
  cudaMallocHost(&pinned, 2 * sizeof(int));
  cudaMallocManaged(&managed, sizeof(int));
  *managed = 0;
  cudaMemsetAsync(sum, 0, 2 * sizeof(int), first);

  tree<<<1, 1, 0, first>>>(sum, 3);
  twice<<<1, 1, 0, first>>>(sum);
  cudaMemcpyAsync(pinned, sum, sizeof(int), cudaMemcpyDeviceToHost, first);
  while (cudaStreamQuery(first) == cudaErrorNotReady) {
  }
  printf("query %d\n", *pinned);

  cudaLaunchHostFunc(first, [](void *) { while (!is_open) std::this_thread::yield(); }, nullptr);
  tree<<<1, 1, 0, first>>>(sum, 2);
  cudaEventRecord(done, first);
  printf("%s\n", cudaGetErrorName(cudaEventQuery(done)));
  is_open = true;
  cudaStreamWaitEvent(second, done);
  cudaMemcpyAsync(pinned, sum, sizeof(int), cudaMemcpyDeviceToHost, second);
  cudaStreamSynchronize(second);
  printf("event %d\n", *pinned);

  tree<<<1, 1, 0, first>>>(managed, 2);
  cudaLaunchHostFunc(first, [](void *to) { *(int *)to = leaves; }, &seen);
  cudaStreamSynchronize(first);
  printf("host function %d, managed %d\n", seen, *managed);

  cudaGraph_t graph;
  cudaGraphExec_t executable;
  cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal);
  tree<<<1, 1, 0, first>>>(sum, 1);
  twice<<<1, 1, 0, first>>>(sum);
  cudaStreamEndCapture(first, &graph);
  cudaGraphInstantiate(&executable, graph, 0);
  for (int round = 0; round < 3; ++round)
    cudaGraphLaunch(executable, first);
  cudaMemcpyAsync(pinned, sum, sizeof(int), cudaMemcpyDeviceToHost, first);
  cudaStreamSynchronize(first);
  printf("graph %d\n", *pinned);

  int *brief;
  cudaMallocAsync(&brief, sizeof(int), first);
  cudaMemsetAsync(brief, 0, sizeof(int), first);
  tree<<<1, 1, 0, first>>>(brief, 4);
  copy<<<1, 1, 0, first>>>(sum, brief);
  cudaFreeAsync(brief, first);
  std::thread other([&] {
    for (int round = 0; round < 5; ++round)
      tree<<<1, 1, 0, second>>>(sum + 1, 3);
  });
  other.join();
  cudaDeviceSynchronize();
  cudaMemcpy(pinned, sum, 2 * sizeof(int), cudaMemcpyDeviceToHost);
  printf("freed early %d, beside %d\n", pinned[0], pinned[1]);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}
