// Turns OpenCL C into a device's programs, by way of the cache. Any thread may call it, also after
// the device has been reset.
#pragma once

#include "device/device_context.h"
#include "program/program_cache.h"

namespace cutocl::runtime {

/// A program, or why it could not be built.
struct Build {
  ClProgram program;
  std::string log;
};

class Compiler {
public:
  explicit Compiler(const DeviceContext &context);

  /// Null unless the cache has it.
  ClProgram load(const ProgramCache::Key &key) const;
  /// Builds `source`, and keeps the program under `key`, with whose options it is built.
  Build build(std::string_view source, const ProgramCache::Key &key) const;

  const ProgramCache cache;

private:
  const Device &device_;
  const ClContext context_;
};

}  // namespace cutocl::runtime
