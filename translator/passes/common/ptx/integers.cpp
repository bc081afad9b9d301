// PTX's arithmetic and logic on integers and predicates.
#include "passes/common/ptx/instructions.h"

namespace cutocl::passes::ptx {
namespace {

using namespace ir;

/// PTX wraps around, which C promises only for unsigned types.
TypeRef bits_of(const TypeRef &type) { return integer_type(size_of(type), false); }

/// a + b or a - b, taking and leaving the carry as the instruction asks.
Expr with_carry(Instruction &in, Op op, Expr a, Expr b) {
  const TypeRef type = unqualified(a.type);
  const bool takes_carry = in.line.opcode.ends_with('c');
  Expr carry = takes_carry ? in.machine.read_carry() : zero(uint_type());
  if (in.take("cc"))
    return builtin(op == Op::Add ? Builtin::PtxAddCarry : Builtin::PtxSubtractCarry, type,
                   list(std::move(a), std::move(b), std::move(carry), in.machine.carry_address()));
  Expr result = promoted_binary(op, std::move(a), std::move(b));
  return takes_carry ? promoted_binary(op, std::move(result), implicit_cast(carry, type)) : result;
}

void add(Instruction &in, const Row &row) {
  const TypeRef bits = bits_of(in.type());
  if (row.function != Builtin::None && in.take("sat"))
    in.write(builtin(row.function, in.type(), {in.read(1), in.read(2)}));
  else
    in.write(with_carry(in, row.op, in.read(1, bits), in.read(2, bits)));
}

Expr product(Instruction &in) {
  const TypeRef &type = in.type();
  if (in.take("hi"))
    return builtin(Builtin::MultiplyHigh, type, {in.read(1), in.read(2)});
  if (in.take("lo"))
    return promoted_binary(Op::Multiply, in.read(1, bits_of(type)), in.read(2, bits_of(type)));
  in.require(in.take("wide") && size_of(type) < 8);
  const TypeRef wide = integer_type(2 * size_of(type), is_signed(type));
  return binary(Op::Multiply, implicit_cast(in.read(1), wide), implicit_cast(in.read(2), wide));
}

void multiply(Instruction &in, const Row & /*row*/) { in.write(product(in)); }

void multiply_add(Instruction &in, const Row & /*row*/) {
  Expr term = product(in);
  const TypeRef bits = bits_of(term.type);
  in.write(with_carry(in, Op::Add, implicit_cast(std::move(term), bits), in.read(3, bits)));
}

void operation(Instruction &in, const Row &row) {
  in.write(promoted_binary(row.op, in.read(1), in.read(2)));
}

void shift(Instruction &in, const Row &row) {
  in.write(promoted_binary(row.op, in.read(1), in.read(2, uint_type())));
}

void negate(Instruction &in, const Row & /*row*/) {
  const TypeRef bits = bits_of(in.type());
  in.write(promoted_binary(Op::Subtract, zero(bits), in.read(1, bits)));
}

void complement(Instruction &in, const Row &row) {
  const TypeRef wide = size_of(in.type()) < 4 ? uint_type() : in.type();
  if (is_bool(in.type()) || row.op == Op::Not)
    in.write(unary(Op::Not, in.read(1)));
  else
    in.write(implicit_cast(unary(Op::BitNot, implicit_cast(in.read(1), wide)), in.type()));
}

/// The first `typed` inputs have the instruction's type, and the others are 32-bit words.
std::vector<Expr> inputs(Instruction &in, size_t count, size_t typed) {
  std::vector<Expr> all;
  for (size_t i = 0; i < count; ++i)
    all.push_back(in.read(i + 1, i < typed ? in.type() : uint_type()));
  return all;
}

void function(Instruction &in, const Row &row) {
  in.write(builtin(row.function, in.type(), inputs(in, row.inputs, row.inputs)));
}

void absolute(Instruction &in, const Row & /*row*/) {
  in.write(builtin(Builtin::Abs, bits_of(in.type()), {in.read(1)}));
}

void sum_of_differences(Instruction &in, const Row & /*row*/) {
  const TypeRef bits = bits_of(in.type());
  in.write(promoted_binary(Op::Add, builtin(Builtin::AbsDifference, bits, inputs(in, 2, 2)),
                           in.read(3, bits)));
}

/// The last two inputs are a field's start and length.
void bit_field(Instruction &in, const Row &row) {
  in.write(builtin(row.function, in.type(), inputs(in, row.inputs, row.inputs - 2)));
}

void find_bit(Instruction &in, const Row & /*row*/) {
  const Builtin search = in.take("shiftamt") ? Builtin::PtxFindShift : Builtin::PtxFindBit;
  in.write(builtin(search, uint_type(), {in.read(1)}));
}

/// A field of ones, inserted into zeros.
void bit_mask(Instruction &in, const Row & /*row*/) {
  const bool wraps = in.take("wrap");
  in.require(wraps || in.take("clamp"));
  const auto limited = [&](size_t position) {
    return wraps
               ? binary(Op::BitAnd, in.read(position), integer(31, uint_type()))
               : builtin(Builtin::Min, uint_type(), {in.read(position), integer(32, uint_type())});
  };
  in.write(builtin(Builtin::PtxInsertField, uint_type(),
                   {integer(-1, uint_type()), zero(uint_type()), limited(1), limited(2)}));
}

void reverse_bits(Instruction &in, const Row & /*row*/) {
  in.write(builtin(size_of(in.type()) == 8 ? Builtin::ReverseBits64 : Builtin::ReverseBits,
                   in.type(), {in.read(1)}));
}

void funnel_shift(Instruction &in, const Row & /*row*/) {
  const std::string direction = in.take_any("l r");
  const std::string mode = in.take_any("clamp wrap");
  in.require(!direction.empty() && !mode.empty());
  const Builtin left = mode == "clamp" ? Builtin::FunnelLeftClamped : Builtin::FunnelLeft;
  const Builtin right = mode == "clamp" ? Builtin::FunnelRightClamped : Builtin::FunnelRight;
  in.write(builtin(direction == "l" ? left : right, uint_type(), inputs(in, 3, 0)));
}

void dot_product(Instruction &in, const Row &row) {
  in.require(same_type(in.type(0), in.type(1)));
  const std::string half = in.line.opcode == "dp2a" ? in.take_any("lo hi") : "";
  in.require(in.line.opcode != "dp2a" || !half.empty());
  in.write(builtin(half == "hi" ? Builtin::Dot2High : row.function, in.type(), inputs(in, 3, 3)));
}

/// The video instructions, in their form that works on whole unsigned words and adds a third.
void video(Instruction &in, const Row &row) {
  const auto is_word = [&](size_t i) { return in.type(i)->kind == TypeKind::UInt; };
  const bool shifts = row.op == Op::ShiftLeft || row.op == Op::ShiftRight;
  in.require(is_word(0) && is_word(1) && is_word(2) && in.take("add") &&
             (!shifts || in.take("clamp")));
  if (row.op == Op::None)
    in.write(builtin(row.function, uint_type(), inputs(in, 3, 3)));
  else
    in.write(binary(Op::Add, binary(row.op, in.read(1), in.read(2)), in.read(3)));
}

constexpr Row kIntegerRows[] = {
    {"add", add, Op::Add, Builtin::AddSaturated},
    {"sub", add, Op::Subtract, Builtin::SubtractSaturated},
    {"addc", add, Op::Add},
    {"subc", add, Op::Subtract},
    {"mul", multiply},
    {"mad", multiply_add},
    {"madc", multiply_add},
    {"div", operation, Op::Divide},
    {"rem", operation, Op::Remainder},
    {"and", operation, Op::BitAnd},
    {"or", operation, Op::BitOr},
    {"xor", operation, Op::BitXor},
    {"shl", shift, Op::ShiftLeft},
    {"shr", shift, Op::ShiftRight},
    {"neg", negate},
    {"not", complement, Op::BitNot},
    {"cnot", complement, Op::Not},
    {"abs", absolute},
    {"sad", sum_of_differences},
    {"min", function, Op::None, Builtin::Min, 2},
    {"max", function, Op::None, Builtin::Max, 2},
    {"popc", function, Op::None, Builtin::CountOnes, 1},
    {"clz", function, Op::None, Builtin::CountLeadingZeros, 1},
    {"lop3", function, Op::None, Builtin::PtxLogic3, 4},
    {"prmt", function, Op::None, Builtin::PtxPermute, 3},
    {"bfe", bit_field, Op::None, Builtin::PtxExtractField, 3},
    {"bfi", bit_field, Op::None, Builtin::PtxInsertField, 4},
    {"bfind", find_bit},
    {"bmsk", bit_mask},
    {"brev", reverse_bits},
    {"shf", funnel_shift},
    {"dp4a", dot_product, Op::None, Builtin::Dot4},
    {"dp2a", dot_product, Op::None, Builtin::Dot2Low},
    {"vadd", video, Op::Add},
    {"vsub", video, Op::Subtract},
    {"vshl", video, Op::ShiftLeft},
    {"vshr", video, Op::ShiftRight},
    {"vabsdiff4", video, Op::None, Builtin::PtxDifferences4},
};

}  // namespace

std::span<const Row> integer_instructions() { return kIntegerRows; }

Expr promoted_binary(Op op, Expr left, Expr right) {
  const TypeRef type = unqualified(left.type);
  if (size_of(type) >= 4)
    return binary(op, std::move(left), std::move(right));
  const TypeRef wide = integer_type(4, is_signed(type) || is_bool(type));
  Expr result =
      binary(op, implicit_cast(std::move(left), wide), implicit_cast(std::move(right), wide));
  return implicit_cast(std::move(result), type);
}

}  // namespace cutocl::passes::ptx
