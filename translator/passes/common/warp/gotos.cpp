#include "passes/common/warp/gotos.h"

#include "analysis/goto_spans.h"
#include "analysis/meetings.h"
#include "ir/build.h"
#include "passes/exits.h"

#include <algorithm>

namespace cutocl::passes::warp {

using namespace analysis;
using namespace ir;

namespace {

std::vector<const Stmt *> find(Statements statements, StmtKind kind, const std::string &label) {
  std::vector<const Stmt *> found;
  for (const Stmt &stmt : statements)
    for_each_within(stmt, [&](const Stmt &inner) {
      if (inner.kind == kind && inner.text == label)
        found.push_back(&inner);
    });
  return found;
}

bool mentions(Statements statements, const std::string &label) {
  return !find(statements, StmtKind::Goto, label).empty() ||
         !find(statements, StmtKind::Label, label).empty();
}

Statements span_of(Statements statements, const std::string &label) {
  while (!mentions(statements.first(1), label))
    statements = statements.subspan(1);
  while (!mentions(statements.last(1), label))
    statements = statements.first(statements.size() - 1);
  const Stmt &only = statements.front();
  if (statements.size() > 1 || mentions(only.body, label) == mentions(only.otherwise, label))
    return statements;
  return span_of(mentions(only.body, label) ? only.body : only.otherwise, label);
}

std::vector<std::string> labels_in(const Block &body) {
  std::vector<std::string> labels;
  for_each_stmt(body, [&](const Stmt &stmt) {
    if (stmt.kind == StmtKind::Label)
      labels.push_back(stmt.text);
  });
  return labels;
}

/// Moves the declarations out of statements that are about to be nested.
Block take_declarations(Block &statements) {
  Block declarations;
  for (Stmt &stmt : statements) {
    if (stmt.kind != StmtKind::Declare || (stmt.expr && is_array(stmt.variable->type)))
      continue;
    Variable &variable = *stmt.variable;
    variable.type = without_const(variable.type);
    declarations.push_back(declare(variable));
    Comments comments = std::move(stmt.comments);
    stmt = stmt.expr ? evaluate(assign(use(variable), std::move(*stmt.expr))) : Stmt{};
    stmt.comments = std::move(comments);
  }
  return declarations;
}

/// Rewrites the gotos to `label` in block[begin, end), where the label is at one of the two ends.
void restructure(Module &module, Block &block, size_t begin, size_t end, const std::string &label,
                 bool is_backward) {
  Block span(block.begin() + begin, block.begin() + end);
  Block result = take_declarations(span);
  Variable &running = new_flag(module, is_backward ? "finished" : "before_" + label);
  const auto set = [&](bool value) { return evaluate(assign(use(running), boolean(value))); };
  Block body = replace_exits(span, find(span, StmtKind::Goto, label), running,
                             [&](const Stmt &) { return list(set(false)); });
  result.push_back(declare(running, boolean(true)));
  if (is_backward) {
    body.insert(body.begin(), set(true));
    result.push_back(statement(StmtKind::DoWhile, logical_not(use(running)), std::move(body)));
  } else {
    append(result, std::move(body));
  }
  block.insert(block.erase(block.begin() + begin, block.begin() + end), result.begin(),
               result.end());
}

/// Does nothing unless `block` holds both the label itself and all its gotos.
void remove_label(Module &module, Block &block, const std::string &label, size_t goto_count) {
  const auto is_label = [&](const Stmt &s) { return s.kind == StmtKind::Label && s.text == label; };
  const size_t position = std::ranges::find_if(block, is_label) - block.begin();
  if (position == block.size() || find(block, StmtKind::Goto, label).size() != goto_count)
    return;
  const Statements span = span_of(block, label);
  const size_t begin = span.data() - block.data();
  const size_t end = begin + span.size();
  // A new loop would catch these.
  if (std::ranges::any_of(jumps_out_of(span.subspan(position - begin)),
                          [](const Stmt *jump) { return jump->kind != StmtKind::Return; }))
    return;
  block[position].kind = StmtKind::Comment;
  if (end > position + 1)
    restructure(module, block, position + 1, end, label, true);
  if (begin < position)
    restructure(module, block, begin, position, label, false);
}

void structure(Module &module, Function &function, const Meetings &meetings) {
  constexpr size_t kMostLabels = 256;  // each costs several walks through the function
  const std::vector<Statements> spans = goto_spans(function.body);
  if (spans.size() > kMostLabels ||
      std::ranges::none_of(spans, [&](Statements span) { return meetings.in(span); }))
    return;
  for (const std::string &label : labels_in(function.body)) {
    if (!meetings.in(span_of(function.body, label)))
      continue;
    const size_t count = find(function.body, StmtKind::Goto, label).size();
    rewrite_blocks(function.body, [&](Block &block) { remove_label(module, block, label, count); });
  }
}

}  // namespace

void structure_gotos(Module &module, Context & /*context*/) {
  const Meetings meetings(module);
  for (Function *function : call_order(kernels(module)))
    if (meetings.in(*function) && !function->has_stack)
      structure(module, *function, meetings);
}

}  // namespace cutocl::passes::warp
