#include "analysis/rehearsal/hazards.h"

#include <algorithm>
#include <deque>
#include <ranges>

namespace cutocl::analysis {

using namespace ir;

namespace {

constexpr size_t kMostPending = 160;      // accesses to one variable; older ones are forgotten
constexpr Lanes kSmallestRow = 0xffff;    // threads that a 1-D block surely has
constexpr Lanes kSmallestPatch = 0x0f0f;  // and a 2-D block, in the square scenario
constexpr Lanes kFirstFour = 0xf;
constexpr Lanes kFirstRow = only(kSquareSide) - 1;

using Hazards = llvm::MapVector<const Variable *, Hazard>;

/// Looks up which threads of an access touch given bytes.
class Footprint {
public:
  explicit Footprint(const Access &access) : access_(access) {
    for_each_lane(access.lanes, [&](unsigned t) { starts_.emplace_back(key(access, t), t); });
    std::ranges::sort(starts_);
  }

  /// The threads other than `lane` that touch what it touches in `other`.
  [[nodiscard]] Lanes rivals(const Access &other, unsigned lane) const {
    const Number start = key(other, lane);
    Lanes found = 0;
    for (auto it = std::ranges::lower_bound(starts_, std::pair{start - access_.size + 1, 0U});
         it != starts_.end() && it->first < start + other.size; ++it)
      found |= only(it->second);
    return found & ~only(lane);
  }

private:
  /// Keeps offsets near zero from wrapping round.
  static Number key(const Access &access, unsigned lane) {
    return access.address.lanes[lane] + (Number{1} << 62);
  }

  const Access &access_;
  std::vector<std::pair<Number, unsigned>> starts_;
};

Lanes warp_of(unsigned lane) { return lane < kWarpSize ? kFirstWarp : ~kFirstWarp; }

/// Whether both are volatile and shared, and nothing is known about the distance between them.
bool may_overlap(const Access &a, const Access &b) {
  return a.is_volatile && b.is_volatile && !a.is_global && a.kind != AccessKind::Atomic &&
         b.kind != AccessKind::Atomic &&
         !is_known(a.address.first(a.lanes) - b.address.first(b.lanes));
}

/// An installed library such as CUB orders its own accesses, and knows the shape of its blocks.
bool is_in_library(const Location &location) { return location.file && location.file->is_system; }

/// Keeps the accesses since the last meeting.
class Watcher : public Observer {
public:
  void enter(const Stmt &stmt, Lanes /*active*/) override { running_.push_back({&stmt, ++clock_}); }
  void leave() override { running_.pop_back(); }
  void meet() override { forget_before(++clock_); }

protected:
  struct Past {
    Access access;
    unsigned time;
  };
  struct Running {
    const Stmt *stmt;
    unsigned since;
  };

  /// Drops the threads that the variable's size shows not to exist. False if none is left.
  bool trim(Access &access, bool is_row) {
    const std::uint64_t size = access.is_global ? 0 : size_of(access.address.object->type);
    for_each_lane(size > 0 && is_row && !access.is_doubtful ? access.lanes : 0, [&](unsigned lane) {
      const Number offset = access.address.lanes[lane];
      if (lane > 0 && is_known(offset) && offset >= size && access.address.lanes[lane - 1] < size)
        existing_ &= only(lane) - 1;
    });
    access.lanes &= existing_;
    return access.lanes != 0;
  }

  /// The pending accesses whose order with `access` matters, the latest first.
  std::vector<const Past *> opponents(const Access &access) {
    std::vector<const Past *> found;
    for (const Past &past : std::views::reverse(pending_[access.address.object])) {
      const bool is_own_read = past.access.expr == access.expr && past.time == clock_;
      if (!is_own_read &&
          (past.access.kind == AccessKind::Write || access.kind == AccessKind::Write))
        found.push_back(&past);
    }
    return found;
  }

  void remember(Access access) {
    std::deque<Past> &accesses = pending_[access.address.object];
    if (accesses.size() == kMostPending)
      accesses.erase(std::ranges::min_element(
          accesses, {}, [](const Past &past) { return past.access.kind == AccessKind::Write; }));
    accesses.push_back({std::move(access), ++clock_});
  }

  void forget_before(unsigned time) {
    for (auto &[variable, accesses] : pending_)
      for (; !accesses.empty() && accesses.front().time < time; accesses.pop_front())
        if (accesses.front().access.kind != AccessKind::Read)
          written_earlier_.insert(variable);
  }

