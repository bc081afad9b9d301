// The driver's contexts: their lives, each thread's stack of them, and their settings.
#include <algorithm>
#include <list>

#include "api/refusals.h"
#include "driver/frame.h"

namespace cutocl::runtime {
namespace {

struct Possession {
  CUcontext owner;
  cudaError_t (*release)(void *);
};

// Never destroyed, for the sake of calls from static destructors.

std::list<CUctx_st> &all_contexts() {
  static auto &instance = *new std::list<CUctx_st>;
  return instance;
}

std::unordered_map<const void *, Possession> &possessions() {
  static auto &instance = *new std::unordered_map<const void *, Possession>;
  return instance;
}

std::vector<CUcontext> &context_stack() {
  static thread_local auto &instance = *new std::vector<CUcontext>;
  return instance;
}

CUctx_st &primary_context(int device) {
  CUcontext found = nullptr;
  locked([&] {
    runtime().device(device);
    for (CUctx_st &context : all_contexts())
      if (context.is_primary && context.device == device)
        found = &context;
    if (!found)
      found = &all_contexts().emplace_back(device, true);
  });
  return *found;
}

void push_context(CUctx_st &context) {
  context_stack().push_back(&context);
  this_thread().device = context.device;
}

void pop_context() {
  std::vector<CUcontext> &stack = context_stack();
  if (!stack.empty())
    stack.pop_back();
  this_thread().device = stack.empty() ? 0 : stack.back()->device;
  this_thread().has_used_device = false;
}

void release_possessions(const CUctx_st &context) {
  std::vector<std::pair<const void *, Possession>> its;
  locked([&] {
    const auto is_its = [&](const auto &entry) { return entry.second.owner == &context; };
    std::ranges::copy_if(possessions(), std::back_inserter(its), is_its);
    std::erase_if(possessions(), is_its);
  });
  // One that the runtime API has freed already fails, and that is no fault of this call.
  for (const auto &[object, possession] : its)
    possession.release(const_cast<void *>(object));
}

bool is_retained_by_runtime(int device) {
  bool is_retained = false;
  locked([&] {
    const Context *core = runtime().contexts()[device].get();
    is_retained = core && core->is_retained_by_runtime;
  });
  return is_retained;
}

/// Resets the core context that the device's contexts share, unless another still needs it.
void reset_if_last(const CUctx_st &context, bool only_after_fault) {
  pass(releasing_api([&] {
    runtime().drain();
    const Context *core = runtime().contexts()[context.device].get();
    const bool is_shared = std::ranges::any_of(all_contexts(), [&](const CUctx_st &other) {
      return &other != &context && other.device == context.device && other.uses > 0;
    });
    if (core && !is_shared && (!only_after_fault || core->monitor.sticky_error != cudaSuccess))
      runtime().reset(context.device);
  }));
}

void destroy_context(CUctx_st &context) {
  require(!context.is_primary, as_error(CUDA_ERROR_INVALID_CONTEXT));
  context.uses = 0;
  if (find_current() == &context)
    pop_context();
  release_possessions(context);
  // The runtime API may have memory there, but after a fault that is lost in any case.
  reset_if_last(context, /*only_after_fault=*/true);
}

/// Null stands for the current one.
CUctx_st &given_context(CUcontext handle) { return find_context(handle ? handle : find_current()); }

}  // namespace

CUcontext find_current() {
  std::vector<CUcontext> &stack = context_stack();
  const ThreadState &thread = this_thread();
  if (stack.empty() && thread.has_used_device)
    stack.push_back(&primary_context(thread.device));
  else if (!stack.empty() && stack.back()->device != thread.device)  // by cudaSetDevice
    stack.back() = &primary_context(thread.device);
  return stack.empty() ? nullptr : stack.back();
}

CUctx_st &find_context(CUcontext handle) {
  locked([&] {
    const auto is_it = [&](const CUctx_st &context) { return &context == handle; };
    require(std::ranges::any_of(all_contexts(), is_it) && !handle->is_destroyed(),
            as_error(CUDA_ERROR_INVALID_CONTEXT));
  });
  return *handle;
}

void run_on_device(int device, const std::function<cudaError_t()> &call) {
  const int outer = std::exchange(this_thread().device, device);
  const cudaError_t error = call();
  this_thread().device = outer;
  pass(error);
}

CUcontext owner_of(const void *object, int device) {
  CUcontext owner = nullptr;
  locked([&] {
    if (const auto found = possessions().find(object); found != possessions().end())
      owner = found->second.owner;
  });
  return owner ? owner : &primary_context(device);
}

void adopt(void *object, cudaError_t (*release)(void *)) {
  const Possession possession = {find_current(), release};
  locked([&] { possessions()[object] = possession; });
}

void disown(const void *object) {
  locked([&] { possessions().erase(object); });
}

}  // namespace cutocl::runtime

