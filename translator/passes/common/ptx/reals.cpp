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

/// `operation` is add, mul, div, sqrt or fma; `rounding` is empty where a compiler may contract.
Expr rounded(const std::string &operation, Op op, const std::string &rounding,
             std::vector<Expr> operands) {
  const TypeRef type = unqualified(operands[0].type);
  const std::string suffix = "_" + builtin_type_name(type);
  if (rounding.empty() && op != Op::None)
    return binary(op, std::move(operands[0]), std::move(operands[1]));
  if (rounding.empty() || (rounding == "rn" && operation == "fma"))
    return builtin(operation, type, std::move(operands));
  if (rounding == "rn")
    return builtin("cutocl_" + operation + "_rn" + suffix, type, std::move(operands));
  operands.push_back(character(rounding == "rz" ? 'z' : rounding == "rp" ? 'u' : 'd'));
  return builtin("cutocl_" + operation + "_directed" + suffix, type, std::move(operands));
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

/// `function` is fmin or fmax.
Expr choice(const std::string &function, const TypeRef &type, std::vector<Expr> operands) {
  return builtin("cutocl_" + function + (type->kind == TypeKind::Float ? "f" : ""), type,
                 std::move(operands));
}

void extremum(Instruction &in, const Row &row) {
  in.write(choice(row.function, in.type(), inputs(in, row.inputs, in.take("ftz"))));
}

void negate_real(Instruction &in, const Row & /*row*/) {
  in.write(unary(Op::Negate, flushed(in.read(1), in.take("ftz"))));
}

/// PTX names the sign first, and OpenCL the magnitude.
void copy_sign(Instruction &in, const Row & /*row*/) {
  in.write(builtin("copysign", in.type(), {in.read(2), in.read(1)}));
}

constexpr Row kRealRows[] = {
    {"add", arithmetic, Op::Add, "add", 2},
    {"sub", arithmetic, Op::Subtract, "add", 2},
    {"mul", arithmetic, Op::Multiply, "mul", 2},
    {"div", arithmetic, Op::Divide, "div", 2},
    {"rcp", arithmetic, Op::Divide, "div", 1},
    {"sqrt", arithmetic, Op::None, "sqrt", 1},
    {"fma", arithmetic, Op::None, "fma", 3},
    {"mad", arithmetic, Op::None, "fma", 3},
    {"rsqrt", approximation, Op::None, "rsqrt"},
    {"sin", approximation, Op::None, "cutocl_fast_sin"},
    {"cos", approximation, Op::None, "cutocl_fast_cos"},
    {"lg2", approximation, Op::None, "cutocl_fast_log2"},
    {"ex2", approximation, Op::None, "exp2"},
    {"tanh", approximation, Op::None, "cutocl_fast_tanh"},
    {"abs", real_function, Op::None, "fabs", 1},
    {"min", extremum, Op::None, "fmin", 2},
    {"max", extremum, Op::None, "fmax", 2},
    {"neg", negate_real},
    {"copysign", copy_sign},
};

}  // namespace

std::span<const Row> real_instructions() { return kRealRows; }

Expr character(char letter) {
  Expr literal = integer(letter);
  literal.text = {'\'', letter, '\''};
  return literal;
}

Expr flushed(Expr value, bool flushes) {
  if (!flushes || value.type->kind != TypeKind::Float)
    return value;
  return builtin("cutocl_ptx_ftz", scalar_type(TypeKind::Float), list(std::move(value)));
}

Expr saturated(Instruction &instruction, Expr value) {
  if (!instruction.take("sat"))
    return value;
  const TypeRef type = unqualified(value.type);
  // This takes NaN and -0 to 0, as .sat does.
  Expr positive = choice("fmax", type, list(std::move(value), real(0, type)));
  return builtin("fmin", type, list(std::move(positive), real(1, type)));
}

}  // namespace cutocl::passes::ptx
