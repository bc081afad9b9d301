// The shape of a launch, and the limits that a device and CUDA set on it.
#pragma once

#include <array>
#include <cstring>
#include <type_traits>

#include "device/device.h"
#include "program/module.h"

namespace cutocl::runtime {

/// It is as wide as the field before it in a Shape, which must have no padding.
enum class LaunchMode : size_t { Ordinary, Cooperative };  // NOLINT(performance-enum-size)

struct Shape {
  std::array<unsigned, 3> grid = {}, block = {};
  size_t shared_bytes = 0;
  LaunchMode mode = LaunchMode::Ordinary;

  /// One comparison of bytes needs no call, where those of the arrays do.
  bool operator==(const Shape &other) const { return std::memcmp(this, &other, sizeof other) == 0; }
  size_t threads() const { return size_t{block[0]} * block[1] * block[2]; }
  size_t blocks() const { return size_t{grid[0]} * grid[1] * grid[2]; }
  bool is_cooperative() const { return mode == LaunchMode::Cooperative; }
};

static_assert(std::has_unique_object_representations_v<Shape>);

inline LaunchMode launch_mode(int is_cooperative) {
  return is_cooperative ? LaunchMode::Cooperative : LaunchMode::Ordinary;
}

inline Shape make_shape(dim3 grid, dim3 block, size_t shared_bytes, LaunchMode mode) {
  return {{grid.x, grid.y, grid.z}, {block.x, block.y, block.z}, shared_bytes, mode};
}

/// Fails for a cluster. Only cooperation has an effect.
Shape with_attribute(Shape shape, const cudaLaunchAttribute &attribute);

template <class Sizes> std::string spell(const Sizes &sizes) {
  return concat("(", sizes[0], ", ", sizes[1], ", ", sizes[2], ")");
}

/// What the argument takes of local memory, if it is the warps' scratch memory.
size_t offers_bytes(const module::Argument &argument, size_t threads);
/// The same in a direct form, which on NVIDIA needs none.
size_t scratch_bytes(const module::Argument &argument, const Device &device, size_t threads);

/// The local memory that a block needs, with what stands in for warp operations.
size_t local_bytes(const Kernel &kernel, const Device &device, size_t threads,
                   size_t dynamic_bytes);
/// The most dynamic shared memory that a launch may ask for.
size_t max_dynamic_shared_bytes(const Kernel &kernel);

/// The blocks that a program may count on being resident: as many as on an H100, or on the device
/// if that has more multiprocessors.
size_t nominally_resident(const Device &device, const Kernel &kernel, const Shape &shape);

/// Fails, naming the kernel and the limit, if the shape exceeds one of CUDA's.
void validate(const Kernel &kernel, const Shape &shape);
/// The same if a block's arrays exceed the stack on which the device keeps them. Each thread
/// has `added_bytes` more than the description says.
void require_stack(const Kernel &kernel, const Shape &shape, const Device &device,
                   size_t stack_bytes, size_t added_bytes);

/// Whether the driver has refused a launch for its size.
inline bool lacks_resources(cl_int status) {
  return status == CL_INVALID_WORK_GROUP_SIZE || status == CL_OUT_OF_RESOURCES;
}
/// Fails with the cause of a status that clEnqueueNDRangeKernel returned.
[[noreturn]] void explain_refusal(cl_int status, const Kernel &kernel, const Shape &shape,
                                  cl_kernel built, const Device &device);

}  // namespace cutocl::runtime
