#include "passes/target/merge/forms.h"

#include "analysis/meetings.h"
#include "ir/rewriting.h"
#include "ir/walk.h"
#include "passes/target/merge/overlay.h"
#include "passes/target/merge/variants.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <map>

namespace cutocl::passes {
namespace {

using namespace analysis;
using namespace ir;

/// Whether two functions that different forms have added can go by one head.
bool have_same_head(const Function &a, const Function &b) {
  return a.name == b.name && a.symbol == b.symbol && same_type(a.result, b.result) &&
         std::ranges::equal(a.parameters, b.parameters,
                            [](const Variable *x, const Variable *y) { return are_alike(*x, *y); });
}

class FormMerger {
public:
  explicit FormMerger(Module &module) : module_(module), noted_(module.variables.size()) {
    const Meetings meetings(module);
    for (Function *function : call_order(kernels(module))) {
      Versions &versions = functions_[function];
      versions.was_noinline = function->is_noinline;
      versions.may_differ = function->is_kernel || meetings.in(*function);
      if (versions.may_differ)
        versions.original = std::move(function->body);
    }
  }

  void restore() {
    for (auto &[function, versions] : functions_) {
      function->is_noinline = versions.was_noinline;
      if (versions.may_differ)
        function->body = versions.original;
    }
  }

  /// Takes what the kernels now reach as the given form.
  void take(FormSet form) {
    for (; noted_ < module_.variables.size(); ++noted_)
      added_.insert(module_.variables[noted_].get());
    llvm::DenseMap<const Function *, Function *> counterparts;
    for (Function *function : call_order(kernels(module_))) {
      Function &merged = counterpart(*function, form);
      counterparts[function] = &merged;
      Versions &versions = functions_[&merged];
      versions.reached_in |= form;
      versions.noinline_in |= function->is_noinline ? form : 0;
      if (!versions.may_differ)
        continue;
      for_each_expr(function->body, [&](Expr &expr) {
        if (expr.kind == ExprKind::Call)
          expr.function = counterparts.lookup(expr.function);
      });
      add_form(versions.lines, merged, std::move(function->body), function->parameters, form,
               added_);
    }
  }

  void finish(std::span<const Target> targets) {
    for (auto &[function, versions] : functions_) {
      if (versions.may_differ)
        function->body = with_variants(versions.lines, versions.reached_in, targets);
      function->is_noinline = versions.noinline_in != 0;
      if (function->is_noinline && versions.noinline_in != versions.reached_in)
        function->noinline_condition =
            condition_for(versions.noinline_in, versions.reached_in, targets);
    }
  }

private:
  struct Versions {
    bool may_differ = true;
    bool was_noinline = false;
    Block original;
    FormSet reached_in = 0;
    FormSet noinline_in = 0;
    Overlay lines;
  };

  /// The function itself, unless this form has added it and an earlier one has added its like.
  Function &counterpart(Function &function, FormSet form) {
    if (functions_.contains(&function))
      return function;
    std::vector<Function *> &namesakes = added_functions_[function.name];
    for (Function *earlier : namesakes)
      if ((functions_[earlier].reached_in & form) == 0 && have_same_head(*earlier, function))
        return *earlier;
    return *namesakes.emplace_back(&function);
  }

  Module &module_;
  llvm::MapVector<Function *, Versions> functions_;
  std::map<std::string, std::vector<Function *>> added_functions_;
  VariableSet added_;
  size_t noted_;  // the number of the module's variables that are common or in `added_`
};

}  // namespace

void make_forms(Module &module, std::span<const Target> targets,
                llvm::function_ref<void(const Target &)> adapt) {
  FormMerger merger(module);
  for (const auto &[index, target] : llvm::enumerate(targets)) {
    merger.restore();
    adapt(target);
    merger.take(FormSet{1} << index);
  }
  merger.finish(targets);
}

void keep_form(Block &block, const Target &target) {
  rewrite_blocks(block, [&](Block &statements) {
    Block kept;
    for (Stmt &stmt : statements)
      if (stmt.kind == StmtKind::Variant)
        append_in_place_of(stmt, std::move(arm_for(stmt, target)), kept);
      else
        kept.push_back(std::move(stmt));
    statements = std::move(kept);
  });
}

}  // namespace cutocl::passes
