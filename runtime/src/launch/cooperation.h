// Tells a program how many blocks can be resident, and holds its cooperative launches to that.
#pragma once

#include <unordered_set>

#include "launch/preparation.h"

namespace cutocl::runtime {

/// Serves the streams of one device.
class Cooperation {
public:
  Cooperation(const Device &device, Preparer &preparer) : device_(device), preparer_(preparer) {}

  /// The blocks on each multiprocessor. From now on, that limits the kernel's cooperative grids.
  size_t report_occupancy(const Kernel &kernel, size_t threads, size_t shared_bytes);
  /// Fails, naming the limit, if the shape exceeds one of CUDA's or is too large to cooperate. A
  /// program that has not asked for the occupancy chose its grid for NVIDIA's largest devices, and
  /// gets what they allow.
  void admit(const Kernel &kernel, const Shape &shape);

  /// These two surround a cooperative launch whose blocks the device itself holds. Two such grids
  /// could each get half of it, so they take turns.
  void await_turn(Stream &stream) const;
  void pass_turn(Stream &stream);

private:
  size_t occupancy(const Kernel &kernel, size_t threads, size_t shared_bytes);
  /// Whether the limit on registers that this shape needs makes the kernel keep more in memory.
  bool spills(const Kernel &kernel, const Shape &shape);

  const Device &device_;
  Preparer &preparer_;
  std::unordered_set<size_t> reported_;  // by the number of the kernel
  ClEvent last_ended_;
  unsigned last_stream_ = 0;
};

}  // namespace cutocl::runtime
