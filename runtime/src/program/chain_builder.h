// Builds chains of the kernels that take less time than their launches, on another thread. A later
// run starts with the chains that this one had.
#pragma once

#include <future>

#include "program/build_times.h"
#include "program/chain_judge.h"
#include "program/chain_list.h"

namespace cutocl::runtime {

/// Serves one device.
class ChainBuilder {
public:
  /// A kernel's place in a chain.
  struct Seat {
    std::shared_ptr<Chain> chain;  // null if it has none
    size_t number = 0;
  };

  /// Fails if CUTOCL_MERGE has an unknown value.
  ChainBuilder(const DeviceContext &context, Programs &programs, Modules &modules);
  ChainBuilder(const ChainBuilder &) = delete;

  bool is_on() const { return mode_ != Mode::Off; }
  /// Whether every launch that can be is to run in a chain, which is built at once.
  bool is_eager() const { return mode_ == Mode::Eager; }
  /// Whether its launches need nothing of the host but the driver's calls, which may come later.
  bool can_be_held(const Kernel &kernel) const;
  /// The layout of its row, if a chain could run the launch; else null.
  const std::vector<size_t> *row_of(const Kernel &kernel, const KernelForm &form,
                                    const Shape &shape);
  /// Counts such a launch that follows others closely. If it is to be timed, returns where it
  /// should put its event.
  cl_event *observe(const Kernel &kernel, const KernelForm &form, const Shape &shape);
  Seat seat_of(const Kernel &kernel, const Shape &shape);
  /// Whether kernels of different modules can share a chain.
  bool joins_modules() const { return mode_ != Mode::Off && makes_ptx(device_); }

  /// Loads the chains of the program's last run, and returns whether there are any.
  bool preload();
  /// Returns once no build is in progress.
  void await_builds() const;
  /// Starts to build what is still wanted, for later runs.
  void start_last_builds();
  /// Waits a moment for those, and gives up the ones that take longer.
  void finish();
  void forget(const Module &module);

  const std::unique_ptr<Chainer> chainer;
  ChainJudge judge;

private:
  enum class Mode : std::uint8_t { Off, Background, Eager };

  struct Candidate {
    bool is_out = false;  // no chain can have it, or it has been given up
    std::vector<size_t> row;
    // As it was last observed; `built` is null until then.
    ClKernel built;
    ChainFamily family;
    bool is_wanted = false;  // in the chain of that family
  };

  struct Family {
    std::vector<const Kernel *> brief;
    std::shared_ptr<Chain> chain = std::make_shared<Chain>();
    std::optional<BuildClock::time_point> due;  // the next build, if the chain lacks some
    unsigned lone_launches = 0;                 // of those, since the last build
    std::shared_future<ChainProgram> building;
    std::vector<const Kernel *> being_built;
  };

  static bool makes_ptx(const Device &device);
  static Mode choose_mode(const Device &device);
  bool suits(const Kernel &kernel) const;
  void want(const Kernel &kernel);
  bool is_worth_a_last_build(const Family &family) const;
  void start(const ChainFamily &key, Family &family);
  /// Adopts the chain that is being built, if it is ready by then. Returns whether none is left.
  bool collect(const ChainFamily &key, Family &family, BuildClock::time_point deadline);
  /// Without a program, the kernels that are new in it are given up, in later runs too.
  void adopt(const ChainFamily &key, Family &family, const ChainProgram &made);
  void give_up(const Kernel &kernel);
  bool is_given_up(const Kernel &kernel) const;
  void store() const;

  const Device &device_;
  Programs &programs_;
  Modules &modules_;
  const Mode mode_;
  std::unordered_map<const Kernel *, Candidate> candidates_;
  std::map<ChainFamily, Family> families_;
  Chain given_up_;  // for the list; it has no cases
  const ChainList list_;
  unsigned builds_ = 0;
  bool has_news_ = false;  // for the list, which takes milliseconds to store
};

}  // namespace cutocl::runtime
