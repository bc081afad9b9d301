// Launches a kernel: checks its shape, binds its arguments, and maps the grid to an NDRange.
#pragma once

#include <array>
#include <cstring>
#include <type_traits>

#include "program/module.h"
#include "queue/stream.h"

namespace cutocl::runtime {

struct Device;

struct Shape {
  std::array<unsigned, 3> grid = {}, block = {};
  size_t shared_bytes = 0;

  /// One comparison of bytes needs no call, where those of the arrays do.
  bool operator==(const Shape &other) const { return std::memcmp(this, &other, sizeof other) == 0; }
  size_t threads() const { return size_t{block[0]} * block[1] * block[2]; }
};

static_assert(std::has_unique_object_representations_v<Shape>);

inline Shape make_shape(dim3 grid, dim3 block, size_t shared_bytes) {
  return {{grid.x, grid.y, grid.z}, {block.x, block.y, block.z}, shared_bytes};
}

/// The local memory that a block needs, with what stands in for warp operations.
size_t local_bytes(const Kernel &kernel, const Device &device, size_t threads,
                   size_t dynamic_bytes);
/// The most dynamic shared memory that a launch may ask for.
size_t max_dynamic_shared_bytes(const Kernel &kernel, const Device &device);

/// Fails, naming the kernel, the device and the limit, if the shape exceeds one.
void validate(const Kernel &kernel, const Shape &shape, const Device &device);

/// `arguments` holds the address of each parameter. Allocates nothing once the kernel has run.
void enqueue(Stream &stream, Kernel &kernel, const Shape &shape, void *const *arguments);

}  // namespace cutocl::runtime
