#include "passes/derived/look_up_addresses.h"

#include "ir/build.h"
#include "ir/walk.h"
#include "passes/derived/argument_pointers.h"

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
    const std::vector<Function *> functions = copy_callees(kernel);
    Variable &table = new_table(module_, "address_table");
    const Buffers buffers = take_pointers(kernel, table);
    if (!kernel.interface.crosses_buffers)
      on_device_ = use_buffers(functions, buffers);
    for (Function *function : functions) {
      ranges_ = nullptr;
      rewrite(function->body);
      if (function != &kernel && ranges_ != nullptr)
        function->parameters.push_back(ranges_);
    }
    const Expr count = integer(std::ssize(kernel.parameters));
    kernel.body.insert(kernel.body.begin(), declare(ranges(), binary(Op::Add, use(table), count)));
    kernel.parameters.push_back(&table);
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

  /// Returns the copies and the kernel, each before its callers.
  std::vector<Function *> copy_callees(Function &kernel) {
    std::vector<Function *> functions = call_order({&kernel});
    llvm::DenseMap<const Function *, Function *> copies;
    for (Function *&function : functions) {
      Function *&copy = copies[function];
      function = copy = function == &kernel ? &kernel : &clone(module_, *function);
      for_each_expr(function->body,
                    [&](Expr &expr) { expr.function = copies.lookup(expr.function); });
    }
    return functions;
  }

  /// Makes the kernel's pointers start as the host's addresses, which are in the table.
  Buffers take_pointers(Function &kernel, Variable &table) {
    const VariableSet changed = changed_in(kernel.body);
    Buffers buffers;
    Block body;
    for (const auto &[position, parameter] : llvm::enumerate(kernel.parameters)) {
      if (!is_global_pointer(parameter->type))
        continue;
      Variable &pointer = *std::exchange(parameter, &module_.add(*parameter));
      parameter->name += "_buffer";
      pointer.takes_offset = false;
      Variable &first = changed.contains(&pointer) ? module_.add(pointer) : pointer;
      const Expr word = index(use(table), integer(static_cast<std::int64_t>(position)));
      body.push_back(declare(first, cast(word, first.type)));
      if (&first != &pointer)
        body.push_back(declare(pointer, use(first)));
      buffers[&first] = parameter;
    }
    append(body, std::move(kernel.body));
    kernel.body = std::move(body);
    return buffers;
  }

  void rewrite(Block &body) {
    for_each_stmt(body, [&](Stmt &stmt) {
      for_each_root(stmt, [&](Expr &root) {
        for_each_access(root, [&](Expr &access, Expr &pointer) { look_up(access, pointer); });
      });
    });
    for_each_expr(body, [&](Expr &expr) {
      if (expr.kind == ExprKind::Call && expr.function->parameters.size() > expr.operands.size())
        expr.operands.push_back(use(ranges()));
    });
  }

  void look_up(Expr &access, Expr &pointer) {
    if (on_device_.contains(&pointer))
      return;
    // The sum is looked up, since the pointer alone may be biased far out of its allocation.
    if (access.kind == ExprKind::Index) {
      pointer = binary(Op::Add, std::move(pointer), std::move(access.operands[1]));
      access.operands.pop_back();
      access.kind = ExprKind::Deref;
    }
    pointer = on_device(std::move(pointer));
  }

  Module &module_;
  Function &search_;
  Variable *ranges_ = nullptr;  // of the function in hand, once it needs them
  llvm::DenseSet<const Expr *> on_device_;
};

}  // namespace

Function &look_up_addresses(Module &module, const Function &kernel) {
  return AddressLookup(module).run(kernel);
}

}  // namespace cutocl::passes::derived
