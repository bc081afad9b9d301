// CUDA's calls that make arrays, and copy to and from them.
#include <cuda_runtime_api.h>

#include "api/copies.h"
#include "api/refusals.h"
#include "state/capture.h"
#include "state/runtime.h"

namespace cutocl::runtime {

const Array &find_array(cudaArray_const_t handle) {
  for (const std::unique_ptr<Context> &context : runtime().contexts())
    if (const Array *array = context ? context->textures.arrays.find(handle) : nullptr)
      return *array;
  fail(cudaErrorInvalidResourceHandle);
}

const Mipmap &find_mipmap(cudaMipmappedArray_const_t handle) {
  for (const std::unique_ptr<Context> &context : runtime().contexts())
    if (const Mipmap *mipmap = context ? context->textures.mipmaps.find(handle) : nullptr)
      return *mipmap;
  fail(cudaErrorInvalidResourceHandle);
}

cudaChannelFormatKind plain_kind(cudaChannelFormatKind kind) {
  if (kind == cudaChannelFormatKindNV12 || kind > cudaChannelFormatKindSignedNormalized16X4)
    fail(cudaErrorNotSupported, "an array cannot be planar, packed or block-compressed");
  if (kind < cudaChannelFormatKindNV12)
    return kind;
  return kind < cudaChannelFormatKindSignedNormalized8X1 ? cudaChannelFormatKindUnsigned
                                                         : cudaChannelFormatKindSigned;
}

Strided box_in(const Array &array, cudaPos position, cudaExtent extent) {
  const auto fits = [](size_t start, size_t size, size_t limit) {
    return start <= limit && size <= limit - start;
  };
  require(fits(position.x, extent.width, array.row_bytes()) &&
          fits(position.y, extent.height, array.rows()) &&
          fits(position.z, extent.depth, array.slices()));
  return strided(array.address + (position.z * array.rows() + position.y) * array.row_bytes() +
                     position.x,
                 array.row_bytes(), array.row_bytes() * array.rows());
}

int count_channels(const cudaChannelFormatDesc &format) {
  const int bits = format.x;
  const int count = format.w ? 4 : format.y ? 2 : 1;
  const bool is_uniform = format.y == (count > 1 ? bits : 0) &&
                          format.z == (count > 2 ? bits : 0) && format.w == format.z;
  const bool is_integer = plain_kind(format.f) <= cudaChannelFormatKindUnsigned;
  require(is_uniform && (is_integer || format.f == cudaChannelFormatKindFloat) &&
              (bits == 16 || bits == 32 || (bits == 8 && is_integer)),
          cudaErrorInvalidChannelDescriptor);
  return count;
}

}  // namespace cutocl::runtime

using namespace cutocl::runtime;

