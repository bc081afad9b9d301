// The work of a graph's nodes. Each finds its device when it runs, which may be after a reset.
#pragma once

#include "launch/graph.h"
#include "state/context.h"

namespace cutocl::runtime {

/// The work of a kernel node.
struct FrozenLaunch {
  Kernel &kernel;
  Shape shape;
  std::shared_ptr<void *const> arguments;

  void operator()(Stream &stream) const;
};

/// A launch with a copy of its arguments.
FrozenLaunch freeze_launch(Kernel &kernel, const Shape &shape, void *const *arguments);

/// A host function, which is skipped if earlier work has failed.
struct HostWork {
  cudaHostNodeParams params;

  void operator()(Stream &stream) const;
};

/// The work of a node that allocates. The memory keeps its address for as long as a copy exists.
struct AllocationWork {
  std::shared_ptr<void> hold;  // of the address
  size_t size;
  int device;

  void operator()(Stream &stream) const;
};

AllocationWork allocate_for_graph(Context &context, size_t size, void *&address);

/// Frees memory in a graph, which only marks it: it is needed again at the next launch.
struct FreeWork {
  void *address;

  void operator()(Stream &stream) const;
};

FreeWork free_in_graph(void *address);

}  // namespace cutocl::runtime
