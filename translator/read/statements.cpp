// Reads statements.
#include "ir/builtins.h"
#include "ir/rewriting.h"
#include "read/reader.h"

#include <clang/AST/Attr.h>

namespace cutocl::read {
namespace {

using namespace clang;
using ir::StmtKind;
using llvm::dyn_cast;

std::optional<unsigned> unroll_count(const AttributedStmt &stmt, const ASTContext &context) {
  for (const Attr *attribute : stmt.getAttrs()) {
    if (const auto *hint = dyn_cast<OpenCLUnrollHintAttr>(attribute))
      return hint->getUnrollHint();
    const auto *hint = dyn_cast<LoopHintAttr>(attribute);
    if (hint != nullptr && hint->getOption() == LoopHintAttr::Unroll)
      return hint->getState() == LoopHintAttr::Disable ? 1 : 0;
    if (hint != nullptr && hint->getOption() == LoopHintAttr::UnrollCount)
      return hint->getValue()->EvaluateKnownConstInt(context).getZExtValue();
  }
  return std::nullopt;
}

/// Whether the head of a loop in the IR can hold these statements.
bool fits_head(const ir::Block &start) {
  return start.size() <= 1 || llvm::all_of(start, [&](const ir::Stmt &stmt) {
           const ir::TypeRef &type = stmt.variable->type;
           return ir::is_arithmetic(type) && ir::same_type(type, start[0].variable->type);
         });
}

}  // namespace

ir::Block Reader::block(const Stmt *stmt) {
  ir::Block result;
  if (const auto *compound = llvm::dyn_cast_or_null<CompoundStmt>(stmt))
    for (const Stmt *each : compound->body())
      add(*each, result);
  else if (stmt != nullptr)
    add(*stmt, result);
  return result;
}

void Reader::declare(const VarDecl &decl, ir::Block &block) {
  variables_.erase(&decl);
  ir::Variable &own = variable(decl);
  if (own.storage != ir::Storage::Private)
    return;
  std::optional<ir::Expr> start;
  if (decl.getInit() != nullptr)
    start = value_as(*decl.getInit(), own.type);
  if (start && start->kind == ir::ExprKind::WorkItem && own.type->is_const)
    positions_[&decl] = *start;
  block.push_back(ir::declare(own, std::move(start)));
}

ir::Stmt Reader::inline_ptx(const GCCAsmStmt &stmt) {
  ir::Stmt ptx = {.kind = StmtKind::Asm, .text = stmt.getAsmString()->getString().str()};
  for (unsigned i = 0; i < stmt.getNumOutputs(); ++i)
    ptx.asm_operands.push_back({stmt.getOutputConstraint(i).str(), value(*stmt.getOutputExpr(i))});
  for (unsigned i = 0; i < stmt.getNumInputs(); ++i)
    ptx.asm_operands.push_back({stmt.getInputConstraint(i).str(), value(*stmt.getInputExpr(i))});
  const Location place = source_.locate(stmt.getBeginLoc());
  function_->untranslated_ptx =
      "the inline assembly at " + place.file->path + ":" + std::to_string(place.line);
  return ptx;
}

void Reader::add_loop(const Stmt &stmt, ir::Block &block) {
  if (const auto *loop = dyn_cast<WhileStmt>(&stmt))
    return block.push_back(
        ir::statement(StmtKind::While, condition(*loop->getCond()), this->block(loop->getBody())));
  if (const auto *loop = dyn_cast<DoStmt>(&stmt))
    return block.push_back(ir::statement(StmtKind::DoWhile, condition(*loop->getCond()),
                                         this->block(loop->getBody())));
  const auto &counted = llvm::cast<ForStmt>(stmt);
  ir::Block start = this->block(counted.getInit());
  ir::Stmt loop = {.kind = StmtKind::For, .location = source_.locate(stmt.getBeginLoc())};
  if (counted.getCond() != nullptr)
    loop.expr = condition(*counted.getCond());
  if (counted.getInc() != nullptr)
    loop.step = value(*counted.getInc());
  loop.body = this->block(counted.getBody());
  if (fits_head(start)) {
    loop.init = std::move(start);
    return block.push_back(std::move(loop));
  }
  start.push_back(std::move(loop));
  block.push_back(ir::statement(StmtKind::Block, {}, std::move(start)));
}

void Reader::add(const Stmt &stmt, ir::Block &block) {
  const size_t first = block.size();
  const Stmt *labelled = nullptr;
  if (const auto *expr = dyn_cast<Expr>(&stmt)) {
    // A pass puts these wherever they are then needed.
    if (ir::Expr effect = value(*expr); effect.builtin != ir::Builtin::Refresh)
      block.push_back(ir::evaluate(std::move(effect)));
  } else if (const auto *group = dyn_cast<DeclStmt>(&stmt)) {
    for (const Decl *decl : group->decls())
      if (const auto *local = dyn_cast<VarDecl>(decl))
        declare(*local, block);
  } else if (llvm::isa<CompoundStmt>(stmt)) {
    block.push_back(ir::statement(StmtKind::Block, {}, this->block(&stmt)));
  } else if (const auto *branch = dyn_cast<IfStmt>(&stmt)) {
    block.push_back(ir::branch(condition(*branch->getCond()), this->block(branch->getThen()),
                               this->block(branch->getElse())));
  } else if (llvm::isa<ForStmt, WhileStmt, DoStmt>(stmt)) {
    add_loop(stmt, block);
  } else if (const auto *hinted = dyn_cast<AttributedStmt>(&stmt)) {
    add(*hinted->getSubStmt(), block);
    if (llvm::isa<ForStmt, WhileStmt, DoStmt>(hinted->getSubStmt()))
      (block.back().kind == StmtKind::Block ? block.back().body : block).back().unroll =
          unroll_count(*hinted, source_.context());
  } else if (const auto *choice = dyn_cast<SwitchStmt>(&stmt)) {
    block.push_back(
        ir::statement(StmtKind::Switch, value(*choice->getCond()), this->block(choice->getBody())));
  } else if (const auto *each = dyn_cast<CaseStmt>(&stmt); each && !each->caseStmtIsGNURange()) {
    block.push_back(ir::statement(StmtKind::Case, literal(*each->getLHS())));
    labelled = each->getSubStmt();
  } else if (const auto *rest = dyn_cast<DefaultStmt>(&stmt)) {
    block.push_back(ir::statement(StmtKind::Case));
    labelled = rest->getSubStmt();
  } else if (const auto *label = dyn_cast<LabelStmt>(&stmt)) {
    block.push_back(ir::label(label->getName()));
    labelled = label->getSubStmt();
  } else if (const auto *jump = dyn_cast<GotoStmt>(&stmt)) {
    block.push_back(ir::jump_to(jump->getLabel()->getName().str()));
  } else if (llvm::isa<BreakStmt, ContinueStmt>(stmt)) {
    block.push_back(
        ir::statement(llvm::isa<BreakStmt>(stmt) ? StmtKind::Break : StmtKind::Continue));
  } else if (const auto *exit = dyn_cast<ReturnStmt>(&stmt)) {
    std::optional<ir::Expr> result;
    if (exit->getRetValue() != nullptr && ir::is_void(function_->result))
      add(*exit->getRetValue(), block);
    else if (exit->getRetValue() != nullptr)
      result = value_as(*exit->getRetValue(), function_->result);
    block.push_back(ir::statement(StmtKind::Return, std::move(result)));
  } else if (const auto *ptx = dyn_cast<GCCAsmStmt>(&stmt); ptx && !ptx->isAsmGoto()) {
    block.push_back(inline_ptx(*ptx));
  } else if (!llvm::isa<NullStmt>(stmt)) {
    source_.give_up(stmt.getBeginLoc(), "this statement");
  }
  for (ir::Stmt &added : llvm::drop_begin(block, first))
    added.location = source_.locate(stmt.getBeginLoc());
  if (labelled != nullptr)
    add(*labelled, block);
}

}  // namespace cutocl::read
