#include "lower/function_pointers.h"

#include "ir/walk.h"
#include "lower/builder.h"
#include "lower/names.h"

#include <clang/AST/DeclCXX.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/xxhash.h>

namespace cutocl::lower {
namespace {

using namespace clang;
using llvm::dyn_cast;

constexpr const char *kPointerAdvice =
    "pass a functor or a template argument, or call each function from a switch";

/// Equal for the types between which a pointer converts, also across units.
std::string call_type(const FunctionProtoType &type, bool is_member) {
  std::string text =
      type.getReturnType().getCanonicalType().getAsString() + (is_member ? " (T::*)(" : " (");
  for (const auto [i, parameter] : llvm::enumerate(type.param_types()))
    text += (i > 0 ? ", " : "") + parameter.getCanonicalType().getUnqualifiedType().getAsString();
  return text + (type.isConst() ? ") const" : ")");
}

bool takes_object(const FunctionDecl &function) {
  const auto *method = dyn_cast<CXXMethodDecl>(&function);
  return method != nullptr && method->isInstance();
}

bool leads_to(const ir::Function &from, const ir::Function &to,
              llvm::DenseSet<const ir::Function *> &seen) {
  return seen.insert(&from).second && ir::any_expr(from.body, [&](const ir::Expr &expr) {
           return expr.kind == ir::ExprKind::Call &&
                  (expr.function == &to || leads_to(*expr.function, to, seen));
         });
}

}  // namespace

ir::TypeRef function_number_type() { return ir::scalar_type(ir::TypeKind::ULong); }

const FunctionDecl &behind_invoker(const FunctionDecl &function) {
  const auto *method = dyn_cast<CXXMethodDecl>(&function);
  if (method == nullptr || !method->isLambdaStaticInvoker())
    return function;
  const FunctionDecl &call = *method->getParent()->getLambdaCallOperator();
  void *position = nullptr;
  const TemplateArgumentList *arguments = method->getTemplateSpecializationArgs();
  return arguments != nullptr ? *call.getDescribedFunctionTemplate()->findSpecialization(
                                    arguments->asArray(), position)
                              : call;
}

std::uint64_t FunctionPointers::number_of(const FunctionDecl &function) {
  const auto *method = dyn_cast<CXXMethodDecl>(&function);
  if ((method != nullptr && method->isVirtual()) || function.isVariadic())
    program_.refuse({"function-pointer",
                     "'" + source_name(function) +
                         "' is used as a value, and OpenCL C has no function pointers",
                     kPointerAdvice});
  const SourceManager &sources = function.getASTContext().getSourceManager();
  std::string identity = program_.symbol(function);
  if (!function.isExternallyVisible())
    identity += llvm::sys::path::filename(
        sources.getFilename(sources.getLocForStartOfFile(sources.getMainFileID())));
  const std::uint64_t number = llvm::xxh3_64bits(identity) >> 16U | 1U;
  numbered_.try_emplace(number, &function);
  return number;
}

ir::Function &FunctionPointers::dispatcher(const FunctionProtoType &type, bool is_member,
                                           const ASTContext &context) {
  const std::string key = call_type(type, is_member);
  for (const Dispatcher &known : dispatchers_)
    if (known.type == key)
      return *known.function;
  ir::Function function{.name = "call_pointer", .source_name = key, .location = program_.here()};
  const auto add = [&](std::string name, ir::TypeRef lowered) {
    function.parameters.push_back(
        &module_.add(ir::Variable{.name = std::move(name), .type = std::move(lowered)}));
  };
  const auto passed = [&](QualType written) {
    const ir::TypeRef lowered = ir::unqualified(types_.lower(written));
    return Types::is_value(written) ? lowered : ir::pointer_to(lowered);
  };
  function.result = passed(type.getReturnType());
  if (!Types::is_value(type.getReturnType()))
    add("result", std::exchange(function.result, ir::scalar_type(ir::TypeKind::Void)));
  add("function", function_number_type());
  if (is_member)
    add("self", ir::pointer_to(ir::with_qualifiers(ir::scalar_type(ir::TypeKind::Char),
                                                   type.isConst(), false)));
  for (const auto [i, parameter] : llvm::enumerate(type.param_types()))
    add("argument_" + std::to_string(i + 1), passed(parameter));
  dispatchers_.push_back({key, &context, &module_.add(std::move(function))});
  return *dispatchers_.back().function;
}

ir::Expr FunctionPointers::forward(const ir::Function &dispatcher, const FunctionDecl &target) {
  ir::Function &callee = callees_.function(behind_invoker(target));
  const size_t first_argument = dispatcher.parameters.size() - target.getNumParams();
  const size_t pointer = first_argument - (takes_object(target) ? 2 : 1);
  std::vector<ir::Expr> arguments;
  for (const auto [i, given] : llvm::enumerate(dispatcher.parameters)) {
    if (i == pointer && callee.parameters.size() < dispatcher.parameters.size())
      continue;
    const ir::Variable &parameter = *callee.parameters[arguments.size()];
    if (i == pointer)  // a closure without captures, which nothing reads
      arguments.push_back(ir::zero(parameter.type));
    else if (i > pointer && i < first_argument && callees_.is_copied(parameter))
      arguments.push_back(ir::deref(ir::cast(ir::use(*given), ir::pointer_to(parameter.type))));
    else
      arguments.push_back(
          coerce(callees_.is_copied(parameter) ? ir::deref(ir::use(*given)) : ir::use(*given),
                 parameter.type));
  }
  return ir::call(callee, std::move(arguments));
}

void FunctionPointers::add_cases(Dispatcher &dispatcher) {
  while (dispatcher.seen < numbered_.size()) {
    const auto [number, target] = numbered_.begin()[static_cast<std::ptrdiff_t>(dispatcher.seen++)];
    if (call_type(*target->getType()->castAs<FunctionProtoType>(), takes_object(*target)) !=
        dispatcher.type)
      continue;
    program_.move_to(dispatcher.function->location);
    ir::Expr call = forward(*dispatcher.function, *target);
    dispatcher.cases.push_back(
        ir::statement(ir::StmtKind::Case, callees_.function_number(*target)));
    if (ir::is_void(call.type)) {
      dispatcher.cases.push_back(ir::evaluate(std::move(call)));
      dispatcher.cases.push_back(ir::statement(ir::StmtKind::Return));
    } else {
      dispatcher.cases.push_back(ir::statement(ir::StmtKind::Return, std::move(call)));
    }
  }
}

void FunctionPointers::complete(Dispatcher &dispatcher) {
  ir::Function &function = *dispatcher.function;
  program_.move_to(function.location);
  if (dispatcher.cases.empty())
    program_.refuse({"function-pointer",
                     "this calls through a pointer, but device code in this file takes the address "
                     "of no function of the type '" +
                         dispatcher.type + "'",
                     kPointerAdvice});
  ir::Variable &pointer = **llvm::find_if(
      function.parameters, [](const ir::Variable *each) { return each->name == "function"; });
  // Any other number is a fault under CUDA too, or belongs to another unit.
  function.body =
      ir::list(ir::statement(ir::StmtKind::Switch, ir::use(pointer), std::move(dispatcher.cases)),
               callees_.trap(*dispatcher.context));
  if (!ir::is_void(function.result))
    function.body.push_back(ir::statement(ir::StmtKind::Return, ir::zero(function.result)));
  if (llvm::DenseSet<const ir::Function *> seen; leads_to(function, function, seen))
    program_.refuse({"recursion",
                     "a function that this may call makes a call through a pointer of the same "
                     "type, and OpenCL C has no recursion",
                     kPointerAdvice});
}

void FunctionPointers::finish() {
  // Lowering a function may add to both lists.
  const auto is_behind = [&](const Dispatcher &each) { return each.seen < numbered_.size(); };
  while (llvm::any_of(dispatchers_, is_behind))
    add_cases(*llvm::find_if(dispatchers_, is_behind));
  for (Dispatcher &dispatcher : dispatchers_)
    complete(dispatcher);
}

}  // namespace cutocl::lower
