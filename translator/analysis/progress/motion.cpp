#include "analysis/progress/motion.h"

#include "analysis/polling.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::analysis {

using namespace ir;

namespace {

/// Whether the result follows its first operand, or for a sum or product either.
bool keeps_order(Op op) {
  return (op >= Op::PreIncrement && op <= Op::ShiftRight && op != Op::Remainder) ||
         op == Op::Negate;
}

}  // namespace

bool is_comparison(const Expr &expr) { return expr.op >= Op::Less && expr.op <= Op::NotEqual; }

Motion::Motion(const Dependence &flow, const Scope &loop, const Nodes &deciding, Nodes excuses)
    : flow_(flow), loop_(loop), deciding_(deciding), excuses_(std::move(excuses)) {}

bool Motion::is_carried(Node object) const {
  const Dependence::Cell cell = Dependence::cell_of(object);
  if (const auto known = carried_.find(cell); known != carried_.end())
    return known->second;
  const std::vector<Dependence::Step> steps = flow_.steps_to(cell, loop_);
  const auto reads_it = [&](Node node) {
    return llvm::is_contained(llvm::map_range(flow_.objects_of(node), Dependence::cell_of), cell);
  };
  const auto carries = [&](const Dependence::Step &step) {
    return llvm::any_of(flow_.slice(step.value, loop_), reads_it);
  };
  const auto sets_it = [&](Node node) {
    return llvm::is_contained(excuses_, node) ||
           llvm::any_of(steps, [&](const Dependence::Step &step) {
             return node == Node{step.effect, step.scope};
           });
  };
  return carried_[cell] = llvm::all_of(steps, std::mem_fn(&Dependence::Step::effect)) &&
                          llvm::any_of(steps, carries) && in_every_round(flow_, loop_, sets_it);
}

bool Motion::is_counter(Node object) const {
  const auto counts = [&](const Dependence::Step &step) {
    const Expr &value = without_casts(*step.value);
    return keeps_order(value.op) &&
           (&value == step.effect ||
            same_expr(without_casts(value.operands[0]), step.effect->operands[0]));
  };
  const auto same_way = [](const Dependence::Step &step) {
    const Op op = without_casts(*step.value).op;
    return op == Op::Add || op == Op::PreIncrement || op == Op::PostIncrement;
  };
  const std::vector<Dependence::Step> steps = flow_.steps_to(Dependence::cell_of(object), loop_);
  return size_of(object->type) >= sizeof(int) && is_carried(object) &&
         llvm::all_of(steps, counts) && llvm::all_equal(llvm::map_range(steps, same_way));
}

bool Motion::grows(Node value) const {
  const Nodes objects = flow_.objects_of(value);
  if (llvm::any_of(objects, [&](Node object) { return is_carried(object); }))
    return objects.size() == 1 && is_counter(objects[0]);
  if (value->kind == ExprKind::AddressOf || value->kind == ExprKind::Decay)
    return goes_ahead(value[0]);
  if (keeps_order(value->op)) {
    const bool is_symmetric =
        value->kind == ExprKind::Binary &&
        (value->op == Op::Add || value->op == Op::Multiply || value->op == Op::Subtract);
    return grows(value[0]) || (is_symmetric && grows(value[1]));
  }
  const Nodes originals = flow_.originals_of(value, loop_);
  if (originals.size() != 1 || size_of(value->type) < sizeof(int) ||
      !open_.insert(value.key()).second)
    return false;
  const bool original_grows = grows(originals[0]);
  open_.erase(value.key());
  return original_grows;
}

bool Motion::goes_ahead(Node access) const {
  if (access->operands.empty())
    return false;
  return (is_part(*access) ? goes_ahead(access[0]) : grows(access[0])) ||
         (access->kind == ExprKind::Index && grows(access[1]));
}

bool Motion::moves(Node access) const {
  return llvm::any_of(flow_.slice_of_address(access, loop_), [&](Node node) {
    return llvm::any_of(flow_.objects_of(node), [&](Node object) { return is_carried(object); });
  });
}

bool Motion::is_link(Node value) const {
  return llvm::any_of(flow_.sources_of(value, loop_), [&](Node source) {
    return is_access(*source) && llvm::is_contained(flow_.slice_of_address(source, loop_), source);
  });
}

bool Motion::follows_links(Node access) const {
  const Nodes address = flow_.slice_of_address(access, loop_);
  if (!moves(access) || llvm::any_of(address, [](Node node) { return node->op == Op::Remainder; }))
    return false;
  return llvm::any_of(
             address,
             [&](Node node) { return is_access(*node) && flow_.may_overlap(node, access); }) ||
         ends_by([&](Node value) { return is_link(value); });
}

bool Motion::is_bounded() const {
  return ends_by([&](Node value) { return grows(value); });
}

bool Motion::ends_by(NodeTest is_tested) const {
  const auto is_own = [&](Node value) {
    return is_tested(value) ||
           llvm::none_of(flow_.slice(value, loop_), [](Node node) { return reads_afresh(*node); });
  };
  return llvm::any_of(deciding_, [&](Node test) {
    const bool tests_it =
        is_comparison(*test)
            ? (is_tested(test[0]) && is_own(test[1])) || (is_tested(test[1]) && is_own(test[0]))
            : (is_bool(test->type) || test.expr == test.scope->condition()) && is_tested(test);
    const auto ends_if = [&](bool outcome) {
      const auto truth = [&](Node node) {
        return node == test ? std::optional(outcome) : std::nullopt;
      };
      return !may_go_round(flow_, loop_, {.truth = truth});
    };
    return tests_it && (ends_if(false) || ends_if(true));
  });
}

}  // namespace cutocl::analysis
