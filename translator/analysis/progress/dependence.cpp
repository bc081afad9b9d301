#include "analysis/progress/dependence.h"

#include "ir/builtins.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::analysis {

using namespace ir;

namespace {

/// The fields of a union, and the only one of a struct, are not told from the whole.
bool has_distinct_fields(const TypeRef &type) {
  return is_record(type) && !type->record->is_union && type->record->fields.size() > 1;
}

bool is_distinct_field(const Expr &expr) {
  return expr.kind == ExprKind::Member && has_distinct_fields(expr.operands[0].type);
}

bool locates(const Expr &expr) {
  return expr.kind == ExprKind::AddressOf || expr.kind == ExprKind::Decay;
}

bool is_plain_assignment(const Expr &expr) {
  return expr.kind == ExprKind::Assign && expr.op == Op::None;
}

bool is_private_place(const Expr &expr) {
  return (is_lvalue(expr) || is_part(expr)) && space_of(expr) == Space::Private;
}

/// Whether it is reached from a variable without a pointer.
bool is_named(const Expr &lvalue) { return whole_object(lvalue).kind == ExprKind::Variable; }

Dependence::Cell result_of(const Scope &body) { return {body.function, &body}; }

Dependence::Step step_of(Node assignment) {
  return {is_plain_assignment(*assignment) ? assignment[1] : assignment, assignment.scope,
          assignment.expr};
}

}  // namespace

bool is_access(const Expr &expr) {
  return traits_of(expr).family == Family::Atomic ||
         (is_lvalue(expr) && (space_of(expr) == Space::Global || space_of(expr) == Space::Local));
}

Node target_of(Node node) { return modifies_operand(*node) ? node[0] : node; }

Space space_of_access(const Expr &access) {
  return is_lvalue(access) ? space_of(access) : access.operands[0].type->space;
}

Dependence::Dependence(const Function &kernel) : code(kernel) {
  for (const Scope &scope : code.within(code.kernel()))
    add_direct_steps(scope);
  // Only now is it known where pointers lead.
  for (const Node node : code.nodes_in(code.kernel(), [](Node each) {
         return modifies_operand(*each) || each->function != nullptr ||
                traits_of(*each).family == Family::Atomic;
       }))
    add_indirect_steps(node);
}

void Dependence::add_direct_steps(const Scope &scope) {
  if (scope.stmt == nullptr)
    return;
  const Stmt &stmt = *scope.stmt;
  if (stmt.expr && stmt.kind == StmtKind::Declare)
    steps_[{stmt.variable, scope.body}].push_back({{&*stmt.expr, &scope}, &scope});
  else if (stmt.expr && stmt.kind == StmtKind::Return)
    steps_[result_of(*scope.body)].push_back({{&*stmt.expr, &scope}, &scope});
  const auto add = [&](const Expr &expr) {
    const Node node = {&expr, &scope};
    if (const Scope *body = code.callee(node)) {
      for (const auto &[position, parameter] : llvm::enumerate(expr.function->parameters))
        steps_[{parameter, body}].push_back({node[position], body});
    } else if (modifies_operand(expr) && is_named(expr.operands[0])) {
      for (const Node object : objects_of(node[0]))
        steps_[cell_of(object)].push_back(step_of(node));
    } else if (expr.kind == ExprKind::Aggregate && has_distinct_fields(expr.type)) {
      size_t given = 0;
      for (const Field &field : expr.type->record->fields)
        if (!field.is_padding && given < expr.operands.size())
          steps_[{&field, nullptr}].push_back({node[given++], &scope});
    }
  };
  for_each_root(stmt, [&](const Expr &root) { for_each_expr(root, add); });
}

void Dependence::add_indirect_steps(Node node) {
  if (is_access(*target_of(node))) {
    writes.push_back(node);
  } else if (modifies_operand(*node) && !is_named(*node[0])) {
    for (const Node object : objects_of(node[0]))
      steps_[cell_of(object)].push_back(step_of(node));
  } else if (node->kind == ExprKind::Call && code.callee(node) == nullptr) {
    for (size_t i = 0; i < node->operands.size(); ++i)
      for (const Node source : is_pointer(node[i]->type) ? sources_of(node[i]) : Nodes())
        for (const Node object : locates(*source) ? objects_of(source[0]) : Nodes())
          steps_[cell_of(object)].push_back({node, node.scope, node.expr});
  }
}

Nodes Dependence::objects_of(Node lvalue) const {
  if (!is_private_place(*lvalue))
    return {};
  if (lvalue->kind == ExprKind::Variable || is_distinct_field(*lvalue))
    return {lvalue};
  if (is_part(*lvalue))
    return objects_of(lvalue[0]);
  Nodes objects;
  if (!open_.insert(lvalue.key()).second)
    return objects;
  for (const Node source : sources_of(lvalue[0]))
    if (locates(*source))
      llvm::append_range(objects, objects_of(source[0]));
  open_.erase(lvalue.key());
  return objects;
}

