// PTX's arithmetic on float and double.
#include "passes/common/ptx/instructions.h"

namespace cutocl::passes::ptx {
namespace {

using namespace ir;

std::vector<Expr> inputs(Instruction &in, unsigned count, bool flushes) {
  std::vector<Expr> all;
  for (unsigned i = 1; i <= count; ++i)
    all.push_back(flushed(in.read(i), flushes));
  return all;
}

void arithmetic(Instruction &in, const Row &row) {
  // An approximation promises nothing that flushing would change.
  const bool is_approximate = !in.take_any("approx full").empty();
  const bool flushes = in.take("ftz") && !is_approximate;
  const std::string rounding = in.take_any("rn rz rm rp");
  std::vector<Expr> operands = inputs(in, row.inputs, flushes);
  if (row.opcode == "rcp")
    operands.insert(operands.begin(), real(1, in.type()));
  if (row.op == Op::Subtract && !rounding.empty())
    operands[1] = unary(Op::Negate, std::move(operands[1]));
  Expr result = rounded(row.function, row.op, rounding, std::move(operands));
  in.write(saturated(in, flushed(std::move(result), flushes)));
}

void approximation(Instruction &in, const Row &row) {
  in.require(in.take("approx") && (row.opcode == "rsqrt" || in.type()->kind == TypeKind::Float));
  in.take("ftz");
  in.write(builtin(row.function, in.type(), {in.read(1)}));
}

void real_function(Instruction &in, const Row &row) {
  in.write(builtin(row.function, in.type(), inputs(in, row.inputs, in.take("ftz"))));
}

/// `function` is Min or Max.
Expr choice(Builtin function, const TypeRef &type, std::vector<Expr> operands) {
  const bool is_float = type->kind == TypeKind::Float;
  const Builtin least = is_float ? Builtin::MinFloat : Builtin::MinDouble;
  const Builtin most = is_float ? Builtin::MaxFloat : Builtin::MaxDouble;
  return builtin(function == Builtin::Min ? least : most, type, std::move(operands));
}

void extremum(Instruction &in, const Row &row) {
  in.write(choice(row.function, in.type(), inputs(in, row.inputs, in.take("ftz"))));
}

void negate_real(Instruction &in, const Row & /*row*/) {
  in.write(unary(Op::Negate, flushed(in.read(1), in.take("ftz"))));
}

/// PTX names the sign first, and OpenCL the magnitude.
void copy_sign(Instruction &in, const Row & /*row*/) {
  in.write(builtin(Builtin::CopySign, in.type(), {in.read(2), in.read(1)}));
}

constexpr Row kRealRows[] = {
    {"add", arithmetic, Op::Add, Builtin::AddNearest, 2},
    {"sub", arithmetic, Op::Subtract, Builtin::AddNearest, 2},
    {"mul", arithmetic, Op::Multiply, Builtin::MultiplyNearest, 2},
    {"div", arithmetic, Op::Divide, Builtin::DivideNearest, 2},
    {"rcp", arithmetic, Op::Divide, Builtin::DivideNearest, 1},
    {"sqrt", arithmetic, Op::None, Builtin::SqrtNearest, 1},
    {"fma", arithmetic, Op::None, Builtin::Fma, 3},
    {"mad", arithmetic, Op::None, Builtin::Fma, 3},
    {"rsqrt", approximation, Op::None, Builtin::Rsqrt},
    {"sin", approximation, Op::None, Builtin::FastSin},
    {"cos", approximation, Op::None, Builtin::FastCos},
    {"lg2", approximation, Op::None, Builtin::FastLog2},
    {"ex2", approximation, Op::None, Builtin::Exp2},
    {"tanh", approximation, Op::None, Builtin::FastTanh},
    {"abs", real_function, Op::None, Builtin::Fabs, 1},
    {"min", extremum, Op::None, Builtin::Min, 2},
    {"max", extremum, Op::None, Builtin::Max, 2},
    {"neg", negate_real},
    {"copysign", copy_sign},
};

}  // namespace

std::span<const Row> real_instructions() { return kRealRows; }

Expr rounded(Builtin nearest, Op op, const std::string &rounding, std::vector<Expr> operands) {
  static const std::map<Builtin, Builtin> kDirectedForms = {
      {Builtin::AddNearest, Builtin::AddDirected},
      {Builtin::MultiplyNearest, Builtin::MultiplyDirected},
      {Builtin::DivideNearest, Builtin::DivideDirected},
      {Builtin::SqrtNearest, Builtin::SqrtDirected},
      {Builtin::Fma, Builtin::FmaDirected},
  };
  const TypeRef type = unqualified(operands[0].type);
  if (rounding.empty() && op != Op::None)
    return binary(op, std::move(operands[0]), std::move(operands[1]));
  if (rounding.empty() && nearest == Builtin::SqrtNearest)
    return builtin(Builtin::Sqrt, type, std::move(operands));
  if (rounding.empty() || rounding == "rn")
    return builtin(nearest, type, std::move(operands));
  operands.push_back(character(rounding == "rz" ? 'z' : rounding == "rp" ? 'u' : 'd'));
  return builtin(kDirectedForms.at(nearest), type, std::move(operands));
}

Expr flushed(Expr value, bool flushes) {
  if (!flushes || value.type->kind != TypeKind::Float)
    return value;
  return builtin(Builtin::PtxFlush, scalar_type(TypeKind::Float), list(std::move(value)));
}

Expr saturated(Instruction &instruction, Expr value) {
  if (!instruction.take("sat"))
    return value;
  const TypeRef type = unqualified(value.type);
  // This takes NaN and -0 to 0, as .sat does.
  Expr positive = choice(Builtin::Max, type, list(std::move(value), real(0, type)));
  return builtin(Builtin::Fmin, type, list(std::move(positive), real(1, type)));
}

}  // namespace cutocl::passes::ptx
