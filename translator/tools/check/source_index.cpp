#include "tools/check/source_index.h"

#include "analysis/syntax.h"
#include "ir/builtins.h"
#include "ir/walk.h"

#include <algorithm>

namespace cutocl::tools {
namespace {

/// The variable or field that an address is worked out from.
const ir::Expr &named_base(const ir::Expr &expr) {
  const bool is_pointer_field = expr.kind == ir::ExprKind::Member && ir::is_pointer(expr.type);
  return expr.operands.empty() || is_pointer_field ? expr : named_base(expr.operands[0]);
}

std::optional<MemoryUse> use_of(const ir::Expr &access, const ir::Function &function) {
  const ir::Expr &base = named_base(access);
  MemoryUse use{.location = base.location.file ? base.location : access.location};
  if (base.kind == ir::ExprKind::Member) {
    use.variable = base.operands[0].type->record->fields[base.index].name;
  } else if (base.kind == ir::ExprKind::Variable) {
    use.variable = base.variable->name;
    if (!ir::is_pointer(base.type))
      use.space = analysis::space_of(base);
    else if (function.is_kernel && std::ranges::count(function.parameters, base.variable) != 0)
      use.space = ir::Space::Global;
  }
  const bool is_register = use.space == ir::Space::Private && !ir::is_array(base.type);
  if (use.variable.empty() || !use.location.file || is_register)
    return std::nullopt;
  return use;
}

bool is_in_memory(const ir::Expr &expr) {
  return expr.kind == ir::ExprKind::Variable ? expr.variable->storage != ir::Storage::Private
                                             : ir::is_lvalue(expr);
}

bool has_fence(const ir::Function *function) {
  return ir::any_expr(function->body, [](const ir::Expr &expr) {
    return ir::traits_of(expr).scope >= ir::FenceScope::Device ||
           expr.builtin == ir::Builtin::SyncGrid;
  });
}

bool has_library_block_fence(const ir::Function *function) {
  return function->location.file && function->location.file->is_system &&
         ir::any_expr(function->body, [](const ir::Expr &expr) {
           return ir::traits_of(expr).scope == ir::FenceScope::Block;
         });
}

}  // namespace

void SourceIndex::add(const ir::Module &module) {
  for (ir::Function *kernel : ir::kernels(module)) {
    const std::vector<ir::Function *> functions = ir::call_order({kernel});
    for (const ir::Function *function : functions)
      add(*function, *kernel, std::ranges::any_of(functions, has_fence),
          std::ranges::any_of(functions, has_library_block_fence));
  }
}

void SourceIndex::add(const ir::Function &function, const ir::Function &kernel, bool is_fenced,
                      bool is_ordered_by_library) {
  const bool swaps = ir::any_expr(function.body, [](const ir::Expr &expr) {
    return ir::traits_of(expr).operation == ir::Operation::CompareExchange;
  });
  // The output has a #line for each statement, so that is the line a simulator reports.
  ir::for_each_stmt(function.body, [&](const ir::Stmt &stmt) {
    if (!stmt.location.file)
      return;
    SourceLine &line =
        lines_
            .try_emplace({stmt.location.line, stmt.location.file->path}, SourceLine{stmt.location})
            .first->second;
    line.is_ordered_by_library |= is_ordered_by_library;
    const auto note = [&](const ir::Expr &access, const ir::Expr *writer) {
      if (std::optional<MemoryUse> use = use_of(access, function)) {
        use->writes = writer != nullptr;
        use->updates = use->writes && writer->op != ir::Op::None;
        use->precedes_swap = swaps;
        use->is_fenced = is_fenced;
        if (use->writes && ir::is_support_function(writer->builtin))
          support_uses_[kernel.name].push_back(*use);
        line.uses.push_back(std::move(*use));
      }
    };
    const auto visit = [&](const ir::Expr &expr) {
      if (is_in_memory(expr))
        note(expr, nullptr);
      else if (ir::modifies_operand(expr) && is_in_memory(expr.operands[0]))
        note(expr.operands[0], &expr);
      else if (expr.effect == ir::Effect::Memory && !expr.operands.empty() &&
               ir::is_pointer(expr.operands[0].type))
        note(expr.operands[0], &expr);
    };
    ir::for_each_root(stmt, [&](const ir::Expr &root) { ir::for_each_expr(root, visit); });
  });
}

std::vector<MemoryUse> SourceIndex::uses_in_support(const std::string &kernel) const {
  const auto found = support_uses_.find(kernel);
  return found != support_uses_.end() ? found->second : std::vector<MemoryUse>();
}

SourceLine SourceIndex::line_at(const std::string &file, unsigned line) const {
  for (auto it = lines_.lower_bound({line, ""}); it != lines_.end() && it->first.first == line;
       ++it)
    if (("/" + it->first.second).ends_with("/" + file))
      return it->second;
  return {.location = {std::make_shared<SourceFile>(file), line, 1}};
}

}  // namespace cutocl::tools
