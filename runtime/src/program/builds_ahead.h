// Builds programs on other threads, before a launch asks for them.
#pragma once

#include <memory>
#include <mutex>
#include <thread>

#include "program/compiler.h"

namespace cutocl::runtime {

/// One program, which the first thread to want it makes. It outlives its module and its device.
class PendingBuild {
public:
  PendingBuild(std::string name, std::shared_ptr<const std::string> source, const ProgramCache::Key &key);

  /// Takes it from the cache if that has it, and else builds it unless `only_loads`.
  const Build &get(const Compiler &compiler, bool only_loads);

private:
  const std::string name_;
  const std::shared_ptr<const std::string> source_;
  const size_t source_hash_;
  const std::string options_, prologue_;
  std::mutex mutex_;
  Build build_;
};

using PendingBuilds = std::vector<std::weak_ptr<PendingBuild>>;

/// Starts threads that work through the list, and pass over what nobody holds any longer.
std::vector<std::thread> start_building(const Compiler &compiler, PendingBuilds builds, bool only_loads);

}  // namespace cutocl::runtime
