// PTX's moves, comparisons and branches.
#include "passes/common/ptx/instructions.h"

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

Expr test_operands(Instruction &in, const Comparison &compare, const TypeRef &type) {
  const bool flushes = in.take("ftz");
  return compare.test(flushed(in.read(1, type), flushes), flushed(in.read(2, type), flushes));
}

void set_predicate(Instruction &in, const Row & /*row*/) {
  const Comparison compare(in);
  Expr test = test_operands(in, compare, in.type());
  const Operand &target = in.operand(0);
  if (target.kind != OperandKind::Pair) {
    in.write(compare.joined(std::move(test)));
    return;
  }
  test = in.machine.save("holds", std::move(test));
  Expr opposite = in.machine.save("fails", compare.joined(unary(Op::Not, test)));
  in.machine.write(target.parts[0], compare.joined(test));
  in.machine.write(target.parts[1], std::move(opposite));
}

void set(Instruction &in, const Row & /*row*/) {
  const Comparison compare(in);
  const TypeRef &type = in.type();
  in.write(conditional(compare.joined(test_operands(in, compare, in.type(1))),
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

Comparison::Comparison(Instruction &in) : in_(in), logic_(in.take_any("and or xor")) {
  while (relation_ < std::size(kRelations) && !in.take(kRelations[relation_].name))
    ++relation_;
  in.require(relation_ < std::size(kRelations));
}

Expr Comparison::test(Expr a, Expr b) const {
  const Relation &relation = kRelations[relation_];
  in_.require(is_real(a.type) || relation.op != Op::None);
  Expr test = relation.function != Builtin::None && is_real(a.type)
                  ? implicit_cast(builtin(relation.function, scalar_type(TypeKind::Int), {a, b}),
                                  bool_type())
                  : binary(relation.op, std::move(a), std::move(b));
  return relation.is_negated ? unary(Op::Not, std::move(test)) : test;
}

Expr Comparison::joined(Expr test) const {
  if (logic_.empty())
    return test;
  const Op op = logic_ == "and" ? Op::And : logic_ == "or" ? Op::Or : Op::NotEqual;
  return binary(op, std::move(test), in_.read(3, bool_type()));
}

}  // namespace cutocl::passes::ptx
