#include "emit/aliasing.h"

#include "ir/build.h"
#include "ir/builtins.h"
#include "ir/walk.h"

#include <llvm/ADT/STLExtras.h>

#include <map>

namespace cutocl::emit {
namespace {

using namespace ir;

/// A way to reach memory that a compiler tells from other ways.
struct Access {
  TypeRef type;                    // a scalar or a pointer, unless there is a record
  const Record *record = nullptr;  // the outermost one in the expression
  bool is_by_builtin = false;      // so its type is not ours to change
  bool is_write = false;
};

/// What a kernel does in one address space.
struct SpaceUse {
  std::vector<Access> accesses;
  bool is_punned = false;  // some bytes may be reached by pointers of unrelated types
};

bool is_in_union(const Expr &expr) {
  if (!is_part(expr))
    return false;
  const Expr &object = expr.operands[0];
  return (is_record(object.type) && object.type->record->is_union) || is_in_union(object);
}

/// Compilers take bytes and vectors to alias everything, unless they are fields.
bool aliases_anything(const TypeRef &type) {
  return is_void(type) || is_vector(type) || type->kind == TypeKind::Char ||
         type->kind == TypeKind::UChar;
}

/// Whether a compiler takes two scalars or pointers for the same, as it does whatever their signs.
bool are_alike(const TypeRef &a, const TypeRef &b) {
  if (is_pointer(a) && is_pointer(b))
    return are_alike(a->element, b->element);
  if (is_integer(a) && is_integer(b))
    return size_of(a) == size_of(b) && is_bool(a) == is_bool(b);
  return same_type(a, b);
}

/// Whether the record holds nothing that a compiler would take to be apart from a `scalar`.
bool is_made_of(const TypeRef &type, const TypeRef &scalar) {
  const TypeRef &element = innermost_element(type);
  if (!is_record(element))
    return are_alike(element, scalar);
  return llvm::all_of(element->record->fields,
                      [&](const Field &field) { return is_made_of(field.type, scalar); });
}

bool seem_apart(const Access &a, const Access &b) {
  if (a.record != nullptr && b.record != nullptr)
    return a.record != b.record;
  return b.record != nullptr ? !is_made_of(b.type, a.type) : !is_made_of(a.type, b.type);
}

/// Whether the host may also pass the variable's address, and a kernel write to it.
bool is_users(const Variable *variable) {
  return variable->storage == Storage::Device && !variable->symbol.starts_with("__cutocl");
}

/// Finds the accesses of one kernel and all that it calls.
class Survey {
public:
  explicit Survey(Function &kernel) : functions(call_order({&kernel})) {
    for (const Function *function : functions)
      for_each_expr(function->body, [&](const Expr &expr) { note_pointer(expr); });
    for (const Function *function : functions)
      for_each_stmt(function->body, [&](const Stmt &stmt) {
        if (stmt.kind == StmtKind::Declare && stmt.expr)
          add(use(*stmt.variable), true);
        for_each_root(stmt, [&](const Expr &root) { visit(root, false); });
      });
    spaces[Space::Global].is_punned |= may_get_memory_twice(kernel);
  }

  const std::vector<Function *> functions;
  std::map<Space, SpaceUse> spaces;

private:
  /// Two variables are never the same memory, and a restricted pointer promises as much.
  static bool may_get_memory_twice(const Function &kernel) {
    const auto pointers = llvm::count_if(kernel.parameters, [](const Variable *parameter) {
      return parameter->takes_offset && !parameter->type->is_restrict;
    });
    const bool has_variable = llvm::any_of(kernel.interface.variables, is_users);
    return kernel.interface.follows_stored_pointers || pointers + int{has_variable} > 1;
  }

  void note_pointer(const Expr &expr) {
    if (!is_pointer(expr.type) || expr.operands.empty())
      return;
    const Expr &operand = expr.operands[0];
    bool puns = false;
    if (expr.kind == ExprKind::AddressOf || expr.kind == ExprKind::Decay) {
      addressed_.insert(root_variable(operand));
      puns = is_in_union(operand);
    } else if (expr.kind == ExprKind::Cast) {
      const TypeRef &element = innermost_element(expr.type->element);
      const bool is_from_like =
          is_pointer(operand.type) && are_alike(innermost_element(operand.type->element), element);
      puns = !is_from_like && !aliases_anything(element);
    }
    spaces[expr.type->space].is_punned |= puns;
  }

  void visit(const Expr &expr, bool is_write) {
    if (is_lvalue(expr))
      add(expr, is_write);
    if (is_lvalue(expr) || expr.kind == ExprKind::AddressOf || expr.kind == ExprKind::Decay) {
      visit_path(is_lvalue(expr) ? expr : expr.operands[0]);
      return;
    }
    for (const Expr &operand : expr.operands) {
      visit(operand, modifies_operand(expr) && &operand == expr.operands.data());
      // Atomic operations have no type to a compiler.
      if (expr.kind == ExprKind::Builtin && is_pointer(operand.type) &&
          expr.effect == Effect::Memory && traits_of(expr).family != Family::Atomic)
        add(operand.type->space, {innermost_element(operand.type->element), nullptr, true, true});
    }
  }

