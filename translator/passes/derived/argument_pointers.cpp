// Addresses flow from variables into accesses and other variables. A flow carries the device's if
// all its sources have those and its target takes them. Else all of these must keep the host's.
#include "passes/derived/argument_pointers.h"

#include "analysis/syntax.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::passes::derived {

using namespace ir;

namespace {

bool takes_address(const Expr &expr) {
  return expr.kind == ExprKind::AddressOf || expr.kind == ExprKind::Decay;
}

bool follows_pointer(const Expr &expr) {
  return (expr.kind == ExprKind::Deref || expr.kind == ExprKind::Index) &&
         is_global_pointer(expr.operands[0].type);
}

/// `is_accessed` is false for an object of which only the address is taken.
void visit_accesses(Expr &expr, bool is_accessed, llvm::function_ref<void(Expr &, Expr &)> visit) {
  for (const auto &[position, operand] : llvm::enumerate(expr.operands))
    visit_accesses(operand, position == 0 && is_part(expr) ? is_accessed : !takes_address(expr),
                   visit);
  if (is_accessed && follows_pointer(expr))
    visit(expr, expr.operands[0]);
  else if (expr.effect > Effect::Thread)
    for (Expr &operand : expr.operands)
      if (is_global_pointer(operand.type))
        visit(expr, operand);
}

/// Collects the variables whose address the value carries on. False if it has another source.
bool find_sources(Expr &value, std::vector<Expr *> &sources) {
  if (!is_global_pointer(value.type))
    return false;
  if (value.kind == ExprKind::Variable)
    sources.push_back(&value);
  if (value.kind == ExprKind::Variable || value.kind == ExprKind::Null)
    return true;
  if (value.kind == ExprKind::Conditional)
    return find_sources(value.operands[1], sources) && find_sources(value.operands[2], sources);
  if (takes_address(value)) {
    Expr *object = value.operands.data();
    while (is_part(*object))
      object = object->operands.data();
    return follows_pointer(*object) && find_sources(object->operands[0], sources);
  }
  const bool moves = value.kind == ExprKind::Binary && value.op != Op::Comma;
  return (moves || value.kind == ExprKind::Cast || modifies_operand(value)) &&
         find_sources(value.operands[0], sources);
}

class PointerFlows {
public:
  explicit PointerFlows(const Buffers &buffers) : buffers_(buffers) {}

  void add(Function &function) {
    for_each_stmt(function.body, [&](Stmt &stmt) {
      if (stmt.kind == StmtKind::Declare && stmt.expr && !buffers_.contains(stmt.variable))
        add_flow(*stmt.expr, stmt.variable);
      if (stmt.kind == StmtKind::Evaluate)
        add_discarded(*stmt.expr);
      if (stmt.step)
        add_discarded(*stmt.step);
      for_each_root(stmt, [&](Expr &root) {
        for_each_access(root, [&](Expr &, Expr &pointer) { add_flow(pointer, nullptr); });
      });
    });
    for_each_expr(function.body, [&](Expr &expr) {
      if (expr.kind == ExprKind::Assign && expr.op == Op::None && expr.operands[0].variable)
        add_flow(expr.operands[1], expr.operands[0].variable);
      if (expr.kind == ExprKind::Call)
        for (auto [argument, parameter] : llvm::zip(expr.operands, expr.function->parameters))
          add_flow(argument, parameter);
    });
    for_each_expr(function.body, [&](const Expr &expr) {
      if (expr.variable != nullptr &&
          (!in_flows_.contains(&expr) || expr.variable->storage != Storage::Private))
        keep_host(expr.variable);
    });
  }

  llvm::DenseSet<const Expr *> settle() {
    for (size_t known = SIZE_MAX; std::exchange(known, flows_.size()) != flows_.size();)
      llvm::erase_if(flows_, [&](const Flow &flow) {
        const auto has_host = [&](const Expr *source) { return host_.contains(source->variable); };
        if (!host_.contains(flow.target) && llvm::none_of(flow.sources, has_host))
          return false;
        keep_host(flow.target);
        for (const Expr *source : flow.sources)
          keep_host(source->variable);
        return true;
      });
    llvm::DenseSet<const Expr *> on_device;
    for (const Flow &flow : flows_) {
      on_device.insert(flow.value);
      for (Expr *source : flow.sources)
        if (Variable *buffer = buffers_.lookup(source->variable))
          source->variable = buffer;
    }
    return on_device;
  }

private:
  struct Flow {
    const Expr *value;
    const Variable *target;  // null for an access
    std::vector<Expr *> sources = {};
  };

  void add_flow(Expr &value, const Variable *target) {
    Flow flow = {&value, target};
    if (!find_sources(value, flow.sources))
      return keep_host(target);
    in_flows_.insert(flow.sources.begin(), flow.sources.end());
    flows_.push_back(std::move(flow));
  }

  void add_discarded(Expr &effect) {
    if (effect.kind == ExprKind::Binary && effect.op == Op::Comma)
      llvm::for_each(effect.operands, [&](Expr &part) { add_discarded(part); });
    else if (modifies_operand(effect))
      add_flow(effect, nullptr);
  }

  /// An argument has both addresses.
  void keep_host(const Variable *variable) {
    if (variable != nullptr && !buffers_.contains(variable))
      host_.insert(variable);
  }

  const Buffers &buffers_;
  std::vector<Flow> flows_;
  llvm::DenseSet<const Expr *> in_flows_;
  VariableSet host_;
};

}  // namespace

llvm::DenseSet<const Expr *> use_buffers(const std::vector<Function *> &functions,
                                         const Buffers &buffers) {
  PointerFlows flows(buffers);
  for (Function *function : functions)
    flows.add(*function);
  return flows.settle();
}

bool is_global_pointer(const TypeRef &type) {
  return is_pointer(type) && type->space == Space::Global;
}

void for_each_access(Expr &tree, llvm::function_ref<void(Expr &, Expr &)> visit) {
  visit_accesses(tree, /*is_accessed=*/true, visit);
}

}  // namespace cutocl::passes::derived
