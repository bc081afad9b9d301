// Holds a stream's brief launches back, and gives them to the driver as one launch of a chain. A
// driver spends several times longer on a launch than such a kernel runs.
#pragma once

#include "launch/preparation.h"
#include "program/chain_builder.h"

namespace cutocl::runtime {

/// A launch that lacks nothing but the driver's calls.
struct ReadyLaunch {
  const Kernel &kernel;
  const Preparation &prepared;
  void *const *arguments;
  BuiltKernel &built;  // the form's kernel, or a variant of it
};

/// Serves the streams of one device.
class Chains {
public:
  using RunAlone = std::function<void(Stream &, cl_command_queue, const ReadyLaunch &)>;

  /// What may become of a launch.
  struct Offer {
    bool can_hold = false;
    ChainBuilder::Seat seat;                   // without one it is held only for its mirrors
    const std::vector<size_t> *row = nullptr;  // as ChainBuilder::row_of gives it
    cl_event *timing = nullptr;                // as ChainBuilder::observe gives it
  };

  Chains(const DeviceContext &context, Programs &programs, Modules &modules, RunAlone run_alone);

  /// Call for every launch.
  void note_launch(const Stream &stream, const Kernel &kernel);
  void note_waiting_parent() { is_awaited_everywhere_ = true; }
  /// Whether the stream has so much in flight that the host may be what it waits for.
  bool is_in_burst(const Stream &stream) const;
  /// Whether a running kernel could be waiting for the stream's next launch, or for the host. A
  /// driver may wait for that kernel before it first runs a chain.
  bool may_be_awaited(const Stream &stream) const;
  /// Whether the kernel's launch may well be held. Those that are share one look at their mirrors.
  bool may_hold(const Stream &stream, const Kernel &kernel) const;
  Offer offer(const Stream &stream, const Kernel &kernel, const Preparation &prepared);
  /// For an offer that can. False if the launch must go to the driver after all.
  bool hold(Stream &stream, const ReadyLaunch &launch, const Offer &offer);

  ChainBuilder builder;

private:
  /// A copy of a held launch, in case it has to run alone. Its memory serves the later ones.
  struct Link {
    BuiltKernel *built = nullptr;
    Preparation prepared;
    std::vector<std::uint64_t> values;
    std::vector<void *> arguments;
  };

  /// Whether no kernel waits for the stream's next launch, and the device has work meanwhile.
  bool may_delay(const Stream &stream, std::uint64_t least_in_flight) const;
  /// Adds the launch to what is held. False if there is no room for it.
  bool add(const ReadyLaunch &launch, const Offer &offer);
  bool add_row(const ReadyLaunch &launch, size_t number, const std::vector<size_t> &row);
  void copy_link(const ReadyLaunch &launch);
  /// False if the held launches must run alone.
  bool enqueue(const Stream &stream, cl_command_queue queue, const std::shared_ptr<Chain> &chain);
  void submit();

  const RunAlone run_alone_;
  const Stream *waiter_ = nullptr;  // the last that has launched a kernel that waits
  bool is_awaited_everywhere_ = false;
  // What is held.
  Stream *stream_ = nullptr;
  std::shared_ptr<Chain> chain_;  // null if they are held only for their mirrors
  size_t count_ = 0;
  std::vector<std::shared_ptr<Mirror>> unchecked_;
  ChainTable table_;
  std::array<const Kernel *, kMostLinks> kernels_ = {};
  std::array<Link, kMostLinks> links_;
};

}  // namespace cutocl::runtime
