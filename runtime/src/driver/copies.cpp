// The driver's calls that copy and fill memory.
#include "api/copies.h"

#include "driver/conversions.h"

using namespace cutocl::runtime;

namespace {

/// One end of a linear copy: memory, or a place in an array.
struct End {
  End(const void *host) : memory(host) {}
  End(CUdeviceptr address) : memory(as_pointer(address)) {}
  End(CUarray array, size_t offset) : array(array), offset(offset) {}

  Strided locate(size_t bytes) const {
    return array ? box_in(find_array(as_array(array)), {offset, 0, 0}, {bytes, 1, 1})
                 : strided(memory);
  }

  const void *memory = nullptr;
  CUarray array = nullptr;
  size_t offset = 0;
};

CUresult copy_linear(End to, End from, size_t bytes, cudaMemcpyKind kind, AsyncStream stream = {},
                     const char *name = __builtin_FUNCTION()) {
  const auto copy = [&] {
    submit_copy({to.locate(bytes), from.locate(bytes), {bytes, 1, 1}}, kind, stream);
  };
  return driver_api([&] { return api(copy, name); }, name);
}

/// One end of a copy in up to three dimensions.
struct Box {
  CUmemorytype type;
  const void *host;
  CUdeviceptr device;
  CUarray array;
  cudaPos position;
  size_t pitch, height;

  Strided locate(cudaExtent extent) const {
    require(type >= CU_MEMORYTYPE_HOST && type <= CU_MEMORYTYPE_UNIFIED);
    if (type == CU_MEMORYTYPE_ARRAY)
      return box_in(find_array(as_array(array)), position, extent);
    const void *start = type == CU_MEMORYTYPE_HOST ? host : as_pointer(device);
    // A pitch or a height of 0 stands for that of the copy.
    const size_t row_pitch = pitch ? pitch : position.x + extent.width;
    const size_t rows = height ? height : position.y + extent.height;
    return strided(static_cast<const char *>(start) + (position.z * rows + position.y) * row_pitch +
                       position.x,
                   row_pitch, row_pitch * rows);
  }
};

cudaMemcpyKind direction(CUmemorytype to, CUmemorytype from) {
  if (to == CU_MEMORYTYPE_UNIFIED || from == CU_MEMORYTYPE_UNIFIED)
    return cudaMemcpyDefault;
  if (to == CU_MEMORYTYPE_HOST)
    return from == CU_MEMORYTYPE_HOST ? cudaMemcpyHostToHost : cudaMemcpyDeviceToHost;
  return from == CU_MEMORYTYPE_HOST ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToDevice;
}

/// The structs of the three kinds of copy have the same names for what they share.
template <class Parameters> std::pair<Copy, cudaMemcpyKind> read_box_copy(const Parameters &p) {
  Box to = {p.dstMemoryType, p.dstHost, p.dstDevice, p.dstArray, {p.dstXInBytes, p.dstY, 0},
            p.dstPitch,      0};
  Box from = {p.srcMemoryType, p.srcHost, p.srcDevice, p.srcArray, {p.srcXInBytes, p.srcY, 0},
              p.srcPitch,      0};
  cudaExtent extent = {p.WidthInBytes, p.Height, 1};
  if constexpr (requires { p.Depth; }) {
    extent.depth = p.Depth;
    to.position.z = p.dstZ;
    to.height = p.dstHeight;
    from.position.z = p.srcZ;
    from.height = p.srcHeight;
  }
  return {{to.locate(extent), from.locate(extent), extent}, direction(to.type, from.type)};
}

template <class Parameters>
CUresult copy_box(const Parameters *parameters, AsyncStream stream = {},
                  const char *name = __builtin_FUNCTION()) {
  const auto submit = [&] {
    const auto [copy, kind] = read_box_copy(deref(parameters));
    submit_copy(copy, kind, stream);
  };
  return driver_api([&] { return api(submit, name); }, name);
}

template <class Element>
CUresult fill_rows(CUdeviceptr to, size_t pitch, Element value, size_t width, size_t height,
                   AsyncStream stream = {}, const char *name = __builtin_FUNCTION()) {
  const auto fill = [&] {
    constexpr unsigned kSize = sizeof value;
    require(to % kSize == 0 && pitch % kSize == 0 && width <= SIZE_MAX / kSize);
    submit_fill({strided(as_pointer(to), pitch), {width * kSize, height, 1}, value, kSize}, stream);
  };
  return driver_api([&] { return api(fill, name); }, name);
}

}  // namespace

cudaMemcpy3DParms cutocl::runtime::as_runtime_copy(const CUDA_MEMCPY3D &given) {
  cudaMemcpy3DParms parameters = {};
  locked([&] { parameters = std::apply(to_parameters, read_box_copy(given)); });
  return parameters;
}

CUresult cuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t bytes) {
  return copy_linear(to, from, bytes, cudaMemcpyDefault);
}

CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream) {
  return copy_linear(to, from, bytes, cudaMemcpyDefault, stream);
}

CUresult cuMemcpyHtoD(CUdeviceptr to, const void *from, size_t bytes) {
  return copy_linear(to, from, bytes, cudaMemcpyHostToDevice);
}

CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void *from, size_t bytes, CUstream stream) {
  return copy_linear(to, from, bytes, cudaMemcpyHostToDevice, stream);
}

CUresult cuMemcpyDtoH(void *to, CUdeviceptr from, size_t bytes) {
  return copy_linear(to, from, bytes, cudaMemcpyDeviceToHost);
}

CUresult cuMemcpyDtoHAsync(void *to, CUdeviceptr from, size_t bytes, CUstream stream) {
  return copy_linear(to, from, bytes, cudaMemcpyDeviceToHost, stream);
}

