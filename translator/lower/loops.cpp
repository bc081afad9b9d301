// Lowers loops. They keep their written form unless a condition or step needs statements.
#include "ir/walk.h"
#include "lower/function_lowering.h"

#include <clang/AST/Attr.h>

namespace cutocl::lower {

using namespace clang;
using ir::StmtKind;
using llvm::dyn_cast;

struct FunctionLowering::Loop {
  std::vector<const Stmt *> init;
  const DeclStmt *condition_variable = nullptr;
  const Expr *condition = nullptr;
  const Expr *step = nullptr;
  const DeclStmt *element = nullptr;  // of a range-based loop
  const Stmt *body = nullptr;
  std::optional<unsigned> unroll;
};

namespace {

/// The statements as one comma expression, if they are all expressions.
std::optional<ir::Expr> as_expression(const ir::Block &block) {
  std::optional<ir::Expr> joined;
  for (const ir::Stmt &stmt : block) {
    if (stmt.kind != StmtKind::Evaluate || !stmt.expr)
      return std::nullopt;
    joined = joined ? ir::binary(ir::Op::Comma, std::move(*joined), *stmt.expr) : *stmt.expr;
  }
  return joined;
}

/// Whether one C declaration can hold all these statements.
bool is_one_declaration(const ir::Block &block) {
  return llvm::all_of(block, [&](const ir::Stmt &stmt) {
    if (stmt.kind != StmtKind::Declare)
      return false;
    const ir::TypeRef &type = stmt.variable->type;
    const ir::TypeRef &first = block.front().variable->type;
    return block.size() == 1 || (ir::is_arithmetic(type) && ir::same_type(type, first) &&
                                 type->is_const == first->is_const && !type->is_volatile);
  });
}

ir::Stmt leave_unless(ir::Expr condition, ir::Block cleanups = {}) {
  cleanups.push_back(ir::statement(StmtKind::Break));
  return ir::branch(ir::logical_not(std::move(condition)), std::move(cleanups));
}

}  // namespace

std::optional<unsigned> FunctionLowering::unroll_count(const AttributedStmt &stmt) {
  for (const Attr *attribute : stmt.getAttrs()) {
    const auto *hint = dyn_cast<LoopHintAttr>(attribute);
    if (hint != nullptr && hint->getOption() == LoopHintAttr::Unroll)
      return hint->getState() == LoopHintAttr::Disable ? 1 : 0;
    if (hint != nullptr && hint->getOption() == LoopHintAttr::UnrollCount &&
        !hint->getValue()->isValueDependent())
      return hint->getValue()->EvaluateKnownConstInt(context_).getZExtValue();
  }
  return std::nullopt;
}

void FunctionLowering::lower_loop(const Stmt &stmt, std::optional<unsigned> unroll) {
  const auto *range = dyn_cast<CXXForRangeStmt>(&stmt);
  if (range != nullptr && module_.keeps_spelling && lower_over_array(*range, unroll))
    return;
  if (const auto *loop = dyn_cast<ForStmt>(&stmt))
    lower_for(stmt, {{loop->getInit()},
                     loop->getConditionVariableDeclStmt(),
                     loop->getCond(),
                     loop->getInc(),
                     nullptr,
                     loop->getBody(),
                     unroll});
  else if (range != nullptr)
    lower_for(stmt, {{range->getInit(), range->getRangeStmt(), range->getBeginStmt(),
                      range->getEndStmt()},
                     nullptr,
                     range->getCond(),
                     range->getInc(),
                     range->getLoopVarStmt(),
                     range->getBody(),
                     unroll});
  else if (const auto *plain = dyn_cast<WhileStmt>(&stmt))
    lower_for(stmt, {{},
                     plain->getConditionVariableDeclStmt(),
                     plain->getCond(),
                     nullptr,
                     nullptr,
                     plain->getBody(),
                     unroll});
  else if (const auto *repeated = dyn_cast<DoStmt>(&stmt))
    lower_do(*repeated, unroll);
  else
    statement(stmt);
}

/// The loop without its initialisation.
ir::Stmt FunctionLowering::iterations(const Stmt &stmt, const Loop &loop) {
  ir::Stmt result{.kind = llvm::isa<WhileStmt>(stmt) ? StmtKind::While : StmtKind::For,
                  .unroll = loop.unroll,
                  .location = program_.here()};
  JumpTarget target{scopes_.size(), true};
  const auto step = [&] { full_expression([&] { discard(*loop.step); }); };
  result.body = scoped(stmt.getEndLoc(), [&] {
    if (loop.condition_variable != nullptr)
      lower_statement(*loop.condition_variable);
    if (loop.condition != nullptr) {
      Fragment test =
          builder_.fragment([&] { return full_value([&] { return value(*loop.condition); }); });
      if (test.before.empty() && loop.condition_variable == nullptr) {
        result.expr = std::move(test.expr);
      } else {
        builder_.emit(std::move(test.before));
        builder_.emit(
            leave_unless(std::move(test.expr), builder_.capture([&] { unwind(target.depth); })));
      }
    }
    if (loop.step != nullptr) {
      if (loop.condition_variable == nullptr)
        result.step = as_expression(builder_.capture(step));
      target.step = result.step ? nullptr : loop.step;
    }
    jump_targets_.push_back(target);
    builder_.emit(scoped(stmt.getEndLoc(), [&] {
      if (loop.element != nullptr)
        lower_statement(*loop.element);
      builder_.emit(body(*loop.body));
    }));
    jump_targets_.pop_back();
    if (target.step != nullptr)
      step();
  });
  if (result.kind == StmtKind::While && !result.expr)
    result.expr = ir::boolean(true);
  return result;
}

void FunctionLowering::lower_for(const Stmt &stmt, const Loop &loop) {
  ir::Block block = scoped(stmt.getEndLoc(), [&] {
    ir::Block init = builder_.capture([&] {
      for (const Stmt *part : loop.init)
        if (part != nullptr)
          lower_statement(*part);
    });
    ir::Stmt result = iterations(stmt, loop);
    if (std::optional<ir::Expr> joined = as_expression(init))
      result.init.push_back(ir::evaluate(std::move(*joined)));
    else if (is_one_declaration(init) && !has_cleanups(scopes_.size() - 1))
      result.init = std::move(init);
    else
      builder_.emit(std::move(init));
    builder_.emit(std::move(result));
  });
  if (block.size() > 1)
    builder_.emit(ir::statement(StmtKind::Block, {}, std::move(block)));
  else
    builder_.emit(std::move(block));
}

/// Counts through an array or a braced list, as one does in C. False for any other range.
bool FunctionLowering::lower_over_array(const CXXForRangeStmt &stmt,
                                        std::optional<unsigned> unroll) {
  const auto &range = *llvm::cast<VarDecl>(stmt.getRangeStmt()->getSingleDecl());
  const auto *list = dyn_cast<CXXStdInitializerListExpr>(range.getInit()->IgnoreImplicit());
  const ConstantArrayType *type = context_.getAsConstantArrayType(
      list != nullptr ? list->getSubExpr()->getType() : range.getType().getNonReferenceType());
  if (type == nullptr || stmt.getInit() != nullptr || type->getZExtSize() > INT_MAX ||
      QualType(type, 0).isDestructedType() != QualType::DK_none)
    return false;
  ir::Block block = scoped(stmt.getEndLoc(), [&] {
    if (list == nullptr)
      declare(range);
    else
      full_expression([&] {
        places_[&range] = materialize(*list->getSubExpr()->IgnoreImplicit(), "values", true);
      });
    const ir::Expr array = places_.at(&range);
    ir::Variable &position = builder_.local("i", ir::scalar_type(ir::TypeKind::Int));
    const auto &begin = *llvm::cast<VarDecl>(stmt.getBeginStmt()->getSingleDecl());
    values_[&begin] = address(ir::index(array, ir::use(position)));
    ir::Stmt loop = iterations(
        stmt, {.element = stmt.getLoopVarStmt(), .body = stmt.getBody(), .unroll = unroll});
    const ir::Expr *bound = array.type->written_count.get();
    const auto count = static_cast<std::int64_t>(type->getZExtSize());
    loop.init.push_back(ir::declare(position, ir::integer(0)));
    loop.expr = ir::binary(ir::Op::Less, ir::use(position),
                           bound != nullptr && ir::constant_value(*bound) == count
                               ? ir::cast(*bound, position.type)
                               : ir::integer(count));
    loop.step = ir::unary(ir::Op::PreIncrement, ir::use(position));
    builder_.emit(std::move(loop));
  });
  if (block.size() > 1)
    block = ir::list(ir::statement(StmtKind::Block, {}, std::move(block)));
  builder_.emit(std::move(block));
  return true;
}

void FunctionLowering::lower_do(const DoStmt &stmt, std::optional<unsigned> unroll) {
  jump_targets_.push_back({scopes_.size(), true});
  ir::Stmt loop = ir::statement(StmtKind::DoWhile, {}, body(*stmt.getBody()));
  jump_targets_.pop_back();
  loop.unroll = unroll;
  Fragment test =
      builder_.fragment([&] { return full_value([&] { return value(*stmt.getCond()); }); });
  if (test.before.empty()) {
    const bool jumps = any_node(
        stmt.getBody(), [](const Stmt &node) { return llvm::isa<BreakStmt, ContinueStmt>(node); });
    // `do { ... } while (0)` only makes a macro one statement.
    if (ir::constant_value(test.expr) == 0 && !jumps)
      loop = ir::statement(StmtKind::Block, {}, std::move(loop.body));
    else
      loop.expr = std::move(test.expr);
    builder_.emit(std::move(loop));
    return;
  }
  // The test moves to the top, where `continue` reaches it, and the first round skips it.
  ir::Variable &first = builder_.local("first", ir::scalar_type(ir::TypeKind::Bool));
  test.before.push_back(leave_unless(std::move(test.expr)));
  loop.body.insert(loop.body.begin(),
                   ir::branch(ir::logical_not(ir::use(first)), std::move(test.before)));
  loop.kind = StmtKind::For;
  loop.init.push_back(ir::declare(first, ir::boolean(true)));
  loop.step = ir::assign(ir::use(first), ir::boolean(false));
  builder_.emit(std::move(loop));
}

void FunctionLowering::lower_jump(bool is_continue) {
  const JumpTarget target =
      *llvm::find_if(llvm::reverse(jump_targets_),
                     [&](const JumpTarget &each) { return each.is_loop || !is_continue; });
  if (is_continue && target.step != nullptr) {
    // The step sees the condition's variable, whose scope is the loop's first.
    unwind(target.depth + 1);
    full_expression([&] { discard(*target.step); });
    for (const Cleanup &cleanup : llvm::reverse(scopes_[target.depth].cleanups))
      run(cleanup);
  } else {
    unwind(target.depth);
  }
  builder_.emit(ir::statement(is_continue ? StmtKind::Continue : StmtKind::Break));
}

}  // namespace cutocl::lower
