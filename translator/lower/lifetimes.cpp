// Tracks scopes and temporaries, and runs destructors on every way out of them.
#include "lower/function_lowering.h"

namespace cutocl::lower {
namespace {

using namespace clang;

bool ends_in_jump(const ir::Block &block) {
  using enum ir::StmtKind;
  const auto last = llvm::find_if(llvm::reverse(block),
                                  [](const ir::Stmt &stmt) { return stmt.kind != Comment; });
  return last != block.rend() && llvm::is_contained({Return, Break, Continue, Goto}, last->kind);
}

}  // namespace

ir::Block FunctionLowering::scoped(SourceLocation end, Action contents) {
  scopes_.push_back({.end = end});
  ir::Block block = builder_.capture(contents);
  if (!ends_in_jump(block))
    ir::append(block, builder_.capture([&] { unwind(scopes_.size() - 1); }));
  scopes_.pop_back();
  return block;
}

void FunctionLowering::full_expression(Action action) {
  scopes_.push_back({.is_expression = true});
  action();
  unwind(scopes_.size() - 1);
  scopes_.pop_back();
}

ir::Expr FunctionLowering::full_value(Producer produce) {
  ir::Expr result;
  full_expression([&] {
    result = produce();
    if (has_cleanups(scopes_.size() - 1))
      result = builder_.freeze(std::move(result));
  });
  return result;
}

/// Lowers an operand that is evaluated on some paths only.
Fragment FunctionLowering::arm(Producer produce) {
  ++arm_depth_;
  Fragment result = builder_.fragment(produce);
  if (--arm_depth_ == 0)
    builder_.emit(std::exchange(hoisted_, {}));
  return result;
}

ir::Expr FunctionLowering::materialize(const Expr &init, std::string name, bool is_extended) {
  const ir::TypeRef type = type_of(init);
  const bool is_destroyed = init.getType().isDestructedType() != QualType::DK_none;
  if (arm_depth_ == 0 && !is_destroyed && !module_.needs_place(init))
    return builder_.temporary(std::move(name), type, coerce(value(init), type));

  Cleanup cleanup{ir::use(builder_.local(name, type)), init.getType()};
  ir::Expr object = cleanup.object;
  if (arm_depth_ == 0)
    builder_.emit(ir::declare(*object.variable));
  else
    hoisted_.push_back(ir::declare(*object.variable));
  initialize(object, init);
  if (is_destroyed && arm_depth_ > 0) {
    ir::Variable &flag = builder_.local("has_" + name, ir::scalar_type(ir::TypeKind::Bool));
    hoisted_.push_back(ir::declare(flag, ir::boolean(false)));
    builder_.store(ir::use(flag), ir::boolean(true));
    cleanup.is_live = ir::use(flag);
  }
  if (is_destroyed)
    destroy_later(std::move(cleanup), is_extended);
  return object;
}

void FunctionLowering::destroy_later(Cleanup cleanup, bool is_extended) {
  llvm::find_if(llvm::reverse(scopes_), [&](const Scope &scope) {
    return !is_extended || !scope.is_expression;
  })->cleanups.push_back(std::move(cleanup));
}

bool FunctionLowering::has_cleanups(size_t depth) const {
  return llvm::any_of(llvm::drop_begin(scopes_, depth),
                      [](const Scope &scope) { return !scope.cleanups.empty(); });
}

/// Destroys the objects of all scopes from `depth` inwards.
void FunctionLowering::unwind(size_t depth, const VarDecl *spared) {
  for (const Scope &scope : llvm::reverse(llvm::drop_begin(scopes_, depth)))
    for (const Cleanup &cleanup : llvm::reverse(scope.cleanups))
      if (spared == nullptr || cleanup.variable != spared)
        run(cleanup);
}

void FunctionLowering::run(const Cleanup &cleanup) {
  ir::Block block = builder_.capture([&] { destroy(cleanup.object, cleanup.type, cleanup.base); });
  if (cleanup.is_live && !block.empty())
    builder_.emit(ir::branch(*cleanup.is_live, std::move(block)));
  else
    builder_.emit(std::move(block));
}

void FunctionLowering::destroy(const ir::Expr &object, QualType type,
                               const std::optional<Subobject> &base) {
  if (const ArrayType *array = context_.getAsArrayType(type)) {
    const std::uint64_t count = object.type->count;
    builder_.repeat(0, count, [&](const ir::Expr &i) {
      const ir::Expr last = ir::integer(static_cast<std::int64_t>(count - 1));
      destroy(ir::index(object, ir::binary(ir::Op::Subtract, last, i)), array->getElementType());
    });
    return;
  }
  ir::Function &destructor = module_.function(*type->getAsCXXRecordDecl()->getDestructor(), base);
  if (!destructor.body.empty() || module_.is_unfinished(destructor))
    builder_.perform(
        invoke(destructor, ir::list(Fragment{{}, address(object)}), {}, Order::Unspecified));
}

}  // namespace cutocl::lower
