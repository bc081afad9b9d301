#include "passes/common/ptx/halves.h"

#include "passes/common/ptx/instructions.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

namespace cutocl::passes::ptx {

using namespace ir;

TypeRef Halves::storage() const { return integer_type(is_pair ? 4 : 2, false); }

Expr Halves::read(Instruction &in, size_t position) const {
  return implicit_cast(in.read(position, storage()), uint_type());
}

void Halves::write(Instruction &in, Expr bits) const { in.write(cast(std::move(bits), storage())); }

std::vector<Expr> Halves::floats(const Expr &bits) const {
  std::vector<Expr> all = {bits};
  if (is_pair)
    all.push_back(binary(Op::ShiftRight, bits, integer(16)));
  for (Expr &each : all)
    each = builtin(is_bfloat ? Builtin::BfloatToFloat : Builtin::HalfToFloat,
                   scalar_type(TypeKind::Float),
                   list(implicit_cast(std::move(each), scalar_type(TypeKind::UShort))));
  return all;
}

Expr Halves::rounded(std::vector<Expr> floats, char rounding) const {
  if (rounding == 'n' && is_pair)
    return builtin(is_bfloat ? Builtin::Bfloat2FromFloats : Builtin::Half2FromFloats, uint_type(),
                   std::move(floats));
  if (rounding == 'n')
    return implicit_cast(builtin(is_bfloat ? Builtin::BfloatFromFloat : Builtin::HalfFromFloat,
                                 storage(), std::move(floats)),
                         uint_type());
  for (Expr &each : floats)
    each = builtin(Builtin::PtxNarrow, uint_type(),
                   list(std::move(each), boolean(is_bfloat), character(rounding)));
  return is_pair ? binary(Op::BitOr, floats[0], binary(Op::ShiftLeft, floats[1], integer(16)))
                 : floats[0];
}

Expr Halves::limited(Expr bits, char how) const {
  return builtin(Builtin::PtxLimit, uint_type(),
                 list(std::move(bits), boolean(is_bfloat), character(how)));
}

Expr Halves::limited(Instruction &in, Expr bits) const {
  for (const auto &[modifier, how] : {std::pair("relu", 'r'), {"sat", 's'}, {"satfinite", 'f'}})
    if (in.take(modifier))
      bits = limited(std::move(bits), how);
  return bits;
}

std::optional<Halves> halves_named(std::string_view modifier) {
  llvm::StringRef name = modifier;
  const Halves halves = {name.consume_front("b"), name.consume_back("x2")};
  return name == "f16" ? std::optional(halves) : std::nullopt;
}

std::optional<Halves> take_halves(Instruction &in) {
  for (const std::string &modifier : llvm::reverse(in.line.modifiers))
    if (const std::optional<Halves> halves = halves_named(modifier); halves && in.take(modifier))
      return halves;
  return std::nullopt;
}

namespace {

/// The type of an instruction's operands, and their values.
struct HalfInputs : Halves {
  bool flushes = false;
  std::vector<Expr> values;

  HalfInputs(Instruction &in, unsigned count)
      : Halves(take_halves(in).value_or(Halves{})), flushes(in.take("ftz")) {
    for (unsigned i = 1; i <= count; ++i)
      values.push_back(flush(read(in, i)));
  }

