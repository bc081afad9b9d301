#include "passes/target/emulate/soft_calls.h"

#include "ir/build.h"
#include "ir/builtins.h"

#include <map>

namespace cutocl::passes {
namespace {

using namespace ir;

constexpr std::string_view kSoftPrefix = "cutocl_soft_";

struct SoftFunction {
  std::string_view name;  // after the prefix
  bool rounds = false;    // it takes a direction that the node lacks
};

std::optional<Builtin> row_of(SoftFunction function) {
  return find_builtin(std::string(kSoftPrefix).append(function.name));
}

Expr soft_call(SoftFunction function, const TypeRef &type, std::vector<Expr> operands) {
  if (function.rounds)
    operands.push_back(character('n'));
  return builtin(row_of(function).value(), unqualified(type), std::move(operands));
}

Expr soft_conversion(Expr value, const TypeRef &type, char direction) {
  const TypeKind from = value.type->kind, to = type->kind;
  if (from == to)
    return value;
  if (to == TypeKind::Bool)
    return logical_not(soft_call({"iszero"}, type, list(std::move(value))));
  if (from == TypeKind::Float)
    return soft_call({"from_float"}, type, list(std::move(value)));
  std::vector<Expr> operands = list(std::move(value), character(direction));
  if (to == TypeKind::Double)
    return soft_call({from == TypeKind::ULong ? "from_ulong" : "from_long"}, type,
                     std::move(operands));
  if (to == TypeKind::Float || size_of(type) == 8)
    return soft_call({"convert_{type}"}, type, std::move(operands));
  Expr whole = soft_call({"convert_{type}"}, scalar_type(TypeKind::Long), std::move(operands));
  return builtin(Builtin::Saturate, type, list(std::move(whole)));
}

char direction_of(const Expr &conversion) {
  using enum Builtin;
  static const std::map<Builtin, char> stated = {
      {ConvertNearest, 'n'},  {ConvertToZero, 'z'},  {ConvertUp, 'u'},  {ConvertDown, 'd'},
      {SaturateNearest, 'n'}, {SaturateToZero, 'z'}, {SaturateUp, 'u'}, {SaturateDown, 'd'}};
  const auto found = stated.find(conversion.builtin);
  return found != stated.end() ? found->second : is_real(conversion.type) ? 'n' : 'z';
}

void soften_operator(Expr &expr) {
  static const std::map<Op, SoftFunction> functions = {{Op::Negate, {"negate"}},
                                                       {Op::Add, {"add", true}},
                                                       {Op::Subtract, {"sub", true}},
                                                       {Op::Multiply, {"mul", true}},
                                                       {Op::Divide, {"div", true}},
                                                       {Op::Less, {"isless"}},
                                                       {Op::Greater, {"isgreater"}},
                                                       {Op::LessEqual, {"islessequal"}},
                                                       {Op::GreaterEqual, {"isgreaterequal"}},
                                                       {Op::Equal, {"isequal"}},
                                                       {Op::NotEqual, {"isnotequal"}}};
  if (const auto found = functions.find(expr.op); found != functions.end())
    expr = soft_call(found->second, expr.type, std::move(expr.operands));
}

/// Any other built-in has its own name after the prefix.
SoftFunction soft_function_for(std::string_view name) {
  static const std::map<std::string_view, SoftFunction> irregular = {
      {"fma", {"fma", true}},
      {"sqrt", {"sqrt", true}},
      {"frexp", {"frexp_{space}"}},
      {"modf", {"modf_{space}"}},
      {"remquo", {"remquo_{space}"}},
      {"sincos", {"sincos_{space}"}},
      {"cutocl_fmin", {"fmin"}},
      {"cutocl_fmax", {"fmax"}},
      {"cutocl_ilogb_{type0}", {"ilogb"}},
      {"cutocl_add_rn_{type}", {"add", true}},
      {"cutocl_mul_rn_{type}", {"mul", true}},
      {"cutocl_div_rn_{type}", {"div", true}},
      {"cutocl_rcp_rn_{type}", {"rcp", true}},
      {"cutocl_sqrt_rn_{type}", {"sqrt", true}},
      {"cutocl_add_directed_{type}", {"add"}},
      {"cutocl_mul_directed_{type}", {"mul"}},
      {"cutocl_div_directed_{type}", {"div"}},
      {"cutocl_fma_directed_{type}", {"fma"}},
      {"cutocl_sqrt_directed_{type}", {"sqrt"}},
      {"cutocl_to_{type}_from_{type0}", {"to_{type}"}},
      {"cutocl_whole_to_long_{type0}", {"to_{type}"}},
      {"cutocl_wide_truncate_{type0}", {"wide_truncate"}},
      {"cutocl_wide_to_{type}", {"from_wide"}},
      {"cutocl_wide_signed_to_{type}", {"from_signed_wide"}},
      {"cutocl_locked_add_double_{space}", {"atomic_add_{space}"}},
      {"cutocl_reduce_offers_{type}", {"reduce_offers"}},
      {"cutocl_reduce_warps_{type0}", {"reduce_warps"}},
      {"cutocl_shfl_reduce_down_{type}", {"shfl_reduce_down"}},
      {"cutocl_shfl_reduce_xor_{type}", {"shfl_reduce_xor"}}};
  const auto found = irregular.find(name);
  return found != irregular.end() ? found->second : SoftFunction{name};
}

bool only_moves_bits(const Expr &call) {
  using enum Builtin;
  if (call.builtin == ShuffleReduceDown || call.builtin == ShuffleReduceXor)
    return false;
  return call.builtin == BitCast || call.builtin == PrivateAtomic || call.builtin == BitsOf ||
         call.builtin == Offered || call.builtin == ShuffleWarps ||
         traits_of(call).family == Family::Shuffle || traits_of(call).family == Family::Match;
}

bool is_plain_conversion(const Expr &expr) {
  return (expr.kind == ExprKind::Cast && !is_void(expr.type)) ||
         (traits_of(expr).family == Family::Conversion && expr.builtin != Builtin::RealToInteger);
}

}  // namespace

bool has_software(const Expr &expr) {
  return expr.kind != ExprKind::Builtin || is_plain_conversion(expr) || only_moves_bits(expr) ||
         row_of(soft_function_for(traits_of(expr).name));
}

void call_software(Expr &expr) {
  if (is_plain_conversion(expr))
    expr = soft_conversion(std::move(expr.operands[0]), unqualified(expr.type), direction_of(expr));
  else if (expr.kind == ExprKind::Unary || expr.kind == ExprKind::Binary)
    soften_operator(expr);
  else if (expr.kind == ExprKind::Builtin && !only_moves_bits(expr))
    expr = soft_call(soft_function_for(traits_of(expr).name), expr.type, std::move(expr.operands));
}

bool is_software_call(const Expr &expr) { return traits_of(expr).name.starts_with(kSoftPrefix); }

}  // namespace cutocl::passes
