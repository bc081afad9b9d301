// Counts what the multiprocessors hold, and what the scheduler does.
#include "program/residence.h"

#include <algorithm>

#include "device/multiprocessor.h"
#include "program/dispatch.h"

namespace cutocl::runtime {

size_t direct_room(const Device &device, const Kernel &kernel, size_t threads,
                   size_t shared_bytes) {
  // The driver keeps a few bytes, may order the variables otherwise, and may count in larger units.
  const size_t margin = device.quirks.has_known_residency ? 256 : 0;
  return multiprocessor_of(device).room_for(
      threads, local_bytes(kernel, device, threads, shared_bytes) + margin);
}

Residence residence_of(const Device &device, const Kernel &kernel, const Shape &shape) {
  const bool waits = kernel.description.waits_for_blocks;
  if (!device.quirks.has_known_residency || !(waits || shape.is_cooperative()))
    return {};
  const size_t threads = shape.threads();
  const size_t needed = (shape.blocks() + device.compute_units - 1) / device.compute_units;
  if (needed <= direct_room(device, kernel, threads, shape.shared_bytes))
    return {.register_limit = register_limit_for(needed, threads)};
  // An ordinary grid that CUDA could not hold here either can only wait for blocks that have begun.
  const size_t under_cuda = multiprocessor_of(device).room_for(
      threads, kernel.description.static_shared_bytes + shape.shared_bytes);
  return {.needs_scheduler = waits && (shape.is_cooperative() || needed <= under_cuda)};
}

size_t most_resident(const Device &device, const Kernel &kernel, const Shape &shape) {
  size_t most = nominally_resident(device, kernel, shape);
  for (const module::Form &form : kernel.description.forms)
    if (form.mapping == module::Mapping::Resumable)
      most = std::min(most, schedulable_blocks(device, form, shape));
  return most;
}

void require_residence(const Device &device, const Kernel &kernel, const Shape &shape,
                       size_t most) {
  if (shape.is_cooperative() && shape.blocks() > most)
    fail(cudaErrorCooperativeLaunchTooLarge,
         concat("cannot launch '", kernel.description.source_name, "' with ", shape.blocks(),
                " cooperative blocks: '", device.name, "' holds ", most, " of them at once"));
}

}  // namespace cutocl::runtime