using namespace cutocl::runtime;

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device) {
  return driver_api<Needs::Init>([&] {
    require(context != nullptr);
    pass(cudaInitDevice(device, 0, 0));
    *context = &primary_context(device);
    ++(*context)->uses;
  });
}

CUresult cuDevicePrimaryCtxRelease(CUdevice device) {
  return driver_api<Needs::Init>([&] {
    CUctx_st &context = primary_context(device);
    require(context.uses > 0, as_error(CUDA_ERROR_INVALID_CONTEXT));
    if (--context.uses > 0)
      return;
    if (!is_retained_by_runtime(device))
      release_possessions(context);
    reset_if_last(context, /*only_after_fault=*/true);
  });
}

CUresult cuDevicePrimaryCtxReset(CUdevice device) {
  return driver_api<Needs::Init>([&] {
    release_possessions(primary_context(device));
    reset_if_last(primary_context(device), /*only_after_fault=*/false);
  });
}

CUresult cuDevicePrimaryCtxSetFlags(CUdevice device, unsigned flags) {
  return driver_api<Needs::Init>([&] {
    require(flags <= CU_CTX_FLAGS_MASK);
    primary_context(device).flags = flags;
  });
}

CUresult cuDevicePrimaryCtxGetState(CUdevice device, unsigned *flags, int *active) {
  return driver_api<Needs::Init>([&] {
    const CUctx_st &context = primary_context(device);
    deref(flags) = context.flags;
    deref(active) = context.uses > 0 || find_current() == &context;
  });
}

CUresult cuCtxCreate(CUcontext *context, CUctxCreateParams *parameters, unsigned flags,
                     CUdevice device) {
  return driver_api<Needs::Init>([&] {
    require(context && flags <= CU_CTX_FLAGS_MASK);
    if (parameters && (parameters->numExecAffinityParams > 0 || parameters->cigParams))
      fail(cudaErrorNotSupported, refusals::kParts);
    pass(cudaInitDevice(device, 0, 0));
    locked([&] { *context = &all_contexts().emplace_back(device, false, flags, 1U); });
    push_context(**context);
  });
}

CUresult cuCtxDestroy(CUcontext context) {
  return driver_api<Needs::Init>([&] { destroy_context(find_context(&deref(context))); });
}

CUresult cuCtxAttach(CUcontext *context, unsigned flags) {
  return driver_api([&] {
    require(context && flags == 0);
    *context = find_current();
    ++(*context)->uses;
  });
}

CUresult cuCtxDetach(CUcontext context) {
  return driver_api<Needs::Init>([&] {
    require(find_context(context).uses > 0, as_error(CUDA_ERROR_INVALID_CONTEXT));
    if (--context->uses == 0 && !context->is_primary)
      destroy_context(*context);
  });
}

CUresult cuCtxPushCurrent(CUcontext context) {
  return driver_api<Needs::Init>([&] { push_context(find_context(&deref(context))); });
}

CUresult cuCtxPopCurrent(CUcontext *context) {
  return driver_api<Needs::Init>([&] {
    require(find_current() != nullptr, as_error(CUDA_ERROR_INVALID_CONTEXT));
    if (context)
      *context = find_current();
    pop_context();
  });
}

CUresult cuCtxSetCurrent(CUcontext context) {
  return driver_api<Needs::Init>([&] {
    if (context)
      find_context(context);
    pop_context();
    if (context)
      push_context(*context);
  });
}

CUresult cuCtxGetCurrent(CUcontext *context) {
  return driver_api<Needs::Init>([&] { deref(context) = find_current(); });
}

