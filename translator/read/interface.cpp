#include "read/interface.h"

#include "ir/builtins.h"
#include "ir/walk.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::read {
namespace {

using module::Argument;
using module::ArgumentKind;

bool comes_from_parameter(const Argument &argument) {
  return argument.kind <= ArgumentKind::Pointer;
}

/// Whether the kernel takes pointers out of memory that the host can write.
bool loads_pointers(ir::Function &kernel) {
  bool loads = false, knows_buffers = false;
  for (const ir::Function *function : ir::call_order({&kernel}))
    ir::for_each_expr(function->body, [&](const ir::Expr &expr) {
      knows_buffers |= expr.builtin == ir::Builtin::BufferOfParameter;
      if (!ir::is_lvalue(expr) || expr.type->space != ir::Space::Global)
        return;
      const ir::Expr &whole = ir::whole_object(expr);
      loads |= !whole.operands.empty() && whole.operands[0].type->space == ir::Space::Global;
    });
  return loads && !knows_buffers;
}

class Matcher {
public:
  Matcher(ir::Function &kernel, const module::Kernel &stored) : kernel_(kernel), stored_(stored) {}

  /// Returns what is wrong, if anything.
  std::string run() {
    for (ir::Variable *parameter : kernel_.parameters) {
      const auto known = std::ranges::find(stored_.arguments, parameter->name, &Argument::name);
      const bool is_hidden = known != stored_.arguments.end() && !is_own(*known);
      arguments.push_back(
          is_hidden ? *known
                    : role_of(*parameter, known != stored_.arguments.end() ? &*known : nullptr));
      arguments.back().name = parameter->name;
      if (is_hidden && comes_from_parameter(*known))
        parts_.push_back(arguments.size() - 1);
      if (is_hidden && (known->kind == ArgumentKind::Value) == ir::is_pointer(parameter->type))
        return "'" + parameter->name + "' is filled in by the runtime, so its type must stay";
      parameter->takes_offset = arguments.back().kind == ArgumentKind::Pointer;
      if (parameter->takes_offset && parameter->type->space != ir::Space::Global)
        return "'" + parameter->name + "' must be __global, as any device pointer may be passed";
      if (parameter->takes_offset)
        parameter->type = ir::without_const(parameter->type);
    }
    for (const size_t part : parts_) {
      const auto owner = positions_.find(arguments[part].parameter);
      if (owner == positions_.end())
        return "'" + arguments[part].name + "' is a part of '" +
               stored_.parameters[arguments[part].parameter].name +
               "', whose name and size must stay";
      arguments[part].parameter = owner->second;
    }
    if (std::ranges::count(arguments, ArgumentKind::DynamicShared, &Argument::kind) > 1)
      return "a launch gives the size of only one __local argument";
    return "";
  }

  std::vector<Argument> arguments;

private:
  /// Whether it stands for a whole parameter, as the first to name one does.
  [[nodiscard]] bool is_own(const Argument &argument) const {
    return &argument == &*llvm::find_if(stored_.arguments, [&](const Argument &each) {
      return &each == &argument ||
             (comes_from_parameter(each) && each.parameter == argument.parameter);
    }) && comes_from_parameter(argument);
  }

  Argument role_of(const ir::Variable &parameter, const Argument *before) {
    const ir::TypeRef &type = parameter.type;
    if (type->space == ir::Space::Local)
      return parameter.name.starts_with(ir::kWarpScratchName)
                 ? Argument{.kind = ArgumentKind::WarpScratch,
                            .bytes_per_thread = sizeof(std::uint64_t)}
                 : Argument{ArgumentKind::DynamicShared};
    std::vector<module::Parameter> &parameters = kernel_.interface.parameters;
    const auto position = static_cast<unsigned>(parameters.size());
    parameters.emplace_back();
    // The host's type may be one that OpenCL has no argument of.
    if (before != nullptr && stored_.parameters[before->parameter].size == ir::size_of(type) &&
        (before->kind == ArgumentKind::Pointer) == ir::is_pointer(type)) {
      positions_[before->parameter] = position;
      if (ir::is_record(type) || stored_.parameters[before->parameter].type == "bool")
        parameters.back() = stored_.parameters[before->parameter];
    }
    return {ir::is_pointer(type) ? ArgumentKind::Pointer : ArgumentKind::Value, position};
  }

