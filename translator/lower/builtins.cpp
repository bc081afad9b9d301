// Lowers calls that our headers' marks or Clang's own built-ins give a meaning.
#include "ir/builtins.h"
#include "ir/walk.h"
#include "lower/function_lowering.h"
#include "lower/marks.h"
#include "lower/names.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/Builtins.h>

namespace cutocl::lower {
namespace {

using namespace clang;
using llvm::dyn_cast;
using llvm::isa;

unsigned count_uses(const Stmt &body, const ParmVarDecl &parameter) {
  unsigned uses = 0;
  any_node(&body, [&](const Stmt &node) {
    const auto *reference = dyn_cast<DeclRefExpr>(&node);
    uses += reference != nullptr && reference->getDecl() == &parameter ? 1 : 0;
    return false;
  });
  return uses;
}

/// Besides those so marked, the standard library's one-line forwards to a `__builtin_`.
bool is_expanded(const FunctionDecl &function) {
  const auto *body = llvm::dyn_cast_or_null<CompoundStmt>(function.getBody());
  if (body == nullptr || body->size() != 1)
    return false;
  if (find_mark(function, "expand"))
    return true;
  const auto *exit = dyn_cast<ReturnStmt>(body->body_front());
  const auto is_number = [](const ParmVarDecl *each) {
    return each->getType()->isArithmeticType();
  };
  return exit != nullptr && function.isInStdNamespace() &&
         function.getReturnType()->isArithmeticType() && !function.param_empty() &&
         llvm::all_of(function.parameters(), is_number) &&
         isa<CallExpr>(exit->getRetValue()->IgnoreParenCasts());
}

bool is_cheap(const ir::Expr &expr) {
  return !ir::has_side_effects(expr) &&
         (expr.operands.empty() ||
          (expr.operands.size() == 1 && expr.kind != ir::ExprKind::Builtin &&
           is_cheap(expr.operands[0])));
}

const DeclContext *find_namespace(const DeclContext *scope, llvm::StringRef name,
                                  const ASTContext &context) {
  return scope == nullptr ? nullptr
                          : scope->lookup(&context.Idents.get(name)).find_first<NamespaceDecl>();
}

/// How many parameters have exactly their argument's type, or nothing if the call cannot fit.
std::optional<unsigned> fit(const FunctionDecl &candidate, const CallExpr &call,
                            const ASTContext &context) {
  if (!candidate.hasAttr<CUDADeviceAttr>() || candidate.getNumParams() > call.getNumArgs() ||
      (candidate.getNumParams() < call.getNumArgs() && !candidate.isVariadic()))
    return std::nullopt;
  unsigned exact = 0;
  for (const auto [parameter, argument] : llvm::zip(candidate.parameters(), call.arguments())) {
    const QualType wanted = parameter->getType();
    const QualType given = argument->getType();
    if (context.hasSameUnqualifiedType(wanted, given))
      ++exact;
    else if (!(wanted->isIntegerType() && given->isIntegerType()) &&
             !(wanted->isDoubleType() && given->isRealFloatingType()))
      return std::nullopt;
  }
  return exact;
}

/// The pointer as it was before it was converted to void *.
const Expr &typed_pointer(const Expr &argument) {
  const auto *cast = dyn_cast<CastExpr>(argument.IgnoreParens());
  return cast != nullptr && cast->getType()->isVoidPointerType() &&
                 cast->getSubExpr()->getType()->isPointerType()
             ? typed_pointer(*cast->getSubExpr())
             : argument;
}

}  // namespace

std::optional<ir::Expr> FunctionLowering::call_marked(const Callee &callee) {
  const FunctionDecl &function = *callee.function->getMostRecentDecl();
  if (const std::optional<std::string> refusal = find_mark(function, "refuse")) {
    const auto [name, advice] = llvm::StringRef(*refusal).split(':');
    program_.refuse({name.str(),
                     "'" + function.getNameAsString() + "' has no counterpart in OpenCL C",
                     advice.str()});
  }
  const std::optional<std::string> mark = find_mark(function, "builtin");
  if (!mark) {
    const bool keeps_name = module_.keeps_spelling && find_mark(function, "named");
    return is_expanded(function) && !keeps_name ? std::optional(expand(callee)) : std::nullopt;
  }
  const std::optional<ir::Builtin> row = ir::find_builtin(*mark);
  if (!row)
    program_.refuse(
        {"unsupported-builtin",
         "'" + source_name(function) + "' is marked as '" + *mark + "', which is no built-in",
         "use the CUDA headers that came with this translator"});

  std::vector<Fragment> arguments;
  for (size_t i = 0; i < callee.arguments.size(); ++i)
    arguments.push_back(builder_.fragment([&] {
      const Expr &argument = *callee.arguments[i];
      if (i >= function.getNumParams())
        return value(argument);
      // OpenCL's built-ins are overloaded, so each argument must have its exact type.
      ir::Expr given = operand(argument, types_.lower(function.getParamDecl(i)->getType()), "temp");
      return ir::is_pointer(given.type) ? given : pin(std::move(given));
    }));
  return ir::builtin(*row, ir::unqualified(types_.lower(function.getReturnType())),
                     builder_.sequence(std::move(arguments), Order::Unspecified));
}

/// Puts the function's one expression in the place of the call.
ir::Expr FunctionLowering::expand(const Callee &callee) {
  const FunctionDecl &function = *callee.function->getDefinition();
  const Stmt &only = *llvm::cast<CompoundStmt>(function.getBody())->body_front();
  const auto *exit = dyn_cast<ReturnStmt>(&only);
  const Expr &meaning = exit != nullptr ? *exit->getRetValue() : llvm::cast<Expr>(only);

  std::vector<Fragment> fragments;
  if (callee.object != nullptr)
    fragments.push_back(
        builder_.fragment([&] { return address(builder_.stabilize(object_of(*callee.object))); }));
  for (size_t i = 0; i < callee.arguments.size(); ++i)
    fragments.push_back(builder_.fragment([&] {
      const ParmVarDecl &parameter = *function.getParamDecl(i);
      return pin(operand(*callee.arguments[i], types_.lower(parameter.getType()),
                         parameter.getNameAsString()));
    }));
  std::vector<ir::Expr> arguments = builder_.sequence(std::move(fragments), Order::Unspecified);
  const bool is_straight = !any_node(&meaning, [](const Stmt &node) {
    const auto *binary = dyn_cast<BinaryOperator>(&node);
    return isa<AbstractConditionalOperator>(node) || (binary != nullptr && binary->isLogicalOp());
  });

  const std::optional<ir::Expr> outer_self = self_;
  auto argument = arguments.begin();
  if (callee.object != nullptr)
    self_ = ir::deref(std::move(*argument++));
  for (const ParmVarDecl *parameter : function.parameters()) {
    ir::Expr given = std::move(*argument++);
    const unsigned uses = count_uses(meaning, *parameter);
    const bool is_reference = parameter->getType()->isReferenceType();
    if (uses == 0)
      builder_.perform(given);
    else if (builder_.writes(given) ? uses > 1 || !is_straight || is_reference
                                    : uses > 1 && !is_cheap(given))
      given = builder_.freeze(std::move(given), parameter->getNameAsString());
    if (is_reference)
      places_[parameter] = ir::deref(std::move(given));
    else
      values_[parameter] = std::move(given);
  }
  ++expansion_depth_;
  ir::Expr result = nothing();
  if (function.getReturnType()->isVoidType())
    discard(meaning);
  else
    result = pin(operand(meaning, types_.lower(function.getReturnType()), "temp"));
  --expansion_depth_;
  self_ = outer_self;
  return result;
}

/// Clang's built-ins that are hints or casts, not computations.
std::optional<ir::Expr> FunctionLowering::call_intrinsic(const CallExpr &expr, unsigned id) {
  switch (id) {
  case Builtin::BImove:
  case Builtin::BImove_if_noexcept:
  case Builtin::BIforward:
  case Builtin::BIas_const:
  case Builtin::BIaddressof:
  case Builtin::BI__addressof:
  case Builtin::BI__builtin_addressof:
    return address(place(*expr.getArg(0)));
  case Builtin::BI__builtin_expect:
  case Builtin::BI__builtin_expect_with_probability:
  case Builtin::BI__builtin_unpredictable:
  case Builtin::BI__builtin_launder:
  case Builtin::BI__builtin_assume_aligned:
    return pin(coerce(value(*expr.getArg(0)), type_of(expr)));
  case Builtin::BI__builtin_assume:
  case Builtin::BI__builtin_unreachable:
  case Builtin::BI__builtin_prefetch:
    return nothing();
  case Builtin::BI__builtin_is_constant_evaluated:
  case Builtin::BI__builtin_constant_p:
    return folded(expr).value_or(ir::zero(type_of(expr)));
  default:
    return std::nullopt;
  }
}

/// A memcpy of one whole object into another is an assignment, and compilers do far better with it.
std::optional<ir::Expr> FunctionLowering::copy_object(const CallExpr &expr) {
  const FunctionDecl *function = expr.getDirectCallee();
  if (function == nullptr || function->getIdentifier() == nullptr || expr.getNumArgs() != 3 ||
      (function->getName() != "memcpy" && function->getName() != "__builtin_memcpy") ||
      (!is_library(*function) && function->getBuiltinID() == 0))
    return std::nullopt;
  Expr::EvalResult size;
  if (!expr.getArg(2)->EvaluateAsInt(size, context_))
    return std::nullopt;
  const std::array pointers = {&typed_pointer(*expr.getArg(0)), &typed_pointer(*expr.getArg(1))};
  for (const Expr *pointer : pointers) {
    const QualType pointee = pointer->getType()->getPointeeType();
    // A pointer that was cast from another type need not be aligned for this one.
    if (pointee.isNull() || pointee->isIncompleteType() ||
        isa<ExplicitCastExpr>(pointer->IgnoreParens()) ||
        size.Val.getInt() != context_.getTypeSizeInChars(pointee).getQuantity())
      return std::nullopt;
  }
  std::vector<ir::Expr> sides = values(pointers, Order::Unspecified);
  const ir::Expr target = builder_.stabilize(ir::deref(pin(std::move(sides[0]))));
  builder_.store(target, reinterpret(ir::deref(pin(std::move(sides[1]))), target.type));
  return coerce(address(target), type_of(expr));
}

/// Our headers' device function for a function of the C library or a `__builtin_`.
const FunctionDecl *FunctionLowering::device_counterpart(const FunctionDecl &function,
                                                         const CallExpr &expr) {
  if (function.getIdentifier() == nullptr || isa<CXXMethodDecl>(function))
    return nullptr;
  llvm::StringRef name = function.getName();
  name.consume_front("__builtin_");
  if (!name.consume_front("__nv_"))
    return counterpart_named(name, function, expr);
  // libdevice's __nv_expf is expf, its __nv_fast_expf is __expf, and its __nv_popc is __popc.
  const FunctionDecl *plain =
      name.consume_front("fast_") ? nullptr : counterpart_named(name, function, expr);
  return plain != nullptr ? plain : counterpart_named("__" + name.str(), function, expr);
}

const FunctionDecl *FunctionLowering::counterpart_named(llvm::StringRef name,
                                                        const FunctionDecl &function,
                                                        const CallExpr &expr) {
  const DeclContext *global = context_.getTranslationUnitDecl();
  const DeclContext *ours = find_namespace(global, "__cutocl", context_);
  for (const DeclContext *scope : {find_namespace(ours, "builtins", context_),
                                   find_namespace(ours, "__calls", context_), global}) {
    const FunctionDecl *best = nullptr;
    std::optional<unsigned> best_fit;
    if (scope == nullptr)
      continue;
    for (const NamedDecl *found : scope->lookup(&context_.Idents.get(name))) {
      const auto *candidate = dyn_cast<FunctionDecl>(found->getUnderlyingDecl());
      if (candidate == nullptr || declaresSameEntity(candidate, &function) ||
          !is_library(*candidate))
        continue;
      if (const std::optional<unsigned> exact = fit(*candidate, expr, context_); exact > best_fit) {
        best = candidate;
        best_fit = exact;
      }
    }
    if (best != nullptr)
      return best;
  }
  return nullptr;
}

}  // namespace cutocl::lower
