#include "emit/layouts.h"

#include "ir/walk.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::emit {

Layouts::Layouts(const ir::Module &module) {
  for (const ir::Function *kernel : ir::kernels(module)) {
    std::vector<unsigned> &numbers = parameters_[kernel->symbol];
    for (const ir::Variable *parameter : kernel->parameters)
      numbers.push_back(number(parameter->type, /*follows_pointers=*/true));
  }
  for (const auto &variable : module.variables)
    if (!variable->symbol.empty())
      variables_[variable->symbol] = number(variable->type, /*follows_pointers=*/false);
}

void Layouts::add_to(module::Description &description) const {
  description.layouts = layouts_;
  for (module::Kernel &kernel : description.kernels)
    for (auto [parameter, layout] : llvm::zip(kernel.parameters, parameters_.at(kernel.symbol)))
      parameter.layout = layout;
  for (module::Variable &variable : description.variables)
    if (const auto found = variables_.find(variable.symbol); found != variables_.end())
      variable.layout = found->second;
}

unsigned Layouts::number(const ir::TypeRef &type, bool follows_pointers) {
  const std::pair<const ir::Record *, bool> key(type->record, follows_pointers);
  if (ir::is_record(type) && records_.contains(key))
    return records_.at(key);
  const module::Layout layout = describe(type, follows_pointers);
  const auto place = static_cast<unsigned>(llvm::find(layouts_, layout) - layouts_.begin());
  if (place == layouts_.size())
    layouts_.push_back(layout);
  if (ir::is_record(type))
    records_[key] = place;
  return place;
}

module::Layout Layouts::describe(const ir::TypeRef &type, bool follows_pointers) {
  if (ir::is_void(type))
    return layouts_.front();
  if (ir::is_record(type))
    return describe(*type->record, follows_pointers);
  const std::uint64_t size = ir::size_of(type);
  if (ir::is_pointer(type)) {
    const ir::TypeRef &pointee = ir::innermost_element(type->element);
    return {.type = "pointer",
            .size = size,
            .element = follows_pointers ? number(pointee, /*follows_pointers=*/false) : 0,
            .points_to_const = pointee->is_const};
  }
  if (ir::is_array(type) || ir::is_vector(type))
    return {.type = "array",
            .name = ir::is_vector(type) ? ir::builtin_type_name(type) : "",
            .size = size,
            .element = number(type->element, follows_pointers)};
  return {.type = ir::builtin_type_name(type), .size = size};
}

module::Layout Layouts::describe(const ir::Record &record, bool follows_pointers) {
  // CUDA's short floating-point types are classes that keep their bits in this member.
  const bool holds_bits = record.fields.size() == 1 && record.fields[0].name == "__x";
  if (holds_bits && record.name == "half")
    return {.type = "half", .size = record.size};
  if (holds_bits && record.name.starts_with("nv_"))
    return {.type = "encoded", .name = "__" + record.name, .size = record.size};
  module::Layout layout = {
      .type = record.is_union ? "union" : "struct", .name = record.name, .size = record.size};
  for (const ir::Field &field : record.fields)
    if (!field.is_padding)
      layout.members.push_back({field.name, field.offset, number(field.type, follows_pointers)});
  return layout;
}

}  // namespace cutocl::emit
