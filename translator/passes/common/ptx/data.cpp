// PTX's moves, conversions, comparisons and branches.
#include "passes/common/ptx/instructions.h"

#include <algorithm>

namespace cutocl::passes::ptx {
namespace {

using namespace ir;

TypeRef bool_type() { return scalar_type(TypeKind::Bool); }

/// The type of each of the `count` parts of the instruction's type.
TypeRef part_type(Instruction &in, size_t count) {
  in.require(is_integer(in.type()) && (count == 2 || count == 4) && size_of(in.type()) >= count);
  return integer_type(size_of(in.type()) / count, false);
}

Expr part_offset(size_t position, const TypeRef &part) {
  return integer(static_cast<std::int64_t>(8 * position * size_of(part)));
}

Expr packed(Instruction &in, const std::vector<Operand> &parts) {
  const TypeRef part = part_type(in, parts.size());
  Expr whole = implicit_cast(in.machine.read(parts[0], part), in.type());
  for (size_t i = 1; i < parts.size(); ++i) {
    Expr next = implicit_cast(in.machine.read(parts[i], part), in.type());
    whole = promoted_binary(Op::BitOr, std::move(whole),
                            promoted_binary(Op::ShiftLeft, std::move(next), part_offset(i, part)));
  }
  return whole;
}

void unpack(Instruction &in, const std::vector<Operand> &parts) {
  const TypeRef part = part_type(in, parts.size());
  const Expr whole = in.machine.save("bits", in.read(1));
  for (size_t i = 0; i < parts.size(); ++i) {
    Expr bits = i == 0 ? whole : promoted_binary(Op::ShiftRight, whole, part_offset(i, part));
    in.machine.write(parts[i], implicit_cast(std::move(bits), part));
  }
}

void move(Instruction &in, const Row & /*row*/) {
  if (in.operand(0).kind == OperandKind::Vector)
    unpack(in, in.operand(0).parts);
  else if (in.operand(1).kind == OperandKind::Vector)
    in.write(packed(in, in.operand(1).parts));
  else
    in.write(in.read(1));
}

Expr to_whole_number(Instruction &in, Expr value) {
  static const std::map<std::string, Builtin> kFunctions = {{"rni", Builtin::Rint},
                                                            {"rzi", Builtin::Trunc},
                                                            {"rmi", Builtin::Floor},
                                                            {"rpi", Builtin::Ceil}};
  const std::string rounding = in.take_any("rni rzi rmi rpi");
  const TypeRef type = unqualified(value.type);
  return rounding.empty() ? value : builtin(kFunctions.at(rounding), type, list(std::move(value)));
}

Expr to_integer(Instruction &in, Expr value, const TypeRef &type) {
  const bool saturates = in.take("sat");
  if (!is_real(value.type))
    return saturates ? builtin(Builtin::Saturate, type, list(std::move(value)))
                     : cast(std::move(value), type);
  // Unlike a cast in C++, the instruction saturates to a narrow type too.
  Expr whole = to_whole_number(in, std::move(value));
  return size_of(type) < 4 ? builtin(Builtin::Saturate, type, list(std::move(whole)))
                           : cast(std::move(whole), type);
}

Expr to_real(Instruction &in, Expr value, const TypeRef &type) {
  static const std::map<std::string, Builtin> kDirected = {
      {"rz", Builtin::ConvertToZero}, {"rm", Builtin::ConvertDown}, {"rp", Builtin::ConvertUp}};
  const auto directed = kDirected.find(in.take_any("rn rz rm rp"));
  if (is_real(value.type))
    value = to_whole_number(in, std::move(value));
  return directed == kDirected.end() ? cast(std::move(value), type)
                                     : builtin(directed->second, type, list(std::move(value)));
}

void convert_half(Instruction &in) {
  const TypeRef bits = scalar_type(TypeKind::UShort);
  in.require(in.type()->kind == TypeKind::Float);
  if (in.line.modifiers.back() == "f16") {
    in.write(builtin(Builtin::HalfToFloat, in.type(), {in.read(1, bits)}));
  } else {
    in.require(in.take("rn"));
    in.write(builtin(Builtin::HalfFromFloat, bits, {in.read(1)}));
  }
}

void convert(Instruction &in, const Row & /*row*/) {
  if (in.take("f16")) {
    convert_half(in);
    return;
  }
  const bool flushes = in.take("ftz");
  Expr value = flushed(in.read(1, in.type(1)), flushes);
  if (is_real(in.type()))
    in.write(saturated(in, flushed(to_real(in, std::move(value), in.type()), flushes)));
  else
    in.write(to_integer(in, std::move(value), in.type()));
}

struct Relation {
  std::string_view name;
  Op op;
  bool is_negated = false;  // so that it holds for NaN
  Builtin function = Builtin::None;
};

constexpr Relation kRelations[] = {
    {"eq", Op::Equal},
    {"ne", Op::NotEqual, false, Builtin::IsLessOrGreater},
    {"lt", Op::Less},
    {"le", Op::LessEqual},
    {"gt", Op::Greater},
    {"ge", Op::GreaterEqual},
    {"lo", Op::Less},
    {"ls", Op::LessEqual},
    {"hi", Op::Greater},
    {"hs", Op::GreaterEqual},
    {"equ", Op::NotEqual, true, Builtin::IsLessOrGreater},
    {"neu", Op::NotEqual},
    {"ltu", Op::GreaterEqual, true},
    {"leu", Op::Greater, true},
    {"gtu", Op::LessEqual, true},
    {"geu", Op::Less, true},
    {"num", Op::None, false, Builtin::IsOrdered},
    {"nan", Op::None, true, Builtin::IsOrdered},
};

Expr comparison(Instruction &in, const TypeRef &type) {
  const bool flushes = in.take("ftz");
  const auto *relation =
      std::ranges::find_if(kRelations, [&](const Relation &r) { return in.take(r.name); });
  in.require(relation != std::end(kRelations) && (is_real(type) || relation->op != Op::None));
  Expr a = flushed(in.read(1, type), flushes);
  Expr b = flushed(in.read(2, type), flushes);
  Expr test = relation->function != Builtin::None && is_real(type)
                  ? implicit_cast(builtin(relation->function, scalar_type(TypeKind::Int), {a, b}),
                                  bool_type())
                  : binary(relation->op, std::move(a), std::move(b));
  return relation->is_negated ? unary(Op::Not, std::move(test)) : test;
}

/// Joins the test with the instruction's fourth operand, if it has one.
Expr joined(Instruction &in, const std::string &logic, Expr test) {
  if (logic.empty())
    return test;
  const Op op = logic == "and" ? Op::And : logic == "or" ? Op::Or : Op::NotEqual;
  return binary(op, std::move(test), in.read(3, bool_type()));
}

void set_predicate(Instruction &in, const Row & /*row*/) {
  const std::string logic = in.take_any("and or xor");
  Expr test = comparison(in, in.type());
  const Operand &target = in.operand(0);
  if (target.kind != OperandKind::Pair) {
    in.write(joined(in, logic, std::move(test)));
    return;
  }
  test = in.machine.save("holds", std::move(test));
  Expr opposite = in.machine.save("fails", joined(in, logic, unary(Op::Not, test)));
  in.machine.write(target.parts[0], joined(in, logic, test));
  in.machine.write(target.parts[1], std::move(opposite));
}

void set(Instruction &in, const Row & /*row*/) {
  const std::string logic = in.take_any("and or xor");
  const TypeRef &type = in.type();
  in.write(conditional(joined(in, logic, comparison(in, in.type(1))),
                       is_real(type) ? real(1, type) : integer(-1, type), zero(type)));
}

void select(Instruction &in, const Row & /*row*/) {
  in.write(conditional(in.read(3, bool_type()), in.read(1), in.read(2)));
}

void select_by_sign(Instruction &in, const Row & /*row*/) {
  Expr test = binary(Op::GreaterEqual, in.read(3, in.type(1)), zero(in.type(1)));
  in.write(conditional(std::move(test), in.read(1), in.read(2)));
}

void branch_to(Instruction &in, const Row & /*row*/) {
  in.take("uni");
  in.machine.emit({.kind = StmtKind::Goto, .text = in.machine.label(in.operand(0).text)});
}

void exit_thread(Instruction &in, const Row & /*row*/) { in.machine.exit_thread(); }

constexpr Row kDataRows[] = {
    {"mov", move},    {"cvt", convert},         {"setp", set_predicate}, {"set", set},
    {"selp", select}, {"slct", select_by_sign}, {"bra", branch_to},      {"exit", exit_thread},
};

}  // namespace

std::span<const Row> data_instructions() { return kDataRows; }

}  // namespace cutocl::passes::ptx
