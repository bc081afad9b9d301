#include "passes/common/printf/literals.h"

#include "ir/build.h"
#include "ir/builtins.h"
#include "ir/rewriting.h"
#include "ir/walk.h"

#include <map>
#include <unordered_map>

namespace cutocl::passes::printing {
namespace {

using namespace ir;

using Values = std::unordered_map<const Variable *, Expr>;

/// Visits the expressions whose value the pointer may just pass on.
template <class Visit> void for_each_source(Expr &pointer, const Visit &visit) {
  if (pointer.kind == ExprKind::Cast && is_pointer(pointer.operands[0].type)) {
    for_each_source(pointer.operands[0], visit);
  } else if (pointer.kind == ExprKind::Conditional) {
    for_each_source(pointer.operands[1], visit);
    for_each_source(pointer.operands[2], visit);
  } else if (is_pointer(pointer.type) && pointer.type->space == Space::Constant) {
    visit(pointer);
  }
}

/// Whether the value is a literal, or a choice among literals that comes out the same at any time.
bool is_repeatable(const Expr &value, const VariableSet &changed) {
  if (value.kind == ExprKind::Cast)
    return is_repeatable(value.operands[0], changed);
  if (value.kind != ExprKind::Conditional)
    return literal_text(value).has_value();
  const bool varies = any_expr(value.operands[0], [&](const Expr &part) {
    if (part.kind == ExprKind::Variable)
      return part.variable->storage != Storage::Private || changed.contains(part.variable);
    return is_lvalue(part) || part.kind == ExprKind::Builtin || has_side_effects(part);
  });
  return !varies && is_repeatable(value.operands[1], changed) &&
         is_repeatable(value.operands[2], changed);
}

class Propagator {
public:
  explicit Propagator(Module &module) : module_(module) {}

  void run() {
    for (Function *function : call_order(kernels(module_)))
      propagate(*function, {});
  }

private:
  /// Visits the pointers that the function prints, itself or through its calls.
  template <class Visit> void for_each_printed(Function &function, const Visit &visit) {
    for_each_expr(function.body, [&](Expr &call) {
      for (size_t i = 0; i < call.operands.size(); ++i)
        if (is_printf(call) ||
            (call.kind == ExprKind::Call && printed_.contains(call.function->parameters[i])))
          for_each_source(call.operands[i], visit);
    });
  }

  void propagate(Function &function, Values values) {
    const VariableSet changed = changed_in(function.body);
    const auto substitute = [&](Expr &pointer) {
      if (const auto known = values.find(pointer.variable); known != values.end())
        pointer = implicit_cast(known->second, pointer.type);
    };
    for_each_stmt(function.body, [&](const Stmt &stmt) {
      if (stmt.kind != StmtKind::Declare || !stmt.expr || !is_pointer(stmt.variable->type) ||
          changed.contains(stmt.variable))
        return;
      Expr value = *stmt.expr;
      for_each_source(value, substitute);
      if (is_repeatable(value, changed))
        values.emplace(stmt.variable, std::move(value));
    });
    for_each_printed(function, substitute);
    for_each_printed(function, [&](const Expr &pointer) {
      if (pointer.kind == ExprKind::Variable && !changed.contains(pointer.variable))
        printed_.insert(pointer.variable);
    });
    for_each_expr(function.body, [&](Expr &expr) {
      if (expr.kind == ExprKind::Call)
        specialize(expr);
    });
  }

  void specialize(Expr &call) {
    std::map<size_t, std::string> literals;
    for (size_t i = 0; i < call.operands.size(); ++i)
      if (printed_.contains(call.function->parameters[i]))
        if (auto text = literal_text(call.operands[i]))
          literals.emplace(i, std::move(*text));
    if (literals.empty())
      return;
    Function *&copy = copies_[{call.function, literals}];
    if (copy == nullptr) {
      copy = &clone(module_, *call.function);
      Values values;
      for (const auto &[position, text] : literals)
        values.emplace(copy->parameters[position], string_literal(text));
      propagate(*copy, std::move(values));
    }
    call.function = copy;
  }

  Module &module_;
  VariableSet printed_;
  std::map<std::pair<Function *, std::map<size_t, std::string>>, Function *> copies_;
};

}  // namespace

Expr unpromoted(Expr argument) {
  while (argument.kind == ExprKind::Cast) {
    const TypeRef &from = argument.operands[0].type;
    const bool promotes =
        (from->kind == TypeKind::Float && is_real(argument.type)) ||
        (is_integer(from) && size_of(from) < 4 && argument.type->kind == TypeKind::Int);
    if (!promotes && !(is_pointer(from) && is_pointer(argument.type)))
      break;
    replace_with_operand(argument, 0);
  }
  return argument;
}

bool is_printf(const Expr &expr) { return expr.builtin == Builtin::Printf; }

std::optional<std::string> literal_text(const Expr &pointer) {
  switch (pointer.kind) {
  case ExprKind::String:
    return pointer.text.substr(0, pointer.text.find('\0'));
  case ExprKind::Cast:
  case ExprKind::Decay:
    return literal_text(pointer.operands[0]);
  case ExprKind::Constant:
    return literal_text(pointer.constant->value);
  case ExprKind::Variable:
    return pointer.variable->initializer ? literal_text(*pointer.variable->initializer)
                                         : std::nullopt;
  default:
    return std::nullopt;
  }
}

Expr string_literal(std::string text) {
  const TypeRef letter = with_qualifiers(scalar_type(TypeKind::Char), true, false);
  Expr array{.kind = ExprKind::String, .type = array_of(letter, text.size() + 1)};
  array.text = std::move(text);
  return decay(std::move(array), Space::Constant);
}

void propagate_literals(Module &module) { Propagator(module).run(); }

}  // namespace cutocl::passes::printing
