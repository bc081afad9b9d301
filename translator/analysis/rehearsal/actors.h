// The threads of a rehearsal: what their variables hold, and how they evaluate expressions.
#pragma once

#include "analysis/meetings.h"
#include "analysis/rehearsal/observer.h"
#include "analysis/rehearsal/scenario.h"

#include <unordered_map>

namespace cutocl::analysis {

class Actors {
public:
  Actors(const Scenario &scenario, const Meetings &meetings, Observer &observer)
      : scenario_(scenario), meetings_(meetings), observer_(observer) {}
  virtual ~Actors() = default;

  virtual Values call(const ir::Function &function, const std::vector<Values> &arguments) = 0;

protected:
  struct Decision {
    Lanes lanes = 0;  // the active threads for which the condition holds
    bool is_guess = false;
    bool is_doubtful = false;  // a guess about values that differ between threads
  };

  Values evaluate(const ir::Expr &expr);
  /// A condition that is unknown, and has not been guessed before, is taken to be `guess`.
  Decision decide(const ir::Expr &condition, bool guess);

  void initialize(const ir::Variable &variable, const Values &values);
  void forget(const ir::Variable &variable);
  /// Adds one unknown amount in all threads, as further rounds of a loop might.
  void advance(const ir::Variable &variable);
  Number fresh_seed() { return unknown(++seeds_, kAllLanes); }

  // The work on one kernel is bounded: first loops get shorter, then the run ends.
  [[nodiscard]] bool is_tired() const { return steps_ > kSteps; }
  [[nodiscard]] bool is_exhausted() const { return steps_ > 4 * kSteps; }

  const Scenario &scenario_;
  const Meetings &meetings_;
  Observer &observer_;
  Lanes active_ = kAllLanes;
  bool is_doubtful_ = false;

private:
  static constexpr unsigned kSteps = 10000;

  Values work_item(ir::WorkItem which, unsigned dimension);
  Values unary(const ir::Expr &expr);
  Values binary(ir::Op op, const ir::Expr &left, const Values &a, const ir::Expr &right,
                const Values &b, const ir::TypeRef &type);
  Values choice(const ir::Expr &expr);
  Values modification(const ir::Expr &expr);
  Values aggregate(const ir::Expr &expr);
  Values builtin(const ir::Expr &expr);
  Values address(const ir::Expr &lvalue);
  Values load(const ir::Expr &lvalue, const Values &address);
  void store(const ir::Expr &lvalue, const Values &address, const Values &values);
  void report(AccessKind kind, const ir::Expr &expr, const ir::TypeRef &type, const Values &address,
              bool values_differ = false);
  Values unknown_in_each_thread();

  std::unordered_map<const ir::Variable *, Contents> variables_;
  std::unordered_map<Number, bool> guesses_;
  const ir::Variable *dynamic_shared_ = nullptr;  // stands for all of them
  Number meetings_passed_ = 0;
  Number seeds_ = 0;
  unsigned steps_ = 0;
};

}  // namespace cutocl::analysis
