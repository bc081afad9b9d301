// Gathers the host's address of each argument, and a range for each allocation.
#include "launch/address_table.h"

#include "memory/addresses.h"

namespace cutocl::runtime {

AddressTable open_address_table(Memory &memory, Heap &heap, Stream &stream, const Kernel &kernel,
                                const Preparation &prepared) {
  if (!heap.surveyor.can_reach_buffers())
    fail(cudaErrorNotSupported,
         concat("cannot launch '", kernel.description.source_name,
                "': it follows pointers stored in memory, which needs shared virtual memory or ",
                "buffers that kernels can reach by address, which '", heap.context.device.name,
                "' lacks"));
  std::vector<AddressRange> ranges;
  for (Allocation *allocation : memory.usable_by(heap)) {
    const Location location =
        memory.lending.lend(*allocation, allocation->address, heap, stream, Access::Write);
    ranges.push_back({reinterpret_cast<std::uintptr_t>(allocation->address), allocation->size,
                      location.buffer, location.offset});
  }
  std::vector<cl_ulong> arguments(kernel.description.arguments.size());
  std::uintptr_t stand_in = kFirstStandIn;
  for (const Binding &binding : prepared.bindings) {
    const size_t i = binding.position;
    const bool is_variable = kernel.description.arguments[i].kind == module::ArgumentKind::Variable;
    // Such as the print log, which is no allocation. With SVM, textures start at null.
    if (is_variable && !binding.variable && binding.buffer) {
      arguments[i] = stand_in;
      ranges.push_back({.address = stand_in, .buffer = binding.buffer});
      stand_in += kStandInBytes;
    } else {
      arguments[i] =
          reinterpret_cast<std::uintptr_t>(is_variable ? binding.variable : binding.pointer);
    }
  }
  return heap.surveyor.open(stream.begin(), std::move(arguments), std::move(ranges));
}

}  // namespace cutocl::runtime
