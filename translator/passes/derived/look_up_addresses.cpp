#include "passes/derived/look_up_addresses.h"

#include "analysis/syntax.h"
#include "ir/build.h"
#include "passes/derived/address_search.h"
#include "passes/derived/argument_pointers.h"
#include "passes/pass_along.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>

#include <utility>

namespace cutocl::passes::derived {

using namespace ir;

namespace {

/// In one function. Each takes six registers of a GPU.
constexpr size_t kMostRememberedRanges = 4;

/// The accesses that start from one pointer, and so are likely to stay in one allocation.
struct Neighbours {
  const Expr *base;
  std::vector<const Expr *> pointers;
  bool is_repeated;
};

const Expr &base_of(const Expr &pointer) {
  const bool moves = pointer.kind == ExprKind::Cast || pointer.kind == ExprKind::Binary;
  return moves && is_pointer(pointer.operands[0].type) ? base_of(pointer.operands[0]) : pointer;
}

class AddressLookup {
public:
  explicit AddressLookup(Module &module) : module_(module), search_(module) {}

  Function &run(const Function &original) {
    Function &kernel = clone(module_, original);
    kernel.is_kernel = false;
    const std::vector<Function *> functions = copy_callees(kernel);
    Variable &table = new_table(module_, "address_table");
    const Buffers buffers = take_pointers(kernel, table);
    if (!kernel.interface.crosses_buffers)
      on_device_ = use_buffers(functions, buffers);
    for (Function *function : functions) {
      // Under the scheduler, each would be saved and restored at every wait.
      Block remembered = kernel.needs_scheduler ? Block() : remember_ranges(function->body);
      rewrite(function->body);
      append(remembered, std::move(function->body));
      function->body = std::move(remembered);
    }
    pass_along(module_, {&kernel}, {&ranges_});
    const Expr count = integer(std::ssize(kernel.parameters));
    kernel.body.insert(kernel.body.begin(), declare(ranges_, binary(Op::Add, use(table), count)));
    kernel.parameters.push_back(&table);
    return kernel;
  }

private:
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

  void find_neighbours(Block &block, bool is_in_loop, std::vector<Neighbours> &found) const {
    for (Stmt &stmt : block) {
      const bool repeats = is_in_loop || analysis::is_loop(stmt);
      const auto note = [&](Expr &, Expr &pointer) {
        if (on_device_.contains(&pointer))
          return;
        const Expr &base = base_of(pointer);
        const auto known = llvm::find_if(found, [&](auto &n) { return same_expr(*n.base, base); });
        if (known == found.end())
          return found.push_back({&base, {&pointer}, repeats});
        known->pointers.push_back(&pointer);
        known->is_repeated = true;
      };
      for_each_root(stmt, [&](Expr &root) { for_each_access(root, note); });
      for (Block *inner : {&stmt.body, &stmt.otherwise})
        find_neighbours(*inner, repeats, found);
    }
  }

  /// Returns the declarations of the ranges.
  Block remember_ranges(Block &body) {
    std::vector<Neighbours> found;
    find_neighbours(body, /*is_in_loop=*/false, found);
    Block declarations;
    for (const Neighbours &neighbours : found)
      if (neighbours.is_repeated && declarations.size() < kMostRememberedRanges) {
        Variable &range = new_range(module_);
        declarations.push_back(declare(range, zero(range.type)));
        for (const Expr *pointer : neighbours.pointers)
          remembered_[pointer] = &range;
      }
    return declarations;
  }

  void rewrite(Block &body) {
    for_each_stmt(body, [&](Stmt &stmt) {
      for_each_root(stmt, [&](Expr &root) {
        for_each_access(root, [&](Expr &access, Expr &pointer) { look_up(access, pointer); });
      });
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
    const TypeRef type = unqualified(pointer.type);
    Variable *range = remembered_.lookup(&pointer);
    std::vector<Expr> operands = list(cast(std::move(pointer), table_word()), use(ranges_));
    if (range != nullptr)
      operands.push_back(decay(use(*range), Space::Private));
    pointer =
        cast(call(range != nullptr ? *search_.nearby : *search_.afresh, std::move(operands)), type);
  }

  Module &module_;
  const AddressSearch search_;
  Variable &ranges_ = new_table(module_, "ranges");
  llvm::DenseSet<const Expr *> on_device_;
  llvm::DenseMap<const Expr *, Variable *> remembered_;  // by the pointer that is followed
};

}  // namespace

Function &look_up_addresses(Module &module, const Function &kernel) {
  return AddressLookup(module).run(kernel);
}

}  // namespace cutocl::passes::derived
