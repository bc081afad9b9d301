#include "passes/finish/kernel_arguments.h"

#include "analysis/kernel/unchanged.h"
#include "ir/build.h"
#include "ir/builtins.h"
#include "ir/walk.h"

#include <algorithm>
#include <map>
#include <unordered_map>

namespace cutocl::passes {
namespace {

using namespace ir;
using module::ArgumentKind;

// With its offset each takes 16 of the 1,024 bytes of arguments that OpenCL guarantees.
constexpr std::uint64_t kMaxEmbeddedPointers = 32;
// A record with more parts is converted as a whole, which reads worse but stays short.
constexpr std::uint64_t kMaxListedParts = 32;
// A CPU aligns every argument on its stack to at least this.
constexpr std::uint64_t kStackAlignment = 8;

std::string type_word(const TypeRef &type) {
  if (is_pointer(type))
    return "pointer";
  return is_record(type) ? "struct" : builtin_type_name(type);
}

/// The alignment that the type would have if no record had attributes.
std::uint64_t natural_alignment(const TypeRef &type) {
  const TypeRef &element = innermost_element(type);
  if (!is_record(element))
    return alignment_of(element);
  std::uint64_t alignment = 1;
  for (const Field &field : element->record->fields)
    alignment = std::max(alignment, natural_alignment(field.type));
  return alignment;
}

bool has_alignment_of_its_own(const Variable *parameter) {
  return std::max(natural_alignment(parameter->type), kStackAlignment) !=
         std::max(alignment_of(parameter->type), kStackAlignment);
}

/// The scalar that starts at `offset` in the object, which is no union.
Expr part_at(Expr object, std::uint64_t offset) {
  while (is_array(object.type) || is_record(object.type))
    object = part_holding(std::move(object), offset);
  return object;
}

/// A pointer within a parameter.
struct Embedded {
  Expr place;
  std::string name;
  std::uint64_t offset = 0;
};

class Legaliser {
public:
  explicit Legaliser(Module &module) : module_(module) {}

  void run(Function &kernel) {
    kernel_ = &kernel;
    KernelInterface &interface = kernel.interface;
    const size_t count = kernel.parameters.size() - interface.arguments.size();
    interface.arguments.insert(interface.arguments.begin(), count, {});
    pointers_left_ = kMaxEmbeddedPointers;
    Block conversions;
    for (unsigned i = 0; i < count; ++i) {
      const Variable &parameter = *kernel.parameters[i];
      const TypeRef type = parameter.type;
      interface.parameters.push_back(describe_parameter(parameter));
      interface.arguments[i] = {is_pointer(type) ? ArgumentKind::Pointer : ArgumentKind::Value, i};
      append(conversions, legalise(i));
    }
    mark_aligned_arguments(kernel);
    Block body;
    for (size_t i = 0; i < kernel.parameters.size(); ++i) {
      if (is_pointer(kernel.parameters[i]->type))
        append(body, legalise_pointer(i));
      if (interface.arguments[i].kind == ArgumentKind::Pointer)
        accept_offset(*kernel.parameters[i]);
    }
    for_each_expr(kernel.body, [&](Expr &expr) {
      if (expr.builtin == Builtin::BufferOfParameter)
        find_buffer(expr);
    });
    append(body, std::move(conversions));
    append(body, std::move(kernel.body));
    kernel.body = std::move(body);
  }

private:
  [[nodiscard]] bool is_address(const TypeRef &type) const {
    return is_pointer(type) || (type->alias != nullptr && type->alias == module_.generic_pointer);
  }

  [[nodiscard]] std::uint64_t count_addresses(const TypeRef &type) const {
    if (is_array(type))
      return type->count * count_addresses(type->element);
    std::uint64_t count = is_address(type) ? 1 : 0;
    if (is_record(type))
      for (const Field &field : type->record->fields)
        count += count_addresses(field.type);
    return count;
  }

  static bool needs_twin(const TypeRef &type) {
    return contains(type, TypeKind::Bool) || contains(type, TypeKind::Pointer);
  }

  /// The type of the same layout that OpenCL accepts as an argument.
  TypeRef twin(const TypeRef &type) {
    if (!needs_twin(type))
      return type;
    if (is_array(type))
      return array_of(twin(type->element), type->count);
    if (!is_record(type))
      return integer_type(size_of(type), false);
    Record *&known = twins_[type->record];
    if (known == nullptr) {
      known = &module_.add(*type->record);
      known->name += "_argument";
      known->comments = {};
      for (Field &field : known->fields)
        field = {field.name, twin(field.type), field.offset, field.is_padding};
    }
    return record_type(*known);
  }

  /// Turns the parameter into a local variable, and returns the one that takes its place.
  Variable &displace(size_t position, TypeRef type) {
    Variable *&parameter = kernel_->parameters[position];
    parameter = &module_.add(Variable{.name = parameter->name + "_argument",
                                      .type = std::move(type),
                                      .location = parameter->location});
    return *parameter;
  }

