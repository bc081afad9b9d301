#include "support/placed_module.h"

#include "ir/walk.h"
#include "passes/common/spaces/infer_address_spaces.h"
#include "passes/common/spaces/place_variables.h"
#include "passes/finish/hoist_variables.h"
#include "passes/finish/kernel_arguments.h"
#include "support/printed.h"

#include <array>

namespace cutocl::test {
namespace {

std::string spell(const ir::TypeRef &type) {
  if (ir::is_pointer(type))
    return ir::space_name(type->space) + " " + spell(type->element) + "*";
  if (ir::is_array(type))
    return spell(type->element) + "[]";
  if (ir::is_record(type))
    return type->record->name;
  return type->alias != nullptr ? type->alias->name : ir::builtin_type_name(type);
}

}  // namespace

PlacedModule::PlacedModule(const std::string &source, Stage last) {
  module = lowered(source, diagnostics);
  const CodeOptions code;
  passes::Context context(module, code, diagnostics);
  const std::array stages = {passes::place_variables, passes::infer_address_spaces,
                             passes::hoist_variables, passes::kernel_arguments};
  for (size_t i = 0; i <= static_cast<size_t>(last) && !diagnostics.has_errors(); ++i)
    stages.at(i)(module, context);
}

Names PlacedModule::helpers() const {
  Names names;
  for (const ir::Function *function : ir::call_order(ir::kernels(module)))
    if (!function->is_kernel)
      names.insert(function->name);
  return names;
}

ir::Function &PlacedModule::function(const std::string &name) const {
  for (ir::Function *function : ir::call_order(ir::kernels(module)))
    if (function->name == name)
      return *function;
  throw std::runtime_error("no function is called " + name);
}

const ir::Variable &PlacedModule::variable(const std::string &name) const {
  for (const auto &variable : module.variables)
    if (variable->name == name)
      return *variable;
  throw std::runtime_error("no variable is called " + name);
}

std::string PlacedModule::parameters(const std::string &function) const {
  std::string text;
  for (const ir::Variable *parameter : this->function(function).parameters)
    text += (text.empty() ? "" : ", ") + spell(parameter->type) + " " + parameter->name;
  return text;
}

std::string PlacedModule::local(const std::string &function, const std::string &name) const {
  std::string type;
  ir::for_each_stmt(this->function(function).body, [&](const ir::Stmt &stmt) {
    if (stmt.kind == ir::StmtKind::Declare && stmt.variable->name == name)
      type = spell(stmt.variable->type);
  });
  return type;
}

}  // namespace cutocl::test