  /// Visits what must be evaluated to find the object.
  void visit_path(const Expr &object) {
    if (!is_lvalue(object))
      return visit(object, false);
    for (const Expr &operand : object.operands)
      if (is_part(object) && &operand == object.operands.data())
        visit_path(operand);
      else
        visit(operand, false);
  }

  void add(const Expr &lvalue, bool is_write) {
    const Expr &whole = whole_object(lvalue);
    if (is_in_union(lvalue) || whole.kind == ExprKind::String)
      return;
    const TypeRef &outermost = innermost_element(whole.type);
    const Expr &loaded = lvalue.kind == ExprKind::Component ? lvalue.operands[0] : lvalue;
    const Access access = {innermost_element(loaded.type), outermost->record, false, is_write};
    if (whole.variable == nullptr)
      add(whole.operands[0].type->space, access);
    else if (whole.variable->storage == Storage::Shared)
      add(Space::Local, access);
    else if (whole.variable->storage == Storage::Table)
      add(Space::Constant, access);
    else if (addressed_.contains(whole.variable))
      add(Space::Private, access);
  }

  void add(Space space, Access access) {
    if (access.record == nullptr && (aliases_anything(access.type) || is_record(access.type)))
      return;
    std::vector<Access> &known = spaces[space].accesses;
    const auto same = llvm::find_if(known, [&](const Access &other) {
      return same_type(other.type, access.type) && other.record == access.record &&
             other.is_by_builtin == access.is_by_builtin;
    });
    if (same == known.end())
      known.push_back(std::move(access));
    else
      same->is_write |= access.is_write;
  }

  std::unordered_set<const Variable *> addressed_;
};

class Resolver {
public:
  explicit Resolver(Module &module) : module_(module) {}

  void resolve(const Survey &survey) {
    for (const auto &[space, use] : survey.spaces)
      if (use.is_punned)
        for (const Access &a : use.accesses)
          for (const Access &b : use.accesses)
            if (a.is_write && seem_apart(a, b) && !is_marked(a) && !is_marked(b))
              mark(cost(a) <= cost(b) ? a : b, space, survey);
  }

  Aliasing marked;

private:
  /// Marks that show less in the output, and that edits to it notice less, come first.
  static int cost(const Access &access) {
    if (access.record != nullptr)
      return 0;
    if (access.is_by_builtin)
      return 4;
    if (is_pointer(access.type))
      return 3;
    return is_integer(access.type) && size_of(access.type) == sizeof(int) ? 2 : 1;
  }

  [[nodiscard]] bool is_marked(const Access &access) const {
    if (access.record != nullptr)
      return marked.records.contains(access.record);
    return !access.is_by_builtin && marked.scalars.contains(access.type->kind);
  }

  void mark(const Access &access, Space space, const Survey &survey) {
    if (access.record != nullptr)
      marked.records.insert(access.record);
    else if (!is_pointer(access.type))
      marked.scalars.insert(access.type->kind);
    else
      for (Function *function : survey.functions)
        if (wrapped_.emplace(function, space).second)
          for_each_expr(function->body, [&](Expr &expr) { wrap_pointer(expr, space); });
  }

  void wrap_pointer(Expr &expr, Space space) {
    const bool is_indirect = expr.kind == ExprKind::Deref || expr.kind == ExprKind::Index;
    if (!is_indirect || !is_pointer(expr.type) || !is_lvalue(expr))
      return;
    const Expr &whole = whole_object(expr);
    if (whole.variable != nullptr || whole.operands[0].type->space != space)
      return;
    const TypeRef slot = with_qualifiers(slot_for(unqualified(expr.type)), expr.type->is_const,
                                         expr.type->is_volatile);
    expr = member(deref(cast(address_of(std::move(expr), space), pointer_to(slot, space))), 0);
  }

  TypeRef slot_for(const TypeRef &pointer) {
    for (Record *slot : slots_)
      if (same_type(slot->fields.front().type, pointer))
        return record_type(*slot);
    return record_type(*slots_.emplace_back(&module_.add(Record{.name = "pointer_slot",
                                                                .fields = {{"pointer", pointer}},
                                                                .size = size_of(pointer),
                                                                .alignment = alignment_of(pointer),
                                                                .is_union = true})));
  }

  Module &module_;
  std::set<std::pair<const Function *, Space>> wrapped_;
  std::vector<Record *> slots_;
};

}  // namespace

/// A compiler would take a field of a marked type to be apart from the plain type in a built-in.
bool Aliasing::covers(const Record &record) const {
  return records.contains(&record) || llvm::any_of(record.fields, [&](const Field &field) {
           return scalars.contains(innermost_element(field.type)->kind);
         });
}

Aliasing allow_aliasing(Module &module) {
  Resolver resolver(module);
  for (Function *kernel : kernels(module))
    resolver.resolve(Survey(*kernel));
  return std::move(resolver.marked);
}

}  // namespace cutocl::emit
