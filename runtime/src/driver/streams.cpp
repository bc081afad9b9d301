// The driver's calls for streams, graphs and events, whose handles are the runtime's own.
#include "driver/frame.h"
#include "state/capture.h"

using namespace cutocl::runtime;

CUresult cuStreamCreateWithPriority(CUstream *stream, unsigned flags, int priority) {
  return driver_api([&] {
    pass(cudaStreamCreateWithPriority(stream, flags, priority));
    adopt(*stream, [](void *made) { return cudaStreamDestroy(static_cast<CUstream>(made)); });
  });
}

CUresult cuStreamCreate(CUstream *stream, unsigned flags) {
  return cuStreamCreateWithPriority(stream, flags, 0);
}

CUresult cuStreamDestroy(CUstream stream) {
  return driver_api([&] {
    disown(stream);
    return cudaStreamDestroy(stream);
  });
}

CUresult cuStreamAddCallback(CUstream stream, CUstreamCallback callback, void *userData,
                             unsigned flags) {
  return driver_api([&] {
    require(callback && flags == 0);
    locked([&] {
      Stream &target = find_uncaptured(stream);
      target.call(
          [=](cudaError_t status) { callback(stream, static_cast<CUresult>(status), userData); });
    });
  });
}

CUresult cuStreamGetFlags(CUstream stream, unsigned *flags) {
  return driver_api([&] { return cudaStreamGetFlags(stream, flags); });
}

CUresult cuStreamGetPriority(CUstream stream, int *priority) {
  return driver_api([&] { return cudaStreamGetPriority(stream, priority); });
}

CUresult cuStreamGetCtx(CUstream stream, CUcontext *context) {
  const bool is_default = !stream || stream == CU_STREAM_LEGACY || stream == CU_STREAM_PER_THREAD;
  if (is_default)
    return driver_api([&] { deref(context) = find_current(); });
  return driver_api<Needs::Init>([&] {
    int device = 0;
    locked([&] { device = find_stream(stream).monitor.ordinal; });
    deref(context) = owner_of(stream, device);
  });
}

CUresult cuStreamGetCtx_v2(CUstream stream, CUcontext *context, CUgreenCtx *green) {
  if (green)
    *green = nullptr;
  return cuStreamGetCtx(stream, context);
}

CUresult cuStreamWriteValue32(CUstream stream, CUdeviceptr address, cuuint32_t value, unsigned) {
  return cuMemsetD32Async(address, value, 1, stream);
}

CUresult cuStreamWriteValue64(CUstream stream, CUdeviceptr address, cuuint64_t value, unsigned) {
  const auto halves = std::bit_cast<std::array<cuuint32_t, 2>>(value);
  const CUresult first = cuMemsetD32Async(address + sizeof halves[0], halves[1], 1, stream);
  return first != CUDA_SUCCESS ? first : cuMemsetD32Async(address, halves[0], 1, stream);
}

CUresult cuStreamQuery(CUstream stream) {
  return driver_api([&] { return cudaStreamQuery(stream); });
}

CUresult cuStreamSynchronize(CUstream stream) {
  return driver_api([&] { return cudaStreamSynchronize(stream); });
}

CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags) {
  return driver_api([&] { return cudaStreamWaitEvent(stream, event, flags); });
}

CUresult cuLaunchHostFunc(CUstream stream, CUhostFn function, void *userData) {
  return driver_api([&] { return cudaLaunchHostFunc(stream, function, userData); });
}

CUresult cuStreamBeginCapture(CUstream stream, CUstreamCaptureMode mode) {
  return driver_api(
      [&] { return cudaStreamBeginCapture(stream, static_cast<cudaStreamCaptureMode>(mode)); });
}

CUresult cuStreamEndCapture(CUstream stream, CUgraph *graph) {
  return driver_api([&] { return cudaStreamEndCapture(stream, graph); });
}

CUresult cuThreadExchangeStreamCaptureMode(CUstreamCaptureMode *mode) {
  return driver_api<Needs::Init>([&] {
    auto exchanged = static_cast<cudaStreamCaptureMode>(deref(mode));
    pass(cudaThreadExchangeStreamCaptureMode(&exchanged));
    *mode = static_cast<CUstreamCaptureMode>(exchanged);
  });
}

CUresult cuGraphInstantiate(CUgraphExec *exec, CUgraph graph, unsigned long long flags) {
  return driver_api([&] { return cudaGraphInstantiate(exec, graph, flags); });
}

CUresult cuGraphLaunch(CUgraphExec exec, CUstream stream) {
  return driver_api([&] { return cudaGraphLaunch(exec, stream); });
}

CUresult cuGraphExecDestroy(CUgraphExec exec) {
  return driver_api([&] { return cudaGraphExecDestroy(exec); });
}

CUresult cuGraphDestroy(CUgraph graph) {
  return driver_api([&] { return cudaGraphDestroy(graph); });
}

CUresult cuEventCreate(CUevent *event, unsigned flags) {
  return driver_api([&] {
    pass(cudaEventCreateWithFlags(event, flags));
    adopt(*event, [](void *made) { return cudaEventDestroy(static_cast<CUevent>(made)); });
  });
}

CUresult cuEventDestroy(CUevent event) {
  return driver_api([&] {
    disown(event);
    return cudaEventDestroy(event);
  });
}

CUresult cuEventRecord(CUevent event, CUstream stream) {
  return driver_api([&] { return cudaEventRecord(event, stream); });
}

CUresult cuEventQuery(CUevent event) {
  return driver_api([&] { return cudaEventQuery(event); });
}

CUresult cuEventSynchronize(CUevent event) {
  return driver_api([&] { return cudaEventSynchronize(event); });
}

CUresult cuEventElapsedTime(float *milliseconds, CUevent start, CUevent end) {
  return driver_api([&] { return cudaEventElapsedTime(milliseconds, start, end); });
}