CUresult cuCtxGetDevice(CUdevice *device) {
  return driver_api([&] { deref(device) = find_current()->device; });
}

CUresult cuCtxGetFlags(unsigned *flags) {
  return driver_api([&] { deref(flags) = find_current()->flags | CU_CTX_MAP_HOST; });
}

CUresult cuCtxGetApiVersion(CUcontext context, unsigned *version) {
  return driver_api<Needs::Init>([&] {
    constexpr unsigned kSinceWideAddresses = 3020;
    given_context(context);
    deref(version) = kSinceWideAddresses;
  });
}

CUresult cuCtxSynchronize() {
  return driver_api([] { return cudaDeviceSynchronize(); });
}

CUresult cuCtxSynchronize_v2(CUcontext context) {
  return driver_api<Needs::Init>(
      [&] { run_on_device(given_context(context).device, cudaDeviceSynchronize); });
}

CUresult cuCtxGetDevice_v2(CUdevice *device, CUcontext context) {
  return driver_api<Needs::Init>([&] { deref(device) = given_context(context).device; });
}

CUresult cuCtxGetId(CUcontext context, unsigned long long *id) {
  // No context is ever freed, so its address is unique.
  return driver_api<Needs::Init>([&] { deref(id) = as_address(&given_context(context)); });
}

CUresult cuCtxSetFlags(unsigned flags) {
  return driver_api([&] {
    require(flags <= CU_CTX_FLAGS_MASK);
    find_current()->flags = flags;
  });
}

CUresult cuCtxResetPersistingL2Cache() {
  return driver_api([] { return cudaCtxResetPersistingL2Cache(); });
}

// No OpenCL event stands for all queues, so the host waits.

CUresult cuCtxRecordEvent(CUcontext context, CUevent event) {
  return driver_api<Needs::Init>([&] {
    const int device = find_context(context).device;
    run_on_device(device, cudaDeviceSynchronize);
    run_on_device(device, [&] { return cudaEventRecord(event, cudaStreamLegacy); });
  });
}

CUresult cuCtxWaitEvent(CUcontext context, CUevent event) {
  return driver_api<Needs::Init>([&] {
    find_context(context);
    return cudaEventSynchronize(event);
  });
}

CUresult cuCtxSetLimit(CUlimit limit, size_t value) {
  return driver_api([&] { return cudaDeviceSetLimit(static_cast<cudaLimit>(limit), value); });
}

CUresult cuCtxGetLimit(size_t *value, CUlimit limit) {
  return driver_api([&] { return cudaDeviceGetLimit(value, static_cast<cudaLimit>(limit)); });
}

CUresult cuCtxSetCacheConfig(CUfunc_cache config) {
  return driver_api([&] { return cudaDeviceSetCacheConfig(static_cast<cudaFuncCache>(config)); });
}

CUresult cuCtxGetCacheConfig(CUfunc_cache *config) {
  return driver_api([&] {
    cudaFuncCache kept = {};
    pass(cudaDeviceGetCacheConfig(&kept));
    deref(config) = static_cast<CUfunc_cache>(kept);
  });
}

CUresult cuCtxSetSharedMemConfig(CUsharedconfig config) {
  return driver_api(
      [&] { return cudaDeviceSetSharedMemConfig(static_cast<cudaSharedMemConfig>(config)); });
}

CUresult cuCtxGetSharedMemConfig(CUsharedconfig *config) {
  return driver_api([&] {
    cudaSharedMemConfig kept = {};
    pass(cudaDeviceGetSharedMemConfig(&kept));
    deref(config) = static_cast<CUsharedconfig>(kept);
  });
}

CUresult cuCtxGetStreamPriorityRange(int *least, int *greatest) {
  return driver_api([&] { return cudaDeviceGetStreamPriorityRange(least, greatest); });
}

CUresult cuCtxEnablePeerAccess(CUcontext peer, unsigned flags) {
  return driver_api([&] { return cudaDeviceEnablePeerAccess(find_context(peer).device, flags); });
}

CUresult cuCtxDisablePeerAccess(CUcontext peer) {
  return driver_api([&] { return cudaDeviceDisablePeerAccess(find_context(peer).device); });
}
