// Rebuilds a kernel that is launched often, with the facts that its launches share as constants.
#pragma once

#include <deque>
#include <future>
#include <list>

#include "program/build_times.h"
#include "program/compiler.h"
#include "program/facts.h"
#include "program/geometry.h"
#include "program/module.h"
#include "program/trial.h"
#include "program/variant_store.h"

namespace cutocl::runtime {

struct BuiltKernel {
  ClKernel handle;
  bool is_packed = false, has_constant_values = false;  // as in Facts
  /// The bytes last given to an argument, so that a launch sets only those that changed.
  struct Argument {
    std::optional<std::uint64_t> bits;  // the first eight
    std::string large_value;
  };
  std::vector<Argument> arguments;
  std::vector<size_t> pack_layout;  // from the first launch on
  std::string pack;
  std::vector<bool> is_address;  // whether each was last an SVM address
  std::uint64_t block_epoch = 0;
  Shape accepted;  // a large one that the driver was seen to launch

  bool is_sure_to_take(const Shape &shape) const {
    return shape.threads() <= accepted.threads() && shape.shared_bytes <= accepted.shared_bytes;
  }
};

/// A kernel for the launches of which `facts` hold. It has no handle until it is built, or ever if
/// that fails, and those launches then take the general kernel.
struct Variant : BuiltKernel {
  Facts facts;
  Verdict verdict = Verdict::Untried;
  Trial trial;
  std::shared_future<ClKernel> building;
};

/// A kernel as built with one set of options, and its variants.
struct KernelForm : BuiltKernel {
  bool is_usable = false;  // it is built, and the device has all that it needs
  Geometry geometry;
  std::string options;
  std::string prologue;  // what stands before the module's source
  std::list<Variant> variants;
  // The launches that no variant was meant for, since the last one was started.
  unsigned other_launches = 0;
  Facts shared_by_others;
};

struct Choice {
  BuiltKernel &kernel;
  Trial *trial = nullptr;  // in which the launch is to take a turn
};

class Specialiser {
public:
  /// Fails if CUTOCL_SPECIALISE has an unknown value.
  Specialiser(const DeviceContext &context, const Compiler &compiler);
  Specialiser(const Specialiser &) = delete;

  /// The best kernel that is ready for this launch. If `may_build`, it may start to build better
  /// ones.
  Choice choose(const Kernel &kernel, KernelForm &form, const Facts &launch, bool may_build);
  /// For a launch that is to be merged, and so neither counts nor takes part in a trial.
  static BuiltKernel &best_ready(KernelForm &form, const Facts &launch);
  /// Returns once no build is in progress.
  void await_builds();
  /// What to try when `failed` needs more registers than the launch's block leaves it, or null.
  BuiltKernel *fit(const Kernel &kernel, KernelForm &form, const Facts &launch,
                   BuiltKernel &failed);
  /// Adds the variants that earlier runs left in the cache. Returns whether any awaits its trial.
  bool preload(const Kernel &kernel, KernelForm &form);
  /// Builds what is waiting, for the next run, and stores the verdicts of the trials that have
  /// ended. A build that takes too long goes on unheeded. If all do, that counts against them.
  void finish();

private:
  enum class Mode : std::uint8_t { Off, Background, Eager };

  struct Entry {
    const Kernel *kernel;
    KernelForm *form;
    Variant *variant;
  };

  struct Waiting : Entry {
    BuildClock::time_point due;
  };

  struct Running {
    std::shared_future<ClKernel> build;
    VariantStore store;
    Facts facts;
  };

  static Mode choose_mode(const Device &device);
  bool holds_trials() const;
  /// Forgets the builds that have ended.
  size_t count_running();
  static Variant *best_variant(KernelForm &form, const Facts &launch);
  /// Counts a launch that no variant is meant for.
  void observe(const Kernel &kernel, KernelForm &form, const Facts &launch);
  /// Adds a variant for what those launches have shared, to be built later.
  void plan_variant(const Kernel &kernel, KernelForm &form);
  /// If they are few, they are likely to be all that the program spends its time on.
  void plan_for_warm_forms();
  void start(const Entry &wanted);
  /// The variant that has waited the longest.
  void start_next();

  const Device &device_;
  const Compiler &compiler_;
  const Mode mode_;
  const bool is_profiled_;
  std::list<Running> running_;
  std::deque<Waiting> waiting_;
  /// They would be hot, were their modules small.
  std::vector<std::pair<const Kernel *, KernelForm *>> warm_;
  std::vector<Entry> tried_;  // whose verdicts are yet to be stored
  unsigned builds_left_;
};

}  // namespace cutocl::runtime
