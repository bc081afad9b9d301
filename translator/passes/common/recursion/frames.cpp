#include "passes/common/recursion/frames.h"

#include "ir/build.h"
#include "ir/walk.h"
#include "module/description.h"
#include "passes/common/recursion/calls.h"
#include "passes/homes.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetOperations.h>
#include <llvm/Support/MathExtras.h>

namespace cutocl::passes::recursion {
namespace {

using namespace ir;

constexpr std::uint64_t kLargestSaved = 64;

/// Adds the variables that are in scope at a call, and returns whether the block has one.
bool add_variables_around_calls(const Block &block, const analysis::LiveVariables &calls,
                                bool has_later_call, VariableSet &variables) {
  bool has_call = false;
  for (const Stmt &stmt : llvm::reverse(block)) {
    if (stmt.kind == StmtKind::Declare && (has_call || has_later_call))
      variables.insert(stmt.variable);
    const bool in_body = add_variables_around_calls(stmt.body, calls, false, variables);
    const bool otherwise = add_variables_around_calls(stmt.otherwise, calls, false, variables);
    add_variables_around_calls(stmt.init, calls, in_body, variables);
    has_call |= in_body || otherwise || calls.contains(&stmt);
  }
  return has_call;
}

struct Layout {
  const Function *function;
  Frame *frame;
  TypeRef type;
};

TypeRef union_of(Module &module, llvm::ArrayRef<Layout> layouts) {
  Record record{.name = "any_frame", .is_union = true, .is_frame = true};
  for (const Layout &layout : layouts) {
    record.fields.push_back({.name = layout.function->name, .type = layout.type});
    record.alignment = std::max(record.alignment, alignment_of(layout.type));
  }
  record.size = llvm::alignTo(size_of(layouts.back().type), record.alignment);
  return record_type(module.add(std::move(record)));
}

/// `layouts` ascend by size. The stack is as deep as the smallest would be alone.
Stack stack_for(Module &module, llvm::ArrayRef<Layout> layouts) {
  const std::uint64_t bytes = size_of(layouts.front().type);
  const TypeRef word = scalar_type(TypeKind::UInt);
  const Expr capacity = verbatim("CUTOCL_STACK_DEPTH(" + std::to_string(bytes) + ")", word);
  Type array = *array_of(layouts.size() == 1 ? layouts.front().type : union_of(module, layouts),
                         module::kStackUnit / bytes + 2);
  array.written_count = std::make_shared<const Expr>(capacity);
  return {&new_local(module, "stack", std::make_shared<const Type>(std::move(array))),
          &new_local(module, "stack_depth", word), capacity};
}

std::vector<Variable *> fields_of(const Frame &frame) {
  std::vector<Variable *> fields = frame.saved;
  llvm::append_range(fields, frame.resident);
  llvm::stable_sort(fields, [](const Variable *a, const Variable *b) {
    return alignment_of(a->type) > alignment_of(b->type);
  });
  return fields;
}

}  // namespace

Frame frame_of(const Function &function, const Cycle &cycle, Variable &link,
               const analysis::Escape &escape) {
  Frame frame;
  frame.live = analysis::live_after(function.body, [&](const Stmt &stmt) {
    return stmt.kind != StmtKind::Return && call_in(stmt, cycle) != nullptr;
  });
  if (frame.live.empty())
    return frame;
  VariableSet lasting, reachable = escape.kept;
  for (auto &[call, live] : frame.live) {
    live.erase(call->variable);
    live.insert(&link);
    llvm::set_union(lasting, live);
  }
  for (const Variable *pointer : lasting)
    llvm::set_union(reachable, escape.held.lookup(pointer));
  VariableSet in_scope;
  add_variables_around_calls(function.body, frame.live, false, in_scope);

  frame.saved = {&link};
  llvm::copy_if(function.parameters, std::back_inserter(frame.saved),
                [&](const Variable *parameter) { return lasting.contains(parameter); });
  for_each_stmt(function.body, [&](const Stmt &stmt) {
    Variable *variable = stmt.variable;
    if (!in_scope.contains(variable))
      return;
    const bool is_small = !contains(variable->type, TypeKind::Array) &&
                          size_of(variable->type) <= kLargestSaved &&
                          variable->alignment <= alignment_of(variable->type);
    if (reachable.contains(variable) || (lasting.contains(variable) && !is_small))
      frame.resident.push_back(variable);
    else if (lasting.contains(variable))
      frame.saved.push_back(variable);
  });
  return frame;
}

std::deque<Stack> make_stacks(Module &module, const Cycle &cycle, std::vector<Frame> &frames) {
  std::vector<Layout> layouts;
  for (const auto &[function, frame] : llvm::zip_equal(cycle, frames))
    if (!frame.saved.empty()) {
      layouts.push_back(
          {function, &frame, struct_of(module, function->name + "_frame", fields_of(frame))});
      layouts.back().type->record->is_frame = true;
    }
  llvm::stable_sort(
      layouts, [](const Layout &a, const Layout &b) { return size_of(a.type) < size_of(b.type); });
  std::deque<Stack> stacks;
  for (llvm::ArrayRef<Layout> rest = layouts; !rest.empty();) {
    const llvm::ArrayRef<Layout> alike = rest.take_while(
        [&](const Layout &each) { return size_of(each.type) <= 2 * size_of(rest.front().type); });
    rest = rest.drop_front(alike.size());
    const Stack &stack = stacks.emplace_back(stack_for(module, alike));
    const Expr top = index(use(*stack.frames), use(*stack.depth));
    for (const auto &[position, layout] : llvm::enumerate(alike)) {
      layout.frame->stack = &stack;
      const std::vector<Variable *> fields = fields_of(*layout.frame);
      for (const auto &[field, variable] : llvm::enumerate(fields))
        layout.frame->homes[variable] =
            member(alike.size() == 1 ? top : member(top, position), field);
    }
  }
  return stacks;
}

}  // namespace cutocl::passes::recursion
