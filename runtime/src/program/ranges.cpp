// Splits a wide grid along x.
#include "program/ranges.h"

#include "parts.cl.h"

namespace cutocl::runtime {

std::vector<NdRange> ranges_of(const Device &device, const Shape &shape) {
  NdRange range = whole_range(shape);
  if (!needs_parts(device, shape))
    return {range};
  std::vector<NdRange> parts;
  const size_t blocks = shape.grid[0], most = device.quirks.max_global_size / shape.block[0];
  for (size_t first = 0; first < blocks; first += most) {
    range.offset = {first, blocks, 0};  // as parts.cl reads it
    range.global[0] = std::min(most, blocks - first) * shape.block[0];
    parts.push_back(range);
  }
  return parts;
}

std::string_view parts_prologue() { return parts_source; }

cl_int enqueue_ranges(cl_command_queue queue, cl_kernel kernel, const Device &device,
                      const Shape &shape, cl_event *event) {
  const auto enqueue = [&](const NdRange &range, const size_t *offset, cl_event *own_event) {
    return clEnqueueNDRangeKernel(queue, kernel, 3, offset, range.global.data(), range.local.data(),
                                  0, nullptr, own_event);
  };
  if (!needs_parts(device, shape))
    return enqueue(whole_range(shape), nullptr, event);
  const std::vector<NdRange> parts = ranges_of(device, shape);
  for (const NdRange &part : parts)
    if (const cl_int status =
            enqueue(part, part.offset.data(), &part == &parts.back() ? event : nullptr))
      return status;
  return CL_SUCCESS;
}

}  // namespace cutocl::runtime
