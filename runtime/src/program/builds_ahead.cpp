#include "program/builds_ahead.h"

#include <algorithm>
#include <atomic>

#include "base/ending.h"

namespace cutocl::runtime {
namespace {

/// A compiler may take a gigabyte.
constexpr size_t kMostBuilders = 8;

}  // namespace

PendingBuild::PendingBuild(std::string name, std::shared_ptr<const std::string> source,
                           const ProgramCache::Key &key)
    : name_(std::move(name)), source_(std::move(source)), source_hash_(key.source_hash),
      options_(key.options), prologue_(key.prologue) {}

const Build &PendingBuild::get(const Compiler &compiler, bool only_loads) {
  const std::scoped_lock lock(mutex_);
  const ProgramCache::Key key = {*source_, source_hash_, options_, prologue_};
  if (!build_.program && build_.log.empty())
    build_ = only_loads ? Build{compiler.load(key)} : compiler.obtain(name_, key);
  return build_;
}

std::vector<std::thread> start_building(const Compiler &compiler, PendingBuilds builds, bool only_loads) {
  const size_t count = std::min({builds.size(), kMostBuilders,
                                 std::max<size_t>(std::thread::hardware_concurrency(), 2) - 1});
  const auto work = [compiler, only_loads, next = std::make_shared<std::atomic<size_t>>(0),
                     list = std::make_shared<const PendingBuilds>(std::move(builds))] {
    const DriverAtWork at_work;
    for (size_t i = (*next)++; i < list->size() && !is_exiting(); i = (*next)++)
      try {
        if (const std::shared_ptr<PendingBuild> build = (*list)[i].lock())
          build->get(compiler, only_loads);
      } catch (const Error &) {
        return;  // a launch that needs the program will meet the same fault, and report it
      }
  };
  std::vector<std::thread> threads;
  try {
    while (threads.size() < count)
      threads.emplace_back(work);
  } catch (const std::system_error &error) {
    if (is_logging())
      say(concat("no thread to build on: ", error.what()));
  }
  return threads;
}

}  // namespace cutocl::runtime
