// Lowers calls: finds the one function that is meant, and passes objects and references to it.
#include "ir/walk.h"
#include "lower/function_lowering.h"
#include "lower/marks.h"
#include "lower/names.h"

#include <clang/AST/Attr.h>
#include <llvm/ADT/Sequence.h>

namespace cutocl::lower {
namespace {

using namespace clang;
using llvm::dyn_cast;
using llvm::isa;

/// An overloaded operator keeps the order of the built-in one.
Order order_of(const CallExpr &expr) {
  const auto *op = dyn_cast<CXXOperatorCallExpr>(&expr);
  return op != nullptr && llvm::is_contained({OO_LessLess, OO_GreaterGreater, OO_Subscript,
                                              OO_AmpAmp, OO_PipePipe, OO_Comma, OO_ArrowStar},
                                             op->getOperator())
             ? Order::LeftToRight
             : Order::Unspecified;
}

/// Whether some chain of calls from the function runs in a circle. `is_open` marks those on the
/// way.
bool reaches_recursion(const FunctionDecl &function,
                       llvm::DenseMap<const FunctionDecl *, bool> &is_open) {
  const auto [known, is_new] = is_open.try_emplace(function.getCanonicalDecl(), true);
  if (!is_new)
    return known->second;
  const bool found = any_node(function.getBody(), [&](const Stmt &node) {
    const auto *call = dyn_cast<CallExpr>(&node);
    return call != nullptr && call->getDirectCallee() != nullptr &&
           reaches_recursion(*call->getDirectCallee(), is_open);
  });
  is_open[function.getCanonicalDecl()] = false;
  return found;
}

}  // namespace

/// The function that a pointer is known to hold at compile time, or null.
const FunctionDecl *FunctionLowering::indirect_callee(const Expr &pointer) {
  Expr::EvalResult result;
  const ValueDecl *target = nullptr;
  const bool is_known = pointer.getType()->isFunctionType()
                            ? pointer.EvaluateAsLValue(result, context_)
                            : pointer.EvaluateAsRValue(result, context_);
  if (!is_known || result.HasSideEffects)
    return nullptr;
  if (result.Val.isLValue())
    target = result.Val.getLValueBase().dyn_cast<const ValueDecl *>();
  if (result.Val.isMemberPointer() && result.Val.getMemberPointerPath().empty())
    target = result.Val.getMemberPointerDecl();
  const auto *method = llvm::dyn_cast_or_null<CXXMethodDecl>(target);
  return method != nullptr && method->isLambdaStaticInvoker()
             ? nullptr
             : llvm::dyn_cast_or_null<FunctionDecl>(target);
}

FunctionLowering::Callee FunctionLowering::resolve(const CallExpr &expr) {
  Callee callee{expr.getDirectCallee(), nullptr, {expr.getArgs(), expr.getNumArgs()}};
  const Expr &written = *expr.getCallee()->IgnoreParenImpCasts();
  const auto *member = dyn_cast<MemberExpr>(&written);
  if (const auto *through = dyn_cast<BinaryOperator>(&written); through && through->isPtrMemOp()) {
    callee.function = indirect_callee(*through->getRHS());
    callee.object = through->getLHS();
  } else if (callee.function == nullptr) {
    callee.function = indirect_callee(*expr.getCallee());
  }
  const auto *method = llvm::dyn_cast_or_null<CXXMethodDecl>(callee.function);
  if (method == nullptr)
    return callee;
  if (isa<CXXOperatorCallExpr>(expr)) {
    callee.object = callee.arguments.front();
    callee.arguments = callee.arguments.drop_front();
  } else if (member != nullptr) {
    callee.object = member->getBase();
  }
  if (method->isStatic() && callee.object != nullptr)
    discard(*std::exchange(callee.object, nullptr));
  if (method->isVirtual() && (member == nullptr || !member->hasQualifier()))
    devirtualize(callee);
  return callee;
}

/// For a reference, the address; or the value, if it is only copied and nothing can change it.
ir::Expr FunctionLowering::argument(const Expr &expr, const ir::Variable &parameter) {
  if (!module_.is_copied(parameter))
    return operand(expr, parameter.type, parameter.name == "self" ? "object" : parameter.name);
  if (!ir::is_pointer(parameter.type) && (is_plain_value(expr) || Types::is_empty(expr.getType()) ||
                                          module_.is_plain_constant(unwrap(expr), context_)))
    return coerce(value(expr), parameter.type);
  return address(place(expr));
}

/// Calls with `leading` for the first parameters and `arguments` for the rest.
ir::Expr FunctionLowering::invoke(ir::Function &function, std::vector<Fragment> leading,
                                  llvm::ArrayRef<const Expr *> arguments, Order order) {
  // The object is named before any argument is evaluated.
  if (!leading.empty() && builder_.writes(leading.back().expr))
    order = Order::LeftToRight;
  for (const Expr *each : arguments) {
    const ir::Variable &parameter = *function.parameters.at(leading.size());
    const llvm::SaveAndRestore use = note_default(*each);
    leading.push_back(builder_.fragment([&] { return argument(*each, parameter); }));
  }
  std::vector<ir::Expr> given = builder_.sequence(std::move(leading), order);
  const auto is_read_late = [&](size_t i) {
    const ir::Variable &parameter = *function.parameters[i];
    return module_.is_copied(parameter) && ir::is_pointer(given[i].type) &&
           !ir::same_type(given[i].type, parameter.type);
  };
  // A reference sees what the other arguments did to its object.
  if (given.size() > 1 && llvm::any_of(llvm::seq(given.size()), is_read_late))
    for (ir::Expr &each : given)
      if (builder_.writes(each))
        each = builder_.freeze(std::move(each));
  for (const size_t i : llvm::seq(given.size()))
    given[i] = coerce(is_read_late(i) ? ir::deref(std::move(given[i])) : std::move(given[i]),
                      function.parameters[i]->type);
  ir::Expr result = ir::call(function, std::move(given));
  result.location = program_.here();
  return result;
}

/// A trivial destructor, or a trivial assignment operator called by its name.
ir::Expr FunctionLowering::call_trivial(const Callee &callee) {
  if (callee.arguments.empty()) {
    discard(*callee.object);
    return nothing();
  }
  const ir::Expr target = builder_.stabilize(object_of(*callee.object));
  store_object(target, value(*callee.arguments[0]), callee.arguments[0]->getType());
  return address(target);
}

/// Handles a call that needs no function of ours. It may redirect `callee` to one that does.
std::optional<ir::Expr> FunctionLowering::call_unlowered(const CallExpr &expr, Callee &callee) {
  const FunctionDecl &function = *callee.function;
  if (function.isTrivial() && callee.object != nullptr)
    return call_trivial(callee);
  if (std::optional<ir::Expr> copied = copy_object(expr))
    return copied;
  if (std::optional<ir::Expr> allocation = call_named_operator(expr, function))
    return allocation;
  if (std::optional<ir::Expr> marked = call_marked(callee))
    return marked;
  // C++11's constexpr functions can only loop by recursion, and mostly get constant arguments.
  if (llvm::DenseMap<const FunctionDecl *, bool> is_open;
      function.isConstexpr() && expr.isPRValue() && !expr.getType()->isVoidType() &&
      !is_library(function) && reaches_recursion(function, is_open))
    return folded(expr);
  const unsigned id = function.getBuiltinID();
  // Libraries declare functions of CUDA's device runtime and of libdevice for themselves.
  const bool is_cudas =
      function.isExternC() && function.getIdentifier() != nullptr &&
      (function.getName() == "__assertfail" || function.getName().starts_with("__nv_"));
  if (!is_library(function) && ((id == 0 && !is_cudas) || function.hasBody()))
    return std::nullopt;
  if (std::optional<ir::Expr> special = call_intrinsic(expr, id))
    return special;
  if ((function.isConstexpr() || id != 0) && expr.isPRValue() && expr.getType()->isArithmeticType())
    if (std::optional<ir::Expr> constant = folded(expr))
      return constant;
  const bool runs_on_device =
      function.hasBody() && (function.hasAttr<CUDADeviceAttr>() || function.isConstexpr());
  if (const FunctionDecl *counterpart =
          runs_on_device ? nullptr : device_counterpart(function, expr)) {
    callee.function = counterpart;
    return call_marked(callee);
  }
  return std::nullopt;
}

ir::Expr FunctionLowering::call_function(const CallExpr &expr, const Callee &callee,
                                         const ir::Expr *result) {
  ir::Function &function =
      callee.dispatcher != nullptr ? *callee.dispatcher : module_.function(*callee.function);
  std::vector<Fragment> leading;
  if (result != nullptr)
    leading.push_back({{}, address(*result)});
  if (callee.object != nullptr)
    leading.push_back(builder_.fragment([&] {
      return callee.object->isGLValue() && !callee.object->getType()->isPointerType()
                 ? argument(*callee.object, *function.parameters[leading.size()])
                 : address(object_of(*callee.object));
    }));
  const auto *op = dyn_cast<CXXOperatorCallExpr>(&expr);
  if (op == nullptr || !op->isAssignmentOp())
    return invoke(function, std::move(leading), callee.arguments, order_of(expr));

  // The source of an assignment is evaluated before its target.
  for (const Expr *each : callee.arguments)
    leading.push_back(
        builder_.fragment([&] { return argument(*each, *function.parameters[leading.size()]); }));
  std::ranges::reverse(leading);
  std::vector<ir::Expr> given = builder_.sequence(std::exchange(leading, {}), Order::LeftToRight);
  for (ir::Expr &each : llvm::reverse(given))
    leading.push_back({{}, std::move(each)});
  return invoke(function, std::move(leading), {}, Order::Unspecified);
}

ir::Expr FunctionLowering::launch(const CUDAKernelCallExpr &expr) {
  const FunctionDecl *kernel = expr.getDirectCallee();
  if (kernel == nullptr)
    kernel = indirect_callee(*expr.getCallee());
  ir::Function &launcher = module_.launchers().launcher(expr, kernel, context_);
  std::vector<Fragment> leading;
  if (kernel == nullptr)
    leading.push_back(builder_.fragment([&] { return value(*expr.getCallee()); }));
  std::vector<const Expr *> arguments;
  llvm::append_range(arguments, expr.getConfig()->arguments());
  llvm::append_range(arguments, expr.arguments());
  ir::Expr call = invoke(launcher, std::move(leading), arguments, Order::LeftToRight);
  // A literal's address means nothing to another kernel.
  ir::for_each_expr(call, [&](ir::Expr &part) {
    if (part.kind == ir::ExprKind::String)
      part = ir::use(module_.string_variable(part.text, ir::size_of(part.type)));
  });
  return call;
}

ir::Expr FunctionLowering::call(const CallExpr &expr, const ir::Expr *result) {
  if (const auto *scalar = dyn_cast<CXXPseudoDestructorExpr>(expr.getCallee()->IgnoreParens())) {
    discard(*scalar->getBase());
    return nothing();
  }
  if (const auto *kernel_call = dyn_cast<CUDAKernelCallExpr>(&expr))
    return launch(*kernel_call);
  Callee callee = resolve(expr);
  if (callee.function == nullptr)
    return call_pointer(expr, result);
  std::optional<ir::Expr> outcome = result == nullptr && callee.dispatcher == nullptr
                                        ? call_unlowered(expr, callee)
                                        : std::nullopt;
  if (!outcome)
    outcome = call_function(expr, callee, result);
  if (callee.function == expr.getDirectCallee() || !ir::is_arithmetic(outcome->type))
    return *outcome;
  return ir::cast(std::move(*outcome), type_of(expr));  // a counterpart may differ in its result
}

}  // namespace cutocl::lower