  /// Counts every address that is taken.
  [[nodiscard]] bool may_change(const Variable &parameter) const {
    bool is_output = false;
    for_each_stmt(kernel_->body, [&](const Stmt &stmt) {
      for (const AsmOperand &operand : stmt.asm_operands)
        is_output |= operand.constraint.find_first_of("=+") != std::string::npos &&
                     root_variable(operand.value) == &parameter;
    });
    return is_output || any_expr(kernel_->body, [&](const Expr &expr) {
             const bool exposes = expr.kind == ExprKind::AddressOf || expr.kind == ExprKind::Decay;
             return (exposes || modifies_operand(expr)) &&
                    root_variable(expr.operands[0]) == &parameter;
           });
  }

  Block legalise(unsigned position) {
    Variable &parameter = *kernel_->parameters[position];
    if (is_bool(parameter.type))
      return legalise_bool(position);
    if (!is_record(parameter.type))
      return {};
    const TypeRef type = parameter.type;
    if (is_copied_whole(type)) {
      // PoCL gives all the threads of a block one copy of a struct argument.
      if (analysis::stays_unchanged(*kernel_, parameter))
        return {};
      return list(declare(parameter, use(displace(position, type))));
    }
    const Expr bytes = use(displace(position, twin(type)));
    parameter.type = without_const(type);
    const std::vector<Embedded> embedded = embedded_pointers(parameter);
    std::map<std::uint64_t, Expr> pointers;
    for (const Embedded &pointer : embedded)
      pointers[pointer.offset] = add_pointer_argument(position, pointer);
    if (count_parts(type) <= kMaxListedParts)
      return list(declare(parameter, rebuild(type, bytes, 0, pointers)));
    Block block = list(declare(parameter, reinterpret(bytes, type)));
    for (const Embedded &pointer : embedded)
      block.push_back(evaluate(assign(writable(pointer.place), pointers[pointer.offset])));
    return block;
  }

  Block legalise_bool(unsigned position) {
    Variable &flag = *kernel_->parameters[position];
    const TypeRef type = flag.type;
    if (may_change(flag))
      return list(declare(flag, implicit_cast(use(displace(position, twin(type))), type)));
    flag.type = twin(type);
    // The host passes 0 or 1, which reads the same in either type.
    for_each_expr(kernel_->body, [&](Expr &expr) {
      if (expr.variable == &flag)
        expr = implicit_cast(use(flag), type);
    });
    return {};
  }

  Block legalise_pointer(size_t position) {
    Variable &pointer = *kernel_->parameters[position];
    if (!is_pointer(innermost_element(pointer.type->element)))
      return {};
    const TypeRef opaque = pointer_to(scalar_type(TypeKind::Void), pointer.type->space);
    return list(declare(pointer, cast(use(displace(position, opaque)), pointer.type)));
  }

  /// Gives the call the pointer's argument and its value on the host. A struct's twin holds that.
  void find_buffer(Expr &call) {
    const auto position = static_cast<unsigned>(call.operands[0].integer);
    const std::uint64_t offset = call.operands[1].integer;
    std::vector<module::Argument> &arguments = kernel_->interface.arguments;
    const auto argument = std::ranges::find_if(arguments, [&](const module::Argument &each) {
      return each.kind == ArgumentKind::Pointer && each.parameter == position &&
             each.offset == offset;
    });
    if (argument == arguments.end()) {  // so all addresses are real
      call = zero(call.type);
      return;
    }
    Variable &pointer = *kernel_->parameters[argument - arguments.begin()];
    Variable *holder = kernel_->parameters[position];
    if (holder == &pointer) {
      holder = kernel_->parameters.emplace_back(&module_.add(
          Variable{.name = pointer.name + "_address", .type = scalar_type(TypeKind::ULong)}));
      arguments.push_back({ArgumentKind::Value, position});
    }
    call.operands = list(use(pointer), part_at(use(*holder), offset));
  }

  static void accept_offset(Variable &pointer) {
    pointer.takes_offset = true;
    pointer.type = without_const(pointer.type);
  }

  static Expr writable(Expr place) {
    if (!place.type->is_const)
      return place;
    const TypeRef pointer = pointer_to(without_const(place.type), Space::Private);
    return deref(cast(address_of(std::move(place), Space::Private), pointer));
  }

  /// Pointers that cannot be arguments of their own must be real addresses.
  std::vector<Embedded> embedded_pointers(Variable &parameter) {
    const std::uint64_t count = count_addresses(parameter.type);
    std::vector<Embedded> found;
    if (count <= pointers_left_)
      find_pointers({use(parameter), parameter.name, 0}, found);
    pointers_left_ -= found.size();
    kernel_->interface.follows_stored_pointers |= found.size() < count;
    return found;
  }

