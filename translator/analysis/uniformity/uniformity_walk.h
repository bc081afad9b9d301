// The walk behind `analyze_uniformity`: uniformity_walk.cpp follows control flow, and
// uniformity_values.cpp works out which expressions vary.
#pragma once

#include "analysis/meetings.h"
#include "analysis/uniformity/aliases.h"
#include "analysis/uniformity/divergence.h"
#include "analysis/uniformity/variation.h"
#include "ir/target.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <tuple>

namespace cutocl::analysis {

/// How a function is entered. For a followed parameter, `arguments` describes the pointee.
struct Entry {
  const ir::Function *function = nullptr;
  bool is_partial = false;
  bool flattens = false;
  std::vector<Words> arguments;
  std::vector<bool> aliased;  // the pointee may also change in other ways

  bool operator<(const Entry &other) const { return key() < other.key(); }
  [[nodiscard]] std::tuple<const ir::Function *, bool, bool, std::vector<Words>, std::vector<bool>>
  key() const {
    return {function, is_partial, flattens, arguments, aliased};
  }
};

struct Summary {
  bool result_varies = false;
  std::vector<Words> pointees;
};

struct Shared {
  const Meetings &meetings;
  const Aliases &aliases;
  const ir::Target &target;
  std::map<Entry, Summary> summaries;
  Uniformity uniformity;
};

/// Goes through one function for one Entry.
class Analysis {
public:
  static const Summary &summarize(const Entry &entry, Shared &shared);

private:
  /// A loop or switch that encloses the current statement.
  struct Breakable {
    bool is_loop = false;
    unsigned depth = 0;
    bool parted = false;     // threads may leave it at different times
    bool continued = false;  // some threads may be waiting for the next round
    Variation at_start;
    Variation at_break;
    Variation at_continue;
  };

  /// How the last visit left a loop or switch.
  struct Settled {
    bool parted = false;
    Variation at_start;
  };

  Analysis(const Entry &entry, Shared &shared, Divergence &facts)
      : entry_(entry), shared_(shared), facts_(facts) {}

  Summary run();
  [[nodiscard]] std::optional<unsigned> absence() const;
  [[nodiscard]] bool is_partial() const { return absence().has_value(); }
  void branch(bool divergent, llvm::function_ref<void()> visit);

  void block(const ir::Block &statements);
  void statement(const ir::Stmt &stmt);
  void declaration(const ir::Stmt &stmt);
  void effects(const ir::Expr &expr);
  [[nodiscard]] bool others_may_run(const ir::Expr &expr) const;
  bool decision(const ir::Stmt &stmt);
  void if_statement(const ir::Stmt &stmt);
  void loop(const ir::Stmt &stmt);
  void switch_statement(const ir::Stmt &stmt);
  void jump(const ir::Stmt &stmt);
  Breakable &target(bool must_be_loop);

  bool varies(const ir::Expr &expr);
  bool short_circuit(const ir::Expr &expr);
  bool modification(const ir::Expr &expr);
  bool builtin(const ir::Expr &expr);
  bool call(const ir::Expr &expr);
  Place place(const ir::Expr &lvalue);
  Place pointee(const ir::Expr &pointer);
  void write(const Place &target, Words value);

  const Entry &entry_;
  Shared &shared_;
  Divergence &facts_;
  Variation state_;
  Variation at_return_;
  ir::VariableSet always_varying_;
  llvm::DenseSet<const ir::Stmt *> among_gotos_;
  llvm::DenseMap<const ir::Variable *, unsigned> depths_;  // pointees lie at 0, parameters at 1
  std::vector<Breakable> targets_;
  llvm::DenseMap<const ir::Stmt *, Settled> settled_;
  unsigned depth_ = 1;
  std::optional<unsigned> branch_depth_;  // of the innermost divergent branch
  bool returned_ = false;                 // some threads may have
  bool result_varies_ = false;
  bool everyone_runs_ = false;  // the current expression, even in partial code
};

}  // namespace cutocl::analysis
