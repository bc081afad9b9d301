// Merges a graph's consecutive small launches into one, whose blocks meet between them. That costs
// far less than a launch.
#pragma once

#include <span>

#include "launch/cooperation.h"

namespace cutocl::runtime {

struct ChainLink {
  Kernel *kernel;
  const Shape *shape;
  void *const *arguments;
};

/// Serves the streams of one device.
class Chains {
public:
  Chains(Heap &heap, Memory &memory, Modules &modules, Programs &programs,
         Cooperation &cooperation);

  [[nodiscard]] bool may_join(const Kernel &kernel, const Shape &shape) const;
  /// Queues some of the first launches as one, and returns how many; 0 if they cannot be merged.
  /// All have one shape, and may join.
  size_t enqueue(Stream &stream, std::span<const ChainLink> launches);
  void forget(const Module &module);

private:
  struct Chain {
    std::vector<const Kernel *> kernels;
    std::vector<cl_mem> buffers;
    std::vector<std::vector<cl_ulong>> rows;
    size_t shared_bytes = 0;
  };

  /// Returns false, and leaves the rows as they are, unless the launch can join.
  bool extend(Chain &chain, Stream &stream, const ChainLink &launch);
  /// Null if the chain cannot be built, or has been refused.
  ClKernel &kernel_for(const Chain &chain, const Shape &shape);
  cl_mem table_for(const Chain &chain);

  Heap &heap_;
  Memory &memory_;
  Modules &modules_;
  Programs &programs_;
  Cooperation &cooperation_;
  const bool is_wanted_;
  std::map<std::tuple<std::vector<const Kernel *>, std::array<unsigned, 3>, size_t>, ClKernel>
      kernels_;
  std::map<std::vector<cl_ulong>, ClBuffer> tables_;
  ClBuffer arrivals_;
  cl_uint arrived_ = 0;
};

}  // namespace cutocl::runtime
