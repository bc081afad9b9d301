#include "passes/common/spaces/place_variables.h"

#include "ir/builtins.h"
#include "ir/rewriting.h"
#include "ir/walk.h"
#include "passes/common/spaces/generic_pointers.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SetVector.h>

#include <algorithm>

namespace cutocl::passes {
namespace {

using namespace ir;

// OpenCL 1.2 guarantees 8 constant arguments and 64 KiB, which is all that NVIDIA has. Strings and
// the driver's own tables need some of both.
constexpr unsigned kMaxConstantArguments = 7;
constexpr std::uint64_t kMaxConstantBytes = 60 * std::uint64_t{1024};
constexpr std::uint64_t kMaxBytesOfAllTables = 48 * std::uint64_t{1024};
// Larger tables tend to be read at different places by each thread, which constant memory does
// one at a time.
constexpr std::uint64_t kMaxTableBytes = 512;

/// What one kernel's arguments take of constant memory.
struct Usage {
  unsigned arguments = 0;
  std::uint64_t bytes = 0;
};

/// No buffer can hold the address of a literal, so such a table must be at program scope.
bool points_only_to_strings(const Variable &table) {
  const auto has = [&](ExprKind kind) {
    return any_expr(*table.initializer, [&](const Expr &expr) { return expr.kind == kind; });
  };
  return table.initializer && contains(table.type, TypeKind::Pointer) && has(ExprKind::String) &&
         !has(ExprKind::Variable);
}

class Placer {
public:
  Placer(const Module &module, const CodeOptions &options) : options_(options) {
    const std::vector<Function *> all = kernels(module);
    usages_.resize(all.size());
    for (size_t i = 0; i < all.size(); ++i)
      for (const Function *function : call_order({all[i]})) {
        for (Variable *variable : module_variables_in(*function))
          users_[variable].insert(&usages_[i]);
        asks_for_spaces_ |= any_expr(
            function->body, [](const Expr &expr) { return expr.builtin == Builtin::SpaceOf; });
      }
    for (const auto &variable : module.variables)
      for (const Relocation &relocation : variable->relocations)
        pointed_to_.insert(relocation.target);
  }

  bool admit_table(const Variable &table) {
    if (points_only_to_strings(table))
      return true;
    const std::uint64_t size = size_of(table.type);
    const bool is_wanted = table.space == Space::Constant || options_.standalone;
    // __isGlobal must find a table where CUDA keeps it.
    const bool suits = size <= kMaxTableBytes && !asks_for_spaces_;
    if (!table.initializer || !table.relocations.empty() || pointed_to_.contains(&table) ||
        !(suits || is_wanted) || table_bytes_ + size > kMaxBytesOfAllTables)
      return false;
    if (users_.contains(&table))
      table_bytes_ += size;
    return true;
  }

  bool admit_argument(const Variable &variable) {
    const std::uint64_t size = size_of(variable.type);
    const auto has_room = [&](const Usage *usage) {
      return usage->arguments < kMaxConstantArguments &&
             table_bytes_ + usage->bytes + size <= kMaxConstantBytes;
    };
    const auto &users = users_[&variable];
    if (pointed_to_.contains(&variable) || !std::ranges::all_of(users, has_room))
      return false;
    for (Usage *usage : users)
      *usage = {usage->arguments + 1, usage->bytes + size};
    return true;
  }

private:
  const CodeOptions &options_;
  std::vector<Usage> usages_;
  llvm::DenseMap<const Variable *, llvm::SetVector<Usage *>> users_;
  llvm::DenseSet<const Variable *> pointed_to_;  // a stored pointer needs a global address
  std::uint64_t table_bytes_ = 0;
  bool asks_for_spaces_ = false;
};

}  // namespace

void place_variables(Module &module, Context &context) {
  Placer placer(module, context.options);
  for (const auto &variable : module.variables) {
    if (variable->storage == Storage::Table)
      variable->space = placer.admit_table(*variable) ? Space::Constant : Space::Global;
    else if (variable->storage == Storage::Device)
      variable->space = Space::Global;
    else if (variable->storage != Storage::Private)
      variable->space = Space::Local;
  }
  // Tables come first because they take room from every kernel.
  for (const auto &variable : module.variables)
    if (variable->storage == Storage::Constant)
      variable->space = placer.admit_argument(*variable) ? Space::Constant : Space::Global;
}

}  // namespace cutocl::passes
