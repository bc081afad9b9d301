// Keeps what a node needs for as long as any copy of it lives.
#include "state/work.h"

#include <algorithm>

#include "state/runtime.h"

namespace cutocl::runtime {

void FrozenLaunch::operator()(Stream &stream) const {
  context_of(stream).launcher.enqueue(stream, kernel, shape, arguments.get());
}

FrozenLaunch freeze_launch(Kernel &kernel, const Shape &shape, void *const *arguments) {
  struct Frozen {
    std::deque<std::string> values;
    std::vector<void *> addresses;
  };
  const auto frozen = std::make_shared<Frozen>();
  for (const module::Parameter &parameter : kernel.description.parameters)
    frozen->addresses.push_back(
        frozen->values.emplace_back(static_cast<const char *>(*arguments++), parameter.size)
            .data());
  return {kernel, shape, {frozen, frozen->addresses.data()}};
}

void HostWork::operator()(Stream &stream) const {
  context_of(stream).call(stream, [params = params](cudaError_t status) {
    if (status == cudaSuccess)
      params.fn(params.userData);
  });
}

void FreeWork::operator()(Stream &) const {
  deref(runtime().memory.find(address)).is_freed_in_graph = true;
}

void AllocationWork::operator()(Stream &) const {
  if (Allocation *allocation = runtime().memory.find(hold.get()))
    allocation->is_freed_in_graph = false;
}

FreeWork free_in_graph(void *address) {
  require(deref(runtime().memory.find(address)).is_held_by_graph);
  return {address};
}

AllocationWork allocate_for_graph(Context &context, size_t size, void *&address) {
  Allocation &allocation =
      runtime().memory.allocate(context.heap, MemoryKind::Device, std::max<size_t>(size, 1));
  allocation.is_held_by_graph = allocation.is_freed_in_graph = true;  // until its node runs
  allocation.tally = context.graph_memory.count(size);
  address = allocation.address;
  // By address, because a reset may free it first. If it was never freed, the program now owns it.
  const std::shared_ptr<void> hold(address, [](void *held) {
    Allocation *allocation = runtime().memory.find(held);
    if (!allocation || !std::exchange(allocation->is_held_by_graph, false) ||
        !allocation->is_freed_in_graph)
      return;
    owner_of(*allocation).drain();
    runtime().memory.free(*allocation);
  });
  return {hold, size, context.heap.ordinal()};
}

}  // namespace cutocl::runtime