  /// The outermost running statement that began after `time` has the fewest conditions around it.
  [[nodiscard]] const Running *begun_after(unsigned time) const {
    const auto later =
        std::ranges::find_if(running_, [&](const Running &r) { return r.since > time; });
    return later == running_.end() ? nullptr : &*later;
  }

  std::vector<Running> running_;
  Lanes existing_ = kAllLanes;
  VariableSet written_earlier_;

private:
  std::map<const Variable *, std::deque<Past>> pending_;
  unsigned clock_ = 0;
};

/// Looks for evidence against each variable.
class Detector final : public Watcher {
public:
  Detector(const Scenario &scenario, bool has_whole_warps, Hazards &hazards, Cures &cures)
      : scenario_(scenario), has_whole_warps_(has_whole_warps), hazards_(hazards), cures_(cures) {}

  void access(Access access) override {
    const auto known = hazards_.find(access.address.object);
    if ((known != hazards_.end() && known->second.is_certain) ||
        !trim(access, !scenario_.is_square))
      return;
    if (access.kind == AccessKind::Write && is_for_one_thread(access))
      lone_writes_.insert(access.expr);
    if (access.kind == AccessKind::Write && lone_writes_.contains(access.expr))
      return;
    if (access.kind == AccessKind::Write && scenario_.is_square && is_for_one_row(access))
      existing_ &= kFirstRow;
    access.lanes &= existing_;
    const std::vector<const Past *> earlier = opponents(access);
    if (access.kind == AccessKind::Read)
      for (const Past *past : earlier)
        access.lanes &= ~rereading(past->access, access);
    if (access.lanes == 0)
      return;
    if (!earlier.empty())
      compare(earlier, access);
    remember(std::move(access));
  }

private:
  /// This is how a thread looks that an unknown condition chose, or that is alone in its block.
  static bool is_for_one_thread(const Access &write) {
    return (write.is_doubtful || write.values_differ) && write.address.agree(write.lanes) &&
           !std::has_single_bit(write.lanes);
  }

  /// Whether the write tells columns apart but not rows, which suits a block of one row.
  static bool is_for_one_row(const Access &write) {
    const Lanes neighbours = only(0) | only(1);
    const Lanes column = only(0) | only(kSquareSide);
    return (write.lanes & (neighbours | column)) == (neighbours | column) &&
           write.address.agree(column) && !write.address.agree(neighbours);
  }

  /// The threads that read what they wrote themselves. They expect nothing of the others.
  static Lanes rereading(const Access &write, const Access &read) {
    Lanes lanes = 0;
    for_each_lane(write.lanes & read.lanes, [&](unsigned lane) {
      lanes |= read.address.lanes[lane] - write.address.lanes[lane] < write.size ? only(lane) : 0;
    });
    return lanes;
  }

  void compare(const std::vector<const Past *> &earlier, const Access &access) {
    const Footprint footprint(access);
    for (const Past *past : earlier) {
      if (is_in_library(past->access.expr->location) && is_in_library(access.expr->location))
        continue;
      if (past->access.kind == access.kind) {
        order_writes(*past, access, footprint);
        continue;
      }
      if (is_evident(past->access, access, footprint)) {
        hazards_[access.address.object] = {past->access, access};
        return;
      }
      if (past->time < running_.back().since && may_overlap(past->access, access))
        hazards_.insert({access.address.object, {past->access, access, false}});
    }
  }

  void order_writes(const Past &past, const Access &write, const Footprint &footprint) {
    const Running *later = begun_after(past.time);
    if (later == nullptr || past.time < ordered_since_ || past.access.expr == write.expr)
      return;
    const Lanes sure = scenario_.is_square ? kSmallestPatch
                       : has_whole_warps_  ? kFirstWarp
                                           : kFirstFour;
    bool is_overwritten = false;
    for_each_lane(past.access.lanes & existing_ & sure & ~rereading(past.access, write),
                  [&](unsigned lane) {
                    is_overwritten |= (footprint.rivals(past.access, lane) & sure) != 0;
                  });
    if (!is_overwritten)
      return;
    cures_[later->stmt].orders_writes = true;
    cures_[later->stmt].variable = write.address.object;
    ordered_since_ = later->since;
  }

