// expected from: nvcc 13.0 on an NVIDIA GPU
// What each call on a capturing stream or its events returns, and what is left of the capture.
#include <cstdio>
#include <functional>
#include <thread>

__global__ void bump(int *value) { ++*value; }
static void CUDART_CB no_callback(cudaStream_t, cudaError_t, void *) {}

static int *value, *managed, pageable;
static cudaStream_t stream, side;
static cudaEvent_t inside, outside, joined;
static cudaGraph_t graph, made;
static cudaGraphExec_t exec;

static cudaError_t launch(cudaStream_t on, int threads = 1) {
  bump<<<1, threads, 0, on>>>(value);
  return cudaGetLastError();
}

static int status(cudaStream_t of) {
  cudaStreamCaptureStatus result = cudaStreamCaptureStatusNone;
  const cudaError_t error = cudaStreamIsCapturing(of, &result);
  return error ? int(error) : int(result);
}

static cudaError_t fork() { return cudaStreamWaitEvent(side, inside); }
static cudaError_t join() {
  cudaEventRecord(joined, side);
  return cudaStreamWaitEvent(stream, joined);
}
static cudaError_t spoil() { return cudaStreamSynchronize(stream), cudaGetLastError(); }
static cudaError_t begin(cudaStream_t on) {
  return cudaStreamBeginCapture(on, cudaStreamCaptureModeRelaxed);
}
static cudaError_t end_elsewhere() {
  cudaError_t error;
  std::thread([&] { error = cudaStreamEndCapture(stream, &made); }).join();
  return error;
}

static void attempt(const char *name, cudaStreamCaptureMode mode,
                    const std::function<cudaError_t()> &call) {
  cudaStreamCreate(&stream);
  cudaStreamCreate(&side);
  cudaEventCreate(&inside);
  cudaEventCreate(&joined);
  cudaStreamBeginCapture(stream, mode);
  launch(stream);
  cudaEventRecord(inside, stream);
  const cudaError_t error = call();
  const int first = status(stream), second = status(side);
  made = nullptr;
  const cudaError_t ended = cudaStreamEndCapture(stream, &made);
  size_t nodes = 0;
  if (made) cudaGraphGetNodes(made, nullptr, &nodes);
  std::printf("%s: %d, status %d %d, end %d, %zu nodes, status %d %d", name, error, first, second,
              ended, nodes, status(stream), status(side));
  if (status(side)) std::printf(", side ends %d", cudaStreamEndCapture(side, &made));
  std::printf("\n");
  std::fflush(stdout);
  cudaStreamDestroy(stream);
  cudaStreamDestroy(side);
  cudaDeviceSynchronize();
  cudaGetLastError();
}

#define IN(mode, ...) attempt(#__VA_ARGS__, mode, [&] { return (__VA_ARGS__); })
#define ROW(...) IN(cudaStreamCaptureModeRelaxed, __VA_ARGS__)

