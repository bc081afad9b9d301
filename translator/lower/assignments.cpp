// Lowers assignments and increments, which in C++ name their target and evaluate their source
// first.
#include "lower/function_lowering.h"
#include "lower/wide.h"

namespace cutocl::lower {

using namespace clang;
using ir::Op;

/// `current` op `source`, converted back to the target's type.
ir::Expr FunctionLowering::combined(const Assignment &assignment, ir::Expr current,
                                    ir::Expr source) {
  const ir::TypeRef target = ir::unqualified(current.type);
  ir::TypeRef working = ir::unqualified(types_.lower(assignment.operand_type));
  const bool is_signed = assignment.target->getType()->isSignedIntegerOrEnumerationType();
  if (ir::is_vector(working))
    return narrow(wide_binary(operation(assignment.op), widen(std::move(current)),
                              widen(std::move(source)),
                              assignment.operand_type->isSignedIntegerType()),
                  target);
  if (ir::is_vector(target))  // with a real operand
    return widen(ir::binary(operation(assignment.op),
                            narrow(std::move(current), working, is_signed), std::move(source)));
  if (ir::is_integer(working) && ir::size_of(working) < 4)
    working = ir::scalar_type(ir::TypeKind::Int);
  if (assignment.source == nullptr)
    source = coerce(std::move(source), working);
  return coerce(ir::binary(operation(assignment.op), pin(coerce(std::move(current), working)),
                           std::move(source)),
                target);
}

ir::Expr FunctionLowering::assign_bits(const Assignment &assignment, ir::Expr source,
                                       const BitField &field) {
  if (assignment.op == BO_Assign) {
    write_bits(field, std::move(source), builder_);
    return read_bits(field);
  }
  const ir::Expr before =
      assignment.is_postfix ? builder_.freeze(read_bits(field), "before") : read_bits(field);
  write_bits(field, combined(assignment, before, std::move(source)), builder_);
  return assignment.is_postfix ? before : read_bits(field);
}

/// The C expression that changes the target.
ir::Expr FunctionLowering::update(const Assignment &assignment, ir::Expr target, ir::Expr source,
                                  Use use) {
  const ir::TypeRef type = target.type;
  if (assignment.op == BO_Assign)
    return ir::assign(std::move(target), coerce(std::move(source), type));
  const bool has_wide_part = ir::is_vector(type) || is_wide(assignment.operand_type);
  if (!has_wide_part)
    source = narrow(std::move(source), ir::scalar_type(ir::TypeKind::Long));
  // OpenCL C has no ++ and -- on floating-point numbers.
  if (assignment.source == nullptr && !ir::is_real(type) && !ir::is_bool(type) && !has_wide_part) {
    const Op prefix = assignment.op == BO_Add ? Op::PreIncrement : Op::PreDecrement;
    const Op postfix = assignment.op == BO_Add ? Op::PostIncrement : Op::PostDecrement;
    return ir::unary(assignment.is_postfix ? postfix : prefix, std::move(target));
  }
  if (assignment.is_postfix && use == Use::Value) {
    target = builder_.stabilize(std::move(target));
    ir::Expr before = builder_.freeze(target, "before");
    builder_.store(target, combined(assignment, before, std::move(source)));
    return before;
  }
  // The conversion back to an integer must be visible, since CUDA's saturates.
  if (has_wide_part || (ir::is_integer(type) && assignment.operand_type->isRealFloatingType())) {
    target = builder_.stabilize(std::move(target));
    return ir::assign(target, combined(assignment, target, std::move(source)));
  }
  if (assignment.source == nullptr && ir::is_real(type))
    source = coerce(std::move(source), type);
  return ir::assign(std::move(target), std::move(source), operation(assignment.op));
}

ir::Expr FunctionLowering::assign(const Assignment &assignment, Use use) {
  if (assignment.op != BO_Assign && assignment.operand_type->isAnyComplexType())
    refuse_complex_arithmetic();
  ir::Expr source = assignment.source != nullptr ? value(*assignment.source) : ir::integer(1);
  if (assignment.target->refersToBitField()) {
    if (builder_.writes(source) || assignment.target->HasSideEffects(context_))
      source = builder_.freeze(std::move(source));
    const std::optional<BitField> field = as_bit_field(*assignment.target);
    if (!field || use == Use::Place)
      refuse(*assignment.target);
    return assign_bits(assignment, std::move(source), *field);
  }

  // A plain assignment reads only the target's address.
  const bool reads_target = assignment.op != BO_Assign;
  Fragment destination = builder_.fragment([&] {
    ir::Expr object = writable(place(*assignment.target));
    return reads_target ? object : ir::address_of(std::move(object));
  });
  std::vector<ir::Expr> sides = builder_.sequence(
      ir::list(Fragment{{}, std::move(source)}, std::move(destination)), Order::LeftToRight);
  ir::Expr target = reads_target ? std::move(sides[1]) : ir::deref(std::move(sides[1]));
  if (!target.location.file)
    target.location = program_.here();

  const QualType type = assignment.target->getType();
  const bool is_partial = Types::is_empty(type) || Types::lends_padding(type);
  if (use != Use::Place && !is_partial)
    return update(assignment, std::move(target), std::move(sides[0]), use);
  if (builder_.writes(sides[0]) && builder_.writes(target))
    sides[0] = builder_.freeze(std::move(sides[0]));
  target = builder_.stabilize(std::move(target));
  if (is_partial)
    store_object(target, std::move(sides[0]), type);
  else
    builder_.perform(update(assignment, target, std::move(sides[0]), use));
  return target;
}

}  // namespace cutocl::lower
