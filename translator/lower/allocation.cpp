// Lowers new and delete to calls of allocation functions, constructors and destructors.
#include "ir/builtins.h"
#include "ir/walk.h"
#include "lower/function_lowering.h"

#include <clang/AST/Attr.h>
#include <clang/Basic/Builtins.h>

namespace cutocl::lower {
namespace {

using namespace clang;
using llvm::dyn_cast;

ir::TypeRef size_type() { return ir::scalar_type(ir::TypeKind::ULong); }
ir::Expr size_literal(std::int64_t size) { return ir::integer(size); }

/// The bytes before an array in which `new` notes its length for `delete`, by the Itanium ABI.
std::int64_t cookie_size(QualType type, bool delete_wants_size, const ASTContext &context) {
  if (!delete_wants_size && type.isDestructedType() == QualType::DK_none)
    return 0;
  return std::max(context.getTypeSizeInChars(context.getSizeType()),
                  context.getTypeAlignInChars(type))
      .getQuantity();
}

ir::Expr moved_by(ir::Expr pointer, ir::Op direction, std::int64_t bytes) {
  if (bytes == 0)
    return pointer;
  const ir::TypeRef type = ir::unqualified(pointer.type);
  ir::Expr start =
      ir::cast(std::move(pointer), ir::pointer_to(ir::scalar_type(ir::TypeKind::Char)));
  return ir::cast(ir::binary(direction, std::move(start), size_literal(bytes)), type);
}

ir::Expr length_in_cookie(const ir::Expr &array) {
  return ir::index(ir::cast(array, ir::pointer_to(size_type())), ir::integer(-1));
}

ir::Expr array_bytes(const ir::Expr &count, std::int64_t size, std::int64_t cookie) {
  constexpr std::int64_t kModest = 1 << 30;
  const std::int64_t known = ir::constant_value(count).value_or(-1);
  if (known >= 0 && known < kModest && size < kModest && known * size + cookie < kModest)
    return size_literal(known * size + cookie);
  if (size == 1 && cookie == 0)
    return count;
  return ir::builtin(ir::Builtin::ArrayBytes, size_type(),
                     {count, size_literal(size), size_literal(cookie)});
}

ir::Expr without_pointer_casts(ir::Expr pointer) {
  while (pointer.kind == ir::ExprKind::Cast && ir::is_pointer(pointer.operands[0].type))
    pointer = ir::Expr(std::move(pointer.operands[0]));
  return pointer;
}

bool is_allocation(OverloadedOperatorKind kind) { return kind == OO_New || kind == OO_Array_New; }

}  // namespace

/// Whether it is one of the library's global operators, which the program has not replaced.
bool FunctionLowering::is_default_operator(const FunctionDecl &function) {
  if (!function.isReplaceableGlobalAllocationFunction())
    return false;
  const FunctionDecl *definition = program_.definition(function);
  return definition == nullptr || !definition->hasAttr<CUDADeviceAttr>();
}

/// The library's operators pass the work on to simpler ones, which the program may have replaced.
ir::Function &FunctionLowering::default_operator(OverloadedOperatorKind kind, bool is_aligned) {
  for (const OverloadedOperatorKind each : {kind, is_allocation(kind) ? OO_New : OO_Delete})
    for (const NamedDecl *found : context_.getTranslationUnitDecl()->lookup(
             context_.DeclarationNames.getCXXOperatorName(each))) {
      const auto *function = dyn_cast<FunctionDecl>(found);
      std::optional<unsigned> alignment;
      if (function != nullptr && function->isReplaceableGlobalAllocationFunction(&alignment) &&
          alignment.has_value() == is_aligned && function->getNumParams() == (is_aligned ? 2 : 1) &&
          !is_default_operator(*function))
        return module_.function(*function);
    }
  if (!is_allocation(kind))
    return module_.own_function("__cutocl::device_free", context_);
  return module_.own_function(
      is_aligned ? "__cutocl::device_aligned_malloc" : "__cutocl::device_malloc", context_);
}

/// `first` is the size or the address.
ir::Expr FunctionLowering::call_default_operator(OverloadedOperatorKind kind, ir::Expr first,
                                                 std::optional<ir::Expr> alignment) {
  ir::Function &function = default_operator(kind, alignment.has_value());
  std::vector<Fragment> arguments = ir::list(Fragment{{}, std::move(first)});
  if (alignment && function.parameters.size() > 1)
    arguments.push_back({{}, std::move(*alignment)});
  return invoke(function, std::move(arguments), {}, Order::Unspecified);
}

std::optional<ir::Expr> FunctionLowering::call_named_operator(const CallExpr &expr,
                                                              const FunctionDecl &function) {
  OverloadedOperatorKind kind = function.getOverloadedOperator();
  if (function.getBuiltinID() == Builtin::BI__builtin_operator_new)
    kind = OO_New;
  else if (function.getBuiltinID() == Builtin::BI__builtin_operator_delete)
    kind = OO_Delete;
  else if (!is_default_operator(function))
    return std::nullopt;
  std::vector<const Expr *> needed = {expr.getArg(0)};
  for (const Expr *argument : llvm::drop_begin(expr.arguments()))
    if (argument->getType()->isAlignValT())
      needed.push_back(argument);
    else
      discard(*argument);
  std::vector<ir::Expr> given = values(needed, Order::Unspecified);
  return call_default_operator(kind, std::move(given[0]),
                               given.size() > 1 ? std::optional(given[1]) : std::nullopt);
}

ir::Expr FunctionLowering::allocate(const CXXNewExpr &expr, ir::Expr bytes) {
  const FunctionDecl &allocator = *expr.getOperatorNew();
  const std::vector<const Expr *> placement(expr.placement_arg_begin(), expr.placement_arg_end());
  if (allocator.isReservedGlobalPlacementOperator())
    return value(*placement[0]);
  const std::int64_t natural = context_.getTypeAlignInChars(expr.getAllocatedType()).getQuantity();
  std::optional<ir::Expr> alignment;
  if (expr.passAlignment())
    alignment = size_literal(natural);
  if (is_default_operator(allocator)) {
    for (const Expr *argument : placement)
      if (argument->getType()->isAlignValT())
        alignment = builder_.freeze(value(*argument), "alignment");
      else
        discard(*argument);
    return call_default_operator(allocator.getOverloadedOperator(), std::move(bytes),
                                 std::move(alignment));
  }
  std::vector<Fragment> leading = ir::list(Fragment{{}, std::move(bytes)});
  if (alignment)
    leading.push_back({{}, std::move(*alignment)});
  return invoke(module_.function(allocator), std::move(leading), placement, Order::Unspecified);
}

void FunctionLowering::initialize_elements(const ir::Expr &array, const ir::Expr &count,
                                           const CXXNewExpr &expr) {
  const Expr &init = unwrap(*expr.getInitializer());
  const auto element = [&](size_t i) {
    return ir::index(array, ir::integer(static_cast<std::int64_t>(i)));
  };
  size_t given = 0;
  const Expr *filler = nullptr;
  const std::optional<InitList> list = as_init_list(init);
  if (const auto *text = dyn_cast<StringLiteral>(&init)) {
    for (; given < text->getLength(); ++given)
      builder_.store(element(given), ir::integer(text->getCodeUnit(given)));
  } else if (list) {
    for (; given < list->parts.size(); ++given)
      initialize(element(given), *list->parts[given]);
    filler = list->filler;
  }
  if (ir::constant_value(count) == given)
    return;

  ir::Variable &counter = builder_.local("i", size_type());
  const ir::Expr each = ir::index(array, ir::use(counter));
  ir::Block body = builder_.capture([&] {
    full_expression([&] {
      if (const auto *construction = dyn_cast<CXXConstructExpr>(&init))
        construct(each, *construction);
      else if (filler != nullptr)
        initialize(each, *filler);
      else
        store_object(each, zero(expr.getAllocatedType()), expr.getAllocatedType());
    });
  });
  builder_.emit_loop(counter, ir::integer(static_cast<std::int64_t>(given), size_type()), count,
                     std::move(body));
}

ir::Expr FunctionLowering::new_expression(const CXXNewExpr &expr) {
  const QualType type = expr.getAllocatedType();
  const bool is_in_place = expr.getOperatorNew()->isReservedGlobalPlacementOperator();
  const std::int64_t size = context_.getTypeSizeInChars(type).getQuantity();
  std::optional<ir::Expr> count;
  std::int64_t cookie = 0;
  if (const std::optional<const Expr *> length = expr.getArraySize()) {
    count = builder_.freeze(pin(coerce(value(**length), size_type())), "count");
    cookie = is_in_place ? 0 : cookie_size(type, expr.doesUsualArrayDeleteWantSize(), context_);
  }
  ir::Expr memory =
      ir::cast(without_pointer_casts(
                   allocate(expr, count ? array_bytes(*count, size, cookie) : size_literal(size))),
               ir::pointer_to(ir::without_const(types_.lower(type))));
  if (cookie == 0 && !expr.hasInitializer())
    return memory;

  const ir::TypeRef pointer = memory.type;
  const ir::Expr object = cookie != 0
                              ? builder_.temporary("array", pointer, std::move(memory))
                              : builder_.freeze(std::move(memory), count ? "array" : "object");
  const auto make = [&] {
    if (cookie != 0) {
      builder_.store(object, moved_by(object, ir::Op::Add, cookie));
      builder_.store(length_in_cookie(object), *count);
    }
    if (expr.hasInitializer() && count)
      initialize_elements(object, *count, expr);
    else if (expr.hasInitializer())
      initialize(ir::deref(object), *expr.getInitializer());
    return nothing();
  };
  // Device code has no exceptions, so every allocation function reports failure by null.
  if (is_in_place)
    make();
  else if (Fragment making = arm(make); !making.before.empty())
    builder_.emit(ir::branch(object, std::move(making.before)));
  return object;
}

/// `bytes` is what was asked of `new`, if that is not one object of the type.
void FunctionLowering::deallocate(const FunctionDecl &deallocator, ir::Expr pointer, QualType type,
                                  const std::optional<ir::Expr> &bytes) {
  const auto alignment = [&] {
    return size_literal(context_.getTypeAlignInChars(type).getQuantity());
  };
  if (is_default_operator(deallocator)) {
    const bool is_aligned = deallocator.parameters().back()->getType()->isAlignValT();
    builder_.perform(call_default_operator(deallocator.getOverloadedOperator(), std::move(pointer),
                                           is_aligned ? std::optional(alignment()) : std::nullopt));
    return;
  }
  std::vector<Fragment> arguments = ir::list(Fragment{{}, std::move(pointer)});
  for (const ParmVarDecl *parameter : deallocator.parameters().drop_front()) {
    const QualType wanted = parameter->getType();
    if (wanted->isAlignValT())
      arguments.push_back({{}, alignment()});
    else if (wanted->isRecordType())  // std::destroying_delete_t
      arguments.push_back({{}, zero(wanted)});
    else
      arguments.push_back(
          {{}, bytes.value_or(size_literal(context_.getTypeSizeInChars(type).getQuantity()))});
  }
  builder_.perform(
      invoke(module_.function(deallocator), std::move(arguments), {}, Order::Unspecified));
}

void FunctionLowering::delete_object(const CXXDeleteExpr &expr, const ir::Expr &pointer) {
  const QualType type = expr.getDestroyedType();
  const bool is_destroyed = type.isDestructedType() != QualType::DK_none;
  if (const CXXRecordDecl *record = type->getAsCXXRecordDecl();
      is_destroyed && record->getDestructor()->isVirtual() && !record->isEffectivelyFinal()) {
    // Under nvcc even ::delete then takes the class's own operator.
    builder_.perform(invoke(module_.virtuals().deleter(*record), ir::list(Fragment{{}, pointer}),
                            {}, Order::Unspecified));
    return;
  }
  if (is_destroyed && !expr.getOperatorDelete()->isDestroyingOperatorDelete())
    destroy(ir::deref(pointer), type);
  deallocate(*expr.getOperatorDelete(), pointer, type);
}

void FunctionLowering::delete_array(const CXXDeleteExpr &expr, const ir::Expr &array) {
  const QualType type = expr.getDestroyedType();
  const std::int64_t cookie = cookie_size(type, expr.doesUsualArrayDeleteWantSize(), context_);
  if (cookie == 0) {
    deallocate(*expr.getOperatorDelete(), array, type);
    return;
  }
  const ir::Expr count = builder_.freeze(length_in_cookie(array), "count");
  if (type.isDestructedType() != QualType::DK_none) {
    ir::Variable &counter = builder_.local("i", size_type());
    const ir::Expr last = ir::binary(ir::Op::Subtract, count, ir::integer(1, size_type()));
    const ir::Expr each = ir::index(array, ir::binary(ir::Op::Subtract, last, ir::use(counter)));
    builder_.emit_loop(counter, ir::zero(size_type()), count,
                       builder_.capture([&] { destroy(each, type); }));
  }
  deallocate(*expr.getOperatorDelete(), moved_by(array, ir::Op::Subtract, cookie), type,
             array_bytes(count, context_.getTypeSizeInChars(type).getQuantity(), cookie));
}

ir::Expr FunctionLowering::delete_expression(const CXXDeleteExpr &expr) {
  ir::Expr pointer = value(*expr.getArgument());
  if (const QualType type = expr.getDestroyedType();
      type.isDestructedType() == QualType::DK_none &&
      is_default_operator(*expr.getOperatorDelete())) {  // which takes null too
    deallocate(*expr.getOperatorDelete(), std::move(pointer), type);
    return nothing();
  }
  pointer = builder_.freeze(std::move(pointer), expr.isArrayForm() ? "array" : "object");
  builder_.emit(ir::branch(pointer, builder_.capture([&] {
    expr.isArrayForm() ? delete_array(expr, pointer) : delete_object(expr, pointer);
  })));
  return nothing();
}

}  // namespace cutocl::lower
