// Maps a launch to NDRanges: to one, unless its grid is wider than the driver allows.
#pragma once

#include "base/errand.h"
#include "program/limits.h"

namespace cutocl::runtime {

struct NdRange {
  std::array<size_t, 3> offset = {}, global = {}, local = {};
};

/// Only x can be too wide, given CUDA's limits on the other axes.
inline bool needs_parts(const Device &device, const Shape &shape) {
  return size_t{shape.grid[0]} * shape.block[0] > device.quirks.max_global_size;
}

inline NdRange whole_range(const Shape &shape) {
  NdRange range;
  for (size_t axis = 0; axis < 3; ++axis) {
    range.local[axis] = shape.block[axis];
    range.global[axis] = range.local[axis] * shape.grid[axis];
  }
  return range;
}

inline void give_range(Errand &errand, const Shape &shape) {
  const NdRange range = whole_range(shape);
  errand.global = range.global;
  errand.local = range.local;
}

/// The ranges to enqueue in turn. If there are several, they need a kernel that was built with
/// parts_prologue().
std::vector<NdRange> ranges_of(const Device &device, const Shape &shape);
std::string_view parts_prologue();

/// Enqueues them all, and returns OpenCL's status. `event` is that of the last.
cl_int enqueue_ranges(cl_command_queue queue, cl_kernel kernel, const Device &device,
                      const Shape &shape, cl_event *event);

}  // namespace cutocl::runtime
