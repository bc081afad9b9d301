#include "passes/common/warp/answer_notes.h"

#include "analysis/uniformity/uniformity.h"
#include "ir/build.h"
#include "ir/builtins.h"
#include "passes/common/fold_branches.h"

#include <llvm/ADT/STLExtras.h>

#include <map>
#include <set>

namespace cutocl::passes::warp {

using namespace analysis;
using namespace ir;

namespace {

using Notes = std::set<std::int64_t>;

std::int64_t topic_of(const Expr &expr) { return constant_value(expr.operands[0]).value_or(0); }

bool is_note(const Stmt &stmt) {
  return stmt.kind == StmtKind::Evaluate &&
         (stmt.expr->builtin == Builtin::Note || stmt.expr->builtin == Builtin::NoteIfPartial);
}

/// Other kernels may call the same functions from other places.
Uniformity uniformity_of(Module &module, const Function &kernel) {
  const std::vector<Function *> all = kernels(module);
  for (Function *each : all)
    each->is_kernel = each == &kernel;
  Uniformity uniformity = analyze_uniformity(module, Meetings(module), kPortable);
  for (Function *each : all)
    each->is_kernel = true;
  return uniformity;
}

Notes notes_of(Module &module, Function &kernel) {
  Notes notes;
  std::optional<Uniformity> uniformity;
  const auto is_partial = [&](const Stmt &stmt) {
    if (!uniformity)
      uniformity = uniformity_of(module, kernel);
    return llvm::any_of(
        *uniformity, [&](const auto &instance) { return instance.second.partial.contains(&stmt); });
  };
  for (const Function *function : call_order({&kernel}))
    for_each_stmt(function->body, [&](const Stmt &stmt) {
      if (is_note(stmt) && (stmt.expr->builtin == Builtin::Note || is_partial(stmt)))
        notes.insert(topic_of(*stmt.expr));
    });
  return notes;
}

/// Answers yes for the kernels that have one set of notes.
class Affirmer {
public:
  void run(Module &module, Function &kernel, const Notes &notes) {
    const auto is_affirmed = [&](const Expr &expr) {
      return expr.builtin == Builtin::IsNoted && notes.contains(topic_of(expr));
    };
    for (Function *function : call_order({&kernel})) {
      if (copies_.contains(function) || !any_expr(function->body, [&](const Expr &expr) {
            return is_affirmed(expr) || copies_.contains(expr.function);
          }))
        continue;
      Function &own =
          function == &kernel ? kernel : *(copies_[function] = &clone(module, *function));
      for_each_expr(own.body, [&](Expr &expr) {
        if (is_affirmed(expr))
          expr = boolean(true);
        else if (Function *copy = copies_.lookup(expr.function))
          expr.function = copy;
      });
    }
  }

private:
  llvm::DenseMap<const Function *, Function *> copies_;
};

}  // namespace

void answer_notes(Module &module, Context &context) {
  std::map<Notes, Affirmer> affirmers;
  for (Function *kernel : kernels(module))
    if (const Notes notes = notes_of(module, *kernel); !notes.empty())
      affirmers[notes].run(module, *kernel, notes);
  bool has_questions = !affirmers.empty();
  for (const auto &function : module.functions) {
    rewrite_blocks(function->body, [](Block &block) { std::erase_if(block, is_note); });
    for_each_expr(function->body, [&](Expr &expr) {
      if (expr.builtin == Builtin::IsNoted) {
        expr = boolean(false);
        has_questions = true;
      }
    });
  }
  if (has_questions)
    fold_branches(module, context);
}

}  // namespace cutocl::passes::warp
