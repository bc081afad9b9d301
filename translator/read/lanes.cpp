#include "read/lanes.h"

#include "ir/build.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::read {
namespace {

using Values = std::vector<ir::Expr>;

ir::Expr lane_result(ir::Op op, Values operands, const ir::TypeRef &result) {
  const std::uint64_t bits = 8 * size_of(operands[0].type);
  for (ir::Expr &operand : operands)
    if (size_of(operand.type) < sizeof(int))
      operand = ir::implicit_cast(std::move(operand), ir::scalar_type(ir::TypeKind::Int));
  if (op == ir::Op::ShiftLeft || op == ir::Op::ShiftRight)
    operands[1] = ir::binary(ir::Op::BitAnd, operands[1],
                             ir::integer(static_cast<std::int64_t>(bits) - 1, operands[1].type));
  ir::Expr value =
      operands.size() == 1 ? ir::unary(op, operands[0]) : ir::binary(op, operands[0], operands[1]);
  if (is_bool(value.type))
    value = ir::conditional(std::move(value), ir::integer(-1), ir::integer(0));
  return ir::cast(std::move(value), result);
}

}  // namespace

ir::Expr Lanes::call(const std::string &name, llvm::ArrayRef<unsigned> detail,
                     const ir::TypeRef &result, Values operands, Lane lane) {
  std::string key = name + builtin_type_name(result);
  for (const unsigned number : detail)
    key += " " + std::to_string(number);
  for (const ir::Expr &operand : operands)
    key += " " + builtin_type_name(operand.type);
  ir::Function *&function = functions_[key];
  if (function == nullptr) {
    function = &module_.add(ir::Function{.name = name + "_lanes", .result = unqualified(result)});
    Values parameters, lanes;
    for (const ir::Expr &operand : operands) {
      function->parameters.push_back(&module_.add(ir::Variable{"part", unqualified(operand.type)}));
      parameters.push_back(ir::use(*function->parameters.back()));
    }
    for (unsigned i = 0; i < result->count; ++i)
      lanes.push_back(lane(i, parameters));
    function->body.push_back(
        ir::statement(ir::StmtKind::Return, ir::aggregate(result, std::move(lanes))));
  }
  return ir::call(*function, std::move(operands));
}

ir::Expr Lanes::apply(ir::Op op, const ir::TypeRef &result, Values operands) {
  return call("compute", static_cast<unsigned>(op), result, std::move(operands),
              [&](unsigned lane, Values parts) {
                for (ir::Expr &part : parts)
                  if (is_vector(part.type))
                    part = ir::component(std::move(part), lane);
                return lane_result(op, std::move(parts), result->element);
              });
}

ir::Expr Lanes::splat(const ir::TypeRef &result, ir::Expr scalar) {
  return call("fill", {}, result, ir::list(ir::implicit_cast(std::move(scalar), result->element)),
              [](unsigned /*lane*/, const Values &parts) { return parts[0]; });
}

ir::Expr Lanes::join(const ir::TypeRef &result, Values parts) {
  if (llvm::none_of(parts, [](const ir::Expr &part) { return is_vector(part.type); }))
    return ir::aggregate(result, std::move(parts));
  return call("join", {}, result, std::move(parts), [](unsigned lane, const Values &given) {
    Values all;
    for (const ir::Expr &part : given)
      for (unsigned i = 0; i < std::max<std::uint64_t>(part.type->count, 1); ++i)
        all.push_back(is_vector(part.type) ? ir::component(part, i) : part);
    return all.at(lane);
  });
}

ir::Expr Lanes::pick(const ir::TypeRef &result, ir::Expr vector, llvm::ArrayRef<unsigned> lanes) {
  return call(
      "pick", lanes, result, ir::list(std::move(vector)),
      [&](unsigned lane, const Values &parts) { return ir::component(parts[0], lanes[lane]); });
}

ir::Expr Lanes::replace(ir::Expr vector, llvm::ArrayRef<unsigned> lanes, ir::Expr values) {
  const ir::TypeRef result = vector.type;
  return call("replace", lanes, result, ir::list(std::move(vector), std::move(values)),
              [&](unsigned lane, const Values &parts) {
                const auto *found = llvm::find(lanes, lane);
                return found == lanes.end() ? ir::component(parts[0], lane)
                                            : ir::component(parts[1], found - lanes.begin());
              });
}

}  // namespace cutocl::read
