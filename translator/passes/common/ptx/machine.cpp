#include "passes/common/ptx/machine.h"

#include "ir/builtins.h"
#include "ir/walk.h"
#include "passes/common/ptx/thread_state.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <bit>

namespace cutocl::passes::ptx {
namespace {

using namespace ir;
using llvm::StringRef;

Expr bit_cast(Expr value, const TypeRef &type) {
  const bool undoes = value.builtin == Builtin::BitCast && same_type(value.operands[0].type, type);
  if (undoes)
    return std::move(value.operands[0]);
  return builtin(Builtin::BitCast, unqualified(type), list(std::move(value)));
}

Expr number(const Operand &operand, const TypeRef &type) {
  const StringRef text = operand.text;
  const double sign = operand.is_negated ? -1 : 1;
  const bool is_float = text.starts_with_insensitive("0f");
  std::uint64_t bits = 0;
  double value = 0;
  if ((is_float || text.starts_with_insensitive("0d")) &&
      !text.drop_front(2).getAsInteger(16, bits)) {
    if (!is_real(type))
      return integer(static_cast<std::int64_t>(bits), type);
    value = is_float ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                     : std::bit_cast<double>(bits);
    return real(sign * value, type);
  }
  if (!is_real(type) && !text.rtrim("uU").getAsInteger(0, bits))
    return is_bool(type)
               ? boolean(bits != 0)
               : integer(static_cast<std::int64_t>(operand.is_negated ? -bits : bits), type);
  if (is_real(type) && !text.getAsDouble(value))
    return real(sign * value, type);
  throw Unsupported{"the number " + operand.text};
}

Expr lane() { return builtin(Builtin::Lane, uint_type(), {}); }

std::optional<Expr> work_item_register(StringRef name) {
  static const std::map<StringRef, WorkItem> kItems = {{"%tid", WorkItem::ThreadIndex},
                                                       {"%ctaid", WorkItem::BlockIndex},
                                                       {"%ntid", WorkItem::BlockSize},
                                                       {"%nctaid", WorkItem::GridSize}};
  const auto [vector, component] = name.split('.');
  const size_t dimension = StringRef("xyz").find(component);
  if (!kItems.contains(vector) || component.size() != 1 || dimension == StringRef::npos)
    return std::nullopt;
  return work_item(kItems.at(vector), dimension);
}

std::optional<Expr> special_register(StringRef name) {
  const auto word = [](std::int64_t value) { return integer(value, uint_type()); };
  if (name == "%laneid")
    return lane();
  if (name == "WARP_SZ")
    return word(kWarpSize);
  if (name == "%warpid")
    return binary(Op::Divide, builtin(Builtin::ThreadRank, uint_type(), {}), word(kWarpSize));
  if (!name.consume_front("%lanemask_"))
    return work_item_register(name);
  // Each mask is a pattern shifted to the lane, or the complement of one.
  static const std::map<StringRef, std::pair<std::int64_t, bool>> kMasks = {{"eq", {1, false}},
                                                                            {"ge", {-1, false}},
                                                                            {"gt", {-2, false}},
                                                                            {"lt", {-1, true}},
                                                                            {"le", {-2, true}}};
  if (!kMasks.contains(name))
    return std::nullopt;
  const auto [pattern, is_complement] = kMasks.at(name);
  Expr mask = binary(Op::ShiftLeft, word(pattern), lane());
  return is_complement ? unary(Op::BitNot, std::move(mask)) : mask;
}

}  // namespace

TypeRef uint_type() { return scalar_type(TypeKind::UInt); }

TypeRef type_named(std::string_view modifier) {
  if (modifier == "pred")
    return scalar_type(TypeKind::Bool);
  if (modifier == "f32" || modifier == "f64")
    return scalar_type(modifier == "f32" ? TypeKind::Float : TypeKind::Double);
  unsigned bits = 0;
  if (modifier.empty() || !StringRef("bus").contains(modifier[0]) ||
      StringRef(modifier).drop_front().getAsInteger(10, bits) ||
      !llvm::is_contained({8U, 16U, 32U, 64U}, bits))
    return nullptr;
  return integer_type(bits / 8, modifier[0] == 's');
}

Expr reinterpret(Expr value, const TypeRef &type) {
  if (same_type(value.type, type))
    return value;
  if (!(is_arithmetic(value.type) || is_pointer(value.type)) ||
      !(is_arithmetic(type) || is_pointer(type)))
    throw Unsupported{"an operand that is neither a number nor a pointer"};
  if (is_pointer(value.type) && is_pointer(type))
    return cast(std::move(value), type);
  const TypeRef address = scalar_type(TypeKind::ULong);
  if (is_pointer(value.type))
    return reinterpret(cast(std::move(value), address), type);
  if (is_pointer(type))
    return cast(reinterpret(std::move(value), address), type);
  if (is_real(value.type)) {
    const TypeRef bits = integer_type(size_of(value.type), false);
    return reinterpret(bit_cast(std::move(value), bits), type);
  }
  if (is_real(type))
    return bit_cast(reinterpret(std::move(value), integer_type(size_of(type), false)), type);
  if (value.kind == ExprKind::Integer && !is_bool(type))
    return integer(static_cast<std::int64_t>(value.integer), type);
  return implicit_cast(std::move(value), type);
}

void Machine::declare_registers(const Line &line) {
  const std::string name = line.modifiers.size() == 1 ? line.modifiers[0] : "";
  // Reals of 16 bits, alone or in pairs, are held as their bits.
  const TypeRef type = type_named(StringRef(name).ends_with("f16")     ? "b16"
                                  : StringRef(name).ends_with("f16x2") ? "b32"
                                                                       : name);
  if (type == nullptr)
    throw Unsupported{"a register of type ." + llvm::join(line.modifiers, ".")};
  for (const Operand &operand : line.operands) {
    Variable &variable = module_.add(Variable{.name = operand.text, .type = type});
    scopes_.back().registers[operand.text] = &variable;
    declarations.push_back(declare(variable));
  }
}

void Machine::close_scope() {
  if (scopes_.size() == 1)
    throw Unsupported{"a scope that another function opens"};
  scopes_.pop_back();
}

Expr Machine::place(const Operand &operand) {
  if (operand.kind == OperandKind::Placeholder && operand.index < placeholders_.size())
    return placeholders_[operand.index];
  if (operand.kind != OperandKind::Name)
    throw Unsupported{"an operand of this form"};
  for (const Scope &scope : llvm::reverse(scopes_))
    if (const auto known = scope.registers.find(operand.text); known != scope.registers.end())
      return use(*known->second);
  if (std::optional<Expr> special = special_register(operand.text))
    return std::move(*special);
  if (operand.text == "%clock" || operand.text == "%clock64")
    return call_routine("ptx_clock", {});
  if (operand.text == "%globaltimer" || operand.text == "%globaltimer_lo")
    return call_routine("ptx_timer", {});
  throw Unsupported{"the name " + operand.text};
}

Expr Machine::read(const Operand &operand, const TypeRef &type) {
  if (operand.kind == OperandKind::Number)
    return number(operand, type);
  Expr value = reinterpret(place(operand), type);
  if (!operand.is_negated)
    return value;
  return is_bool(type) ? logical_not(std::move(value)) : unary(Op::Negate, std::move(value));
}

void Machine::write(const Operand &operand, Expr value) {
  if (operand.text == "_") {
    if (has_side_effects(value))
      emit(evaluate(std::move(value)));
    return;
  }
  Expr target = place(operand);
  if (!is_lvalue(target) || target.type->is_const || operand.is_negated)
    throw Unsupported{"a store to an input"};
  Expr stored = reinterpret(std::move(value), target.type);
  emit(evaluate(assign(std::move(target), std::move(stored))));
}

Expr Machine::local(std::string name, const TypeRef &type) {
  Variable &variable = module_.add(Variable{.name = std::move(name), .type = unqualified(type)});
  emit(declare(variable));
  return use(variable);
}

Expr Machine::save(std::string name, Expr value) {
  Expr variable = local(std::move(name), value.type);
  code.back().expr = std::move(value);
  return variable;
}

void Machine::repeat(std::string name, Expr count, llvm::function_ref<void(const Expr &)> body) {
  Variable &counter =
      module_.add(Variable{.name = std::move(name), .type = unqualified(count.type)});
  Block before = std::exchange(code, {});
  body(use(counter));
  Stmt loop = statement(StmtKind::For, binary(Op::Less, use(counter), std::move(count)),
                        std::exchange(code, std::move(before)));
  loop.init.push_back(declare(counter, zero(counter.type)));
  loop.step = unary(Op::PreIncrement, use(counter));
  emit(std::move(loop));
}

Expr Machine::call_routine(std::string_view name, std::vector<Expr> arguments) const {
  const auto found = llvm::find_if(module_.functions, [&](const auto &function) {
    return function->source_name == "__cutocl::" + std::string(name);
  });
  for (const auto [argument, parameter] : llvm::zip_equal(arguments, (*found)->parameters))
    argument = reinterpret(std::move(argument), parameter->type);
  return call(**found, std::move(arguments));
}

void Machine::define_label(const std::string &name) {
  labels_[name] = "ptx_" + name + "_" + std::to_string(++label_count_);
}

std::string Machine::label(const std::string &name) const {
  const auto known = labels_.find(name);
  if (known == labels_.end())
    throw Unsupported{"a branch to " + name};
  return known->second;
}

Expr Machine::carry_address() {
  if (carry == nullptr)
    carry = &module_.add(Variable{.name = "carry", .type = uint_type()});
  return address_of(use(*carry));
}

Expr Machine::read_carry() {
  inherits_carry = inherits_carry || carry == nullptr;
  return deref(carry_address());
}

void Machine::exit_thread() {
  if (!function_.is_kernel) {
    if (!can_unwind_from(module_, function_))
      throw Unsupported{"'exit' in a function that is called in the middle of an expression"};
    if (has_exited == nullptr)
      has_exited =
          &module_.add(Variable{.name = "has_exited", .type = scalar_type(TypeKind::Bool)});
    emit(evaluate(assign(use(*has_exited), boolean(true))));
  }
  emit(return_early(function_));
}

Instruction::Instruction(const Line &line, Machine &machine) : line(line), machine(machine) {
  for (const std::string &modifier : line.modifiers)
    if (TypeRef type = type_named(modifier))
      types_.push_back(std::move(type));
    else
      modifiers_.insert(modifier);
}

bool Instruction::take(std::string_view modifier) {
  const auto found = modifiers_.find(modifier);
  if (found == modifiers_.end())
    return false;
  modifiers_.erase(found);
  return true;
}

std::string Instruction::take_any(std::string_view modifiers) {
  for (const StringRef modifier : llvm::split(modifiers, ' '))
    if (take(modifier))
      return modifier.str();
  return "";
}

const TypeRef &Instruction::type(size_t position) const {
  require(position < types_.size());
  return types_[position];
}

const Operand &Instruction::operand(size_t position) {
  require(position < size());
  operands_seen_ = std::max(operands_seen_, position + 1);
  return line.operands[position];
}

std::vector<Operand> Instruction::registers(size_t position, size_t count) {
  const Operand &whole = operand(position);
  std::vector<Operand> parts = whole.kind == OperandKind::Vector ? whole.parts : std::vector{whole};
  require(parts.size() == count);
  return parts;
}

Expr Instruction::read(size_t position, const TypeRef &type) {
  return machine.read(operand(position), type);
}

void Instruction::require(bool condition) const {
  if (condition)
    return;
  std::string mnemonic = line.opcode;
  for (const std::string &modifier : line.modifiers)
    mnemonic += "." + modifier;
  throw Unsupported{"'" + mnemonic + "'"};
}

void Instruction::finish() const { require(modifiers_.empty() && operands_seen_ == size()); }

}  // namespace cutocl::passes::ptx
