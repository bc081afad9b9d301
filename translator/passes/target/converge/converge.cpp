#include "passes/target/converge/converge.h"

#include "ir/build.h"
#include "passes/target/converge/predicate.h"

#include <algorithm>

namespace cutocl::passes::warp {

using namespace analysis;
using namespace ir;

namespace {

/// Turns `bool active = true; if (c) active = false;` into one declaration.
void declare_active(Variable &active, Block &body) {
  const auto first = body.begin();
  const bool only_clears = first != body.end() && first->kind == StmtKind::If &&
                           first->otherwise.empty() && first->body.size() == 1 &&
                           first->body[0].kind == StmtKind::Evaluate &&
                           same_expr(*first->body[0].expr, assign(use(active), boolean(false)));
  const auto reads_active = [&](const Expr &expr) { return expr.variable == &active; };
  if (only_clears && !any_expr(*first->expr, reads_active))
    *first = declare(active, opposite(std::move(*first->expr)));
  else
    body.insert(body.begin(), declare(active, boolean(true)));
}

/// Decides which parts of one function need flags.
class Converger {
public:
  Converger(Module &module, const Context &context, const Target &target, const Function &function,
            const Meetings &meetings, const Divergence &facts, const PartialCopies &copies)
      : module_(module), function_(function), meetings_(meetings), facts_(facts),
        predicator_(module, context, target, function, meetings, facts, copies) {}

  Block body_for_all();
  Function &copy_for_some();

private:
  [[nodiscard]] bool may_leave(const Stmt &stmt, StmtKind jump) const;
  [[nodiscard]] bool meets_after(Statements statements, StmtKind jump, bool &left) const;
  [[nodiscard]] bool meets_after(Statements statements, StmtKind jump) const;
  [[nodiscard]] bool needs_flags(const Stmt &stmt) const;
  [[nodiscard]] size_t end_of_meetings() const;
  Block keep(Statements statements);
  Block explained(Block converged);

  Module &module_;
  const Function &function_;
  const Meetings &meetings_;
  const Divergence &facts_;
  Predicator predicator_;
  bool explained_ = false;
};

Block Converger::body_for_all() {
  const Statements body = function_.body;
  if (!meets_after(body, StmtKind::Return))
    return keep(body);
  const auto returns = [&](const Stmt &stmt) { return may_leave(stmt, StmtKind::Return); };
  const size_t begin = std::ranges::find_if(body, returns) - body.begin();
  const size_t end = end_of_meetings();
  const Statements region = body.subspan(begin, end - begin);
  Block result = keep(body.first(begin));
  Variable &active = new_flag(module_, "active");
  Block converged = predicator_.convert_body(region, body.subspan(end), active);
  declare_active(active, converged);
  append(result, explained(std::move(converged)));
  result.insert(result.end(), body.begin() + end, body.end());
  return result;
}

Function &Converger::copy_for_some() {
  const Statements body = function_.body;
  const size_t end = end_of_meetings();
  Variable &active = new_flag(module_, "active");
  Function copy = function_;
  copy.name += "_if";
  copy.comments = {
      {"// As " + function_.name + ", for the active threads; the others come along."}};
  copy.parameters.push_back(&active);
  copy.body = predicator_.convert_body(body.first(end), body.subspan(end), active);
  copy.body.insert(copy.body.end(), body.begin() + end, body.end());
  return clone(module_, copy);
}

bool Converger::may_leave(const Stmt &stmt, StmtKind jump) const {
  return std::ranges::any_of(jumps_out_of(stmt), [&](const Stmt *found) {
    return found->kind == jump && facts_.divergent.contains(found);
  });
}

/// Whether a meeting may follow a `jump` that only some threads take.
bool Converger::meets_after(Statements statements, StmtKind jump, bool &left) const {
  for (const Stmt &stmt : statements) {
    const bool leaves = may_leave(stmt, jump);
    const bool is_flagged = leaves && facts_.divergent.contains(&stmt) && meetings_.depend_on(stmt);
    if (is_flagged || (left && meetings_.in(stmt)))
      return true;
    if (leaves && (meets_after(stmt.body, jump, left) || meets_after(stmt.otherwise, jump, left)))
      return true;
    left |= leaves;
  }
  return false;
}

bool Converger::meets_after(Statements statements, StmtKind jump) const {
  bool left = false;
  return meets_after(statements, jump, left);
}

bool Converger::needs_flags(const Stmt &stmt) const {
  bool needed = (facts_.divergent.contains(&stmt) && meetings_.depend_on(stmt)) ||
                (is_loop(stmt) && meets_after(stmt.body, StmtKind::Continue)) ||
                std::ranges::any_of(stmt.init, [&](const Stmt &s) { return needs_flags(s); });
  for_each_root(stmt, [&](const Expr &root) { needed |= meetings_.in_skippable_operand(root); });
  return needed;
}

size_t Converger::end_of_meetings() const {
  size_t end = function_.body.size();
  while (!meetings_.in(function_.body[end - 1]))
    --end;
  return end;
}

Block Converger::keep(Statements statements) {
  Block result;
  for (const Stmt &stmt : statements) {
    if (!meetings_.in(stmt)) {
      result.push_back(stmt);
    } else if (needs_flags(stmt)) {
      append(result, explained(predicator_.convert_statement(stmt)));
    } else {
      result.push_back(stmt);
      result.back().body = keep(stmt.body);
      result.back().otherwise = keep(stmt.otherwise);
    }
  }
  return result;
}

Block Converger::explained(Block converged) {
  if (!converged.empty() && !std::exchange(explained_, true))
    converged[0].comments.leading.emplace_back(
        "// All threads must reach each barrier; flags say which of them take part.");
  return converged;
}

}  // namespace

void converge(Module &module, Context &context, const Target &target) {
  Meetings meetings = Meetings::indexed(module);
  const Uniformity uniformity = analyze_uniformity(module, meetings, target);
  PartialCopies copies;
  for (Function *function : call_order(kernels(module))) {
    if (!meetings.in(*function))
      continue;
    const auto converger = [&](const Divergence &facts) {
      return Converger(module, context, target, *function, meetings, facts, copies);
    };
    if (const auto some = uniformity.find({function, true}); some != uniformity.end()) {
      Function &copy = converger(some->second).copy_for_some();
      copies[function] = &copy;
    }
    if (const auto all = uniformity.find({function, false}); all != uniformity.end()) {
      Block body = converger(all->second).body_for_all();
      meetings.forget(*function);
      function->body = std::move(body);
    }
  }
}

}  // namespace cutocl::passes::warp
