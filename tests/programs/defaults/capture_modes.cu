// expected from: nvcc 13.0 on an NVIDIA GPU
// Which calls outside a capturing stream spoil its capture, in each mode and from each thread.
// Each entry is the call's error, then that of the capture's end.
#include <cstdio>
#include <functional>
#include <thread>

__device__ int symbol;
__global__ void bump(int *value) { ++*value; }
static void CUDART_CB nothing(void *) {}
static void CUDART_CB no_callback(cudaStream_t, cudaError_t, void *) {}

static int *value, *pinned, *managed, pageable[2];
alignas(4096) static char page[4096];
static void *memory;
static cudaArray_t array;
static cudaStream_t other, spare;
static cudaEvent_t past, fresh;
static cudaGraph_t graph;
static cudaGraphExec_t exec, second;
static cudaMemPool_t pool;

using Step = std::function<cudaError_t()>;

static void attempt(unsigned flags, cudaStreamCaptureMode mode, bool elsewhere, const Step &call) {
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, flags);
  cudaStreamBeginCapture(stream, mode);
  bump<<<1, 1, 0, stream>>>(value);
  cudaError_t error;
  if (elsewhere)
    std::thread([&] { error = call(); }).join();
  else
    error = call();
  cudaGraph_t made = nullptr;
  std::printf(" %3d/%-3d", error, cudaStreamEndCapture(stream, &made));
  if (made) cudaGraphDestroy(made);
  cudaStreamDestroy(stream);
  cudaDeviceSynchronize();
}

static void row(const char *name, const Step &before, const Step &call, const Step &after) {
  const auto column = [&](unsigned flags, cudaStreamCaptureMode mode, bool elsewhere) {
    bool worked = false;
    before();
    attempt(flags, mode, elsewhere, [&] {
      const cudaError_t error = call();
      worked = error == cudaSuccess;
      return error;
    });
    if (worked) after();
    cudaGetLastError();
  };
  for (auto mode : {cudaStreamCaptureModeGlobal, cudaStreamCaptureModeThreadLocal,
                    cudaStreamCaptureModeRelaxed})
    for (bool elsewhere : {false, true}) column(cudaStreamNonBlocking, mode, elsewhere);
  for (bool elsewhere : {false, true})
    column(cudaStreamDefault, cudaStreamCaptureModeRelaxed, elsewhere);
  column(cudaStreamDefault, cudaStreamCaptureModeGlobal, false);
  std::printf(" %s\n", name);
}

#define STEP(...) [&] { return (__VA_ARGS__); }
#define AROUND(before, call, after) row(#call, STEP(before), STEP(call), STEP(after))
#define ROW(call) AROUND(cudaSuccess, call, cudaSuccess)

static cudaError_t launch(cudaStream_t stream) {
  bump<<<1, 1, 0, stream>>>(value);
  return cudaGetLastError();
}

static cudaError_t relaxed_malloc() {
  cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
  cudaThreadExchangeStreamCaptureMode(&mode);
  const cudaError_t error = cudaMalloc(&memory, 64);
  cudaThreadExchangeStreamCaptureMode(&mode);
  return error;
}

static cudaError_t thread_local_malloc() {
  cudaStreamCaptureMode mode = cudaStreamCaptureModeThreadLocal;
  cudaThreadExchangeStreamCaptureMode(&mode);
  const cudaError_t error = cudaMalloc(&memory, 64);
  cudaThreadExchangeStreamCaptureMode(&mode);
  return error;
}

static cudaError_t malloc_in_own_capture(cudaStreamCaptureMode mode) {
  cudaGraph_t made = nullptr;
  cudaStreamBeginCapture(other, mode);
  const cudaError_t error = cudaMalloc(&memory, 64);
  cudaStreamEndCapture(other, &made);
  if (made) cudaGraphDestroy(made);
  return error;
}

