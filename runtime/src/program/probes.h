// Finds out by experiment what a driver does not say about itself.
#pragma once

#include <map>

#include "device/device_context.h"

namespace cutocl::runtime {

enum class Probe : std::uint8_t {
  KeepsLoadedValues,  // a load from local memory stays before its barrier
  CopiesStructs,      // a loop can assign to a whole struct
  ShufflesInWarps,    // each 32 consecutive threads are in one sub-group, lane by lane
  ShufflesIn16,       // each 16 are a sub-group
  ShufflesIn8,
};

/// What a plan can ask beyond the device's record.
class Findings {
public:
  virtual ~Findings() = default;
  virtual bool passes(Probe probe) = 0;
  /// The stack that the device has for a block.
  virtual size_t stack_bytes() const = 0;
};

/// Runs a probe when it is first asked for, and keeps the verdict beside the device's programs.
class Prober final : public Findings {
public:
  explicit Prober(const DeviceContext &context);

  bool passes(Probe probe) override;
  size_t stack_bytes() const override { return stack_bytes_; }

private:
  const DeviceContext &context_;
  const size_t stack_bytes_;
  std::map<Probe, bool> verdicts_;
};

}  // namespace cutocl::runtime
