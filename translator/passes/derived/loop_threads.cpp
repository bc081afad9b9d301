#include "passes/derived/loop_threads.h"

#include "ir/build.h"
#include "passes/derived/looped_exchanges.h"
#include "passes/derived/regions.h"
#include "passes/derived/rounds.h"
#include "passes/derived/split_vectors.h"
#include "passes/derived/storage.h"

namespace cutocl::passes::derived {

using namespace ir;

namespace {

/// Gives each lasting variable an array with an element for each of the work-item's threads.
Homes make_arrays(Draft &draft, Partition &parts) {
  std::vector<analysis::Statements> regions;
  for (const Piece &piece : parts.pieces)
    if (piece.is_region)
      regions.emplace_back(piece.statements);
  Homes homes;
  for (const Variable *variable : lasting_variables(regions, call_order({&draft.kernel}))) {
    Variable &array = draft.new_share(variable->name, holder_type(draft.module, *variable));
    parts.declarations.push_back(declare(array));
    homes[variable] = draft.own_element(array);
  }
  return homes;
}

}  // namespace

std::optional<Derived> loop_threads(Module &module, const Function &kernel) {
  Draft draft(module, kernel, kPortable);
  LoopedExchanges exchanges(draft);
  Block flat = expose_loops(exchanges.lower(draft.take_body()));
  split_vectors(module, flat);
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
  append(body, std::move(exchanges.declarations));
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
