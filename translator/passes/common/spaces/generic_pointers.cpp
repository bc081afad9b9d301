#include "passes/common/spaces/generic_pointers.h"

#include "ir/build.h"
#include "ir/builtins.h"
#include "ir/walk.h"

#include <llvm/ADT/StringExtras.h>

namespace cutocl::passes::spaces {

using namespace ir;

namespace {

// Oclgrind numbers its buffers in the top 16 bits, so tags take as few of those as they can.
// runtime/device/addresses.cl knows these three, and the values of Space.
constexpr unsigned kTagShift = 60;
constexpr unsigned kWindowShift = 40;
constexpr std::uint64_t kFirstWindow = 0x08;

TypeRef ulong_type() { return scalar_type(TypeKind::ULong); }

/// OpenCL wants such operands, printf's format above all, to stay literal.
bool is_literal_text(const Expr &expr) {
  const bool converts = expr.kind == ExprKind::Decay || expr.kind == ExprKind::Cast;
  return converts ? is_literal_text(expr.operands[0]) : expr.kind == ExprKind::String;
}

Fingerprint signature_of(const std::vector<GenericPointers::Operand> &operands,
                         Fingerprint signature) {
  for (const auto &operand : operands) {
    add_type(signature, operand.element ? operand.element : unqualified(operand.value.type));
    signature.push_back(operand.spaces.size());
    for (const Space space : operand.spaces)
      signature.push_back(static_cast<std::uintptr_t>(space));
    if (is_literal_text(operand.value))
      for_each_expr(operand.value, [&](const Expr &expr) {
        signature.push_back(expr.text.size());
        signature.insert(signature.end(), expr.text.begin(), expr.text.end());
      });
  }
  return signature;
}

}  // namespace

GenericPointers::GenericPointers(Module &module) : module_(module) {
  module.generic_pointer = &module.add(Alias{
      .name = "generic_ptr",
      .type = ulong_type(),
      .comments = {{"// An address in any space, which its top bits name. Global has no tag."}}});
  type_ =
      std::make_shared<const Type>(Type{.kind = TypeKind::ULong, .alias = module.generic_pointer});
}

const Constant &GenericPointers::constant(const std::string &name, std::uint64_t value) {
  const Constant *&known = constants_[name];
  if (known == nullptr) {
    Expr literal = integer(static_cast<std::int64_t>(value), ulong_type());
    literal.text = "0x" + llvm::utohexstr(value, false, 16) + "UL";
    known = &module_.add(Constant{.name = name, .value = std::move(literal)});
  }
  return *known;
}

Expr GenericPointers::tag_of(Space space) {
  const std::string name = llvm::StringRef(space_name(space)).upper();
  const auto number = static_cast<std::uint64_t>(space);
  return use(local_neighbour_ ? constant("WINDOW_" + name, (kFirstWindow + number) << kWindowShift)
                              : constant("GENERIC_" + name, number << kTagShift));
}

Expr GenericPointers::tag_mask() {
  return local_neighbour_ ? verbatim("CUTOCL_WINDOW", ulong_type())
                          : unary(Op::BitNot, address_mask());
}

Expr GenericPointers::neighbour(Space space) {
  if (space == Space::Local)
    return *local_neighbour_;
  return builtin(space == Space::Private ? Builtin::PrivateNeighbour : Builtin::ConstantNeighbour,
                 ulong_type(), {});
}

/// Tells apart the functions that are built for different forms.
Fingerprint GenericPointers::form() const {
  Fingerprint form = {local_neighbour_.has_value()};
  if (local_neighbour_)
    for_each_expr(*local_neighbour_, [&](const Expr &part) {
      form.push_back(reinterpret_cast<std::uintptr_t>(part.variable));
    });
  return form;
}

Expr GenericPointers::count_as_constant(Expr address, Expr start, std::uint64_t size) {
  return builtin(Builtin::ReplaceWithin, type_,
                 list(std::move(address), std::move(start),
                      integer(static_cast<std::int64_t>(size), ulong_type()),
                      tag_of(Space::Constant)));
}

Expr GenericPointers::space_of(Expr address) {
  if (local_neighbour_)
    return builtin(Builtin::WindowOf, ulong_type(), list(std::move(address)));
  return builtin(Builtin::TagOf, ulong_type(), list(std::move(address)));
}

Expr GenericPointers::address_mask() {
  return use(constant("GENERIC_ADDRESS", (std::uint64_t{1} << kTagShift) - 1));
}

Function &GenericPointers::nullable_tagger(Space space) {
  const std::string name = "generic_from_" + space_name(space);
  Function *&known = functions_[{name, form()}];
  if (known != nullptr)
    return *known;
  const TypeRef anything = with_qualifiers(scalar_type(TypeKind::Void), true, true);
  Variable &pointer = module_.add(Variable{.name = "p", .type = pointer_to(anything, space)});
  Expr tagged = conditional(use(pointer), tag(use(pointer), false), zero(type_));
  known = &module_.add(Function{.name = name,
                                .result = type_,
                                .parameters = {&pointer},
                                .body = list(statement(StmtKind::Return, std::move(tagged)))});
  return *known;
}

Expr GenericPointers::tag(Expr pointer, bool may_be_null) {
  if (!is_pointer(pointer.type))
    return pointer;
  if (pointer.kind == ExprKind::Null)
    return zero(type_);
  const Space space = pointer.type->space;
  if (space == Space::Global)
    return cast(std::move(pointer), type_);
  // Local memory may start at address zero, so only a pointer that can be null is tested.
  if (!may_be_null && local_neighbour_)
    return builtin(Builtin::EnterWindow, type_,
                   list(cast(std::move(pointer), type_), tag_of(space)));
  if (!may_be_null) {
    Expr address = cast(std::move(pointer), type_);
    if (space != Space::Local)
      address = builtin(Builtin::FreeTopBits, type_, list(std::move(address)));
    return binary(Op::BitOr, std::move(address), tag_of(space));
  }
  Function &tagger = nullable_tagger(space);
  return call(tagger, list(implicit_cast(std::move(pointer), tagger.parameters[0]->type)));
}

/// A null pointer outside global memory has all bits set on AMD's GPUs, so no cast makes one of 0.
Function &GenericPointers::nullable_untagger(Space space) {
  const std::string name = "generic_to_" + space_name(space);
  Function *&known = functions_[{name, form()}];
  if (known != nullptr)
    return *known;
  const TypeRef result = pointer_to(scalar_type(TypeKind::Void), space);
  Variable &address = module_.add(Variable{.name = "p", .type = type_});
  Expr pointer = conditional(use(address), untag(use(address), result, false), null(result));
  known = &module_.add(Function{.name = name,
                                .result = result,
                                .parameters = {&address},
                                .body = list(statement(StmtKind::Return, std::move(pointer)))});
  return *known;
}

Expr GenericPointers::untag(Expr address, const TypeRef &type, bool may_be_null) {
  const Space space = type->space;
  if (space == Space::Global)
    return cast(std::move(address), type);
  if (may_be_null)
    return cast(call(nullable_untagger(space), list(std::move(address))), type);
  if (local_neighbour_)
    return cast(builtin(Builtin::LeaveWindow, type_, list(std::move(address), neighbour(space))),
                type);
  address = binary(Op::BitAnd, std::move(address), address_mask());
  if (space != Space::Local)
    address = builtin(Builtin::RestoreTopBits, type_, list(std::move(address)));
  return cast(std::move(address), type);
}

/// `chosen` holds the leading operands, whose spaces are settled on this path.
Block GenericPointers::cases(const std::vector<Operand> &operands, std::vector<Expr> chosen,
                             const Operation &operation, TypeRef &result) {
  while (chosen.size() < operands.size() && !operands[chosen.size()].element)
    chosen.push_back(operands[chosen.size()].value);
  if (chosen.size() == operands.size()) {
    Expr action = operation(std::move(chosen));
    result = unqualified(action.type);
    return list(statement(is_void(result) ? StmtKind::Evaluate : StmtKind::Return, action));
  }
  const Operand &pointer = operands[chosen.size()];
  Block block;
  for (const Space space : llvm::reverse(pointer.spaces)) {
    std::vector<Expr> longer = chosen;
    longer.push_back(untag(pointer.value, pointer_to(pointer.element, space), false));
    Block body = cases(operands, std::move(longer), operation, result);
    if (!block.empty()) {
      Expr tag = binary(Op::BitAnd, pointer.value, tag_mask());
      Expr test = binary(Op::Equal, std::move(tag), tag_of(space));
      body = list(branch(std::move(test), std::move(body), std::move(block)));
    }
    block = std::move(body);
  }
  return block;
}

Function &GenericPointers::dispatcher(const std::string &name, const std::vector<Operand> &operands,
                                      const Operation &operation) {
  Function *&known = functions_[{name, signature_of(operands, form())}];
  if (known != nullptr)
    return *known;
  Function function{.name = name};
  std::vector<Operand> inside = operands;
  for (Operand &operand : inside) {
    if (is_literal_text(operand.value))
      continue;
    Variable &parameter =
        module_.add(Variable{.name = operand.element ? "p" : "value",
                             .type = operand.element ? type_ : unqualified(operand.value.type)});
    function.parameters.push_back(&parameter);
    operand.value = use(parameter);
  }
  function.body = cases(inside, {}, operation, function.result);
  return *(known = &module_.add(std::move(function)));
}

Expr GenericPointers::dispatch(const std::string &name, std::vector<Operand> operands,
                               const Operation &operation) {
  Function &function = dispatcher(name, operands, operation);
  std::vector<Expr> arguments;
  for (Operand &operand : operands)
    if (!is_literal_text(operand.value))
      arguments.push_back(std::move(operand.value));
  return call(function, std::move(arguments));
}

}  // namespace cutocl::passes::spaces
