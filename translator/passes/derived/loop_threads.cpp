#include "passes/derived/loop_threads.h"

#include "ir/build.h"
#include "ir/builtins.h"
#include "passes/derived/exchanges.h"
#include "passes/derived/regions.h"
#include "passes/derived/storage.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::passes::derived {

using namespace ir;

namespace {

/// Every meeting is one of the whole block, and so of all its work-items.
class LoopedExchanges final : public Exchanges {
public:
  using Exchanges::Exchanges;

  Variable &tally = new_local(draft_.module, "tally", scalar_type(TypeKind::Int));

private:
  void wait(const Expr & /*meeting*/) override { emit(procedure(Builtin::MeetItems)); }

  Expr count(const Expr & /*meeting*/, Expr vote) override {
    emit(assign(use(tally), cast(std::move(vote), tally.type), Op::Add));
    Variable &total = new_local(draft_.module, "total", tally.type);
    out_.push_back(declare(total, builtin(Builtin::SumItems, tally.type, {use(tally), offers()})));
    emit(binary(Op::Comma, assign(use(tally), integer(0)), procedure(Builtin::MeetItems)));
    return use(total);
  }

  Expr offer(const Expr &meeting, Expr bits) override {
    emit(assign(index(offers(), draft_.rank()), std::move(bits)));
    emit(procedure(Builtin::MeetItems));
    // A shuffle may read a lane that its mask leaves out.
    if (traits_of(meeting).family == Family::Shuffle)
      return active_lanes();
    return binary(Op::BitAnd, active_lanes(), cast(meeting.operands[0], draft_.row.type));
  }

  Expr votes(const Expr &members) override {
    emit(procedure(Builtin::GatherVotes, {offers()}));
    return binary(Op::BitAnd, offered(integer(0), active_lanes(), members.type), members);
  }

  Expr reduce(const Expr &meeting, const Expr &members) override {
    std::vector<Expr> operands = {zero(meeting.type), offers()};
    for (Expr &step : steps_of(meeting)) {
      if (step.kind != ExprKind::Verbatim && !constant_value(step))
        return Exchanges::reduce(meeting, members);
      operands.push_back(std::move(step));
    }
    emit(procedure(Builtin::ReduceWarps, std::move(operands)));
    return offered(draft_.rank(), members, meeting.type);
  }

  void withdraw() override { emit(procedure(Builtin::MeetItems)); }

  Expr active_lanes() override {
    return builtin(Builtin::LanesAround, draft_.row.type, {draft_.rank()});
  }
};

/// Whether a compiler may run the threads side by side without looking for overlaps. Threads never
/// depend on each other between meetings, but they do share whatever private memory the code has.
bool is_independent(const Block &region) {
  bool has_memory = false;
  VariableSet addressed;
  for_each_stmt(region, [&](const Stmt &stmt) {
    has_memory |= stmt.variable != nullptr && contains(stmt.variable->type, TypeKind::Array);
  });
  for (const Stmt &stmt : region)
    add_addressed(stmt, addressed);
  return !has_memory && addressed.empty() && !any_expr(region, [](const Expr &expr) {
    if (expr.kind == ExprKind::Call)
      return llvm::any_of(expr.function->parameters,
                          [](const Variable *p) { return contains(p->type, TypeKind::Array); }) ||
             !is_independent(expr.function->body);
    return expr.type->is_volatile || is_plain(expr.builtin) ||
           (traits_of(expr).effect > Effect::Thread && expr.builtin != Builtin::Offered);
  });
}

/// Gives each lasting variable an array with an element for each of the work-item's threads.
Homes make_arrays(Draft &draft, Partition &parts) {
  std::vector<analysis::Statements> regions;
  for (const Piece &piece : parts.pieces)
    if (piece.is_region)
      regions.emplace_back(piece.statements);
  const Expr turn =
      binary(Op::Add, binary(Op::Multiply, use(draft.row), build_constant("CUTOCL_COLUMNS")),
             use(draft.column));
  Homes homes;
  for (const Variable *variable : lasting_variables(regions, call_order({&draft.kernel}))) {
    Type type = *array_of(holder_type(draft.module, *variable), 1);
    type.written_count = std::make_shared<const Expr>(build_constant("CUTOCL_SHARE"));
    Variable &array = draft.module.add(
        Variable{.name = variable->name, .type = std::make_shared<const Type>(std::move(type))});
    parts.declarations.push_back(declare(array));
    homes[variable] = index(use(array), turn);
  }
  return homes;
}

}  // namespace

std::optional<Derived> loop_threads(Module &module, const Function &kernel) {
  Draft draft(module, kernel, kPortable);
  LoopedExchanges exchanges(draft);
  Block flat = exchanges.lower(draft.take_body());
  rematerialise(flat);
  const Jumps jumps(flat);
  const Common common(flat, jumps, {&draft.row, &draft.column});
  std::optional<Partition> parts = partition(module, std::move(flat), jumps, common);
  if (!parts) {
    draft.kernel.is_kernel = false;
    return std::nullopt;
  }
  const Homes homes = make_arrays(draft, *parts);

  const Expr group = cast(work_item(WorkItem::BlockIndex, 0), draft.slice_bytes.type);
  Block body = draft.enter_block(
      binary(Op::Add, use(draft.first_block), group),
      binary(Op::Add, use(draft.workspace), binary(Op::Multiply, use(draft.slice_bytes), group)));
  body.push_back(declare(exchanges.tally, integer(0)));
  append(body, std::move(parts->declarations));
  for (auto &[statements, is_region] : parts->pieces) {
    relocate(statements, homes);
    if (!is_region) {
      append(body, std::move(statements));
    } else if (!statements.empty()) {
      const char *hint = is_independent(statements) ? "CUTOCL_SIDE_BY_SIDE" : "CUTOCL_IN_TURN";
      body.push_back(draft.for_each_thread(std::move(statements), hint));
    }
  }
  return draft.finish(std::move(body));
}

}  // namespace cutocl::passes::derived
