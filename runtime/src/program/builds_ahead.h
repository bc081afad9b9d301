// Has other processes build programs into the cache, before a launch asks for them.
#pragma once

#include <memory>
#include <mutex>
#include <thread>

#include "program/compiler.h"

namespace cutocl::runtime {

/// A program that is built once, by whoever comes first. It outlives its module and its device.
struct PendingBuild {
  [[nodiscard]] ProgramCache::Key key() const { return {*source, source_hash, options, prologue}; }
  /// Returns once no other process is building it, or will.
  void withdraw() {
    std::call_once(once, [] {});
  }

  std::shared_ptr<const std::string> source;
  size_t source_hash = 0;
  std::string options, prologue;
  std::once_flag once;
};

using PendingBuilds = std::vector<std::weak_ptr<PendingBuild>>;

/// Starts threads that each feed a process from the list. They pass over what nobody holds any
/// longer.
std::vector<std::thread> start_building(const Device &device, PendingBuilds builds);

}  // namespace cutocl::runtime
