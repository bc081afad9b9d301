#include "passes/common/spaces/address_uses.h"

#include "ir/rewriting.h"
#include "ir/walk.h"

#include <algorithm>
#include <bit>

namespace cutocl::passes::spaces {

using namespace ir;

namespace {

constexpr unsigned kAllBits = 64;
constexpr unsigned kSmallBits = 32;
constexpr unsigned kAddressBits = 48;
// Every buffer starts at a multiple of 128, both on the device and for the host.
constexpr unsigned kAlignedBits = 7;
// Below these, no form of a generic pointer has its tag.
constexpr unsigned kUntaggedBits = 40;

unsigned width(std::int64_t value) { return std::bit_width(static_cast<std::uint64_t>(value)); }

bool is_ordering(Op op) { return op >= Op::Less && op <= Op::GreaterEqual; }

bool leaves_global(const Target &pointer) {
  return !pointer.spaces.list().empty() && pointer.spaces.only() != Space::Global;
}

/// Whether the loop steps a pointer that the comparison tests, which is then against its bound.
bool tests_cursor(const Stmt &loop, const Expr &comparison) {
  const auto steps = [&](const Expr &expr) {
    return modifies_operand(expr) && expr.op != Op::None && is_pointer(expr.type) &&
           any_expr(comparison,
                    [&](const Expr &part) { return same_expr(part, expr.operands[0]); });
  };
  return any_expr(*loop.expr, steps) || (loop.step && any_expr(*loop.step, steps)) ||
         any_expr(loop.body, steps);
}

}  // namespace

AddressUses::Use AddressUses::Use::operator|(const Use &other) const {
  return {std::max(bits, other.bits), may_shift || other.may_shift, is_offset || other.is_offset,
          is_raw || other.is_raw, std::max(role, other.role)};
}

AddressUses::Use AddressUses::Use::low(unsigned limit) const {
  return {std::min(may_shift ? kAllBits : bits, limit), false, is_offset, is_raw,
          role == Role::None ? role : Role::Piece};
}

AddressUses::Use AddressUses::Use::all() const { return low(kAllBits) | Use{kAllBits}; }

AddressUses::AddressUses(Analysis &analysis) : analysis_(analysis) {
  if (!analysis.may_show_addresses())
    return;
  find_buffers();
  for (const Function *function : call_order({&analysis.kernel()}))
    for_each_stmt(function->body, [&](const Stmt &stmt) { survey(*function, stmt); });
  while (!pending_.empty()) {
    const auto [expr, use] = pending_.back();
    pending_.pop_back();
    follow(*expr, use);
  }
  conclude();
}

void AddressUses::find_buffers() {
  unsigned position = 0;
  for (const Variable *parameter : analysis_.kernel().parameters) {
    cell_of(*parameter).is_from_outside = true;
    add_buffers(parameter->type, analysis_.place_of(*parameter),
                {.parameter = position++, .name = parameter->name});
  }
  for (Variable *variable : analysis_.module_variables())
    if (const Target place = analysis_.place_of(*variable); place.spaces.is_host_visible())
      buffers_[*place.region].push_back({.variable = variable, .name = variable->name});
}

void AddressUses::add_buffers(const TypeRef &type, const Target &place, const Buffer &part) {
  const auto add_part = [&](const TypeRef &inner, std::uint64_t offset, const std::string &name) {
    add_buffers(inner, place,
                {nullptr, part.parameter, part.offset + offset, part.name + "_" + name});
  };
  if (is_pointer(type)) {
    buffers_[*analysis_.graph().pointee(place + part.offset).region].push_back(part);
  } else if (is_record(type)) {
    for (const Field &field : type->record->fields)
      add_part(field.type, field.offset, field.name);
  } else if (contains(type, TypeKind::Pointer)) {
    for (std::uint64_t i = 0; i < type->count; ++i)
      add_part(type->element, i * size_of(type->element), std::to_string(i));
  }
}

const std::vector<Buffer> &AddressUses::buffers_of(const Target &pointer) const {
  static const std::vector<Buffer> none;
  const auto found = pointer.region ? buffers_.find(*pointer.region) : buffers_.end();
  return found == buffers_.end() ? none : found->second;
}

const std::vector<Buffer> &AddressUses::seen_buffers(const Target &pointer) const {
  return buffers_of(pointer.region && seen_regions_.contains(*pointer.region) ? pointer : Target{});
}

bool AddressUses::may_span(const Target &a, const Target &b) const {
  return a.region == b.region ? buffers_of(a).size() > 1
                              : !buffers_of(a).empty() && !buffers_of(b).empty();
}

std::optional<Target> AddressUses::origin_of(const Expr &integer) {
  const Expr *pointer = analysis_.provenance().origin(integer);
  return pointer == nullptr ? std::nullopt : std::optional(analysis_.value_of(*pointer));
}

std::optional<Target> AddressUses::end_of_distance(const Expr &integer) const {
  const auto found = distance_ends_.find(&integer);
  return found == distance_ends_.end() ? std::nullopt : std::optional(found->second);
}

AddressUses::Cell &AddressUses::cell_of(const Variable &variable) {
  const std::optional<unsigned> region = analysis_.place_of(variable).region;
  return region ? region_cells_[*region] : named_cells_[&variable];
}

void AddressUses::survey(const Function &function, const Stmt &stmt) {
  for_each_root(stmt, [&](const Expr &root) {
    for_each_expr(root, [&](const Expr &expr) { survey(expr); });
  });
  for (const AsmOperand &operand : stmt.asm_operands) {
    pending_.emplace_back(&operand.value, Use{.may_shift = true, .is_raw = true});
    const Variable *output = root_variable(operand.value);
    if (output != nullptr && operand.constraint.find_first_of("=+") != std::string::npos)
      cell_of(*output).is_from_outside = true;
  }
  if (!stmt.expr || stmt.kind == StmtKind::Evaluate)
    return;
  if (stmt.kind == StmtKind::Declare)
    cell_of(*stmt.variable).values.push_back(&*stmt.expr);
  else if (stmt.kind == StmtKind::Return)
    named_cells_[&function].values.push_back(&*stmt.expr);
  else
    pending_.emplace_back(&*stmt.expr, Use{kAllBits});
  if (stmt.kind >= StmtKind::For && stmt.kind <= StmtKind::DoWhile)
    for_each_expr(*stmt.expr, [&](const Expr &test) {
      if (is_ordering(test.op) && is_pointer(test.operands[0].type) && tests_cursor(stmt, test))
        exempt_pairs_.insert(&test);
    });
}

/// Notes where the node puts values, and what it asks of its operands whoever uses its result.
void AddressUses::survey(const Expr &expr) {
  constexpr Use kOffset = {.may_shift = true, .is_offset = true};
  if (expr.kind == ExprKind::Call) {
    for (size_t i = 0; i < expr.operands.size(); ++i)
      cell_of(*expr.function->parameters[i]).values.push_back(&expr.operands[i]);
  } else if (expr.kind == ExprKind::Builtin && expr.effect >= Effect::Memory) {
    for (const Expr &operand : expr.operands)
      if (is_pointer(operand.type))
        store(analysis_.value_of(operand), expr);
      else if (expr.effect != Effect::Warp)
        pending_.emplace_back(&operand, Use{kAllBits});
  } else if (expr.op >= Op::Less && expr.op <= Op::NotEqual) {
    compare(expr);
  } else if (expr.op == Op::Not || expr.op == Op::And || expr.op == Op::Or) {
    for (const Expr &operand : expr.operands)
      pending_.emplace_back(&operand, Use{kAllBits});
  } else if (expr.kind == ExprKind::Conditional ||
             (expr.kind == ExprKind::Cast && is_bool(expr.type))) {
    pending_.emplace_back(expr.operands.data(), Use{kAllBits});
  } else if (expr.kind == ExprKind::Cast && is_pointer(expr.type)) {
    const Role role = analysis_.has_unknown_origin(expr) ? Role::Whole : Role::None;
    pending_.emplace_back(expr.operands.data(), kOffset | Use{.role = role});
  } else if (expr.kind == ExprKind::Index ||
             (is_pointer(expr.type) && (expr.op == Op::Add || expr.op == Op::Subtract))) {
    pending_.emplace_back(&expr.operands[1], kOffset);
  } else if (expr.kind == ExprKind::Assign) {
    store(expr.operands[0], expr);
  }
}

void AddressUses::compare(const Expr &comparison) {
  const Expr &left = comparison.operands[0];
  if (is_pointer(left.type) && is_ordering(comparison.op))
    pairs_.push_back(&comparison);
  const std::optional<Target> a = origin_of(left), b = origin_of(comparison.operands[1]);
  const bool is_within_object = a && b && a->region == b->region && !may_span(*a, *b);
  for (const Expr &operand : comparison.operands)
    pending_.emplace_back(&operand, is_within_object ? Use{.may_shift = true} : Use{kAllBits});
}

void AddressUses::store(const Expr &lvalue, const Expr &value) {
  if (const Target place = analysis_.place_of(lvalue); place.region)
    store(place, value);
  else if (const Variable *variable = root_variable(lvalue))
    cell_of(*variable).values.push_back(&value);
}

void AddressUses::store(const Target &place, const Expr &value) {
  region_cells_[*place.region].values.push_back(&value);
  if (place.spaces.has(Space::Global))
    pending_.emplace_back(&value, Use{kAllBits});
}

void AddressUses::ask(Cell &cell, Use use) {
  imports_addresses_ |= cell.is_from_outside && use.role != Role::None;
  if ((cell.use | use) == cell.use)
    return;
  cell.use = cell.use | use;
  for (const Expr *value : cell.values)
    pending_.emplace_back(value, cell.use);
}

void AddressUses::ask(const Target &place, Use use) {
  imports_addresses_ |= place.spaces.is_host_visible() && use.role != Role::None;
  if (place.region && (leaves_global(place) || !place.spaces.is_host_visible()))
    ask(region_cells_[*place.region], use);
}

void AddressUses::follow_load(const Expr &lvalue, Use use) {
  const bool is_word = is_integer(lvalue.type) && size_of(lvalue.type) == sizeof(std::int64_t);
  // Any other type may be a view of an address's upper half.
  if (lvalue.kind != ExprKind::Variable && !is_word)
    use = use.all();
  const Expr &whole = whole_object(lvalue);
  if (!is_lvalue(whole))
    follow(whole, use);
  else if (const Target place = analysis_.place_of(lvalue); place.region)
    ask(place, use);
  else if (whole.variable != nullptr)
    ask(cell_of(*whole.variable), use);
}

void AddressUses::follow(const Expr &expr, Use use) {
  if (is_pointer(expr.type) || is_bool(expr.type))
    return;
  if (expr.kind == ExprKind::Integer || expr.kind == ExprKind::Constant) {
    imports_addresses_ |= use.role == Role::Whole && looks_like_address(expr);
  } else if (is_lvalue(expr) || is_part(expr)) {
    follow_load(expr, use);
  } else if (expr.kind == ExprKind::Call) {
    ask(named_cells_[expr.function], use);
  } else if (expr.kind == ExprKind::Cast && is_pointer(expr.operands[0].type)) {
    conversions_.push_back({analysis_.value_of(expr.operands[0]), use});
  } else if (expr.kind == ExprKind::Cast) {
    const Expr &operand = expr.operands[0];
    const unsigned bits = 8 * std::min(size_of(expr.type), size_of(operand.type));
    if (!is_integer(expr.type) || !is_integer(operand.type))
      follow(operand, use.all());
    else
      follow(operand, bits < kAllBits ? use.low(bits) : use);
  } else if (expr.kind == ExprKind::Conditional) {
    follow(expr.operands[1], use);
    follow(expr.operands[2], use);
  } else if (expr.kind == ExprKind::Binary || expr.kind == ExprKind::Assign) {
    follow_operation(expr, use);
  } else {
    for (const Expr &operand : expr.operands)
      if (expr.kind != ExprKind::Builtin)
        follow(operand, expr.op == Op::Negate || expr.op == Op::BitNot ? use.low(kAllBits) : use);
      else if (is_pointer(operand.type))
        ask(analysis_.value_of(operand), use.all());
      else
        follow(operand, use.all());
  }
}

void AddressUses::follow_operation(const Expr &expr, Use use) {
  const Expr &left = expr.operands[0];
  const Expr &right = expr.operands[1];
  const std::int64_t constant = constant_value(right).value_or(-1);
  const bool is_power = constant > 0 && std::has_single_bit(static_cast<std::uint64_t>(constant));
  Use of_left = use.all();
  switch (expr.op) {
  case Op::None:
  case Op::Comma:
    return follow(right, use);
  case Op::Add:
  case Op::Subtract:
  case Op::BitOr:
  case Op::BitXor:
    return follow_sum(expr, use);
  case Op::BitAnd:
    follow_mask(left, right, use);
    return follow_mask(right, left, use);
  case Op::Multiply:
    follow(left, use.low(kAllBits));
    return follow(right, use.low(kAllBits));
  case Op::ShiftLeft:
    of_left = use.low(kAllBits);
    if (constant >= kAddressBits && use.role == Role::Whole)
      of_left.role = Role::None;  // a tag
    break;
  case Op::ShiftRight:
  case Op::Divide:
    if (expr.op == Op::Divide ? is_power : constant >= 0)
      of_left.bits = std::min<std::uint64_t>(
          kAllBits,
          use.low(kAllBits).bits + (expr.op == Op::Divide ? width(constant - 1) : constant));
    break;
  default:
    of_left.bits = is_power ? width(constant - 1) : kAllBits;
    of_left.is_offset = false;
  }
  follow(left, of_left);
  follow(right, use.all());
}

/// Also serves | and ^, which add or take away a few bits.
void AddressUses::follow_sum(const Expr &expr, Use use) {
  const Expr &left = expr.operands[0];
  const Expr &right = expr.operands[1];
  if (is_pointer(left.type)) {
    pairs_.push_back(&expr);
    if (use.is_offset) {
      exempt_pairs_.insert(&expr);
      crosses_buffers_ |= may_span(analysis_.value_of(left), analysis_.value_of(right));
    }
    return;
  }
  if (const auto a = origin_of(left), b = origin_of(right); a && b && expr.op == Op::Subtract) {
    if (use.is_offset && expr.kind == ExprKind::Binary && may_span(*a, *b)) {
      distance_ends_[&left] = *a;
      distance_ends_[&right] = *b;
      crosses_buffers_ = true;
    }
    if (use.is_offset || (a->region == b->region && !may_span(*a, *b)))
      use = {.may_shift = true};
  }
  const Provenance &provenance = analysis_.provenance();
  for (const auto &[operand, other] : {std::pair(&left, &right), std::pair(&right, &left)}) {
    Use own = use;
    if (use.role == Role::Whole && provenance.is_small(*operand))
      own.role = Role::None;
    if (use.may_shift && (expr.op == Op::BitOr || expr.op == Op::BitXor)) {
      const std::int64_t unknown = provenance.is_small(*other) ? UINT32_MAX : -1;
      own.bits = std::max(own.bits, width(constant_value(*other).value_or(unknown)));
    }
    follow(*operand, own);
  }
}

void AddressUses::follow_mask(const Expr &value, const Expr &mask, Use use) {
  const std::optional<std::int64_t> bits = constant_value(mask);
  const Role role = use.role;
  if (bits >= 0) {
    use = use.low(width(*bits));
    use.is_offset &= use.bits > kSmallBits;
  } else if (use.may_shift) {
    const unsigned unknown = analysis_.provenance().keeps_high_bits(mask) ? kSmallBits : kAllBits;
    use.bits = std::max(use.bits, bits ? width(~*bits) : unknown);
  }
  use.role = constant_value(value) ? Role::None : role;
  follow(value, use);
}

void AddressUses::conclude() {
  for (const Expr *pair : pairs_) {
    const Target a = analysis_.value_of(pair->operands[0]),
                 b = analysis_.value_of(pair->operands[1]);
    if (!exempt_pairs_.contains(pair) && may_span(a, b) && spans_.insert(pair).second)
      conversions_.insert(conversions_.end(), {{a, {kAllBits}}, {b, {kAllBits}}});
  }
  for (const auto &[pointer, use] : conversions_)
    if (use.bits > kAlignedBits && pointer.region)
      seen_regions_.insert(*pointer.region);
  for (const auto &[pointer, use] : conversions_) {
    const bool is_converted = !seen_buffers(pointer).empty();
    needs_windows_ |= leaves_global(pointer) && (use.bits > kUntaggedBits || is_converted);
    shows_raw_addresses_ |= use.is_raw && is_converted;
  }
  FlowGraph &graph = analysis_.graph();
  const Target exposed = graph.target(graph.exposed());
  for (const Address address : graph.punned()) {
    needs_windows_ |= leaves_global(exposed);
    shows_raw_addresses_ |= !buffers_of(exposed).empty() &&
                            region_cells_[*graph.target(address).region].use.bits > kAlignedBits;
  }
}

}  // namespace cutocl::passes::spaces
