// Rewrites divergent control flow as flags, so that every thread reaches every meeting in it.
#pragma once

#include "passes/context.h"
#include "passes/target/converge/extract.h"

namespace cutocl::passes::warp {

class Predicator {
public:
  Predicator(ir::Module &module, const Context &context, const ir::Target &target,
             const ir::Function &function, const analysis::Meetings &meetings,
             const analysis::Divergence &facts, const PartialCopies &copies)
      : module_(module), context_(context), target_(target), function_(function),
        meetings_(meetings), facts_(facts), extractor_(module, meetings, facts, copies) {}

  /// A statement that all threads reach, and that none leaves early in a way that matters.
  ir::Block convert_statement(const ir::Stmt &stmt);
  /// The statements of the function's body up to its last meeting; `tail` follows them. Threads
  /// clear `active` instead of returning, and do return at the end.
  ir::Block convert_body(analysis::Statements statements, analysis::Statements tail,
                         ir::Variable &active);

private:
  enum class ScopeKind : std::uint8_t { Function, Branch, Loop, Round, Switch };

  struct Scope {
    ScopeKind kind;
    ir::Variable *flag;  // set in the threads that are still in it; null if they stay together
  };

  [[nodiscard]] ir::Variable *innermost_flag() const;
  [[nodiscard]] ir::Variable *flag_for(const ir::Stmt &stmt) const;
  [[nodiscard]] std::span<const Scope> scopes_left_by(const ir::Stmt &jump) const;
  [[nodiscard]] std::vector<const ir::Stmt *> flagged_jumps(const ir::Stmt &stmt) const;
  ir::Variable &declare_flag(const char *name, ir::Expr value, GuardedBlock &out);

  ir::Block convert(analysis::Statements statements, ir::VariableSet needed = {});
  ir::Block convert_in(Scope scope, analysis::Statements statements);
  void add(const ir::Stmt &stmt, GuardedBlock &out);
  void add_plain(const ir::Stmt &stmt, GuardedBlock &out);
  ir::Block with_flags_for_jumps(const ir::Stmt &stmt);
  void add_effects(const ir::Expr &expr, ir::Variable *flag, GuardedBlock &out);
  void add_return(const ir::Stmt &stmt, GuardedBlock &out);
  void add_nested(const ir::Stmt &stmt, GuardedBlock &out);
  void add_branches(const ir::Stmt &stmt, GuardedBlock &out);
  void add_switch(const ir::Stmt &stmt, GuardedBlock &out);
  void add_loop(const ir::Stmt &stmt, GuardedBlock &out);
  void add_divergent_loop(const ir::Stmt &stmt, GuardedBlock &out);
  void add_round(const ir::Stmt &loop, ir::Variable *looping, GuardedBlock &out);
  ir::Block leave(const ir::Stmt &jump, std::optional<ir::Expr> value);

  ir::Module &module_;
  const Context &context_;
  const ir::Target &target_;
  const ir::Function &function_;
  const analysis::Meetings &meetings_;
  const analysis::Divergence &facts_;
  Extractor extractor_;
  std::vector<Scope> scopes_;
  ir::Variable *result_ = nullptr;
};

}  // namespace cutocl::passes::warp