  [[nodiscard]] bool is_evident(const Access &first, const Access &second,
                                const Footprint &footprint) const {
    const bool is_doubtful = first.is_doubtful || second.is_doubtful;
    const Lanes sure = scenario_.is_square                     ? kSmallestPatch
                       : is_doubtful || !scenario_.is_row_only ? kFirstFour
                                                               : kSmallestRow;
    // If nothing else can have written what a thread reads, the writer must exist.
    const bool is_only_source = second.kind != AccessKind::Write && sure == kSmallestRow &&
                                !written_earlier_.contains(second.address.object);
    const bool is_volatile =
        first.is_volatile && second.is_volatile && !is_doubtful && scenario_.is_row_only;
    bool found = false;
    for_each_lane(first.lanes & existing_, [&](unsigned lane) {
      const Lanes others = footprint.rivals(first, lane);
      found = found || ((others & sure) != 0 && (is_only_source || (only(lane) & sure) != 0)) ||
              (is_volatile && (others & warp_of(lane)) != 0);
    });
    return found;
  }

  const Scenario &scenario_;
  const bool has_whole_warps_;
  Hazards &hazards_;
  Cures &cures_;
  unsigned ordered_since_ = 0;
  llvm::DenseSet<const Expr *> lone_writes_;
};

/// Places a meeting in the way of each hazard on a suspect variable.
class Healer final : public Watcher {
public:
  Healer(const Scenario &scenario, const Hazards &hazards, Cures &cures)
      : scenario_(scenario), hazards_(hazards), cures_(cures) {}

  void enter(const Stmt &stmt, Lanes active) override {
    if (cures_.lookup(&stmt).before)
      meet();
    Watcher::enter(stmt, active);
  }

  void access(Access access) override {
    if (!hazards_.contains(access.address.object) || !trim(access, !scenario_.is_square))
      return;
    const Footprint footprint(access);
    for (const Past *past : opponents(access)) {
      bool overlaps = may_overlap(past->access, access);
      bool crosses_warps = false;
      for_each_lane(past->access.lanes & existing_, [&](unsigned lane) {
        const Lanes others = footprint.rivals(past->access, lane);
        overlaps |= others != 0;
        crosses_warps |= (others & ~warp_of(lane)) != 0;
      });
      if (overlaps) {
        cure(past->time, access, crosses_warps || !access.is_volatile);
        break;
      }
    }
    remember(std::move(access));
  }

private:
  void cure(unsigned time, const Access &access, bool whole_block) {
    const Running *later = begun_after(time);
    const bool goes_before = later != nullptr;
    Cure &cure = cures_[goes_before ? later->stmt : running_.back().stmt];
    (goes_before ? cure.before : cure.within) = true;
    cure.whole_block |= whole_block;
    cure.variable = access.address.object;
    if (goes_before)
      forget_before(later->since);
    else
      meet();
  }

  const Scenario &scenario_;
  const Hazards &hazards_;
  Cures &cures_;
};

bool writes_watched_memory(const Function *function) {
  return any_expr(function->body, [](const Expr &expr) {
    return modifies_operand(expr) && is_watched(expr.operands[0]);
  });
}

bool has_warp_operation(const Function *function, const Meetings &meetings) {
  return any_expr(function->body,
                  [&](const Expr &expr) { return meetings.at(expr) == Reach::Warp; });
}

}  // namespace

std::vector<Hazard> find_hazards(Function &kernel, const Meetings &meetings, Cures &cures) {
  if (is_in_library(kernel.location) ||
      std::ranges::none_of(call_order({&kernel}), writes_watched_memory))
    return {};
  const std::vector<Scenario> scenarios = scenarios_for(kernel);
  const bool has_whole_warps =
      std::ranges::any_of(call_order({&kernel}), [&](const Function *function) {
        return has_warp_operation(function, meetings);
      });
  Hazards hazards;
  for (const Scenario &scenario : scenarios) {
    Detector detector(scenario, has_whole_warps, hazards, cures);
    rehearse(kernel, scenario, meetings, detector);
  }
  if (hazards.empty())
    return {};
  for (const Scenario &scenario : scenarios) {
    Healer healer(scenario, hazards, cures);
    rehearse(kernel, scenario, meetings, healer);
  }
  std::vector<Hazard> found;
  for (auto &[variable, hazard] : hazards)
    found.push_back(std::move(hazard));
  return found;
}

}  // namespace cutocl::analysis