  ir::Function &kernel_;
  const module::Kernel &stored_;
  std::map<unsigned, unsigned> positions_;  // of the host's parameters, by where they were
  std::vector<size_t> parts_;               // the arguments that are taken from another's parameter
};

bool is_used(const ir::Variable *parameter, const ir::Function &function) {
  return ir::any_expr(function.body,
                      [&](const ir::Expr &expr) { return expr.variable == parameter; });
}

}  // namespace

std::vector<ir::Variable *> add_variables(const module::Description &description,
                                          ir::Module &module) {
  std::vector<ir::Variable *> variables;
  for (const module::Variable &stored : description.variables)
    variables.push_back(&module.add(
        ir::Variable{.name = stored.name,
                     .type = ir::array_of(ir::scalar_type(ir::TypeKind::UChar), stored.size),
                     .storage = stored.is_constant ? ir::Storage::Constant : ir::Storage::Device,
                     .symbol = stored.symbol,
                     .is_external = stored.is_linked,
                     .is_managed = stored.is_managed,
                     .initial_bytes = stored.initial_bytes}));
  for (const auto &[variable, stored] : llvm::zip_equal(variables, description.variables))
    for (const module::Relocation &pointer : stored.relocations)
      variable->relocations.push_back(
          {pointer.offset, variables[pointer.variable], pointer.addend});
  return variables;
}

std::optional<std::vector<Argument>> match_interface(ir::Function &kernel,
                                                     const module::Description &description,
                                                     const std::vector<ir::Variable *> &variables,
                                                     Diagnostics &diagnostics) {
  const module::Kernel added = {.source_name = kernel.name, .symbol = kernel.name};
  const auto known = std::ranges::find(description.kernels, kernel.name, &module::Kernel::name);
  const module::Kernel &stored = known != description.kernels.end() ? *known : added;
  kernel.source_name = stored.source_name;
  kernel.symbol = stored.symbol;
  kernel.needs_scheduler = stored.needs_scheduler;
  kernel.waits_for_blocks = stored.waits_for_blocks;
  kernel.max_block_size = stored.max_block_size;
  kernel.interface.follows_stored_pointers =
      stored.follows_stored_pointers || loads_pointers(kernel);

  Matcher matcher(kernel, stored);
  if (const std::string fault = matcher.run(); !fault.empty()) {
    diagnostics.error("damaged-port", kernel.location,
                      "the arguments of '" + kernel.name +
                          "' no longer fit its description: " + fault,
                      "undo that change, or make it in the .json file too");
    return std::nullopt;
  }
  for (const Argument &written : matcher.arguments) {
    Argument argument = {written.kind, written.parameter, written.offset, 0,
                         written.bytes_per_thread};
    if (argument.kind == ArgumentKind::Variable) {
      argument.variable = kernel.interface.variables.size();
      kernel.interface.variables.push_back(variables[written.variable]);
    }
    kernel.interface.arguments.push_back(argument);
  }
  return matcher.arguments;
}

void remove_scratch(ir::Module &module) {
  std::map<const ir::Function *, std::vector<std::ptrdiff_t>> removed;  // the last first
  for (ir::Function *function : ir::call_order(ir::kernels(module))) {
    ir::for_each_expr(function->body, [&](ir::Expr &expr) {
      if (expr.kind == ir::ExprKind::Call)
        for (const std::ptrdiff_t position : removed[expr.function])
          expr.operands.erase(expr.operands.begin() + position);
    });
    std::vector<Argument> &arguments = function->interface.arguments;
    for (auto position = std::ssize(function->parameters); position-- > 0;) {
      const ir::Variable *parameter = function->parameters[position];
      if (function->is_kernel ? arguments[position].kind != ArgumentKind::WarpScratch
                              : !parameter->name.starts_with(ir::kWarpScratchName))
        continue;
      const bool is_needed = is_used(parameter, *function);
      if (is_needed && function->is_kernel)
        throw Underivable{parameter->location, "a use of the warps' scratch memory for other ends"};
      if (is_needed)
        continue;
      function->parameters.erase(function->parameters.begin() + position);
      if (function->is_kernel)
        arguments.erase(arguments.begin() + position);
      removed[function].push_back(position);
    }
  }
}

}  // namespace cutocl::read
