// What all the devices of the process share.
#pragma once

#include <mutex>

#include "launch/variables.h"
#include "memory/watchman.h"
#include "program/module.h"
#include "queue/profile.h"

namespace cutocl::runtime {

struct Services {
  explicit Services(std::function<std::unique_ptr<Allocator>()> choose_allocator)
      : allocator(std::move(choose_allocator)) {}

  /// Guards all of the runtime. It is let go only while a thread waits for a device.
  std::mutex mutex;
  int device_count = 0;  // once OpenCL has started
  Modules modules;
  Profile profile;
  ChosenAllocator allocator;
  Lending lending{[this] { watchman.wake(); }};
  Watchman watchman{mutex, lending};
  Memory memory{allocator, lending, [this] { return modules.any_meets_host(); }};
  ManagedVariables managed_variables;
};

}  // namespace cutocl::runtime