Dependence::Cell Dependence::cell_of(Node object) {
  if (object->kind == ExprKind::Variable)
    return {object->variable, object.scope->body};
  return {&object[0]->type->record->fields[object->index], nullptr};
}

std::vector<Dependence::Step> Dependence::steps_to(Cell cell, const Scope &within) const {
  std::vector<Step> found;
  if (const auto steps = steps_.find(cell); steps != steps_.end())
    llvm::copy_if(steps->second, std::back_inserter(found),
                  [&](const Step &step) { return within.holds(*step.scope); });
  return found;
}

bool Dependence::is_argument(Node node) const {
  return node->kind == ExprKind::Variable &&
         llvm::is_contained(code.kernel().function->parameters, node->variable);
}

Nodes Dependence::originals_of(Node node, const Scope &within) const {
  const bool is_wrapping = node->kind == ExprKind::Aggregate && is_record(node->type) &&
                           !has_distinct_fields(node->type) && !node->operands.empty();
  const bool is_unwrapping =
      node->kind == ExprKind::Member && !is_lvalue(*node) && !is_distinct_field(*node);
  if (node->kind == ExprKind::Cast || node->builtin == Builtin::BitCast || is_wrapping ||
      is_unwrapping)
    return {node[0]};
  if (is_plain_assignment(*node) || node->op == Op::Comma)
    return {node[1]};
  if (node->kind == ExprKind::Conditional)
    return {node[1], node[2]};
  if (node->kind == ExprKind::Constant)
    return {{&node->constant->value, node.scope}};
  std::vector<Cell> cells;
  if (const Scope *body = code.callee(node))
    cells.push_back(result_of(*body));
  llvm::append_range(cells, llvm::map_range(objects_of(node), cell_of));
  Nodes originals;
  for (const Cell &cell : cells)
    for (const Step &step : steps_to(cell, within))
      originals.push_back(step.value);
  return originals;
}

Nodes Dependence::sources_of(Node node, const Scope &within) const {
  Nodes sources, pending = {node};
  NodeSet seen;
  while (!pending.empty()) {
    const Node next = pending.back();
    pending.pop_back();
    if (!seen.insert(next.key()).second)
      continue;
    Nodes originals = originals_of(next, within);
    if (originals.empty() && is_pointer(next->type) && next->op != Op::None)
      originals = {next[0]};
    if (originals.empty() || (is_argument(next) && &within == &code.kernel()))
      sources.push_back(next);
    llvm::append_range(pending, originals);
  }
  return sources;
}

class Dependence::Slicer {
public:
  Slicer(const Dependence &flow, const Scope &within, bool with_control)
      : flow_(flow), within_(within), with_control_(with_control) {}

  Nodes finish() {
    for (size_t i = 0; i < found_.size(); ++i)
      follow(found_[i]);
    return std::move(found_);
  }

  void add(Node node) {
    if (seen_.insert(node.key()).second)
      found_.push_back(node);
  }

  void add_address(Node lvalue) {
    for (size_t i = 0; i < lvalue->operands.size(); ++i)
      i == 0 && is_part(*lvalue) && is_lvalue(*lvalue) ? add_address(lvalue[0]) : add(lvalue[i]);
  }

  /// Adds what decides whether the statement runs, or how often its head does.
  void add_conditions(const Scope &scope) {
    if (!seen_.insert({nullptr, &scope}).second)
      return;
    for (const Scope *around = &scope; around != nullptr && within_.holds(*around);
         around = around->outer) {
      if (const Expr *condition = around->condition())
        add(Node{condition, around});
      else if (around->is(StmtKind::Evaluate) && is_short_circuit(*around->stmt->expr))
        add(Node{&*around->stmt->expr, around});
      for (const Scope *jump : around->jumps)
        if (!jump->is(StmtKind::Continue) || jump->first < scope.first)
          add_conditions(*jump);
    }
  }

private:
  void add(const Step &step) {
    add(step.value);
    if (with_control_)
      add_conditions(*step.scope);
  }

  void add(Cell cell) {
    if (cells_.insert(cell).second)
      for (const Step &step : flow_.steps_to(cell, within_))
        add(step);
  }

  void add_fields(const TypeRef &type) {
    if (is_record(type))
      for (const Field &field : type->record->fields) {
        add(Cell(&field, nullptr));
        add_fields(innermost_element(field.type));
      }
  }

