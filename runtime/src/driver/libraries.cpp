// The runtime's calls for libraries of kernels, which are the driver's under another name.
#include <bit>

#include "driver/frame.h"

using namespace cutocl::runtime;

namespace {

/// Starts the device as any runtime call would, and makes a failure the thread's last error.
template <class... Parameters, class... Arguments>
cudaError_t call_driver(CUresult (*call)(Parameters...), Arguments... arguments) {
  if (const cudaError_t error = api([] { current_context(); }))
    return error;
  const CUresult result = call(std::bit_cast<Parameters>(arguments)...);
  return api([&] { pass(as_error(result)); });
}

}  // namespace

cudaError_t cudaLibraryLoadData(cudaLibrary_t *library, const void *image, cudaJitOption *options,
                                void **values, unsigned count, cudaLibraryOption *libraryOptions,
                                void **libraryValues, unsigned libraryCount) {
  return call_driver(cuLibraryLoadData, library, image, options, values, count, libraryOptions,
                     libraryValues, libraryCount);
}

cudaError_t cudaLibraryLoadFromFile(cudaLibrary_t *library, const char *path,
                                    cudaJitOption *options, void **values, unsigned count,
                                    cudaLibraryOption *libraryOptions, void **libraryValues,
                                    unsigned libraryCount) {
  return call_driver(cuLibraryLoadFromFile, library, path, options, values, count, libraryOptions,
                     libraryValues, libraryCount);
}

cudaError_t cudaLibraryUnload(cudaLibrary_t library) {
  return call_driver(cuLibraryUnload, library);
}

cudaError_t cudaLibraryGetKernel(cudaKernel_t *kernel, cudaLibrary_t library, const char *symbol) {
  return call_driver(cuLibraryGetKernel, kernel, library, symbol);
}

cudaError_t cudaLibraryGetKernelCount(unsigned *count, cudaLibrary_t library) {
  return call_driver(cuLibraryGetKernelCount, count, library);
}

cudaError_t cudaLibraryEnumerateKernels(cudaKernel_t *kernels, unsigned count,
                                        cudaLibrary_t library) {
  return call_driver(cuLibraryEnumerateKernels, kernels, count, library);
}

cudaError_t cudaLibraryGetGlobal(void **devPtr, size_t *bytes, cudaLibrary_t library,
                                 const char *symbol) {
  return call_driver(cuLibraryGetGlobal, devPtr, bytes, library, symbol);
}

cudaError_t cudaLibraryGetManaged(void **devPtr, size_t *bytes, cudaLibrary_t library,
                                  const char *symbol) {
  return call_driver(cuLibraryGetManaged, devPtr, bytes, library, symbol);
}
