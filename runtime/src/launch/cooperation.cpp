// NVIDIA's OpenCL does not say how many registers a kernel has, but its compiler keeps to a limit.
// So the occupancy of a kernel that waits for other blocks is the highest that costs it no spills.
#include "launch/cooperation.h"

#include <algorithm>

#include "program/residence.h"

namespace cutocl::runtime {

bool Cooperation::spills(const Kernel &kernel, const Shape &shape) {
  const auto private_bytes = [&](const KernelForm &form) {
    cl_ulong bytes = 0;
    CUTOCL_CALL(clGetKernelWorkGroupInfo, form.handle, device_.id, CL_KERNEL_PRIVATE_MEM_SIZE,
                sizeof bytes, &bytes, nullptr);
    return bytes;
  };
  const KernelForm &limited = preparer_.form_of(kernel, {shape});
  return limited.geometry.register_limit != 0 &&
         private_bytes(limited) > private_bytes(preparer_.form_of(kernel, {}));
}

size_t Cooperation::occupancy(const Kernel &kernel, size_t threads, size_t shared_bytes) {
  if (threads > kMaxBlockSize || shared_bytes > kMaxSharedBytes ||
      kernel.description.static_shared_bytes + shared_bytes > kMaxSharedBytes)
    return 0;
  // A block that the device cannot hold still runs, in another form.
  size_t blocks = std::max<size_t>(direct_room(device_, kernel, threads, shared_bytes), 1);
  if (!kernel.description.waits_for_blocks)
    return blocks;
  const auto full_grid = [&] {
    return make_shape({device_.compute_units, static_cast<unsigned>(blocks)}, threads, shared_bytes,
                      LaunchMode::Cooperative);
  };
  blocks = std::clamp<size_t>(most_resident(device_, kernel, full_grid()) / device_.compute_units,
                              1, blocks);
  const unsigned bound = kernel.description.max_block_size;
  if (device_.quirks.has_known_residency && (bound == 0 || threads <= bound) &&
      shared_bytes <= max_dynamic_shared_bytes(kernel))
    while (blocks > 1 && spills(kernel, full_grid()))
      --blocks;
  return blocks;
}

size_t Cooperation::report_occupancy(const Kernel &kernel, size_t threads, size_t shared_bytes) {
  reported_.insert(kernel.number);
  return occupancy(kernel, threads, shared_bytes);
}

void Cooperation::admit(const Kernel &kernel, const Shape &shape) {
  validate(kernel, shape);
  if (!shape.is_cooperative())
    return;
  size_t most = most_resident(device_, kernel, shape);
  if (reported_.contains(kernel.number))
    most = std::min(most,
                    occupancy(kernel, shape.threads(), shape.shared_bytes) * device_.compute_units);
  require_residence(device_, kernel, shape, most);
}

void Cooperation::await_turn(Stream &stream) const {
  if (last_ended_ && last_stream_ != stream.number)
    stream.wait_for(last_ended_, stream.monitor.faults);
}

void Cooperation::pass_turn(Stream &stream) {
  last_ended_ = stream.mark();
  last_stream_ = stream.number;
}

}  // namespace cutocl::runtime
