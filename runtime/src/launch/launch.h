// Launches a kernel: binds its arguments, and maps the grid to an NDRange.
#pragma once

#include "launch/chains.h"
#include "launch/children.h"
#include "launch/cooperation.h"
#include "memory/watchman.h"
#include "program/dispatch.h"

namespace cutocl::runtime {

/// Serves the streams of one device.
class Launcher {
public:
  Launcher(Heap &heap, Memory &memory, Watchman &watchman, Modules &modules, Programs &programs,
           Variables &variables, const Textures &textures, Children &children);

  /// `arguments` holds the address of each parameter. Allocates nothing once the kernel has run.
  void enqueue(Stream &stream, Kernel &kernel, const Shape &shape, void *const *arguments);

  Preparer preparer;
  Cooperation cooperation;
  Chains chains;

private:
  void enqueue_grid(Stream &stream, Kernel &kernel, const Shape &shape, void *const *arguments);
  Choice choose_variant(const Stream &stream, const Kernel &kernel, const Preparation &prepared);
  /// Whether the courier may take it: it is one NDRange, like one that the driver has accepted.
  bool is_routine(const Stream &stream, const ReadyLaunch &launch, const BuiltKernel &built) const;
  /// Makes the driver's calls, or has the courier do so. `timing` and `table` may be null.
  void dispatch(Stream &stream, cl_command_queue queue, const ReadyLaunch &launch, cl_event *timing,
                const AddressTable *table);

  Heap &heap_;
  Memory &memory_;
  Watchman &watchman_;
  Specialiser &specialiser_;
  const Textures &textures_;
  Children &children_;
  bool has_waiting_parents_ = false;   // on a driver that loads only when idle
  std::vector<Workspace> workspaces_;  // by the number of the stream
};

}  // namespace cutocl::runtime
