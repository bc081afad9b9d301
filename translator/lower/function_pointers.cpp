#include "lower/function_pointers.h"

#include "ir/builtins.h"
#include "lower/builder.h"
#include "lower/marks.h"
#include "lower/names.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/DeclTemplate.h>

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

/// Outside device code, the name of a C library's function means the host's.
const FunctionDecl &device_twin(const FunctionDecl &function) {
  const ASTContext &context = function.getASTContext();
  if (function.isExternC() && !function.hasAttr<CUDADeviceAttr>())
    for (const NamedDecl *found : context.getTranslationUnitDecl()->lookup(function.getDeclName()))
      if (const auto *twin = dyn_cast<FunctionDecl>(found);
          twin != nullptr && twin->hasAttr<CUDADeviceAttr>() &&
          context.hasSameFunctionTypeIgnoringExceptionSpec(twin->getType(), function.getType()))
        return *twin;
  return function;
}

bool takes_object(const FunctionDecl &function) {
  const auto *method = dyn_cast<CXXMethodDecl>(&function);
  return method != nullptr && method->isInstance();
}

}  // namespace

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
  if (function.hasAttr<CUDAGlobalAttr>())
    return launchers_.number_of(function);
  if (function.isVariadic())
    program_.refuse({"function-pointer",
                     "'" + source_name(function) +
                         "' is used as a value, and OpenCL C has no function pointers",
                     kPointerAdvice});
  const FunctionDecl &target = device_twin(function);
  const std::uint64_t number = number_for(identity_of(target, program_));
  numbered_.try_emplace(number, &target);
  return number;
}

ir::Function &FunctionPointers::dispatcher(const FunctionProtoType &type, bool is_member,
                                           const ASTContext &context) {
  const std::string key = call_type(type, is_member);
  for (const Dispatcher *known : by_type_)
    if (known->function->source_name == key)
      return *known->function;
  Dispatcher &dispatcher =
      dispatchers_.add({.name = "call_pointer", .source_name = key}, type.getReturnType(), context);
  dispatcher.selector = ir::use(dispatchers_.add_parameter(dispatcher, "function", number_type()));
  if (is_member)
    dispatchers_.add_parameter(dispatcher, "self",
                               ir::pointer_to(ir::with_qualifiers(
                                   ir::scalar_type(ir::TypeKind::Char), type.isConst(), false)));
  for (const auto [i, parameter] : llvm::enumerate(type.param_types()))
    dispatchers_.add_parameter(dispatcher, "argument_" + std::to_string(i + 1),
                               dispatchers_.passed(parameter));
  by_type_.push_back(&dispatcher);
  return *dispatcher.function;
}

ir::Expr FunctionPointers::forward(const ir::Function &dispatcher, const FunctionDecl &target) {
  if (const std::optional<std::string> mark = find_mark(*target.getMostRecentDecl(), "builtin"))
    if (const std::optional<ir::Builtin> row = ir::find_builtin(*mark)) {
      std::vector<ir::Expr> arguments;
      for (ir::Variable *given : llvm::drop_begin(dispatcher.parameters))
        arguments.push_back(ir::use(*given));
      return ir::builtin(*row, dispatcher.result, std::move(arguments));
    }
  const auto *method = dyn_cast<CXXMethodDecl>(&target);
  ir::Function &callee = method != nullptr && method->isVirtual()
                             ? virtuals_.dispatcher(*method, *method->getParent())
                             : callees_.function(behind_invoker(target));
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

bool FunctionPointers::advance() {
  const auto behind = llvm::find_if(
      by_type_, [&](const Dispatcher *each) { return each->seen < numbered_.size(); });
  if (behind == by_type_.end())
    return false;
  // Lowering a function may add to both lists.
  Dispatcher &dispatcher = **behind;
  while (dispatcher.seen < numbered_.size()) {
    const FunctionDecl &target =
        *numbered_.begin()[static_cast<std::ptrdiff_t>(dispatcher.seen++)].second;
    if (call_type(*target.getType()->castAs<FunctionProtoType>(), takes_object(target)) !=
        dispatcher.function->source_name)
      continue;
    program_.resume(dispatcher.route);
    ir::Block body = return_of(forward(*dispatcher.function, target));
    dispatcher.cases.push_back(
        {.numbers = ir::list(callees_.function_number(target)), .body = std::move(body)});
  }
  return true;
}

void FunctionPointers::check_targets() {
  for (const Dispatcher *dispatcher : by_type_)
    if (dispatcher->cases.empty()) {
      program_.resume(dispatcher->route);
      program_.refuse({"function-pointer",
                       "this calls through a pointer, but device code takes the address of no "
                       "function of the type '" +
                           dispatcher->function->source_name + "'",
                       "if another file takes it, compile and link both with -rdc=true"});
    }
}

}  // namespace cutocl::lower