CUresult cuMemcpyDtoD(CUdeviceptr to, CUdeviceptr from, size_t bytes) {
  return copy_linear(to, from, bytes, cudaMemcpyDeviceToDevice);
}

CUresult cuMemcpyDtoDAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream) {
  return copy_linear(to, from, bytes, cudaMemcpyDeviceToDevice, stream);
}

CUresult cuMemcpyPeer(CUdeviceptr to, CUcontext toContext, CUdeviceptr from, CUcontext fromContext,
                      size_t bytes) {
  return driver_api([&] {
    return cudaMemcpyPeer(as_pointer(to), find_context(toContext).device, as_pointer(from),
                          find_context(fromContext).device, bytes);
  });
}

CUresult cuMemcpyPeerAsync(CUdeviceptr to, CUcontext, CUdeviceptr from, CUcontext, size_t bytes,
                           CUstream stream) {
  return copy_linear(to, from, bytes, cudaMemcpyDeviceToDevice, stream);
}

CUresult cuMemcpyHtoA(CUarray to, size_t toOffset, const void *from, size_t bytes) {
  return copy_linear({to, toOffset}, from, bytes, cudaMemcpyHostToDevice);
}

CUresult cuMemcpyAtoH(void *to, CUarray from, size_t fromOffset, size_t bytes) {
  return copy_linear(to, {from, fromOffset}, bytes, cudaMemcpyDeviceToHost);
}

CUresult cuMemcpyHtoAAsync(CUarray to, size_t toOffset, const void *from, size_t bytes,
                           CUstream stream) {
  return copy_linear({to, toOffset}, from, bytes, cudaMemcpyHostToDevice, stream);
}

CUresult cuMemcpyAtoHAsync(void *to, CUarray from, size_t fromOffset, size_t bytes,
                           CUstream stream) {
  return copy_linear(to, {from, fromOffset}, bytes, cudaMemcpyDeviceToHost, stream);
}

CUresult cuMemcpyDtoA(CUarray to, size_t toOffset, CUdeviceptr from, size_t bytes) {
  return copy_linear({to, toOffset}, from, bytes, cudaMemcpyDeviceToDevice);
}

CUresult cuMemcpyAtoD(CUdeviceptr to, CUarray from, size_t fromOffset, size_t bytes) {
  return copy_linear(to, {from, fromOffset}, bytes, cudaMemcpyDeviceToDevice);
}

CUresult cuMemcpyAtoA(CUarray to, size_t toOffset, CUarray from, size_t fromOffset, size_t bytes) {
  return copy_linear({to, toOffset}, {from, fromOffset}, bytes, cudaMemcpyDeviceToDevice);
}

CUresult cuMemcpy2DUnaligned(const CUDA_MEMCPY2D *copy) { return copy_box(copy); }

CUresult cuMemcpy2D(const CUDA_MEMCPY2D *copy) { return copy_box(copy); }

CUresult cuMemcpy2DAsync(const CUDA_MEMCPY2D *copy, CUstream stream) {
  return copy_box(copy, stream);
}

CUresult cuMemcpy3D(const CUDA_MEMCPY3D *copy) { return copy_box(copy); }

CUresult cuMemcpy3DAsync(const CUDA_MEMCPY3D *copy, CUstream stream) {
  return copy_box(copy, stream);
}

CUresult cuMemcpy3DPeer(const CUDA_MEMCPY3D_PEER *copy) { return copy_box(copy); }

CUresult cuMemcpy3DPeerAsync(const CUDA_MEMCPY3D_PEER *copy, CUstream stream) {
  return copy_box(copy, stream);
}

CUresult cuMemsetD8(CUdeviceptr to, unsigned char value, size_t count) {
  return fill_rows(to, 0, value, count, 1);
}

CUresult cuMemsetD2D8(CUdeviceptr to, size_t pitch, unsigned char value, size_t width,
                      size_t height) {
  return fill_rows(to, pitch, value, width, height);
}

CUresult cuMemsetD8Async(CUdeviceptr to, unsigned char value, size_t count, CUstream stream) {
  return fill_rows(to, 0, value, count, 1, stream);
}

CUresult cuMemsetD2D8Async(CUdeviceptr to, size_t pitch, unsigned char value, size_t width,
                           size_t height, CUstream stream) {
  return fill_rows(to, pitch, value, width, height, stream);
}

CUresult cuMemsetD16(CUdeviceptr to, unsigned short value, size_t count) {
  return fill_rows(to, 0, value, count, 1);
}

CUresult cuMemsetD2D16(CUdeviceptr to, size_t pitch, unsigned short value, size_t width,
                       size_t height) {
  return fill_rows(to, pitch, value, width, height);
}

CUresult cuMemsetD16Async(CUdeviceptr to, unsigned short value, size_t count, CUstream stream) {
  return fill_rows(to, 0, value, count, 1, stream);
}

CUresult cuMemsetD2D16Async(CUdeviceptr to, size_t pitch, unsigned short value, size_t width,
                            size_t height, CUstream stream) {
  return fill_rows(to, pitch, value, width, height, stream);
}

CUresult cuMemsetD32(CUdeviceptr to, unsigned value, size_t count) {
  return fill_rows(to, 0, value, count, 1);
}

CUresult cuMemsetD2D32(CUdeviceptr to, size_t pitch, unsigned value, size_t width, size_t height) {
  return fill_rows(to, pitch, value, width, height);
}

CUresult cuMemsetD32Async(CUdeviceptr to, unsigned value, size_t count, CUstream stream) {
  return fill_rows(to, 0, value, count, 1, stream);
}

CUresult cuMemsetD2D32Async(CUdeviceptr to, size_t pitch, unsigned value, size_t width,
                            size_t height, CUstream stream) {
  return fill_rows(to, pitch, value, width, height, stream);
}
