#include "passes/common/spaces/host_addresses.h"

#include "ir/build.h"
#include "ir/builtins.h"
#include "ir/walk.h"

#include <llvm/ADT/SetVector.h>

namespace cutocl::passes::spaces {

using namespace ir;

namespace {

TypeRef address_type() { return scalar_type(TypeKind::ULong); }
TypeRef starts_type() { return vector_of(address_type(), 2); }

Expr convert_within(Expr address, Expr starts, bool is_to_host) {
  const TypeRef type = unqualified(address.type);
  return builtin(is_to_host ? Builtin::HostAddress : Builtin::DeviceAddress, type,
                 list(std::move(address), std::move(starts)));
}

}  // namespace

void HostAddresses::use(const AddressUses *uses) {
  uses_ = uses;
  starts_.clear();
  needs_.clear();
}

Expr HostAddresses::to_host(Expr address, const Target &target) {
  return convert(std::move(address), target, true);
}

Expr HostAddresses::to_device(Expr address, const Target &target) {
  return convert(std::move(address), target, false);
}

Expr HostAddresses::convert(Expr address, const Target &target, bool is_to_host) {
  if (uses_ == nullptr || !target.spaces.has(Space::Global) || uses_->seen_buffers(target).empty())
    return address;
  const TypeRef type = address.type;
  std::vector<Expr> operands = list(cast(std::move(address), address_type()));
  for (const Buffer &buffer : uses_->seen_buffers(target)) {
    Variable *&starts = starts_[&buffer];
    if (starts == nullptr)
      starts = &module_.add(Variable{.name = buffer.name + "_buffer", .type = starts_type()});
    operands.push_back(ir::use(*starts));
  }
  if (operands.size() == 2)
    return cast(convert_within(std::move(operands[0]), std::move(operands[1]), is_to_host), type);
  Function &function = converter(operands.size() - 1, is_to_host);
  return cast(call(function, std::move(operands)), type);
}

/// A function that converts an address in whichever of its buffers holds it.
Function &HostAddresses::converter(size_t buffers, bool is_to_host) {
  Function *&known = converters_[{buffers, is_to_host}];
  if (known != nullptr)
    return *known;
  Function function{.name = is_to_host ? "host_address" : "device_address",
                    .result = address_type()};
  const auto add_parameter = [&](std::string name, TypeRef type) {
    return ir::use(*function.parameters.emplace_back(
        &module_.add(Variable{.name = std::move(name), .type = std::move(type)})));
  };
  const Expr address = add_parameter("address", address_type());
  const Expr holder = add_parameter("buffer", starts_type());
  for (size_t i = 1; i < buffers; ++i)
    function.body.push_back(evaluate(assign(
        holder, builtin(is_to_host ? Builtin::BufferAtDevice : Builtin::BufferAtHost, starts_type(),
                        {address, holder, add_parameter("buffer", starts_type())}))));
  function.body.push_back(statement(StmtKind::Return, convert_within(address, holder, is_to_host)));
  return *(known = &module_.add(std::move(function)));
}

/// Returns the buffers that the copy then uses.
std::vector<Variable *> HostAddresses::supply_calls(Function &copy) {
  if (starts_.empty())
    return {};
  for_each_expr(copy.body, [&](Expr &expr) {
    for (Variable *starts : needs_.lookup(expr.function))
      expr.operands.push_back(ir::use(*starts));
  });
  llvm::SetVector<Variable *> used;
  for_each_expr(copy.body, [&](const Expr &expr) {
    if (expr.variable != nullptr &&
        llvm::is_contained(llvm::make_second_range(starts_), expr.variable))
      used.insert(expr.variable);
  });
  return {used.begin(), used.end()};
}

void HostAddresses::pass_buffers(Function &copy) {
  std::vector<Variable *> used = supply_calls(copy);
  llvm::append_range(copy.parameters, used);
  needs_[&copy] = std::move(used);
}

/// A table that the runtime fills with the variable's address, as it does any pointer to it.
Variable &HostAddresses::host_address_of(Variable &variable) {
  Variable *&known = host_addresses_[&variable];
  if (known == nullptr)
    known = &module_.add(Variable{.name = variable.name + "_address",
                                  .type = with_qualifiers(address_type(), true, false),
                                  .storage = Storage::Table,
                                  .space = Space::Global,
                                  .relocations = {{.target = &variable}}});
  return *known;
}

void HostAddresses::declare_buffers(Function &kernel,
                                    const std::function<Expr(Variable &)> &locate) {
  supply_calls(kernel);
  Block declarations;
  for (const auto &[buffer, starts] : starts_)
    declarations.push_back(declare(
        *starts, buffer->variable != nullptr
                     ? aggregate(starts_type(), {locate(*buffer->variable),
                                                 ir::use(host_address_of(*buffer->variable))})
                     : builtin(Builtin::BufferOfParameter, starts_type(),
                               {integer(buffer->parameter),
                                integer(static_cast<std::int64_t>(buffer->offset))})));
  append(declarations, std::move(kernel.body));
  kernel.body = std::move(declarations);
}

}  // namespace cutocl::passes::spaces
