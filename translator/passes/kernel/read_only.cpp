#include "passes/kernel/read_only.h"

#include "ir/walk.h"

#include <bitset>

namespace cutocl::passes {
namespace {

using namespace ir;

/// Arguments after these are taken to be written.
constexpr size_t kTracedPointers = 64;
using Pointers = std::bitset<kTracedPointers>;

class PointerTracer {
public:
  PointerTracer(const ValueFlow &flow, const module::Kernel &kernel) : flow_(flow) {
    const std::vector<Variable *> &parameters = flow.functions.back()->parameters;
    for (size_t i = 0; i < std::min(parameters.size(), kTracedPointers); ++i)
      if (kernel.arguments[i].kind == module::ArgumentKind::Pointer)
        origins_[flow.cell_of(*parameters[i])].set(i);
    flow.propagate(origins_, [&](const ValueFlow::Edge &edge) { return origins_of(*edge.value); });
  }

  /// Counts a pointer that is stored where other threads can find it.
  [[nodiscard]] Pointers written() const {
    Pointers found = origins_.lookup(nullptr);
    for (const Function *function : flow_.functions) {
      for_each_expr(function->body, [&](const Expr &expr) { found |= written_by(expr); });
      for_each_stmt(function->body, [&](const Stmt &stmt) {
        for (const AsmOperand &operand : stmt.asm_operands)
          found |= origins_of(operand.value) | origins_of_place(operand.value);
      });
    }
    return found;
  }

private:
  [[nodiscard]] Pointers origins_of_place(const Expr &lvalue) const {
    const Expr *pointer = pointer_behind(lvalue);
    return pointer != nullptr ? origins_of(*pointer) : Pointers();
  }

  /// The arguments that the value may be made from.
  [[nodiscard]] Pointers origins_of(const Expr &expr) const {
    if (is_bool(expr.type) || is_real(expr.type) || expr.effect == Effect::Load)
      return {};
    if (expr.kind == ExprKind::AddressOf || expr.kind == ExprKind::Decay)
      return origins_of_place(expr.operands[0]);
    if (const ValueFlow::Cell cell = flow_.cell_of(expr))
      return origins_.lookup(cell);
    Pointers origins;
    if (!is_lvalue(expr))
      for (const Expr &operand : expr.operands)
        origins |= origins_of(operand);
    return origins;
  }

  [[nodiscard]] Pointers written_by(const Expr &expr) const {
    if (modifies_operand(expr))
      return origins_of_place(expr.operands[0]);
    // Both show that the kernel expects another to write while it runs.
    if (expr.kind == ExprKind::Builtin && expr.text.starts_with("cutocl_threadfence"))
      return ~Pointers();
    Pointers found = expr.type->is_volatile ? origins_of_place(expr) : Pointers();
    if (expr.effect == Effect::Memory)
      for (const Expr &operand : expr.operands)
        found |= origins_of(operand);
    return found;
  }

  const ValueFlow &flow_;
  llvm::DenseMap<ValueFlow::Cell, Pointers> origins_;
};

}  // namespace

void mark_read_only(const ValueFlow &flow, module::Kernel &kernel) {
  if (kernel.follows_stored_pointers)  // one of those may lead anywhere
    return;
  const Pointers written = PointerTracer(flow, kernel).written();
  for (size_t i = 0; i < std::min(kernel.arguments.size(), kTracedPointers); ++i)
    kernel.arguments[i].is_read_only =
        kernel.arguments[i].kind == module::ArgumentKind::Pointer && !written[i];
}

}  // namespace cutocl::passes
