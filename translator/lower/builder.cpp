#include "lower/builder.h"

#include "ir/walk.h"

#include <algorithm>

namespace cutocl::lower {
namespace {

using ir::ExprKind;

bool is_private(const ir::Variable *variable) {
  return variable != nullptr && variable->storage == ir::Storage::Private;
}

bool takes_address(const ir::Expr &expr) {
  return expr.kind == ExprKind::AddressOf || expr.kind == ExprKind::Decay;
}

/// Whether this node may write something that it does not name.
bool writes_unseen(const ir::Expr &expr, const PureFunctions &pure) {
  if (expr.kind == ExprKind::Call)
    return !pure.contains(expr.function);
  if (expr.kind == ExprKind::Builtin)
    return expr.effect >= ir::Effect::Memory;
  return ir::modifies_operand(expr) && !is_private(ir::root_variable(expr.operands[0]));
}

/// Whether this node may read something other than a local by its name.
bool reads_unseen(const ir::Expr &expr) {
  switch (expr.kind) {
  case ExprKind::Call:
  case ExprKind::Deref:
    return true;
  case ExprKind::Index:
    return ir::is_pointer(expr.operands[0].type);
  case ExprKind::Variable:
    return !is_private(expr.variable);
  default:
    return expr.kind == ExprKind::Builtin && expr.effect >= ir::Effect::Load;
  }
}

/// The values from which the place's address is computed.
void collect_address_inputs(const ir::Expr &place, std::vector<const ir::Expr *> &inputs) {
  for (const ir::Expr &operand : place.operands) {
    const bool is_container = &operand == place.operands.data() && !ir::is_pointer(operand.type);
    if (is_container)
      collect_address_inputs(operand, inputs);
    else
      inputs.push_back(&operand);
  }
}

/// The values that `expr` reads: for an address, not the object itself.
std::vector<const ir::Expr *> inputs_of(const ir::Expr &expr) {
  if (!takes_address(expr))
    return {&expr};
  std::vector<const ir::Expr *> inputs;
  collect_address_inputs(expr.operands[0], inputs);
  return inputs;
}

std::optional<ir::Expr> converted_literal(const ir::Expr &value, const ir::TypeRef &type) {
  if (value.kind == ExprKind::Unary && value.op == ir::Op::Negate && ir::is_real(value.type)) {
    auto magnitude = converted_literal(value.operands[0], type);
    return magnitude ? std::optional(ir::unary(ir::Op::Negate, *magnitude)) : std::nullopt;
  }
  if (value.kind == ExprKind::Real && type->kind == ir::TypeKind::Float)
    return ir::real(static_cast<float>(value.real), type);
  if (value.kind != ExprKind::Integer || !value.text.empty())
    return std::nullopt;
  const auto number = static_cast<std::int64_t>(value.integer);
  if (ir::is_bool(type))
    return ir::boolean(number != 0);
  if (ir::is_integer(type))
    return ir::integer(number, type);
  constexpr std::uint64_t kExactInFloat = 1U << 24U;
  if (ir::is_real(type) && value.integer <= kExactInFloat)
    return ir::real(static_cast<double>(number), type);
  return std::nullopt;
}

bool keeps_qualifiers(const ir::TypeRef &from, const ir::TypeRef &to) {
  const ir::Type &a = *ir::innermost_element(from);
  const ir::Type &b = *ir::innermost_element(to);
  return (b.is_const || !a.is_const) && (b.is_volatile || !a.is_volatile);
}

}  // namespace

bool is_pure(const ir::Function &function, const PureFunctions &pure) {
  bool has_asm = false;
  ir::for_each_stmt(function.body,
                    [&](const ir::Stmt &stmt) { has_asm |= stmt.kind == ir::StmtKind::Asm; });
  return !has_asm && !ir::any_expr(function.body, [&](const ir::Expr &expr) {
    return writes_unseen(expr, pure) || expr.type->is_volatile;
  });
}

ir::Expr nothing() { return ir::cast(ir::integer(0), ir::scalar_type(ir::TypeKind::Void)); }

ir::Expr pin(ir::Expr value) {
  if (value.kind != ExprKind::Cast)
    return value;
  if (auto literal = converted_literal(value.operands[0], value.type))
    return *literal;
  value.is_implicit = false;
  return value;
}

ir::Expr coerce(ir::Expr value, const ir::TypeRef &type) {
  if (ir::same_type(value.type, type))
    return value;
  if (!ir::is_pointer(type) || !ir::is_pointer(value.type)) {
    // A double literal would make the kernel need a device with doubles.
    if (ir::is_real(value.type))
      if (auto literal = converted_literal(value, type))
        return *literal;
    return ir::implicit_cast(pin(std::move(value)), type);
  }
  const ir::TypeRef &from = value.type->element;
  const ir::TypeRef &to = type->element;
  const bool is_compatible = ir::is_void(to) || (ir::same_type(from, to) && !ir::is_array(to));
  if (is_compatible && keeps_qualifiers(from, to))
    return ir::implicit_cast(std::move(value), type);
  return ir::cast(std::move(value), type);
}

ir::Expr address(ir::Expr place) {
  if (place.kind != ExprKind::Component)
    return ir::address_of(std::move(place));
  ir::Expr lanes =
      ir::cast(ir::address_of(std::move(place.operands[0])), ir::pointer_to(place.type));
  return ir::address_of(ir::index(std::move(lanes), ir::integer(place.index)));
}

ir::Expr overlay(ir::Expr place, ir::Expr offset, const ir::TypeRef &type) {
  ir::Expr pointer = address(std::move(place));
  if (ir::constant_value(offset) != 0) {
    const ir::Type &inner = *ir::innermost_element(type);
    const ir::TypeRef byte =
        ir::with_qualifiers(ir::scalar_type(ir::TypeKind::Char), inner.is_const, inner.is_volatile);
    pointer = ir::binary(ir::Op::Add, ir::cast(std::move(pointer), ir::pointer_to(byte)),
                         std::move(offset));
  }
  return ir::deref(ir::cast(std::move(pointer), ir::pointer_to(type)));
}

ir::Expr writable(ir::Expr place) {
  if (place.kind == ExprKind::Component && !is_private(ir::root_variable(place)))
    return ir::deref(address(std::move(place)));
  return place;
}

void Builder::emit(ir::Stmt stmt) {
  if (stmt.expr)
    ir::for_each_expr(*stmt.expr, [&](const ir::Expr &node) {
      if (takes_address(node))
        exposed_.insert(ir::root_variable(node.operands[0]));
    });
  block_.push_back(std::move(stmt));
}

void Builder::perform(ir::Expr expr) {
  if (!ir::has_side_effects(expr))
    return;
  const bool acts = ir::modifies_operand(expr) || expr.kind == ExprKind::Call ||
                    (expr.kind == ExprKind::Builtin && expr.effect >= ir::Effect::Memory) ||
                    expr.op == ir::Op::Comma;
  if (acts || ir::is_void(expr.type)) {
    emit(ir::evaluate(std::move(expr)));
  } else if (expr.kind == ExprKind::Conditional || expr.op == ir::Op::And ||
             expr.op == ir::Op::Or) {
    emit(ir::evaluate(ir::cast(std::move(expr), ir::scalar_type(ir::TypeKind::Void))));
  } else {
    for (ir::Expr &operand : expr.operands)
      perform(std::move(operand));
  }
}

bool Builder::writes(const ir::Expr &expr) const {
  return ir::any_expr(expr, [&](const ir::Expr &node) {
    return ir::modifies_operand(node) || writes_unseen(node, pure_);
  });
}

bool Builder::disturbs(const ir::Expr &writer, const ir::Expr &reader) const {
  if (!writes(writer))
    return false;
  const bool is_blind =
      ir::any_expr(writer, [&](const ir::Expr &node) { return writes_unseen(node, pure_); });
  // A call can reach a local through a pointer that was taken earlier, as a closure's is.
  const bool reaches_locals = ir::any_expr(writer, [&](const ir::Expr &node) {
    return node.kind == ExprKind::Call && writes_unseen(node, pure_) &&
           std::ranges::any_of(node.operands, [](const ir::Expr &argument) {
             return ir::is_pointer(argument.type) &&
                    ir::contains(argument.type->element, ir::TypeKind::Pointer);
           });
  });
  const bool follows_pointers = ir::any_expr(writer, [&](const ir::Expr &node) {
    return node.kind != ExprKind::Builtin && writes_unseen(node, pure_);
  });
  std::unordered_set<const ir::Variable *> written;
  ir::for_each_expr(writer, [&](const ir::Expr &node) {
    if (ir::modifies_operand(node) || (is_blind && takes_address(node)))
      written.insert(ir::root_variable(node.operands[0]));
  });
  return std::ranges::any_of(inputs_of(reader), [&](const ir::Expr *input) {
    return ir::any_expr(*input, [&](const ir::Expr &node) {
      if (node.kind == ExprKind::Variable &&
          (written.contains(node.variable) ||
           ((reaches_locals || (follows_pointers && exposed_.contains(node.variable))) &&
            !is_fixed(node))))
        return true;
      return is_blind && (reads_unseen(node) || writes_unseen(node, pure_));
    });
  });
}

bool Builder::interfere(const ir::Expr &a, const ir::Expr &b) const {
  return disturbs(a, b) || disturbs(b, a);
}

bool Builder::is_fixed(const ir::Expr &value) const {
  if (value.kind == ExprKind::Variable)
    return frozen_.contains(value.variable) || (is_private(value.variable) && value.type->is_const);
  if (takes_address(value))
    return std::ranges::all_of(inputs_of(value), [&](const ir::Expr *in) { return is_fixed(*in); });
  return !reads_unseen(value) && !ir::modifies_operand(value) &&
         std::ranges::all_of(value.operands, [&](const ir::Expr &part) { return is_fixed(part); });
}

std::vector<ir::Expr> Builder::sequence(std::vector<Fragment> fragments, Order order) {
  std::vector<size_t> active;  // so that a long list of constants stays linear
  for (size_t i = 0; i < fragments.size(); ++i)
    if (!fragments[i].before.empty() || !is_fixed(fragments[i].expr))
      active.push_back(i);
  const bool anything_happens = std::ranges::any_of(
      active, [&](size_t i) { return !fragments[i].before.empty() || writes(fragments[i].expr); });

  // Saving a value moves it ahead of the expressions before it, so decide from the right.
  std::vector<bool> saved(fragments.size());
  for (size_t a = anything_happens ? active.size() : 0; a-- > 0;) {
    const ir::Expr &early = fragments[active[a]].expr;
    for (size_t b = a + 1; b < active.size() && !saved[active[a]]; ++b) {
      const Fragment &late = fragments[active[b]];
      const bool overtakes = order == Order::LeftToRight || saved[active[b]];
      const bool matters = order == Order::LeftToRight ? !is_fixed(early) : writes(early);
      saved[active[a]] =
          (matters && !late.before.empty()) || (overtakes && interfere(early, late.expr));
    }
  }
  std::vector<ir::Expr> values;
  for (size_t i = 0; i < fragments.size(); ++i) {
    emit(std::move(fragments[i].before));
    ir::Expr &value = fragments[i].expr;
    values.push_back(saved[i] ? freeze(std::move(value)) : std::move(value));
  }
  return values;
}

ir::Variable &Builder::local(std::string name, ir::TypeRef type) {
  return module_.add(ir::Variable{.name = std::move(name), .type = std::move(type)});
}

ir::Expr Builder::temporary(std::string name, const ir::TypeRef &type,
                            std::optional<ir::Expr> value) {
  ir::Variable &variable = local(std::move(name), ir::unqualified(type));
  emit(ir::declare(variable, std::move(value)));
  return ir::use(variable);
}

ir::Expr Builder::freeze(ir::Expr value, std::string name) {
  if (is_fixed(value))
    return value;
  if (value.kind == ExprKind::Aggregate) {
    for (ir::Expr &part : value.operands)
      part = freeze(std::move(part), name);
    return value;
  }
  const ir::TypeRef type = value.type;
  ir::Expr saved = temporary(std::move(name), type, std::move(value));
  frozen_.insert(saved.variable);
  return saved;
}

ir::Expr Builder::stabilize(ir::Expr place) {
  std::vector<const ir::Expr *> inputs;
  collect_address_inputs(place, inputs);
  // A store to the place may change what its address is read from, as in `*p = *p->next`.
  const ir::Variable *root = ir::root_variable(place);
  const auto may_change = [&](const ir::Expr &node) {
    return reads_unseen(node) || (root != nullptr && node.variable == root);
  };
  if (std::ranges::none_of(inputs, [&](const ir::Expr *input) {
        return ir::has_side_effects(*input) || ir::any_expr(*input, may_change);
      }))
    return place;
  return ir::deref(freeze(address(std::move(place)), "target"));
}

void Builder::emit_loop(ir::Variable &counter, ir::Expr first, ir::Expr end, ir::Block body) {
  if (body.empty())
    return;
  ir::Expr more = ir::binary(ir::Op::Less, ir::use(counter), std::move(end));
  ir::Stmt loop = ir::statement(ir::StmtKind::For, std::move(more), std::move(body));
  loop.init.push_back(ir::declare(counter, std::move(first)));
  loop.step = ir::unary(ir::Op::PreIncrement, ir::use(counter));
  emit(std::move(loop));
}

void Builder::store(ir::Expr place, ir::Expr value) {
  if (!ir::is_array(place.type)) {
    const ir::TypeRef type = place.type;
    emit(ir::evaluate(ir::assign(writable(std::move(place)), coerce(std::move(value), type))));
    return;
  }
  const ir::Expr array = stabilize(std::move(place));
  if (value.kind != ExprKind::Aggregate) {
    const ir::Expr source = stabilize(std::move(value));
    repeat(0, array.type->count,
           [&](const ir::Expr &i) { store(ir::index(array, i), ir::index(source, i)); });
    return;
  }
  std::int64_t position = 0;
  for (ir::Expr &element : value.operands)
    store(ir::index(array, ir::integer(position++)), std::move(element));
  repeat(value.operands.size(), array.type->count,
         [&](const ir::Expr &i) { store(ir::index(array, i), ir::zero(array.type->element)); });
}

}  // namespace cutocl::lower
