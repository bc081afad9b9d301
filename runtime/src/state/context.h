// All that lives on one device between its first use and cudaDeviceReset.
#pragma once

#include <map>

#include "base/handles.h"
#include "launch/small_transfers.h"
#include "memory/tally.h"
#include "queue/shared_event.h"
#include "state/services.h"

namespace cutocl::runtime {

class Context;

struct Event {
  Context *context = nullptr;
  unsigned flags = cudaEventDefault;
  ClEvent recorded;
  CapturePoint captured;
  std::optional<SharedEvent> shared;  // with cudaEventInterprocess
};

/// Keys of Context::settings. Those from 0 up are cudaLimit's values.
enum Setting : std::int8_t { kDeviceFlags = -1, kCacheConfig = -2, kSharedMemConfig = -3 };

/// Owns the device's part of each layer, and does what takes several of them.
class Context : public DeviceContext {
public:
  Context(Services &services, const Device &device, int ordinal, ClContext handle);
  Context(const Context &) = delete;

  /// Runs a function of the program's, which sees what kernels have written and printed.
  void call(Stream &stream, std::function<void(cudaError_t)> function);

  /// Ends each query that finds work done: gives the host what kernels wrote, and reports faults.
  void collect();
  /// Ends each synchronising call, which also prints the kernels' output.
  void settle();
  /// Waits for every stream, then settles.
  void synchronize();
  /// The same, for a context that is going away, whatever errors it has.
  void drain() noexcept;
  /// Whether that would not have to wait.
  bool is_at_rest() noexcept;
  /// Gives the builds that later runs can use a moment to end.
  void finish_builds();
  /// Drops all that belongs to a module that is being unloaded.
  void forget(const Module &module);

  Monitor monitor;
  Streams streams;
  HandleTable<Event, cudaEvent_t> events;
  Heap heap;
  Tally graph_memory;
  Programs programs;
  Variables variables;
  Textures textures;
  Children children;
  Launcher launcher;
  SmallTransfers small_transfers;
  /// They start with what CUDA reports. Some are hints that are only kept to be read back.
  std::map<int, size_t> settings = {{kDeviceFlags, cudaDeviceMapHost},
                                    {kCacheConfig, cudaFuncCachePreferNone},
                                    {kSharedMemConfig, cudaSharedMemBankSizeFourByte},
                                    {cudaLimitStackSize, kDefaultCallStackBytes},
                                    {cudaLimitPrintfFifoSize, 1 << 20},
                                    {cudaLimitMallocHeapSize, CUTOCL_DEFAULT_HEAP_BYTES},
                                    {cudaLimitDevRuntimeSyncDepth, 2},
                                    {cudaLimitDevRuntimePendingLaunchCount, 2048},
                                    {cudaLimitMaxL2FetchGranularity, 64},
                                    {cudaLimitPersistingL2CacheSize, 0}};
  bool is_retained_by_runtime = false;  // the runtime API has used it, and not only the driver's

private:
  cutoclDeviceFacts describe_to_kernels() const;

  Services &services_;
};

}  // namespace cutocl::runtime
