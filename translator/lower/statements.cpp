// Lowers statements other than loops, and attaches the author's comments to them.
#include "ir/walk.h"
#include "lower/function_lowering.h"
#include "lower/wide.h"

#include <clang/AST/Attr.h>
#include <clang/Basic/SourceManager.h>

namespace cutocl::lower {
namespace {

using namespace clang;
using ir::StmtKind;
using llvm::dyn_cast;
using llvm::isa;

bool has_label(const Stmt *stmt) {
  if (stmt == nullptr || isa<Expr, SwitchStmt>(stmt))
    return false;
  return isa<LabelStmt, SwitchCase>(stmt) || llvm::any_of(stmt->children(), has_label);
}

/// Such a declaration's comments travel with the type or variable that it declares.
bool declares_no_local(const Stmt &stmt) {
  const auto *group = dyn_cast<DeclStmt>(&stmt);
  return group != nullptr && llvm::none_of(group->decls(), [](const Decl *decl) {
           const auto *variable = dyn_cast<VarDecl>(decl);
           return variable != nullptr && variable->hasLocalStorage();
         });
}

bool declares(const ir::Block &block) {
  return llvm::any_of(block, [](const ir::Stmt &stmt) { return stmt.kind == StmtKind::Declare; });
}

/// The statements, in braces if they declare something.
ir::Block enclosed(ir::Block block) {
  return declares(block) ? ir::list(ir::statement(StmtKind::Block, {}, std::move(block))) : block;
}

ir::Stmt with_text(StmtKind kind, llvm::StringRef text) {
  return {.kind = kind, .text = text.str()};
}

}  // namespace

void FunctionLowering::statement(const Stmt &stmt) {
  if (declares_no_local(stmt))
    return;
  const CharSourceRange range =
      context_.getSourceManager().getExpansionRange(stmt.getSourceRange());
  const Location location = expansion_depth_ > 0 ? program_.here() : unit_.locate(range.getBegin());
  program_.move_to(location);
  // Of statements that start together the outermost takes the comments; of those that end
  // together, the innermost.
  const bool leads = commented_starts_.insert(range.getBegin()).second;
  ir::Block block = builder_.capture([&] { lower_statement(stmt); });
  ir::Comments comments;
  if (!decl_->isDefaulted())
    comments = program_.comments(context_).of_statement(stmt.getSourceRange());
  if (!commented_ends_.insert(range.getEnd()).second)
    comments.trailing.clear();
  if (block.empty() && ((leads && !comments.leading.empty()) || !comments.trailing.empty()))
    block.emplace_back();
  for (ir::Stmt &each : block)
    if (!each.location.file)
      each.location = location;
  if (leads && !block.empty()) {
    std::vector<std::string> &leading = block.front().comments.leading;
    leading.insert(leading.begin(), comments.leading.begin(), comments.leading.end());
    block.front().comments.blank_line_before = comments.blank_line_before;
  }
  if (!comments.trailing.empty() && block.back().comments.trailing.empty())
    block.back().comments.trailing = std::move(comments.trailing);
  builder_.emit(std::move(block));
}

void FunctionLowering::closing_comments(const CompoundStmt &block) {
  if (!block.getRBracLoc().isFileID() || decl_->isDefaulted())
    return;
  ir::Comments comments = program_.comments(context_).of_statement(block.getRBracLoc());
  comments.trailing.clear();
  if (!comments.leading.empty())
    builder_.emit(ir::Stmt{.comments = std::move(comments)});
}

ir::Block FunctionLowering::body(const Stmt &stmt) {
  return scoped(stmt.getEndLoc(), [&] {
    const auto *block = dyn_cast<CompoundStmt>(&stmt);
    if (block == nullptr) {
      statement(stmt);
      return;
    }
    for (const Stmt *child : block->body())
      statement(*child);
    closing_comments(*block);
  });
}

void FunctionLowering::lower_statement(const Stmt &stmt) {
  if (const auto *expr = dyn_cast<Expr>(&stmt)) {
    full_expression([&] { discard(*expr); });
  } else if (const auto *group = dyn_cast<DeclStmt>(&stmt)) {
    for (const Decl *decl : group->decls())
      if (const auto *variable = dyn_cast<VarDecl>(decl); variable && variable->hasLocalStorage())
        declare(*variable);
  } else if (isa<CompoundStmt>(stmt)) {
    builder_.emit(enclosed(body(stmt)));
  } else if (const auto *choice = dyn_cast<IfStmt>(&stmt)) {
    lower_if(*choice);
  } else if (const auto *selection = dyn_cast<SwitchStmt>(&stmt)) {
    lower_switch(*selection);
  } else if (const auto *option = dyn_cast<SwitchCase>(&stmt)) {
    lower_case(*option);
  } else if (isa<ForStmt, CXXForRangeStmt, WhileStmt, DoStmt>(stmt)) {
    lower_loop(stmt, std::nullopt);
  } else if (const auto *attributed = dyn_cast<AttributedStmt>(&stmt)) {
    if (const std::optional<unsigned> count = unroll_count(*attributed))
      lower_loop(*attributed->getSubStmt(), count);
    else
      statement(*attributed->getSubStmt());
  } else if (isa<BreakStmt, ContinueStmt>(stmt)) {
    lower_jump(isa<ContinueStmt>(stmt));
  } else if (const auto *exit = dyn_cast<ReturnStmt>(&stmt)) {
    lower_return(*exit);
  } else if (const auto *jump = dyn_cast<GotoStmt>(&stmt)) {
    lower_goto(*jump);
  } else if (const auto *label = dyn_cast<LabelStmt>(&stmt)) {
    builder_.emit(with_text(StmtKind::Label, label->getName()));
    statement(*label->getSubStmt());
  } else if (const auto *ptx = dyn_cast<GCCAsmStmt>(&stmt)) {
    full_expression([&] { lower_asm(*ptx); });
  } else if (!isa<NullStmt>(stmt)) {
    refuse(stmt);
  }
}

/// Runs `rest` in the scope of what an `if` or `switch` declares in its parentheses.
void FunctionLowering::with_header(const Stmt &stmt, const Stmt *init, const DeclStmt *variable,
                                   Action rest) {
  ir::Block block = scoped(stmt.getEndLoc(), [&] {
    if (init != nullptr)
      lower_statement(*init);
    if (variable != nullptr)
      lower_statement(*variable);
    rest();
  });
  builder_.emit(init != nullptr || variable != nullptr ? enclosed(std::move(block))
                                                       : std::move(block));
}

void FunctionLowering::lower_if(const IfStmt &stmt) {
  with_header(stmt, stmt.getInit(), stmt.getConditionVariableDeclStmt(), [&] {
    std::optional<const Stmt *> only = stmt.getNondiscardedCase(context_);
    if (stmt.isConsteval())
      only = stmt.isNegatedConsteval() ? stmt.getThen() : stmt.getElse();
    // A branch that an instance never takes may hold what cannot be translated, such as the
    // recursive call that ends a template's descent.
    if (!only)
      if (const std::optional<bool> outcome = decided(*stmt.getCond());
          outcome && !has_label(stmt.getThen()) && !has_label(stmt.getElse()))
        only = *outcome ? stmt.getThen() : stmt.getElse();
    if (only) {
      if (*only != nullptr)
        builder_.emit(enclosed(body(**only)));
      return;
    }
    ir::Expr condition = full_value([&] { return value(*stmt.getCond()); });
    ir::Block then = body(*stmt.getThen());
    builder_.emit(ir::branch(std::move(condition), std::move(then),
                             stmt.getElse() != nullptr ? body(*stmt.getElse()) : ir::Block{}));
  });
}

/// C cannot switch on the vector that holds 128 bits, so comparisons give each case a number.
ir::Expr FunctionLowering::number_wide_cases(const SwitchStmt &stmt, ir::Expr selector) {
  selector = builder_.freeze(std::move(selector), "selector");
  const bool is_signed = stmt.getCond()->getType()->isSignedIntegerOrEnumerationType();
  const auto compare = [&](ir::Op op, const Expr &bound) {
    return wide_binary(op, selector, widen(value(bound)), is_signed);
  };
  ir::Expr number = ir::integer(0);
  int count = 0;
  for (const SwitchCase *each = stmt.getSwitchCaseList(); each != nullptr;
       each = each->getNextSwitchCase())
    if (const auto *option = dyn_cast<CaseStmt>(each)) {
      ir::Expr matches =
          option->getRHS() == nullptr
              ? compare(ir::Op::Equal, *option->getLHS())
              : ir::binary(ir::Op::And, compare(ir::Op::GreaterEqual, *option->getLHS()),
                           compare(ir::Op::LessEqual, *option->getRHS()));
      wide_cases_[option] = ++count;
      number = ir::conditional(std::move(matches), ir::integer(count), std::move(number));
    }
  return number;
}

void FunctionLowering::lower_switch(const SwitchStmt &stmt) {
  with_header(stmt, stmt.getInit(), stmt.getConditionVariableDeclStmt(), [&] {
    ir::Expr selector = full_value([&] { return value(*stmt.getCond()); });
    if (is_wide(stmt.getCond()->getType()))
      selector = number_wide_cases(stmt, std::move(selector));
    jump_targets_.push_back({scopes_.size()});
    builder_.emit(ir::statement(StmtKind::Switch, std::move(selector), body(*stmt.getBody())));
    jump_targets_.pop_back();
  });
}

void FunctionLowering::lower_case(const SwitchCase &stmt) {
  const auto *option = dyn_cast<CaseStmt>(&stmt);
  if (option == nullptr) {
    builder_.emit(ir::statement(StmtKind::Case));
  } else if (const int number = wide_cases_.lookup(option)) {
    builder_.emit(ir::statement(StmtKind::Case, ir::integer(number)));
  } else if (option->getRHS() == nullptr &&
             module_.is_plain_constant(*option->getLHS(), context_)) {
    builder_.emit(
        ir::statement(StmtKind::Case, module_.plain_constant(*option->getLHS(), context_)));
  } else {
    const Expr &last = option->getRHS() != nullptr ? *option->getRHS() : *option->getLHS();
    const std::int64_t first = option->getLHS()->EvaluateKnownConstInt(context_).getExtValue();
    const auto more =
        static_cast<std::uint64_t>(last.EvaluateKnownConstInt(context_).getExtValue() - first);
    constexpr std::uint64_t kWidestRange = 1024;
    if (more > kWidestRange)
      refuse(stmt);
    for (std::int64_t i = 0; i <= static_cast<std::int64_t>(more); ++i)
      builder_.emit(ir::statement(StmtKind::Case, ir::integer(first + i, type_of(last))));
  }
  statement(*stmt.getSubStmt());
}

void FunctionLowering::lower_return(const ReturnStmt &stmt) {
  const Expr *returned = stmt.getRetValue();
  const VarDecl *in_place = stmt.getNRVOCandidate();
  if (!result_ || in_place == nullptr || !in_place->isNRVOVariable())
    in_place = nullptr;
  std::optional<ir::Expr> result;
  if (isa<CXXConstructorDecl>(decl_) && !ir::is_void(function_->result)) {
    result = self_;
  } else if (returned != nullptr && ir::is_void(function_->result) && in_place == nullptr) {
    full_expression([&] { result_ ? initialize(*result_, *returned) : discard(*returned); });
  } else if (returned != nullptr && in_place == nullptr) {
    result = full_value([&] { return operand(*returned, function_->result, "result"); });
    if (has_cleanups(0))
      result = builder_.freeze(std::move(*result), "result");
  }
  unwind(0, in_place);
  builder_.emit(ir::statement(StmtKind::Return, std::move(result)));
}

void FunctionLowering::lower_goto(const GotoStmt &stmt) {
  const SourceManager &sources = context_.getSourceManager();
  const SourceLocation label = stmt.getLabel()->getLocation();
  for (size_t depth = scopes_.size(); depth-- > 0;)
    for (const Cleanup &cleanup : llvm::reverse(scopes_[depth].cleanups)) {
      const bool survives =
          cleanup.variable == nullptr ||
          sources.isPointWithin(label, cleanup.variable->getLocation(), scopes_[depth].end);
      if (!survives)
        run(cleanup);
    }
  builder_.emit(with_text(StmtKind::Goto, stmt.getLabel()->getName()));
}

void FunctionLowering::lower_asm(const GCCAsmStmt &stmt) {
  if (const llvm::StringRef text = stmt.getAsmString()->getString().trim("{}; \t\n");
      text == "trap" || text == "brkpt")
    return builder_.emit(module_.trap(context_));
  ir::Stmt ptx = with_text(StmtKind::Asm, stmt.getAsmString()->getString());
  // The pass that translates the text may call these.
  static constexpr std::pair<const char *, const char *> kRoutines[] = {
      {"%clock", "__cutocl::ptx_clock"},       {"%globaltimer", "__cutocl::ptx_timer"},
      {"mbarrier", "__cutocl::mbarrier_init"}, {"mbarrier", "__cutocl::mbarrier_expect"},
      {"mbarrier", "__cutocl::mbarrier_drop"}, {"mbarrier", "__cutocl::mbarrier_test"}};
  for (const auto &[word, routine] : kRoutines)
    if (llvm::StringRef(ptx.text).contains(word))
      module_.own_function(routine, context_);
  for (unsigned i = 0; i < stmt.getNumOutputs(); ++i)
    ptx.asm_operands.push_back({stmt.getOutputConstraint(i).str(),
                                writable(builder_.stabilize(place(*stmt.getOutputExpr(i))))});
  for (unsigned i = 0; i < stmt.getNumInputs(); ++i) {
    const Expr &input = *stmt.getInputExpr(i);
    std::optional<ir::Expr> given =
        stmt.getInputConstraint(i) == "n" ? folded(input) : std::nullopt;
    if (!given)
      given = pin(value(input));
    if (ir::has_side_effects(*given))
      given = builder_.freeze(std::move(*given));
    ptx.asm_operands.push_back({stmt.getInputConstraint(i).str(), std::move(*given)});
  }
  builder_.emit(std::move(ptx));
}

ir::Expr FunctionLowering::statement_expression(const StmtExpr &expr) {
  const CompoundStmt &block = *expr.getSubStmt();
  const unsigned outer_depth = std::exchange(arm_depth_, 0);
  ir::Block outer_hoisted = std::exchange(hoisted_, {});
  ir::Expr result = nothing();
  builder_.emit(scoped(block.getEndLoc(), [&] {
    for (const Stmt *child : block.body()) {
      if (child != block.getStmtExprResult() || expr.getType()->isVoidType())
        statement(*child);
      else
        result = builder_.freeze(
            full_value([&] { return pin(value(*llvm::cast<ValueStmt>(child)->getExprStmt())); }));
    }
  }));
  arm_depth_ = outer_depth;
  hoisted_ = std::move(outer_hoisted);
  return result;
}

}  // namespace cutocl::lower
