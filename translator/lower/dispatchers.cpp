#include "lower/dispatchers.h"

#include "ir/build.h"

#include <clang/AST/ASTContext.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/xxhash.h>

namespace cutocl::lower {
namespace {

using namespace clang;

ir::Stmt switch_of(Dispatcher &dispatcher) {
  ir::Block body;
  for (Dispatcher::Case &each : dispatcher.cases) {
    for (ir::Expr &number : each.numbers)
      body.push_back(ir::statement(ir::StmtKind::Case, std::move(number)));
    const bool declares = llvm::any_of(
        each.body, [](const ir::Stmt &stmt) { return stmt.kind == ir::StmtKind::Declare; });
    if (declares)
      body.push_back(ir::statement(ir::StmtKind::Block, {}, std::move(each.body)));
    else
      ir::append(body, std::move(each.body));
  }
  return ir::statement(ir::StmtKind::Switch, dispatcher.selector, std::move(body));
}

}  // namespace

ir::TypeRef number_type() { return ir::scalar_type(ir::TypeKind::ULong); }

std::string identity_of(const FunctionDecl &function, const Program &program) {
  std::string identity = program.symbol(function);
  const SourceManager &sources = function.getASTContext().getSourceManager();
  if (!function.isExternallyVisible())
    identity += llvm::sys::path::filename(
        sources.getFilename(sources.getLocForStartOfFile(sources.getMainFileID())));
  return identity;
}

std::uint64_t number_for(const std::string &identity) {
  return llvm::xxh3_64bits(identity) >> 16U | 1U;
}

ir::Block return_of(ir::Expr expr) {
  if (ir::is_void(expr.type))
    return ir::list(ir::evaluate(std::move(expr)), ir::statement(ir::StmtKind::Return));
  return ir::list(ir::statement(ir::StmtKind::Return, std::move(expr)));
}

ir::TypeRef Dispatchers::passed(QualType type) {
  const ir::TypeRef lowered = ir::unqualified(types_.lower(type));
  return Types::is_value(type) ? lowered : ir::pointer_to(lowered);
}

Dispatcher &Dispatchers::add(ir::Function function, QualType result, const ASTContext &context) {
  function.location = program_.here();
  function.result = passed(result);
  Dispatcher &dispatcher =
      all_.emplace_back(Dispatcher{.function = &module_.add(std::move(function)),
                                   .context = &context,
                                   .route = program_.route()});
  if (!Types::is_value(result))
    add_parameter(dispatcher, "result",
                  std::exchange(dispatcher.function->result, ir::scalar_type(ir::TypeKind::Void)));
  return dispatcher;
}

ir::Variable &Dispatchers::add_parameter(Dispatcher &dispatcher, std::string name,
                                         ir::TypeRef type) {
  return *dispatcher.function->parameters.emplace_back(
      &module_.add(ir::Variable{.name = std::move(name), .type = std::move(type)}));
}

bool Dispatchers::contains(const ir::Function &function) const {
  return llvm::any_of(all_, [&](const Dispatcher &each) { return each.function == &function; });
}

void Dispatchers::complete() {
  for (Dispatcher &dispatcher : all_) {
    ir::Function &function = *dispatcher.function;
    program_.resume(dispatcher.route);
    if (!dispatcher.cases.empty())
      function.body.push_back(switch_of(dispatcher));
    // Any other number is a fault under CUDA too: the host's, another program's, or none.
    function.body.push_back(ir::evaluate(
        ir::call(callees_.own_function("__report_no_target", *dispatcher.context), {})));
  }
}

}  // namespace cutocl::lower
