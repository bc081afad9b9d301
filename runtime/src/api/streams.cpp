// CUDA's calls for streams and host functions.
#include <cuda_runtime_api.h>

#include "state/capture.h"
#include "state/runtime.h"
#include "state/work.h"

using namespace cutocl::runtime;

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int /*priority*/) {
  return api([&] {
    require(stream && flags <= cudaStreamNonBlocking);
    *stream = reinterpret_cast<cudaStream_t>(&current_context().streams.make(flags));
  });
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) {
  return cudaStreamCreateWithPriority(stream, flags, 0);
}

cudaError_t cudaStreamCreate(cudaStream_t *stream) {
  return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return releasing_api([&] {
    require(stream && stream != cudaStreamLegacy && stream != cudaStreamPerThread,
            cudaErrorInvalidResourceHandle);
    Stream &found = find_stream(stream);
    leave_capture(found);
    found.is_destroyed = true;
  });
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags) {
  return api([&] { deref(flags) = find_uncaptured(stream).flags; });
}

cudaError_t cudaStreamGetDevice(cudaStream_t stream, int *device) {
  return api([&] { deref(device) = find_uncaptured(stream).monitor.ordinal; });
}

// There is one priority, and CUDA clamps every request to the range.

cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest) {
  return api([&] {
    for (int *bound : {least, greatest})
      if (bound)
        *bound = 0;
  });
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority) {
  return api([&] {
    find_stream(stream);
    deref(priority) = 0;
  });
}

cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID attr,
                                   const cudaStreamAttrValue *value) {
  return api([&] {
    Stream &found = find_stream(stream);
    require(value != nullptr);
    if (attr != cudaStreamAttributePriority)
      found.attributes[attr] = *value;
  });
}

cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaStreamAttrID attr,
                                   cudaStreamAttrValue *value) {
  return api([&] {
    cudaStreamAttrValue initial = {};
    if (attr == cudaStreamAttributeSynchronizationPolicy)
      initial.syncPolicy = cudaSyncPolicyAuto;
    deref(value) = find_stream(stream).attributes.try_emplace(attr, initial).first->second;
  });
}

cudaError_t cudaStreamCopyAttributes(cudaStream_t dst, cudaStream_t src) {
  return api([&] { find_stream(dst).attributes = find_stream(src).attributes; });
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long *id) {
  return api([&] {
    static unsigned long long last = 0;
    Stream &found = find_stream(stream);
    if (found.id == 0)
      found.id = ++last;
    deref(id) = found.id;
  });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return api([&] {
    Stream &found = find_uncaptured(stream);
    if (found.number == 0)
      found.order();
    forbid_unsafe_call();
    found.finish();
    context_of(found).settle();
  });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return querying_api([&] {
    Stream &found = find_uncaptured(stream);
    if (found.number == 0)
      found.order();
    forbid_unsafe_call();
    if (!found.is_idle())
      return false;
    context_of(found).collect();
    return true;
  });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t fn, void *userData) {
  return api([&] {
    require(fn != nullptr);
    submit(find_stream(stream), cudaGraphNodeTypeHost, HostWork{{fn, userData}});
  });
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback,
                                  void *userData, unsigned flags) {
  return api([&] {
    require(callback && flags == 0);
    Stream &found = find_uncaptured(stream);
    context_of(found).call(found, [=](cudaError_t status) { callback(stream, status, userData); });
  });
}

void cutoclUsePerThreadDefaultStream() {
  api([] { runtime().per_thread_default_stream = true; });
}
