#include "passes/derived/draft.h"

#include "ir/build.h"
#include "ir/builtins.h"
#include "passes/derived/flatten.h"
#include "passes/derived/storage.h"
#include "passes/pass_along.h"
#include "passes/target/merge/forms.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Support/MathExtras.h>

namespace cutocl::passes::derived {

using namespace ir;

namespace {

constexpr std::uint64_t kDynamicAlignment = 128;

using Copies = llvm::DenseMap<const Function *, Function *>;

/// `cutocl check` counts the barriers of the direct form.
bool watches_barrier(const Stmt &stmt) {
  return stmt.kind == StmtKind::Evaluate && (stmt.expr->builtin == Builtin::CountBarrier ||
                                             stmt.expr->builtin == Builtin::CompareBarriers);
}

Function &copy_for(Module &module, const Function &function, const Target &target, Copies &copies) {
  if (Function *known = copies.lookup(&function))
    return *known;
  Function &copy = clone(module, function);
  copies[&function] = &copy;
  copy.comments = {};
  copy.needs_scheduler = false;
  keep_form(copy.body, target);
  rewrite_blocks(copy.body, [](Block &block) { std::erase_if(block, watches_barrier); });
  for_each_stmt(copy.body, [](Stmt &stmt) { stmt.comments = {}; });
  for_each_expr(copy.body, [&](Expr &expr) {
    if (expr.kind == ExprKind::Call)
      expr.function = &copy_for(module, *expr.function, target, copies);
  });
  return copy;
}

Function &copy_kernel(Module &module, const Function &original, const Target &target) {
  Copies copies;
  Function &kernel = copy_for(module, original, target, copies);
  kernel.is_kernel = true;
  // The others speak of a work-group as if it were the block.
  kernel.attributes = {"CUTOCL_DERIVED_KERNEL"};
  if (llvm::is_contained(original.attributes, "CUTOCL_ALIGNED_ARGUMENTS"))
    kernel.attributes.emplace_back("CUTOCL_ALIGNED_ARGUMENTS");
  return kernel;
}

Variable &new_number(Module &module, std::string name, TypeKind kind) {
  return new_local(module, std::move(name), scalar_type(kind));
}

std::array<Variable *, 3> new_triple(Module &module, const std::string &name) {
  return {&new_number(module, name + "_x", TypeKind::UInt),
          &new_number(module, name + "_y", TypeKind::UInt),
          &new_number(module, name + "_z", TypeKind::UInt)};
}

Stmt counting_loop(Variable &counter, Expr condition, Block body) {
  Stmt loop = statement(StmtKind::For, std::move(condition), std::move(body));
  loop.init = list(declare(counter, zero(counter.type)));
  loop.step = unary(Op::PreIncrement, use(counter));
  return loop;
}

}  // namespace

Draft::Draft(Module &module, const Function &original, const Target &target)
    : module(module), kernel(copy_kernel(module, original, target)),
      row(new_number(module, "row", TypeKind::UInt)),
      column(new_number(module, "column", TypeKind::UInt)),
      workspace(
          new_local(module, "workspace", pointer_to(scalar_type(TypeKind::UChar), Space::Global))),
      slice_bytes(new_number(module, "slice_bytes", TypeKind::ULong)),
      state_offset(new_number(module, "state_offset", TypeKind::ULong)),
      first_block(new_number(module, "first_block", TypeKind::ULong)),
      slice_count(new_number(module, "slice_count", TypeKind::UInt)),
      grid(new_triple(module, "grid")), block_(new_triple(module, "block")),
      turn_(new_number(module, "turn", TypeKind::UInt)) {}

Block Draft::take_body() {
  const VariableSet changed = changed_in(kernel.body);
  Block copies;
  for (Variable *&parameter : kernel.parameters)
    if (changed.contains(parameter)) {
      Variable &own = *std::exchange(parameter, &module.add(*parameter));
      own.takes_offset = false;
      copies.push_back(declare(own, use(*parameter)));
    }
  append(copies, flatten(module, kernel));
  take_shared(copies);
  kernel.body = std::move(copies);
  for (Function *function : call_order({&kernel}))
    for_each_expr(function->body, [&](Expr &expr) { replace_position(expr); });
  return kernel.body;
}

void Draft::replace_position(Expr &expr) const {
  constexpr std::array kSizes = {"CUTOCL_THREADS_X", "CUTOCL_THREADS_Y", "CUTOCL_THREADS_Z"};
  if (expr.builtin == Builtin::ThreadRank)
    expr = rank();
  else if (expr.builtin == Builtin::Lane)
    expr = binary(Op::Remainder, rank(), integer(32, expr.type));
  else if (expr.builtin == Builtin::BlockSize)
    expr = build_constant("CUTOCL_THREADS");
  else if (expr.builtin == Builtin::PresentLanes)
    expr = integer(-1, expr.type);
  else if (expr.kind != ExprKind::WorkItem)
    return;
  else if (expr.work_item == WorkItem::ThreadIndex)
    expr = builtin(Builtin::IndexAt, expr.type, {integer(expr.index), use(row), use(column)});
  else if (expr.work_item == WorkItem::BlockSize)
    expr = build_constant(kSizes.at(expr.index));
  else
    expr = use(*(expr.work_item == WorkItem::BlockIndex ? block_ : grid).at(expr.index));
}

void Draft::take_shared(Block &flat) {
  std::vector<Variable *> variables;
  for (const Stmt &stmt : flat)
    if (stmt.kind == StmtKind::Declare && stmt.variable->storage == Storage::Shared)
      variables.push_back(stmt.variable);
  if (variables.empty())
    return;
  const TypeRef type = struct_of(module, "SharedMemory", variables);
  shared_ = &new_local(module, "shared", pointer_to(type, Space::Local));
  Homes homes;
  for (const auto &[field, variable] : llvm::enumerate(variables))
    homes[variable] = member(deref(use(*shared_)), field);
  relocate(flat, homes);
}

Variable *Draft::parameter_of(module::ArgumentKind kind) const {
  for (const auto &[argument, parameter] : llvm::zip(kernel.interface.arguments, kernel.parameters))
    if (argument.kind == kind)
      return parameter;
  return nullptr;
}

Variable *Draft::scratch() const { return parameter_of(module::ArgumentKind::WarpScratch); }

Block Draft::enter_block(const Expr &number, const Expr &slice) {
  Block result;
  for (const auto &[axis, index] : llvm::enumerate(block_))
    result.push_back(declare(*index, builtin(Builtin::BlockAt, index->type,
                                             {integer(static_cast<std::int64_t>(axis)), number,
                                              use(*grid[0]), use(*grid[1]), use(*grid[2])})));
  const auto at = [&](const Variable &pointer, Expr offset) {
    return builtin(Builtin::Spilled, pointer.type, {slice, std::move(offset)});
  };
  Stmt choice{.kind = StmtKind::Variant, .text = "defined(CUTOCL_SPILLED)"};
  Expr end = zero(state_offset.type);
  if (shared_ != nullptr) {
    const TypeRef &type = shared_->type->element;
    Variable &memory = module.add(Variable{
        .name = "memory", .type = type, .storage = Storage::Shared, .space = Space::Local});
    choice.body.push_back(declare(*shared_, at(*shared_, end)));
    choice.otherwise =
        list(declare(memory), declare(*shared_, builtin(Builtin::Opaque, shared_->type,
                                                        {address_of(use(memory), Space::Local)})));
    end.integer = static_shared_bytes();
  }
  if (Variable *dynamic = parameter_of(module::ArgumentKind::DynamicShared))
    choice.body.push_back(evaluate(assign(use(*dynamic), at(*dynamic, end))));
  if (Variable *offers = scratch())
    choice.body.push_back(evaluate(assign(use(*offers), at(*offers, use(state_offset)))));
  if (!choice.body.empty())
    result.push_back(std::move(choice));
  return result;
}

Stmt Draft::for_each_thread(Block body, const char *hint) const {
  if (any_expr(body, [&](const Expr &expr) { return expr.variable == &turn_; })) {
    const Expr earlier = binary(Op::Multiply, use(row), build_constant("CUTOCL_COLUMNS"));
    body.insert(body.begin(), declare(turn_, binary(Op::Add, earlier, use(column))));
  }
  Stmt inner =
      counting_loop(column, builtin(Builtin::HasColumn, scalar_type(TypeKind::Bool), {use(column)}),
                    std::move(body));
  inner.unroll = 0;
  inner.text = hint;
  Stmt outer = counting_loop(row, binary(Op::Less, use(row), build_constant("CUTOCL_ROWS")),
                             list(std::move(inner)));
  outer.unroll = 1;
  return outer;
}

Derived Draft::finish(Block body) {
  kernel.body = std::move(body);
  llvm::append_range(kernel.parameters, std::array{&workspace, &slice_bytes, &state_offset,
                                                   &first_block, &slice_count});
  llvm::append_range(kernel.parameters, grid);
  std::vector<Variable *> position = {&row, &column};
  llvm::append_range(position, block_);
  llvm::append_range(position, grid);
  pass_along(module, {&kernel}, position);
  return {&kernel, static_shared_bytes()};
}

std::uint64_t Draft::static_shared_bytes() const {
  return shared_ != nullptr ? llvm::alignTo(size_of(shared_->type->element), kDynamicAlignment) : 0;
}

Expr Draft::rank() const { return builtin(Builtin::RankAt, row.type, {use(row), use(column)}); }

Variable &Draft::new_share(std::string name, TypeRef element) const {
  Type type = *array_of(std::move(element), 1);
  type.written_count = std::make_shared<const Expr>(build_constant("CUTOCL_SHARE"));
  return new_local(module, std::move(name), std::make_shared<const Type>(std::move(type)));
}

Expr Draft::own_element(Variable &share) const { return index(use(share), use(turn_)); }

Expr build_constant(const char *name) { return verbatim(name, scalar_type(TypeKind::UInt)); }

}  // namespace cutocl::passes::derived
