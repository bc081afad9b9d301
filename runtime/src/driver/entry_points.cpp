// Finds the driver's calls by name, among the symbols of this library.
#include <dlfcn.h>

#include "driver/frame.h"

using namespace cutocl::runtime;

namespace {

CUresult create_context_before_11_4(CUcontext *context, unsigned flags, CUdevice device) {
  return cuCtxCreate(context, nullptr, flags, device);
}

void *own_symbol(const std::string &name) {
  static void *const library = [] {
    Dl_info info = {};
    dladdr(reinterpret_cast<void *>(&create_context_before_11_4), &info);
    return dlopen(info.dli_fname, RTLD_NOW | RTLD_NOLOAD);
  }();
  return dlsym(library, name.c_str());
}

/// The versions since which calls have had today's parameters.
int first_version(const std::string &name) {
  static const auto &changed =
      *new std::map<std::string, int>{{"cuCtxCreate", 12050},
                                      {"cuGetProcAddress", 12000},
                                      {"cuGraphAddDependencies", 12030},
                                      {"cuGraphAddKernelNode", 12000},
                                      {"cuGraphAddNode", 12030},
                                      {"cuGraphExecKernelNodeSetParams", 12000},
                                      {"cuGraphExecUpdate", 12000},
                                      {"cuGraphGetEdges", 12030},
                                      {"cuGraphKernelNodeGetParams", 12000},
                                      {"cuGraphKernelNodeSetParams", 12000},
                                      {"cuGraphNodeGetDependencies", 12030},
                                      {"cuGraphNodeGetDependentNodes", 12030},
                                      {"cuGraphRemoveDependencies", 12030},
                                      {"cuMemAdvise", 12020},
                                      {"cuMemPrefetchAsync", 12020},
                                      {"cuMemcpy3DBatchAsync", 13000},
                                      {"cuMemcpyBatchAsync", 13000},
                                      {"cuStreamGetCaptureInfo", 12030},
                                      {"cuStreamUpdateCaptureDependencies", 12030}};
  const auto found = changed.find(name);
  return found == changed.end() ? 0 : found->second;
}

/// Null if there is none with the parameters that it had in that version.
void *entry_point(std::string name, int version, bool is_per_thread) {
  if (name == "cuCtxCreate" && version < 11040)
    return reinterpret_cast<void *>(&create_context_before_11_4);
  if (!name.starts_with("cu") || version < first_version(name))
    return nullptr;
  if ((name == "cuStreamGetCtx" && version >= 12050) ||
      ((name == "cuCtxGetDevice" || name == "cuCtxSynchronize") && version >= 13000))
    name += "_v2";
  void *own = is_per_thread ? own_symbol("cutocl_per_thread_" + name) : nullptr;
  return own ? own : own_symbol("cutocl_" + name);
}

template <class Status>
void look_up(const char *symbol, void **function, int version, cuuint64_t flags, Status *status) {
  require(symbol && function && version <= CUDA_VERSION &&
          flags <= CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM);
  *function = entry_point(symbol, version, flags == CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM);
  if (status)
    *status = static_cast<Status>(*function ? CU_GET_PROC_ADDRESS_SUCCESS
                                            : CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND);
}

}  // namespace

CUresult cuGetProcAddress(const char *symbol, void **function, int version, cuuint64_t flags,
                          CUdriverProcAddressQueryResult *status) {
  return driver_api<Needs::Nothing>([&] { look_up(symbol, function, version, flags, status); });
}

cudaError_t cudaGetDriverEntryPointByVersion(const char *symbol, void **function, unsigned version,
                                             unsigned long long flags,
                                             cudaDriverEntryPointQueryResult *status) {
  return api([&] { look_up(symbol, function, static_cast<int>(version), flags, status); });
}

cudaError_t cudaGetDriverEntryPoint(const char *symbol, void **function, unsigned long long flags,
                                    cudaDriverEntryPointQueryResult *status) {
  return cudaGetDriverEntryPointByVersion(symbol, function, CUDA_VERSION, flags, status);
}
