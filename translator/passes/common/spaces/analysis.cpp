#include "passes/common/spaces/analysis.h"

#include "ir/builtins.h"
#include "ir/walk.h"

#include <algorithm>
#include <utility>

namespace cutocl::passes::spaces {

using namespace ir;

namespace {

/// The size in a call of memcpy or memset, if it is a constant.
std::optional<std::uint64_t> block_size(const Expr &call) {
  const Function &callee = *call.function;
  const bool is_ours = callee.location.file && callee.location.file->is_system;
  if (!is_ours || (callee.name != "memcpy" && callee.name != "memset") || call.operands.size() != 3)
    return std::nullopt;
  return constant_value(call.operands[2]);
}

const TypeRef &pointee_before_casts(const Expr &pointer) {
  const bool converts = pointer.kind == ExprKind::Cast && is_pointer(pointer.operands[0].type);
  return converts ? pointee_before_casts(pointer.operands[0]) : pointer.type->element;
}

/// Whether `part` is `whole` itself, or a class at its start, as a first base is. Lowering spells
/// out a base's fields where the derived class uses its padding.
bool starts_with(const TypeRef &whole, const TypeRef &part) {
  if (!is_record(whole) || !is_record(part))
    return same_type(whole, part);
  const std::vector<Field> &outer = whole->record->fields, &inner = part->record->fields;
  const auto is_same = [](const Field &a, const Field &b) {
    return a.offset == b.offset && same_type(a.type, b.type);
  };
  const auto rest = std::ranges::mismatch(inner, outer, is_same).in1;
  return std::all_of(rest, inner.end(), [](const Field &field) { return field.is_padding; }) ||
         starts_with(outer.front().type, part);
}

}  // namespace

Space space_of(const Variable &variable) {
  switch (variable.storage) {
  case Storage::Private:
    return Space::Private;
  case Storage::Shared:
  case Storage::DynamicShared:
  case Storage::WarpScratch:
    return Space::Local;
  default:
    return variable.space;
  }
}

Analysis::Analysis(const Function &kernel, PointerLayout &layout)
    : layout_(layout), plain_(graph_.object(SpaceSet(Space::Private))),
      dynamic_shared_(graph_.object(SpaceSet(Space::Local))) {
  kernel_ = &instantiate(kernel);
  for (Variable *parameter : kernel_->parameters)
    for (const Offsets offsets : layout_.pointers_in(parameter->type))
      graph_.flow(graph_.object(SpaceSet::global() | SpaceSet::null()),
                  slot(variable(*parameter) + offsets));
  if (!unknown_casts_.empty())
    for (const Address pointer : cast_to_integer_)
      graph_.flow(pointer, graph_.exposed());
  if (from_number_)
    for (const Address pointer : numbered_)
      graph_.flow(pointer, *from_number_);
  graph_.solve();
  graph_.keep_layouts(recast_pointers());
}

/// The pointers in objects that are also taken as a type of another layout.
std::vector<Target> Analysis::recast_pointers() {
  std::map<std::pair<unsigned, std::int64_t>, std::vector<TypeRef>> types_at;
  for (const auto &[place, type] : views_) {
    const Target target = graph_.target(place);
    std::vector<TypeRef> &types = types_at[{*target.region, target.offset}];
    if (std::ranges::none_of(types, [&](const TypeRef &known) { return same_type(known, type); }))
      types.push_back(type);
  }
  std::vector<Target> pointers;
  for (const auto &[place, types] : types_at)
    for (const TypeRef &type : types) {
      const auto agrees = [&](const TypeRef &other) {
        return layout_.holds_pointers(other) &&
               (starts_with(type, other) || starts_with(other, type));
      };
      if (layout_.holds_pointers(type) && !std::ranges::all_of(types, agrees))
        for (const Offsets offsets : layout_.pointers_in(type))
          pointers.push_back({.region = place.first, .offset = place.second + offsets.start});
    }
  return pointers;
}

bool Analysis::follows_stored_pointers() {
  return graph_.assembles_pointers() || std::ranges::any_of(pointer_places_, [&](Address place) {
           return graph_.target(place).spaces.is_host_visible();
         });
}

Function &Analysis::instantiate(const Function &function) {
  Function &copy = clone(scratch_, function);
  provenance_.add(copy);
  const Copy caller = std::exchange(current_, {&function, temporary(copy.result)});
  copies_[&copy] = current_;
  for_each_stmt(copy.body, [&](Stmt &stmt) { statement(stmt); });
  current_ = caller;
  return copy;
}

Function &Analysis::copy_for_call(const Function &function) {
  const bool depends_on_caller =
      layout_.holds_pointers(function.result) ||
      std::ranges::any_of(function.parameters, [&](const Variable *parameter) {
        return layout_.holds_pointers(parameter->type);
      });
  if (depends_on_caller && copies_.size() < kMaxCopies)
    return instantiate(function);
  if (Function *known = shared_copies_.lookup(&function))
    return *known;
  Function &copy = instantiate(function);
  shared_copies_[&function] = &copy;
  return copy;
}

void Analysis::statement(Stmt &stmt) {
  if (stmt.kind == StmtKind::Declare && stmt.expr)
    store(variable(*stmt.variable), stmt.variable->type, value(*stmt.expr));
  else if (stmt.kind == StmtKind::Return && stmt.expr)
    store(current_.result, stmt.expr->type, value(*stmt.expr));
  else
    for_each_root(stmt, [&](Expr &root) { value(root); });
}

Address Analysis::variable(Variable &variable) {
  if (const auto known = variables_.find(&variable); known != variables_.end())
    return known->second;
  if (variable.storage != Storage::Private)
    return module_variable(variable);
  if (!provenance_.is_address_taken(variable) && !layout_.holds_pointers(variable.type))
    return plain_;
  return variables_[&variable] = graph_.object(SpaceSet(Space::Private));
}

Address Analysis::module_variable(Variable &variable) {
  reached_.push_back(&variable);
  if (variable.storage == Storage::DynamicShared) {
    graph_.reinterpret(dynamic_shared_);
    return variables_[&variable] = dynamic_shared_;
  }
  const Space space = space_of(variable);
  const bool is_buffer = space == Space::Global || variable.storage == Storage::Constant;
  const Address address =
      graph_.object(SpaceSet(space) | (is_buffer ? SpaceSet::host_visible() : SpaceSet()));
  variables_[&variable] = address;
  if (!is_buffer && variable.initializer && layout_.holds_pointers(variable.type))
    store(address, variable.type, value(initializers_[&variable] = *variable.initializer));
  return address;
}

Address Analysis::temporary(const TypeRef &type) {
  return layout_.holds_pointers(type) ? graph_.object(SpaceSet(Space::Private)) : plain_;
}

Address Analysis::place(Expr &expr) {
  const Address address = find_place(expr);
  if (address.node != plain_.node)
    places_[&expr] = address;
  return address;
}

Address Analysis::find_place(Expr &expr) {
  switch (expr.kind) {
  case ExprKind::Variable:
    return variable(*expr.variable);
  case ExprKind::String:
    return graph_.object(SpaceSet(Space::Constant));
  case ExprKind::Deref:
    return value(expr.operands[0]);
  case ExprKind::Index: {
    Expr &base = expr.operands[0];
    return advance(is_array(base.type) ? place(base) : value(base), expr.type, expr.operands[1], 1);
  }
  case ExprKind::Member: {
    Expr &object = expr.operands[0];
    const Address address = place(object);
    if (object.type->record->is_frame)
      return address.node == plain_.node ? plain_ : graph_.object_in_frame(address, expr.index);
    if (object.type->record->is_union && layout_.holds_pointers(object.type)) {
      graph_.reinterpret(address);
      view(address, expr.type);
    }
    return address + offset_of(object.type->record->fields[expr.index]);
  }
  case ExprKind::Component:
    return place(expr.operands[0]) +
           Offsets{static_cast<std::int64_t>(expr.index * size_of(expr.type))};
  default:
    return value(expr);
  }
}

Address Analysis::slot(Address place) {
  pointer_places_.push_back(place);
  return graph_.slot(place);
}

void Analysis::touch_bytes(Address place, const TypeRef &type, bool is_write) {
  // An empty class may share a pointer's offset, and few programs move a pointer as floats.
  const bool is_harmless = is_record(type) && size_of(type) == 1;
  if (place.node != plain_.node && !is_harmless && !is_summarised_)
    graph_.touch_bytes(place, size_of(type), is_write, type->kind == TypeKind::Float);
}

Address Analysis::load(Address place, const TypeRef &type) {
  if (layout_.holds_pointers(type))
    return is_pointer(type) ? slot(place) : place;
  touch_bytes(place, type, false);
  return plain_;
}

void Analysis::store(Address place, const TypeRef &type, Address value) {
  if (is_pointer(type)) {
    graph_.flow(value, slot(place));
  } else if (layout_.holds_pointers(type)) {
    // A record is copied whole, so both must have the same type afterwards.
    for (const Offsets offsets : layout_.pointers_in(type))
      graph_.unify(slot(place + offsets), slot(value + offsets));
  } else {
    touch_bytes(place, type, true);
  }
}

Address Analysis::value(Expr &expr) {
  const bool holds_pointers = layout_.holds_pointers(expr.type);
  while (holds_pointers && expr.kind == ExprKind::Constant)
    expr = expr.constant->value;
  const Address address = find_value(expr);
  if (!holds_pointers)
    return plain_;
  return values_[&expr] = address;
}

Address Analysis::find_value(Expr &expr) {
  if (modifies_operand(expr))
    return modification(expr);
  switch (expr.kind) {
  case ExprKind::Variable:
  case ExprKind::String:
  case ExprKind::Deref:
  case ExprKind::Index:
  case ExprKind::Member:
  case ExprKind::Component:
    return load(place(expr), expr.type);
  case ExprKind::Decay:
  case ExprKind::AddressOf: {
    const Address address = place(expr.operands[0]);
    return address.node == plain_.node ? graph_.object(SpaceSet(Space::Private)) : address;
  }
  case ExprKind::Null: {
    const Address pointer = graph_.unknown();
    graph_.allow(pointer, SpaceSet::null());
    return pointer;
  }
  case ExprKind::Conditional:
    return conditional(expr);
  case ExprKind::Cast:
    return cast(expr);
  case ExprKind::Aggregate:
    return aggregate(expr);
  case ExprKind::Call:
    return call(expr);
  case ExprKind::Builtin:
    return builtin(expr);
  default:
    break;
  }
  if (is_pointer(expr.type) && (expr.op == Op::Add || expr.op == Op::Subtract))
    return advance(value(expr.operands[0]), expr.type->element, expr.operands[1],
                   expr.op == Op::Add ? 1 : -1);
  shows_addresses_ |=
      ((expr.op >= Op::Less && expr.op <= Op::GreaterEqual) || expr.op == Op::Subtract) &&
      is_pointer(expr.operands[1].type);
  Address last = plain_;
  for (Expr &operand : expr.operands)
    last = value(operand);
  return last;
}

Address Analysis::advance(Address pointer, const TypeRef &element, Expr &count, int direction) {
  value(count);
  const Offsets any = any_element(element);
  // Elements that hold pointers must all have one type, so a constant index tells nothing.
  const auto steps = layout_.holds_pointers(element) ? std::nullopt : constant_value(count);
  const bool is_modest = steps && *steps == static_cast<std::int32_t>(*steps);
  return pointer + (is_modest ? Offsets{*steps * direction * any.stride} : any);
}

Address Analysis::modification(Expr &expr) {
  const TypeRef &type = expr.operands[0].type;
  const Address target = place(expr.operands[0]);
  Address source = expr.kind == ExprKind::Assign ? value(expr.operands[1]) : plain_;
  if (expr.op != Op::None) {
    source = load(target, type);
    if (is_pointer(type))
      source = source + any_element(type->element);
  }
  store(target, type, source);
  const bool holds_pointers = layout_.holds_pointers(type);
  if (target.node != plain_.node)
    writes_.push_back({target, current_.original, expr.location, holds_pointers});
  return holds_pointers ? load(target, type) : plain_;
}

Address Analysis::conditional(Expr &expr) {
  value(expr.operands[0]);
  const Address result = temporary(expr.type);
  store(result, expr.type, value(expr.operands[1]));
  store(result, expr.type, value(expr.operands[2]));
  return load(result, expr.type);
}

/// Nothing is reached through void or an empty class.
void Analysis::view(Address place, const TypeRef &type) {
  const TypeRef &element = innermost_element(type);
  if (!is_void(element) && !(is_record(element) && size_of(element) == 1))
    views_.emplace_back(place, element);
}

Address Analysis::cast(Expr &expr) {
  const TypeRef from = expr.operands[0].type;
  const Address operand = value(expr.operands[0]);
  shows_addresses_ |= is_pointer(from) != is_pointer(expr.type);
  if (!is_pointer(from))
    return is_pointer(expr.type) ? from_integer(expr) : operand;
  if (is_pointer(expr.type)) {
    if (!same_type(from->element, expr.type->element)) {
      graph_.reinterpret(operand);
      view(operand, from->element);
      view(operand, expr.type->element);
    }
  } else if (!is_bool(expr.type)) {
    view(operand, from->element);
    view(operand, scalar_type(TypeKind::Char));  // the integer counts its bytes
    if (size_of(expr.type) == size_of(from))
      cast_to_integer_.push_back(operand);
  }
  return operand;
}

Address Analysis::from_integer(const Expr &cast) {
  const Space stated = cast.type->space;
  const Expr *origin = provenance_.origin(cast.operands[0]);
  Address pointer = graph_.exposed();
  if (const auto known = values_.find(origin); known != values_.end())
    pointer = known->second + Offsets{0, 1};
  else if (stated == Space::Local)
    pointer = graph_.object(SpaceSet(stated)) + Offsets{0, 1};
  else if (constant_value(cast.operands[0]) && !looks_like_address(cast.operands[0]))
    pointer = graph_.object(SpaceSet::global() | SpaceSet::null());
  else
    unknown_casts_.insert(&cast);
  graph_.reinterpret(pointer);
  view(pointer, cast.type->element);
  return pointer;
}

Address Analysis::from_shared_number() {
  if (!from_number_) {
    from_number_ = graph_.unknown();
    graph_.flow(graph_.object(SpaceSet(Space::Local)) + Offsets{0, 1}, *from_number_);
    graph_.reinterpret(*from_number_);
  }
  return *from_number_;
}

Address Analysis::aggregate(Expr &expr) {
  const Address result = temporary(expr.type);
  size_t given = 0;
  const auto fill = [&](Offsets offsets, const TypeRef &type) {
    if (given < expr.operands.size())
      store(result + offsets, type, value(expr.operands[given++]));
    else
      for (const Offsets inner : layout_.pointers_in(type))
        graph_.allow(slot(result + offsets + inner), SpaceSet::null());
  };
  if (!is_record(expr.type)) {
    const size_t parts = std::min<size_t>(expr.operands.size() + 1, expr.type->count);
    for (size_t i = 0; i < parts; ++i)
      fill(any_element(expr.type->element), expr.type->element);
  } else if (const Record &record = *expr.type->record; record.is_union) {
    graph_.reinterpret(result);
    view(result, record.fields[expr.index].type);
    fill({}, expr.operands.empty() ? expr.type : record.fields[expr.index].type);
  } else {
    for (const Field &field : record.fields)
      if (!field.is_padding)
        fill(offset_of(field), field.type);
  }
  return result;
}

void Analysis::pass_arguments(Expr &call, Function &callee) {
  call.function = &callee;
  for (size_t i = 0; i < call.operands.size(); ++i) {
    Variable &parameter = *callee.parameters[i];
    store(variable(parameter), parameter.type, value(call.operands[i]));
  }
}

Address Analysis::call(Expr &expr) {
  if (const auto size = block_size(expr)) {
    const bool was_summarised = std::exchange(is_summarised_, true);
    Function &callee = instantiate(*expr.function);
    is_summarised_ = was_summarised;
    pass_arguments(expr, callee);
    summarise(expr, *size);
  } else {
    pass_arguments(expr, copy_for_call(*expr.function));
  }
  return load(copies_[expr.function].result, expr.type);
}

/// The loop in memcpy seems to touch every byte of its objects, which would make all pointers
/// there generic. Its call says more.
void Analysis::summarise(const Expr &call, std::uint64_t size) {
  const Address to = values_.lookup(&call.operands[0]);
  const Address from = values_.lookup(&call.operands[1]);
  const bool copies = is_pointer(call.operands[1].type);
  const TypeRef &type = pointee_before_casts(call.operands[0]);
  const bool is_whole = layout_.holds_pointers(type) && size_of(type) == size;
  if (is_whole && copies && same_type(type, pointee_before_casts(call.operands[1]))) {
    for (const Offsets offsets : layout_.pointers_in(type))
      graph_.unify(slot(to + offsets), slot(from + offsets));
    writes_.push_back({to, current_.original, call.location, true});
  } else if (is_whole && constant_value(call.operands[1]) == 0) {
    for (const Offsets offsets : layout_.pointers_in(type))
      graph_.allow(graph_.slot(to + offsets), SpaceSet::null());
  } else {
    graph_.touch_bytes(to, size, true);
    if (copies)
      graph_.touch_bytes(from, size, false);
  }
}

/// A built-in that returns a pointer is taken to return one into its first pointer's object.
Address Analysis::builtin(Expr &expr) {
  std::optional<Address> first;
  for (Expr &operand : expr.operands) {
    const Address pointer = value(operand);
    if (!is_pointer(operand.type))
      continue;
    first = first.value_or(pointer + Offsets{0, 1});
    if (expr.effect < Effect::Load || expr.builtin == Builtin::Printf)
      continue;
    const TypeRef &element = operand.type->element;
    const bool is_write = expr.effect != Effect::Load && !innermost_element(element)->is_const;
    graph_.reinterpret(pointer);
    touch_bytes(size_of(element) == 1 ? pointer + Offsets{0, 1} : pointer, element, is_write);
    if (is_write)
      writes_.push_back({pointer, current_.original, expr.location});
  }
  if (expr.builtin == Builtin::SharedNumber)
    numbered_.push_back(*first);
  if (expr.builtin == Builtin::SharedPointer)
    return from_shared_number();
  if (!is_pointer(expr.type))
    return temporary(expr.type);
  return first ? *first : graph_.object(SpaceSet::global() | SpaceSet::null());
}

}  // namespace cutocl::passes::spaces