  void find_pointers(const Embedded &part, std::vector<Embedded> &found) const {
    const TypeRef &type = part.place.type;
    if (is_address(type)) {
      found.push_back(part);
    } else if (is_array(type) && count_addresses(type) > 0) {
      for (std::uint64_t i = 0; i < type->count; ++i)
        find_pointers({element(part.place, i), part.name + "_" + std::to_string(i),
                       part.offset + i * size_of(type->element)},
                      found);
    } else if (is_record(type) && !type->record->is_union) {
      for (unsigned i = 0; i < type->record->fields.size(); ++i) {
        const Field &field = type->record->fields[i];
        find_pointers(
            {member(part.place, i), part.name + "_" + field.name, part.offset + field.offset},
            found);
      }
    }
  }

  static Expr element(const Expr &array, std::uint64_t position) {
    return index(array, integer(static_cast<std::int64_t>(position)));
  }

  Expr add_pointer_argument(unsigned position, const Embedded &pointer) {
    const TypeRef &type = pointer.place.type;
    const TypeRef buffer = is_pointer(type)
                               ? with_qualifiers(type, false, false)
                               : pointer_to(scalar_type(TypeKind::Void), Space::Global);
    Variable &argument = module_.add(Variable{.name = pointer.name, .type = buffer});
    kernel_->parameters.push_back(&argument);
    kernel_->interface.arguments.push_back({ArgumentKind::Pointer, position, pointer.offset});
    return cast(use(argument), type);
  }

  [[nodiscard]] bool is_copied_whole(const TypeRef &type) const {
    return !is_array(type) && !needs_twin(type) && count_addresses(type) == 0;
  }

  /// How many operands `rebuild` would list.
  [[nodiscard]] std::uint64_t count_parts(const TypeRef &type) const {
    if (is_array(type))
      return type->count * count_parts(type->element);
    if (!is_record(type) || type->record->is_union || is_copied_whole(type))
      return 1;
    std::uint64_t count = 0;
    for (const Field &field : type->record->fields)
      count += field.is_padding ? 0 : count_parts(field.type);
    return count;
  }

  /// The value of `type` from its twin `bytes` at `offset`, and from `pointers` by their offsets.
  Expr rebuild(const TypeRef &type, const Expr &bytes, std::uint64_t offset,
               const std::map<std::uint64_t, Expr> &pointers) {
    if (is_address(type) && pointers.contains(offset))
      return pointers.at(offset);
    if (is_copied_whole(type))
      return bytes;
    std::vector<Expr> parts;
    if (is_array(type)) {
      for (std::uint64_t i = 0; i < type->count; ++i)
        parts.push_back(rebuild(type->element, element(bytes, i),
                                offset + i * size_of(type->element), pointers));
      return aggregate(type, std::move(parts));
    }
    if (!is_record(type))
      return is_bool(type) ? implicit_cast(bytes, type) : cast(bytes, type);
    if (type->record->is_union)
      return reinterpret(bytes, type);
    for (unsigned i = 0; i < type->record->fields.size(); ++i)
      if (const Field &field = type->record->fields[i]; !field.is_padding)
        parts.push_back(rebuild(field.type, member(bytes, i), offset + field.offset, pointers));
    return aggregate(type, std::move(parts));
  }

  /// Goes through a union, the one way to change a record's type that aliasing rules allow.
  Expr reinterpret(const Expr &bytes, const TypeRef &type) {
    Record *&both = unions_[type->record];
    if (both == nullptr)
      both = &module_.add(
          Record{.name = type->record->name + "_conversion",
                 .fields = {{"argument", unqualified(bytes.type)}, {"value", unqualified(type)}},
                 .size = size_of(type),
                 .alignment = alignment_of(type),
                 .is_union = true});
    return member(aggregate(record_type(*both), {bytes}), 1);
  }

  Module &module_;
  std::unordered_map<const Record *, Record *> twins_;
  std::unordered_map<const Record *, Record *> unions_;
  Function *kernel_ = nullptr;
  std::uint64_t pointers_left_ = 0;
};

}  // namespace

module::Parameter describe_parameter(const Variable &parameter) {
  const TypeRef &type = parameter.type;
  module::Parameter described = {parameter.name, type_word(type), size_of(type),
                                 alignment_of(type)};
  if (is_pointer(type)) {
    const TypeRef &pointee = innermost_element(type->element);
    described.pointee = type_word(pointee);
    described.pointee_size = is_void(pointee) ? 0 : size_of(pointee);
  }
  return described;
}

void mark_aligned_arguments(Function &kernel) {
  if (std::ranges::any_of(kernel.parameters, has_alignment_of_its_own))
    kernel.attributes.emplace_back("CUTOCL_ALIGNED_ARGUMENTS");
}

void kernel_arguments(Module &module, Context & /*context*/) {
  Legaliser legaliser(module);
  for (Function *kernel : kernels(module))
    legaliser.run(*kernel);
}

}  // namespace cutocl::passes
