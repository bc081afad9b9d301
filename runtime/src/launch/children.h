// Runs the grids that kernels launch.
//
// A host task follows each kernel that may launch, and holds its stream back. It starts the
// children one after another on a stream of its own, and each child's children before the next.
// That is one of the orders that CUDA allows, whatever streams and events the kernels have used.
// Children start once their parent has ended, unless it has a loop that may be waiting for them.
#pragma once

#include "launch/launch_queue.h"
#include "memory/memory.h"
#include "program/limits.h"

namespace cutocl::runtime {

/// Whether a kernel launches, and has a loop in which it may be waiting for its children.
bool may_wait_for_children(const Kernel *kernel);

/// Serves the streams of one device.
class Children {
public:
  struct Services {
    std::mutex &mutex;  // the runtime's
    Modules &modules;
    Memory &memory;
    Heap &heap;
    std::function<cutoclDeviceFacts()> describe_device;
    std::function<void(Stream &, Kernel &, const Shape &, void *const *)> launch;
  };

  /// Also has each stream's queue. A task can tell when it has gone.
  struct State;

  explicit Children(Services services);

  /// Gives the stream a queue, for a kernel that the host is about to launch. Returns every kernel
  /// that may then run before the stream goes on.
  std::vector<Kernel *> expect(Stream &stream, const Kernel &parent);
  /// Makes now what the children of a waiting kernel of that family would need.
  void expect_waiting(const Stream &stream);
  /// Call once that kernel is queued.
  void follow(Stream &stream, const Kernel &parent);

private:
  const std::shared_ptr<State> state_;
};

}  // namespace cutocl::runtime