  [[nodiscard]] Expr flush(Expr bits) const {
    return flushes ? limited(std::move(bits), 'z') : bits;
  }
};

void half_arithmetic(Instruction &in, const Row &row) {
  static const std::map<Builtin, Builtin> kForBfloat = {
      {Builtin::Half2Add, Builtin::Bfloat2Add},
      {Builtin::Half2Subtract, Builtin::Bfloat2Subtract},
      {Builtin::Half2Multiply, Builtin::Bfloat2Multiply},
      {Builtin::Half2Fma, Builtin::Bfloat2Fma}};
  const HalfInputs inputs(in, row.inputs);
  in.take("rn");
  Expr result = builtin(inputs.is_bfloat ? kForBfloat.at(row.function) : row.function, uint_type(),
                        inputs.values);
  inputs.write(in, inputs.limited(in, inputs.flush(std::move(result))));
}

void half_sign(Instruction &in, const Row &row) {
  const HalfInputs inputs(in, 1);
  inputs.write(in, inputs.limited(inputs.values[0], row.opcode[0]));
}

void half_extremum(Instruction &in, const Row &row) {
  const HalfInputs inputs(in, 2);
  inputs.write(in, builtin(Builtin::PtxChoose, uint_type(),
                           {inputs.values[0], inputs.values[1], boolean(inputs.is_bfloat),
                            boolean(row.opcode == "max"), boolean(in.take("NaN")),
                            boolean(in.take("xorsign") && in.take("abs"))}));
}

void half_approximation(Instruction &in, const Row &row) {
  const HalfInputs inputs(in, 1);
  in.require(in.take("approx"));
  std::vector<Expr> values = inputs.floats(inputs.values[0]);
  for (Expr &value : values)
    value = builtin(row.function, scalar_type(TypeKind::Float), list(std::move(value)));
  inputs.write(in, inputs.flush(inputs.rounded(std::move(values))));
}

/// The outcome for each half.
std::vector<Expr> half_comparisons(Instruction &in) {
  const HalfInputs inputs(in, 2);
  const Comparison compare(in);
  std::vector<Expr> outcomes;
  for (auto [a, b] : llvm::zip(inputs.floats(inputs.values[0]), inputs.floats(inputs.values[1])))
    outcomes.push_back(in.machine.save("holds", compare.joined(compare.test(a, b))));
  return outcomes;
}

void half_set_predicate(Instruction &in, const Row & /*row*/) {
  const std::vector<Expr> outcomes = half_comparisons(in);
  const Operand &target = in.operand(0);
  const std::vector<Operand> targets =
      target.kind == OperandKind::Pair ? target.parts : std::vector{target};
  in.require(targets.size() == outcomes.size());
  for (const auto [each, outcome] : llvm::zip(targets, outcomes))
    in.machine.write(each, outcome);
}

void half_set(Instruction &in, const Row & /*row*/) {
  in.require(halves_named(in.line.modifiers.back()).has_value());
  const std::vector<Expr> outcomes = half_comparisons(in);
  const std::optional<Halves> result = take_halves(in);
  const TypeRef type = result ? result->storage() : in.type();
  const std::int64_t mask = outcomes.size() == 2 ? 0xffff : 0xffffffff;
  const std::int64_t yes = !result ? mask : result->is_bfloat ? 0x3f80 : 0x3c00;
  Expr bits = conditional(outcomes[0], integer(yes, uint_type()), zero(uint_type()));
  if (outcomes.size() == 2)
    bits = binary(Op::BitOr, std::move(bits),
                  conditional(outcomes[1], integer(yes << 16, uint_type()), zero(uint_type())));
  in.write(cast(std::move(bits), type));
}

constexpr Row kHalfRows[] = {
    {"add", half_arithmetic, Op::None, Builtin::Half2Add, 2},
    {"sub", half_arithmetic, Op::None, Builtin::Half2Subtract, 2},
    {"mul", half_arithmetic, Op::None, Builtin::Half2Multiply, 2},
    {"fma", half_arithmetic, Op::None, Builtin::Half2Fma, 3},
    {"neg", half_sign},
    {"abs", half_sign},
    {"min", half_extremum},
    {"max", half_extremum},
    {"ex2", half_approximation, Op::None, Builtin::Exp2},
    {"tanh", half_approximation, Op::None, Builtin::FastTanh},
    {"setp", half_set_predicate},
    {"set", half_set},
};

}  // namespace

std::span<const Row> half_instructions() { return kHalfRows; }

}  // namespace cutocl::passes::ptx
