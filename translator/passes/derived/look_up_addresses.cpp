#include "passes/derived/look_up_addresses.h"

#include "ir/build.h"
#include "ir/builtins.h"
#include "ir/walk.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>

#include <utility>

namespace cutocl::passes::derived {

using namespace ir;

namespace {

TypeRef table_word() { return scalar_type(TypeKind::ULong); }

Variable &new_table(Module &module, std::string name) {
  return module.add(
      Variable{.name = std::move(name),
               .type = pointer_to(with_qualifiers(table_word(), true, false), Space::Global)});
}

bool is_global_pointer(const TypeRef &type) {
  return is_pointer(type) && type->space == Space::Global;
}

/// Bisects for the last range that starts at or before the address, and adds its shift.
Function &make_search(Module &module) {
  const auto word = [&](const char *name) -> Variable & {
    return module.add(Variable{.name = name, .type = table_word()});
  };
  Variable &address = word("address"), &low = word("low"), &high = word("high"),
           &middle = word("middle"), &ranges = new_table(module, "ranges");
  const Expr one = integer(1, table_word()), two = integer(2, table_word());
  const auto pair_at = [&](Variable &number) { return binary(Op::Multiply, two, use(number)); };
  Block step =
      list(declare(middle, binary(Op::Divide,
                                  binary(Op::Add, binary(Op::Add, use(low), use(high)), one), two)),
           branch(binary(Op::LessEqual, index(use(ranges), pair_at(middle)), use(address)),
                  list(evaluate(assign(use(low), use(middle)))),
                  list(evaluate(assign(use(high), binary(Op::Subtract, use(middle), one))))));
  Expr shift = index(use(ranges), binary(Op::Add, pair_at(low), one));
  return module.add(Function{
      .name = "address_on_device",
      .result = table_word(),
      .parameters = {&address, &ranges},
      .body =
          list(declare(low, zero(table_word())), declare(high, deref(use(ranges))),
               statement(StmtKind::While, binary(Op::Less, use(low), use(high)), std::move(step)),
               statement(StmtKind::Return, binary(Op::Add, use(address), std::move(shift))))});
}

class AddressLookup {
public:
  explicit AddressLookup(Module &module) : module_(module), search_(make_search(module)) {}

  Function &run(const Function &original) {
    Function &kernel = clone(module_, original);
    kernel.is_kernel = false;
    for (Function *function : call_order({&kernel})) {
      Function &copy = function == &kernel ? kernel : clone(module_, *function);
      ranges_ = nullptr;
      for_each_stmt(copy.body, [&](Stmt &stmt) {
        for_each_root(stmt, [&](Expr &root) { rewrite(root, /*is_accessed=*/true); });
      });
      if (function != &kernel && ranges_ != nullptr)
        copy.parameters.push_back(ranges_);
      copies_[function] = &copy;
    }
    take_table(kernel);
    return kernel;
  }

private:
  Variable &ranges() {
    if (ranges_ == nullptr)
      ranges_ = &new_table(module_, "ranges");
    return *ranges_;
  }

  Expr on_device(Expr pointer) {
    const TypeRef type = unqualified(pointer.type);
    return cast(call(search_, list(cast(std::move(pointer), table_word()), use(ranges()))), type);
  }

  /// `is_accessed` is false for an object of which only the address is taken.
  void rewrite(Expr &expr, bool is_accessed) {
    const bool takes_address = expr.kind == ExprKind::AddressOf || expr.kind == ExprKind::Decay;
    for (const auto &[position, operand] : llvm::enumerate(expr.operands))
      rewrite(operand, position == 0 && is_part(expr) ? is_accessed : !takes_address);
    if (expr.kind == ExprKind::Call)
      redirect(expr);
    else if (expr.kind == ExprKind::Builtin)
      rewrite_builtin(expr);
    else if (is_accessed && (expr.kind == ExprKind::Deref || expr.kind == ExprKind::Index) &&
             is_global_pointer(expr.operands[0].type))
      rewrite_access(expr);
  }

  /// The sum is looked up, since the pointer alone may be biased far out of its allocation.
  void rewrite_access(Expr &access) {
    Expr pointer = std::move(access.operands[0]);
    if (access.kind == ExprKind::Index)
      pointer = binary(Op::Add, std::move(pointer), std::move(access.operands[1]));
    access.kind = ExprKind::Deref;
    access.operands = list(on_device(std::move(pointer)));
  }

  void rewrite_builtin(Expr &action) {
    if (action.effect == Effect::Pure || action.effect == Effect::Thread)
      return;
    for (Expr &operand : action.operands)
      if (is_global_pointer(operand.type))
        operand = on_device(std::move(operand));
  }

  void redirect(Expr &action) {
    action.function = copies_.lookup(action.function);
    if (action.function->parameters.size() > action.operands.size())
      action.operands.push_back(use(ranges()));
  }

  /// The buffers are still passed, but the kernel takes its pointers from the table.
  void take_table(Function &kernel) {
    Variable &table = new_table(module_, "address_table");
    const auto count = static_cast<std::int64_t>(kernel.parameters.size());
    Block body = list(declare(ranges(), binary(Op::Add, use(table), integer(count))));
    for (std::int64_t i = 0; i < count; ++i)
      if (Variable *&parameter = kernel.parameters[i]; is_global_pointer(parameter->type)) {
        Variable &pointer = *std::exchange(parameter, &module_.add(*parameter));
        parameter->name += "_buffer";
        pointer.takes_offset = false;
        body.push_back(declare(pointer, cast(index(use(table), integer(i)), pointer.type)));
      }
    kernel.parameters.push_back(&table);
    append(body, std::move(kernel.body));
    kernel.body = std::move(body);
  }

  Module &module_;
  Function &search_;
  Variable *ranges_ = nullptr;  // of the function in hand, once it needs them
  llvm::DenseMap<const Function *, Function *> copies_;
};

}  // namespace

Function &look_up_addresses(Module &module, const Function &kernel) {
  return AddressLookup(module).run(kernel);
}

}  // namespace cutocl::passes::derived
