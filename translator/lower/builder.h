// Collects the statements that an expression needs ahead of it, and keeps C++'s order of
// evaluation while operands are split into statements and C expressions.
#pragma once

#include "ir/build.h"

#include <unordered_set>
#include <utility>

namespace cutocl::lower {

/// An expression, and the statements that must run before it.
struct Fragment {
  ir::Block before;
  ir::Expr expr;
};

enum class Order : std::uint8_t { Unspecified, LeftToRight };

/// The functions that write nothing but their own locals.
using PureFunctions = std::unordered_set<const ir::Function *>;

bool is_pure(const ir::Function &function, const PureFunctions &pure);

/// Stands for a void expression whose work has been emitted already.
ir::Expr nothing();
/// Spells out a conversion that C would not repeat once the value stands somewhere else.
ir::Expr pin(ir::Expr value);
/// Converts implicitly where C allows it, and with a cast elsewhere.
ir::Expr coerce(ir::Expr value, const ir::TypeRef &type);
/// Like `ir::address_of`, for vector components too.
ir::Expr address(ir::Expr place);
/// The object of `type` that starts `offset` bytes into `place`.
ir::Expr overlay(ir::Expr place, ir::Expr offset, const ir::TypeRef &type);
/// OpenCL compilers store a component by rewriting its whole vector, which would race with
/// threads that own the other components. This gives a place that is safe to store to.
ir::Expr writable(ir::Expr place);

class Builder {
public:
  Builder(ir::Module &module, const PureFunctions &pure) : module_(module), pure_(pure) {}

  void emit(ir::Stmt stmt);
  void emit(ir::Block block) { ir::append(block_, std::move(block)); }
  /// Emits what the expression does, and nothing if it only yields a value.
  void perform(ir::Expr expr);

  /// The statements that `lower` emits.
  template <class Lower> ir::Block capture(const Lower &lower) {
    ir::Block outer = std::exchange(block_, {});
    lower();
    return std::exchange(block_, std::move(outer));
  }

  template <class Lower> Fragment fragment(const Lower &lower) {
    Fragment result;
    result.before = capture([&] { result.expr = lower(); });
    return result;
  }

  /// Emits the fragments' statements, and saves each value that a later one could disturb.
  std::vector<ir::Expr> sequence(std::vector<Fragment> fragments, Order order);
  /// Whether the outcome depends on which of the two is evaluated first.
  [[nodiscard]] bool interfere(const ir::Expr &a, const ir::Expr &b) const;
  [[nodiscard]] bool writes(const ir::Expr &expr) const;

  ir::Variable &local(std::string name, ir::TypeRef type);
  ir::Expr temporary(std::string name, const ir::TypeRef &type, std::optional<ir::Expr> value = {});
  /// The value as it is now, in a form that may be used later and repeatedly.
  ir::Expr freeze(ir::Expr value, std::string name = "value");
  /// The same place, in a form that may be named repeatedly.
  ir::Expr stabilize(ir::Expr place);

  /// Emits a loop from `first` up to `end`; `body` takes the counter.
  template <class Body> void repeat(std::uint64_t first, std::uint64_t end, const Body &body) {
    if (first >= end)
      return;
    ir::Variable &counter = local("i", ir::scalar_type(ir::TypeKind::Int));
    emit_loop(counter, ir::integer(static_cast<std::int64_t>(first)),
              ir::integer(static_cast<std::int64_t>(end)),
              capture([&] { body(ir::use(counter)); }));
  }
  /// The same for any bounds of the counter's type. Nothing comes of an empty body.
  void emit_loop(ir::Variable &counter, ir::Expr first, ir::Expr end, ir::Block body);

  /// Assigns, element by element if the value is an array.
  void store(ir::Expr place, ir::Expr value);

private:
  [[nodiscard]] bool is_fixed(const ir::Expr &value) const;
  [[nodiscard]] bool disturbs(const ir::Expr &writer, const ir::Expr &reader) const;

  ir::Module &module_;
  const PureFunctions &pure_;
  ir::Block block_;
  std::unordered_set<const ir::Variable *> frozen_;
  std::unordered_set<const ir::Variable *> exposed_;  // whose addresses have been taken
};

}  // namespace cutocl::lower
