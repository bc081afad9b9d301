// Finds where every pointer of one kernel leads.
//
// Each call of a function that takes or returns pointers gets a copy of that function, so every
// expression and variable in the copies has one answer.
#pragma once

#include "passes/common/spaces/pointer_layout.h"
#include "passes/common/spaces/provenance.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

namespace cutocl::passes::spaces {

/// Beyond this many copies in one kernel, further calls of a function share a copy. That is still
/// correct, but makes more pointers generic.
inline constexpr size_t kMaxCopies = 20000;

/// Where a variable lives.
ir::Space space_of(const ir::Variable &variable);

class Analysis {
public:
  struct Write {
    Address address;
    const ir::Function *function = nullptr;  // the original
    Location location;
    bool is_pointer = false;
  };

  Analysis(const ir::Function &kernel, PointerLayout &layout);

  /// The kernel's copy. Its calls lead to the other copies, which the caller may change in place.
  [[nodiscard]] ir::Function &kernel() const { return *kernel_; }
  [[nodiscard]] const ir::Function &original(const ir::Function &copy) const {
    return *copies_.lookup(&copy).original;
  }
  /// A copy of the initialiser of a table that holds pointers.
  ir::Expr &initializer(const ir::Variable &table) { return initializers_.at(&table); }

  /// Where a pointer leads, or where a value that holds pointers is kept.
  Target value_of(const ir::Expr &expr) { return solved(values_, &expr); }
  Target place_of(const ir::Expr &lvalue) { return solved(places_, &lvalue); }
  Target place_of(const ir::Variable &variable) { return solved(variables_, &variable); }
  Target result_of(const ir::Function &copy) { return graph_.target(copies_[&copy].result); }

  FlowGraph &graph() { return graph_; }
  [[nodiscard]] const std::vector<Write> &writes() const { return writes_; }
  [[nodiscard]] const std::vector<ir::Variable *> &module_variables() const { return reached_; }
  [[nodiscard]] const Provenance &provenance() const { return provenance_; }
  /// Whether the cast makes a pointer from an integer that may be any address.
  [[nodiscard]] bool has_unknown_origin(const ir::Expr &cast) const {
    return unknown_casts_.contains(&cast);
  }
  /// False if no pointer meets an integer, or another pointer other than in a test of equality.
  [[nodiscard]] bool may_show_addresses() const {
    return shows_addresses_ || !graph_.punned().empty();
  }
  bool follows_stored_pointers();

private:
  struct Copy {
    const ir::Function *original = nullptr;
    Address result;
  };
  template <class Key> using Addresses = llvm::DenseMap<const Key *, Address>;

  template <class Key> Target solved(const Addresses<Key> &addresses, const Key *key) {
    const auto found = addresses.find(key);
    return found == addresses.end() ? Target{} : graph_.target(found->second);
  }

  std::vector<Target> recast_pointers();
  ir::Function &instantiate(const ir::Function &function);
  ir::Function &copy_for_call(const ir::Function &function);
  void statement(ir::Stmt &stmt);

  Address variable(ir::Variable &variable);
  Address module_variable(ir::Variable &variable);
  Address temporary(const ir::TypeRef &type);
  Address place(ir::Expr &expr);
  Address find_place(ir::Expr &expr);
  Address slot(Address place);
  Address load(Address place, const ir::TypeRef &type);
  void store(Address place, const ir::TypeRef &type, Address value);
  void touch_bytes(Address place, const ir::TypeRef &type, bool is_write);

  Address value(ir::Expr &expr);
  Address find_value(ir::Expr &expr);
  Address advance(Address pointer, const ir::TypeRef &element, ir::Expr &count, int direction);
  Address modification(ir::Expr &expr);
  Address conditional(ir::Expr &expr);
  void view(Address place, const ir::TypeRef &type);
  Address cast(ir::Expr &expr);
  Address from_integer(const ir::Expr &cast);
  Address from_shared_number();
  Address aggregate(ir::Expr &expr);
  Address call(ir::Expr &expr);
  void summarise(const ir::Expr &call, std::uint64_t size);
  void pass_arguments(ir::Expr &call, ir::Function &callee);
  Address builtin(ir::Expr &expr);

  PointerLayout &layout_;
  ir::Module scratch_;  // owns the copies
  FlowGraph graph_;
  Provenance provenance_;
  Address plain_;  // stands for all private objects that no pointer can concern
  Address dynamic_shared_;
  ir::Function *kernel_ = nullptr;
  Copy current_;
  llvm::DenseMap<const ir::Function *, Copy> copies_;
  llvm::DenseMap<const ir::Function *, ir::Function *> shared_copies_;
  Addresses<ir::Expr> values_;
  Addresses<ir::Expr> places_;
  Addresses<ir::Variable> variables_;
  std::unordered_map<const ir::Variable *, ir::Expr> initializers_;
  std::vector<ir::Variable *> reached_;
  std::vector<Write> writes_;
  std::vector<Address> pointer_places_;  // where pointers are loaded or stored
  std::vector<Address> cast_to_integer_;
  std::vector<Address> numbered_;       // the pointers that become 32-bit shared addresses
  std::optional<Address> from_number_;  // stands for all that are made from those
  std::vector<std::pair<Address, ir::TypeRef>> views_;  // as what casts and unions take objects
  llvm::DenseSet<const ir::Expr *> unknown_casts_;
  bool is_summarised_ = false;  // the caller accounts for the bytes that this function touches
  bool shows_addresses_ = false;
};

}  // namespace cutocl::passes::spaces