int main() {
  float time;
  unsigned flags;
  int number;
  void *memory;
  cudaMalloc(&value, 8);
  cudaMallocManaged(&managed, 8);
  launch(0);
  cudaEventCreate(&outside);
  cudaEventRecord(outside);
  cudaStreamCreate(&stream);
  begin(stream);
  launch(stream);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&exec, graph, 0);
  cudaDeviceSynchronize();

  ROW(cudaStreamSynchronize(stream));
  ROW(cudaStreamQuery(stream));
  ROW(cudaDeviceSynchronize());
  ROW(cudaEventSynchronize(inside));
  ROW(cudaEventQuery(inside));
  ROW(cudaEventElapsedTime(&time, outside, inside));
  ROW(cudaStreamAddCallback(stream, no_callback, nullptr, 0));
  ROW(cudaStreamAttachMemAsync(stream, managed));
  ROW(cudaMemPrefetchAsync(managed, 8, {cudaMemLocationTypeDevice, 0}, 0, stream));
  ROW(cudaStreamGetFlags(stream, &flags));
  ROW(cudaStreamGetPriority(stream, &number));
  ROW(cudaStreamGetDevice(stream, &number));
  ROW(cudaGraphLaunch(exec, stream));
  ROW(cudaGraphUpload(exec, stream));
  ROW(begin(stream));
  ROW(begin(cudaStreamLegacy));
  ROW(cudaStreamEndCapture(side, &made));
  ROW(cudaStreamEndCapture(cudaStreamLegacy, &made));
  ROW(launch(stream, 5000));
  ROW(cudaMemsetAsync(value, 0, 0, stream));
  ROW(cudaMemcpyAsync(value, &pageable, 0, cudaMemcpyHostToDevice, stream));
  ROW(cudaMemcpyAsync(value, &pageable, 4, cudaMemcpyHostToDevice, stream));
  ROW(cudaMemcpyAsync(&pageable, value, 4, cudaMemcpyDeviceToHost, stream));
  ROW(cudaMemcpyAsync(&pageable, &number, 4, cudaMemcpyHostToHost, stream));
  ROW(cudaMallocAsync(&memory, 64, stream), cudaFreeAsync(memory, stream));
  ROW(cudaMallocAsync(&memory, 64, side), cudaFreeAsync(memory, stream));
  ROW(cudaStreamWaitEvent(stream, outside));
  ROW(cudaStreamWaitEvent(stream, joined));
  ROW(cudaStreamWaitEvent(stream, inside));
  ROW(cudaStreamWaitEvent(0, inside));
  ROW(cudaEventDestroy(inside));
  ROW(fork());
  ROW(fork(), launch(side));
  ROW(fork(), launch(side), join());
  ROW(fork(), launch(side), join(), launch(side));
  ROW(fork(), cudaStreamSynchronize(side));
  ROW(fork(), cudaStreamEndCapture(side, &made));
  ROW(fork(), begin(side));
  ROW(begin(side), fork());
  ROW(begin(side), join());
  ROW(begin(side), launch(0));
  ROW(begin(side), cudaDeviceSynchronize());
  ROW(fork(), launch(side), join(), cudaStreamDestroy(side), cudaStreamCreate(&side));
  ROW(fork(), launch(side), cudaStreamDestroy(side), cudaStreamCreate(&side));
  ROW(spoil(), launch(stream));
  ROW(spoil(), launch(0));
  ROW(spoil(), cudaMemsetAsync(value, 0, 4, stream));
  ROW(spoil(), cudaEventRecord(joined, stream));
  ROW(spoil(), cudaStreamWaitEvent(stream, outside));
  ROW(spoil(), cudaStreamWaitEvent(stream, inside));
  ROW(spoil(), cudaStreamSynchronize(stream));
  ROW(spoil(), cudaEventQuery(inside));
  ROW(spoil(), cudaDeviceSynchronize());
  ROW(spoil(), fork());
  ROW(spoil(), begin(stream));
  ROW(cudaStreamEndCapture(stream, &made), cudaEventQuery(inside));
  ROW(cudaStreamEndCapture(stream, &made), cudaEventSynchronize(inside));
  ROW(cudaStreamEndCapture(stream, &made), cudaEventElapsedTime(&time, outside, inside));
  ROW(cudaStreamEndCapture(stream, &made), fork());
  ROW(cudaStreamEndCapture(stream, &made), begin(side), fork());
  ROW(cudaStreamEndCapture(stream, &made), cudaEventRecord(inside, side), cudaEventSynchronize(inside));
  ROW(cudaStreamEndCapture(stream, nullptr));
  ROW(end_elsewhere());
  IN(cudaStreamCaptureModeThreadLocal, end_elsewhere());
  IN(cudaStreamCaptureModeGlobal, end_elsewhere());
  ROW(cudaMalloc(&memory, 64));
  IN(cudaStreamCaptureModeGlobal, spoil(), cudaMalloc(&memory, 64));
  ROW(fork(), cudaStreamDestroy(stream), cudaStreamCreate(&stream));
  IN(cudaStreamCaptureModeGlobal, cudaStreamDestroy(stream), cudaStreamCreate(&stream), cudaMalloc(&memory, 64));
}