  /// A field also gets its value when the whole struct does.
  void add_objects(Node lvalue) {
    for (const Node object : flow_.objects_of(lvalue)) {
      add(cell_of(object));
      if (is_distinct_field(*object) && seen_wholes_.insert(object.key()).second)
        add_objects(object[0]);
    }
  }

  void follow(Node node) {
    if (const Scope *body = flow_.code.callee(node))
      return add(result_of(*body));
    if (locates(*node))
      return add_address(node[0]);
    if (is_plain_assignment(*node))
      return add(node[1]);
    add_address(node);
    if (is_private_place(*node)) {
      add_objects(node);
      add_fields(node->type);
    } else if (is_lvalue(*node) && !node->type->is_volatile) {
      for (const Node write : flow_.writes)
        if (within_.holds(*write.scope) && modifies_operand(*write) &&
            flow_.may_overlap(node, write[0]))
          add(step_of(write));
    }
  }

  const Dependence &flow_;
  const Scope &within_;
  const bool with_control_;
  Nodes found_;
  NodeSet seen_, seen_wholes_;
  llvm::DenseSet<Cell> cells_;
};

Nodes Dependence::slice(Node value, const Scope &within) const {
  Slicer slicer(*this, within, false);
  slicer.add(value);
  return slicer.finish();
}

Nodes Dependence::slice_of_address(Node access, const Scope &within) const {
  Slicer slicer(*this, within, false);
  access->kind == ExprKind::Builtin ? slicer.add(access[0]) : slicer.add_address(access);
  return slicer.finish();
}

Nodes Dependence::slice_of_decision(const std::vector<const Scope *> &jumps,
                                    const Scope &within) const {
  Slicer slicer(*this, within, true);
  for (const Scope *jump : jumps)
    slicer.add_conditions(*jump);
  return slicer.finish();
}

std::vector<Dependence::Region> Dependence::regions_of(Node access) const {
  if (access->kind == ExprKind::Variable) {
    // All dynamic shared arrays have one address.
    const bool is_dynamic = access->variable->storage == Storage::DynamicShared;
    return {{is_dynamic ? static_cast<const void *>(this) : access->variable}};
  }
  if (access->operands.empty() || !open_.insert(access.key()).second)
    return {};
  std::vector<Region> regions = is_part(*access) ? regions_of(access[0]) : regions_at(access[0]);
  open_.erase(access.key());
  if (is_distinct_field(*access))
    for (Region &region : regions)
      region.fields.emplace_back(access[0]->type->record, access->index);
  return regions;
}

std::vector<Dependence::Region> Dependence::regions_at(Node pointer) const {
  std::vector<Region> regions;
  for (const Node source : sources_of(pointer))
    if (locates(*source))
      llvm::append_range(regions, regions_of(source[0]));
    else if (source->kind == ExprKind::Variable)
      regions.push_back({source->variable, is_argument(source)});
    else if (source->kind == ExprKind::Member)
      regions.push_back({cell_of(source).first, is_private_place(*source)});
    else if (source->kind != ExprKind::Null)
      regions.emplace_back();
  return regions;
}

bool Dependence::may_overlap(Node a, Node b) const {
  if (space_of_access(*a) != space_of_access(*b))
    return false;
  const auto meet = [](const Region &ours, const Region &theirs) {
    const auto [one, other] = std::ranges::mismatch(ours.fields, theirs.fields);
    return (ours.root == theirs.root || ours.root == nullptr || theirs.root == nullptr) &&
           (one == ours.fields.end() || other == theirs.fields.end() || one->first != other->first);
  };
  const std::vector<Region> others = regions_of(b);
  return llvm::any_of(regions_of(a), [&](const Region &ours) {
    return llvm::any_of(others, [&](const Region &theirs) { return meet(ours, theirs); });
  });
}

bool Dependence::is_same_place(Node a, Node b) const {
  const auto arithmetic_of = [&](Node access) {
    Nodes nodes = slice_of_address(access, code.kernel());
    std::erase_if(nodes, [&](Node node) {
      return !is_integer(node->type) ||
             !(node->kind == ExprKind::Binary || node->kind == ExprKind::WorkItem ||
               is_argument(node) || (node->operands.empty() && constant_value(*node).value_or(0)));
    });
    return nodes;
  };
  const auto covers = [](const Nodes &these, const Nodes &those) {
    return llvm::all_of(those, [&](Node that) {
      return llvm::any_of(these, [&](Node one) { return same_expr(*one, *that); });
    });
  };
  if (!may_overlap(a, b))
    return false;
  const Nodes ours = arithmetic_of(a), theirs = arithmetic_of(b);
  return covers(ours, theirs) && covers(theirs, ours);
}

bool Dependence::is_through_argument(Node access) const {
  return llvm::any_of(regions_of(access), std::mem_fn(&Region::is_argument));
}

}  // namespace cutocl::analysis