int main() {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
  const cudaError_t ok = cudaSuccess;
  const cudaMemLocation device = {cudaMemLocationTypeDevice, 0};
  cudaGraphExecUpdateResultInfo info;
  cudaTextureObject_t texture;
  const auto make_texture = [&] {
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeLinear;
    resource.res.linear = {value, cudaCreateChannelDesc<int>(), 8};
    cudaTextureDesc sampling = {};
    return cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
  };
  size_t size;
  float time;
  cudaMalloc(&value, 8);
  cudaMallocHost(&pinned, 8);
  cudaMallocManaged(&managed, 8);
  cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking);
  cudaEventCreate(&past);
  cudaEventCreate(&fresh);
  cudaDeviceGetDefaultMemPool(&pool, 0);
  launch(other);
  cudaMemcpyToSymbol(symbol, pageable, 4);
  cudaEventRecord(past, other);
  cudaStreamBeginCapture(other, cudaStreamCaptureModeGlobal);
  launch(other);
  cudaStreamEndCapture(other, &graph);
  cudaGraphInstantiate(&exec, graph, 0);
  cudaDeviceSynchronize();

  std::printf(" global          thread-local    relaxed         blocking: relaxed, global\n");
  AROUND(ok, cudaMalloc(&memory, 64), cudaFree(memory));
  ROW(cudaMalloc(&memory, 0));
  AROUND(ok, relaxed_malloc(), cudaFree(memory));
  AROUND(ok, thread_local_malloc(), cudaFree(memory));
  AROUND(ok, malloc_in_own_capture(cudaStreamCaptureModeRelaxed), cudaFree(memory));
  AROUND(ok, malloc_in_own_capture(cudaStreamCaptureModeThreadLocal), cudaFree(memory));
  AROUND(ok, cudaMallocPitch(&memory, &size, 8, 8), cudaFree(memory));
  AROUND(ok, cudaMallocManaged(&memory, 64), cudaFree(memory));
  AROUND(ok, cudaMallocHost(&memory, 64), cudaFreeHost(memory));
  AROUND(ok, cudaMallocArray(&array, &format, 8, 8), cudaFreeArray(array));
  AROUND(ok, cudaMallocAsync(&memory, 64, other), cudaFree(memory));
  AROUND(ok, cudaHostRegister(page, sizeof page, 0), cudaHostUnregister(page));
  AROUND(cudaHostRegister(page, sizeof page, 0), cudaHostUnregister(page), ok);
  AROUND(cudaMalloc(&memory, 64), cudaFree(memory), ok);
  AROUND(cudaMallocHost(&memory, 64), cudaFreeHost(memory), ok);
  AROUND(cudaMallocArray(&array, &format, 8, 8), cudaFreeArray(array), ok);
  AROUND(cudaMallocAsync(&memory, 64, other), cudaFreeAsync(memory, other), ok);
  ROW(cudaFree(nullptr));
  ROW(cudaFreeHost(nullptr));
  ROW(cudaMemPoolTrimTo(pool, 0));
  ROW(cudaDeviceGraphMemTrim(0));
  ROW(cudaMemGetInfo(&size, &size));
  ROW(cudaMemcpy(value, pageable, 4, cudaMemcpyHostToDevice));
  ROW(cudaMemcpy(pageable, value, 4, cudaMemcpyDeviceToHost));
  ROW(cudaMemcpy(value, value + 1, 4, cudaMemcpyDeviceToDevice));
  ROW(cudaMemcpy(pageable, pageable + 1, 4, cudaMemcpyHostToHost));
  ROW(cudaMemcpy(value, pageable, 0, cudaMemcpyHostToDevice));
  ROW(cudaMemcpyPeer(value, 0, value + 1, 0, 4));
  ROW(cudaMemcpyToSymbol(symbol, pageable, 4));
  ROW(cudaMemset(value, 0, 4));
  ROW(cudaMemset(managed, 0, 4));
  ROW(cudaMemsetAsync(value, 0, 4, 0));
  ROW(cudaMemcpyAsync(value, pageable, 4, cudaMemcpyHostToDevice, other));
  ROW(cudaMemcpyAsync(pageable, value, 4, cudaMemcpyDeviceToHost, other));
  ROW(cudaMemcpyAsync(pinned, value, 4, cudaMemcpyDeviceToHost, other));
  ROW(cudaMemPrefetchAsync(managed, 8, device, 0, other));
  ROW(cudaMemPrefetchAsync(managed, 8, device, 0, 0));
  ROW(cudaGetSymbolAddress(&memory, symbol));
  ROW(launch(other));
  ROW(launch(0));
  ROW(cudaLaunchHostFunc(other, nothing, nullptr));
  ROW(cudaLaunchHostFunc(0, nothing, nullptr));
  ROW(cudaStreamAddCallback(other, no_callback, nullptr, 0));
  ROW(cudaDeviceSynchronize());
  ROW(cudaStreamSynchronize(other));
  ROW(cudaStreamSynchronize(0));
  ROW(cudaStreamQuery(other));
  ROW(cudaStreamQuery(0));
  ROW(cudaEventQuery(fresh));
  ROW(cudaEventSynchronize(fresh));
  ROW(cudaEventQuery(past));
  ROW(cudaEventSynchronize(past));
  ROW(cudaEventElapsedTime(&time, past, past));
  ROW(cudaEventRecord(past, other));
  ROW(cudaEventRecord(past, 0));
  ROW(cudaStreamWaitEvent(other, past));
  ROW(cudaStreamWaitEvent(0, past));
  AROUND(ok, cudaStreamCreate(&spare), cudaStreamDestroy(spare));
  AROUND(cudaStreamCreate(&spare), cudaStreamDestroy(spare), ok);
  AROUND(ok, make_texture(), cudaDestroyTextureObject(texture));
  AROUND(make_texture(), cudaDestroyTextureObject(texture), ok);
  AROUND(ok, cudaGraphInstantiate(&second, graph, 0), cudaGraphExecDestroy(second));
  AROUND(cudaGraphInstantiate(&second, graph, 0), cudaGraphExecDestroy(second), ok);
  ROW(cudaGraphExecUpdate(exec, graph, &info));
  ROW(cudaGraphLaunch(exec, other));
  ROW(cudaGraphLaunch(exec, 0));
  ROW(cudaDeviceSetLimit(cudaLimitStackSize, 2048));
}
