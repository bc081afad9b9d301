// CUDA's calls that OpenCL cannot honour. They exist so that programs that only may call them link.
#include <cuda_gl_interop.h>
#include <cuda_runtime_api.h>

#include "state/runtime.h"

using namespace cutocl::runtime;

namespace {

constexpr const char *kIpc = "OpenCL cannot share memory or events between processes";
constexpr const char *kMipmaps = "textures have one level";
constexpr const char *kGraphics = "there is no graphics interop; copy through the host";

cudaError_t refuse(const char *reason, const char *call = __builtin_FUNCTION()) {
  return api([&] { fail(cudaErrorNotSupported, concat(call, " is not supported: ", reason)); },
             call);
}

}  // namespace

cudaError_t cudaIpcGetMemHandle(cudaIpcMemHandle_t *, void *) { return refuse(kIpc); }
cudaError_t cudaIpcOpenMemHandle(void **, cudaIpcMemHandle_t, unsigned) { return refuse(kIpc); }
cudaError_t cudaIpcCloseMemHandle(void *) { return refuse(kIpc); }
cudaError_t cudaIpcGetEventHandle(cudaIpcEventHandle_t *, cudaEvent_t) { return refuse(kIpc); }
cudaError_t cudaIpcOpenEventHandle(cudaEvent_t *, cudaIpcEventHandle_t) { return refuse(kIpc); }

cudaError_t cudaMallocMipmappedArray(cudaMipmappedArray_t *, const cudaChannelFormatDesc *,
                                     cudaExtent, unsigned, unsigned) {
  return refuse(kMipmaps);
}
cudaError_t cudaGetMipmappedArrayLevel(cudaArray_t *, cudaMipmappedArray_const_t, unsigned) {
  return refuse(kMipmaps);
}
cudaError_t cudaFreeMipmappedArray(cudaMipmappedArray_t) { return refuse(kMipmaps); }

cudaError_t cudaGraphicsMapResources(int, cudaGraphicsResource_t *, cudaStream_t) {
  return refuse(kGraphics);
}
cudaError_t cudaGraphicsUnmapResources(int, cudaGraphicsResource_t *, cudaStream_t) {
  return refuse(kGraphics);
}
cudaError_t cudaGraphicsResourceGetMappedPointer(void **, size_t *, cudaGraphicsResource_t) {
  return refuse(kGraphics);
}
cudaError_t cudaGraphicsUnregisterResource(cudaGraphicsResource_t) { return refuse(kGraphics); }
cudaError_t cudaGraphicsSubResourceGetMappedArray(cudaArray_t *, cudaGraphicsResource_t, unsigned,
                                                  unsigned) {
  return refuse(kGraphics);
}
cudaError_t cudaGraphicsGLRegisterBuffer(cudaGraphicsResource_t *, unsigned, unsigned) {
  return refuse(kGraphics);
}
cudaError_t cudaGraphicsGLRegisterImage(cudaGraphicsResource_t *, unsigned, unsigned, unsigned) {
  return refuse(kGraphics);
}
cudaError_t cudaGLRegisterBufferObject(unsigned) { return refuse(kGraphics); }
cudaError_t cudaGLUnregisterBufferObject(unsigned) { return refuse(kGraphics); }
cudaError_t cudaGLMapBufferObject(void **, unsigned) { return refuse(kGraphics); }
cudaError_t cudaGLUnmapBufferObject(unsigned) { return refuse(kGraphics); }