namespace {

Strided rows_in(cudaArray_const_t array, size_t x, size_t y, size_t width, size_t height) {
  return box_in(find_array(array), {x, y, 0}, {width, height, 1});
}

/// The old linear copies run on from one row into the next.
char *range_in(cudaArray_const_t handle, size_t x, size_t y, size_t count) {
  const Array &array = find_array(handle);
  char *start = box_in(array, {x, y, 0}, {0, 0, 0}).start;
  require(count <= array.row_bytes() * array.rows() - (start - array.address));
  return start;
}

Array checked_array(const cudaChannelFormatDesc &format, cudaExtent extent, unsigned flags) {
  count_channels(format);
  constexpr size_t kMaxSide = 1 << 19;  // so that the size cannot overflow
  require(extent.width > 0 && (extent.width | extent.height | extent.depth) < kMaxSide);
  if (flags & cudaArrayCubemap)
    require(extent.width == extent.height && extent.depth > 0 && extent.depth % 6 == 0);
  if (flags & (cudaArraySparse | cudaArrayDeferredMapping))
    refusals::refuse("mapping an array's memory later", refusals::kArrays);
  return {nullptr, format, extent, flags};
}

/// Gives the arrays one allocation, in their order.
std::vector<cudaArray_t> allocate_arrays(std::vector<Array> arrays) {
  forbid_unsafe_call();
  Context &context = current_context();
  size_t bytes = 0;
  for (const Array &array : arrays)
    bytes += array.bytes();
  Allocation &allocation = runtime().memory.allocate(context.heap, MemoryKind::Device, bytes);
  allocation.is_internal = true;
  if (const unsigned flags = arrays.front().flags;
      (flags & (cudaArrayLayered | cudaArrayCubemap)) == 0)
    allocation.images = std::make_shared<ArrayImages>((flags & cudaArraySurfaceLoadStore) == 0);
  std::vector<cudaArray_t> handles;
  char *next = allocation.address;
  for (Array &array : arrays) {
    array.address = std::exchange(next, next + array.bytes());
    handles.push_back(context.textures.arrays.add(array));
  }
  return handles;
}

/// Returns what they belonged to.
Textures &free_arrays(const std::vector<cudaArray_t> &handles) {
  forbid_unsafe_call();
  Allocation &allocation = deref(runtime().memory.find(find_array(handles.front()).address));
  Context &owner = owner_of(allocation);
  owner.synchronize();
  for (cudaArray_t handle : handles)
    owner.textures.arrays.erase(handle);
  runtime().memory.free(allocation);
  return owner.textures;
}

/// At least the first, and at most all down to a single texel.
std::vector<Array> mipmap_levels(Array level, unsigned wanted) {
  level.is_level = true;
  std::vector<Array> levels = {level};
  const auto halve = [](size_t &side) { side = side > 1 ? side / 2 : side; };
  while (levels.size() < wanted) {
    halve(level.extent.width);
    halve(level.extent.height);
    if (level.has_depth())
      halve(level.extent.depth);
    if (level.bytes() == levels.back().bytes())
      break;
    levels.push_back(level);
  }
  return levels;
}

}  // namespace

cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w, cudaChannelFormatKind f) {
  return {x, y, z, w, f};
}

cudaError_t cudaMalloc3DArray(cudaArray_t *array, const cudaChannelFormatDesc *desc,
                              cudaExtent extent, unsigned flags) {
  return api([&] {
    const Array wanted = checked_array(deref(desc), extent, flags);
    require(array != nullptr);
    *array = allocate_arrays({wanted}).front();
  });
}

cudaError_t cudaMallocArray(cudaArray_t *array, const cudaChannelFormatDesc *desc, size_t width,
                            size_t height, unsigned flags) {
  return cudaMalloc3DArray(array, desc, {width, height, 0}, flags);
}

cudaError_t cudaFreeArray(cudaArray_t array) {
  return releasing_api([&] {
    if (!array)
      return;
    require(!find_array(array).is_level);
    free_arrays({array});
  });
}

cudaError_t cudaMallocMipmappedArray(cudaMipmappedArray_t *array, const cudaChannelFormatDesc *desc,
                                     cudaExtent extent, unsigned levels, unsigned flags) {
  return api([&] {
    const Array first = checked_array(deref(desc), extent, flags);
    require(array != nullptr);
    *array =
        current_context().textures.mipmaps.add({allocate_arrays(mipmap_levels(first, levels))});
  });
}

cudaError_t cudaGetMipmappedArrayLevel(cudaArray_t *levelArray, cudaMipmappedArray_const_t array,
                                       unsigned level) {
  return api([&] {
    const std::vector<cudaArray_t> &levels = find_mipmap(array).levels;
    require(level < levels.size());
    deref(levelArray) = levels[level];
  });
}

cudaError_t cudaFreeMipmappedArray(cudaMipmappedArray_t array) {
  return releasing_api([&] {
    if (array)  // with a copy, since the wait lets other threads run
      free_arrays(std::vector(find_mipmap(array).levels)).mipmaps.erase(array);
  });
}

cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc *desc, cudaExtent *extent, unsigned *flags,
                             cudaArray_t array) {
  return api([&] {
    const Array &found = find_array(array);
    if (desc)
      *desc = found.format;
    if (extent)
      *extent = found.extent;
    if (flags)
      *flags = found.flags;
  });
}

cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc *desc, cudaArray_const_t array) {
  return api([&] { deref(desc) = find_array(array).format; });
}

cudaError_t cudaMemcpyToArray(cudaArray_t dst, size_t wOffset, size_t hOffset, const void *src,
                              size_t count, cudaMemcpyKind kind) {
  return api([&] {
    submit_copy(linear_copy(range_in(dst, wOffset, hOffset, count), src, count), kind, {});
  });
}

cudaError_t cudaMemcpyToArrayAsync(cudaArray_t dst, size_t wOffset, size_t hOffset, const void *src,
                                   size_t count, cudaMemcpyKind kind, cudaStream_t stream) {
  return api([&] {
    submit_copy(linear_copy(range_in(dst, wOffset, hOffset, count), src, count), kind, stream);
  });
}

cudaError_t cudaMemcpyFromArray(void *dst, cudaArray_const_t src, size_t wOffset, size_t hOffset,
                                size_t count, cudaMemcpyKind kind) {
  return api([&] {
    submit_copy(linear_copy(dst, range_in(src, wOffset, hOffset, count), count), kind, {});
  });
}

cudaError_t cudaMemcpyFromArrayAsync(void *dst, cudaArray_const_t src, size_t wOffset,
                                     size_t hOffset, size_t count, cudaMemcpyKind kind,
                                     cudaStream_t stream) {
  return api([&] {
    submit_copy(linear_copy(dst, range_in(src, wOffset, hOffset, count), count), kind, stream);
  });
}

cudaError_t cudaMemcpyArrayToArray(cudaArray_t dst, size_t wOffsetDst, size_t hOffsetDst,
                                   cudaArray_const_t src, size_t wOffsetSrc, size_t hOffsetSrc,
                                   size_t count, cudaMemcpyKind kind) {
  return api([&] {
    submit_copy(linear_copy(range_in(dst, wOffsetDst, hOffsetDst, count),
                            range_in(src, wOffsetSrc, hOffsetSrc, count), count),
                kind, {});
  });
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t dst, size_t wOffset, size_t hOffset, const void *src,
                                size_t spitch, size_t width, size_t height, cudaMemcpyKind kind) {
  return api([&] {
    submit_copy(
        {rows_in(dst, wOffset, hOffset, width, height), strided(src, spitch), {width, height, 1}},
        kind, {});
  });
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t dst, size_t wOffset, size_t hOffset,
                                     const void *src, size_t spitch, size_t width, size_t height,
                                     cudaMemcpyKind kind, cudaStream_t stream) {
  return api([&] {
    submit_copy(
        {rows_in(dst, wOffset, hOffset, width, height), strided(src, spitch), {width, height, 1}},
        kind, stream);
  });
}

cudaError_t cudaMemcpy2DFromArray(void *dst, size_t dpitch, cudaArray_const_t src, size_t wOffset,
                                  size_t hOffset, size_t width, size_t height,
                                  cudaMemcpyKind kind) {
  return api([&] {
    submit_copy(
        {strided(dst, dpitch), rows_in(src, wOffset, hOffset, width, height), {width, height, 1}},
        kind, {});
  });
}

cudaError_t cudaMemcpy2DFromArrayAsync(void *dst, size_t dpitch, cudaArray_const_t src,
                                       size_t wOffset, size_t hOffset, size_t width, size_t height,
                                       cudaMemcpyKind kind, cudaStream_t stream) {
  return api([&] {
    submit_copy(
        {strided(dst, dpitch), rows_in(src, wOffset, hOffset, width, height), {width, height, 1}},
        kind, stream);
  });
}

cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t dst, size_t wOffsetDst, size_t hOffsetDst,
                                     cudaArray_const_t src, size_t wOffsetSrc, size_t hOffsetSrc,
                                     size_t width, size_t height, cudaMemcpyKind kind) {
  return api([&] {
    submit_copy({rows_in(dst, wOffsetDst, hOffsetDst, width, height),
                 rows_in(src, wOffsetSrc, hOffsetSrc, width, height),
                 {width, height, 1}},
                kind, {});
  });
}
