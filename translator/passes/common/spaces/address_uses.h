// Finds how much one kernel depends on the values of its addresses.
//
// Works back from each use of an integer to the pointers that it may be made from, counting the
// low bits that matter. A test of alignment needs a few, a hash or a stored value all.
#pragma once

#include "passes/common/spaces/analysis.h"

#include <llvm/ADT/DenseSet.h>

namespace cutocl::passes::spaces {

/// Memory that the host hands to the kernel: a variable, or else a pointer in a parameter.
struct Buffer {
  ir::Variable *variable = nullptr;
  unsigned parameter = 0;
  std::uint64_t offset = 0;
  std::string name;
};

class AddressUses {
public:
  explicit AddressUses(Analysis &analysis);

  /// Whether a pointer may be made from an integer that came from outside the kernel.
  [[nodiscard]] bool imports_addresses() const { return imports_addresses_; }
  /// Whether an address is seen where no conversion can stand, as in a union.
  [[nodiscard]] bool shows_raw_addresses() const { return shows_raw_addresses_; }
  /// Whether the top bits of an address outside global memory are seen.
  [[nodiscard]] bool needs_windows() const { return needs_windows_; }
  /// Whether a pointer may move by the distance between two buffers.
  [[nodiscard]] bool crosses_buffers() const { return crosses_buffers_; }
  /// The buffers that the pointer may lead into, if its integer must be the host's. Else none.
  [[nodiscard]] const std::vector<Buffer> &seen_buffers(const Target &pointer) const;
  /// Whether this comparison or difference of pointers may span two buffers.
  [[nodiscard]] bool spans_buffers(const ir::Expr &pair) const { return spans_.contains(&pair); }
  /// If the integer is one end of a distance by which a pointer moves, the pointer that it is.
  [[nodiscard]] std::optional<Target> end_of_distance(const ir::Expr &integer) const;

private:
  /// How a value may become a pointer whose object nothing else tells.
  enum class Role : std::uint8_t { None, Whole, Piece };

  /// What is asked of a value.
  struct Use {
    unsigned bits = 0;       // the low bits that matter
    bool may_shift = false;  // the others matter too, but may move along with the object
    bool is_offset = false;  // it moves a pointer
    bool is_raw = false;     // inline PTX gets it
    Role role = Role::None;

    bool operator==(const Use &) const = default;
    [[nodiscard]] Use operator|(const Use &other) const;
    /// What is asked of an operand that is not just added to: no more than its `limit` low bits.
    [[nodiscard]] Use low(unsigned limit) const;
    [[nodiscard]] Use all() const;
  };

  /// A variable, a function's result, or a region of memory.
  struct Cell {
    Use use;
    std::vector<const ir::Expr *> values;
    bool is_from_outside = false;
  };

  struct Conversion {
    Target pointer;
    Use use;
  };

  void find_buffers();
  void add_buffers(const ir::TypeRef &type, const Target &place, const Buffer &part);
  [[nodiscard]] const std::vector<Buffer> &buffers_of(const Target &pointer) const;
  [[nodiscard]] bool may_span(const Target &a, const Target &b) const;
  std::optional<Target> origin_of(const ir::Expr &integer);

  Cell &cell_of(const ir::Variable &variable);
  void survey(const ir::Function &function, const ir::Stmt &stmt);
  void survey(const ir::Expr &expr);
  void compare(const ir::Expr &comparison);
  void store(const ir::Expr &lvalue, const ir::Expr &value);
  void store(const Target &place, const ir::Expr &value);

  void ask(Cell &cell, Use use);
  void ask(const Target &place, Use use);
  void follow(const ir::Expr &expr, Use use);
  void follow_load(const ir::Expr &lvalue, Use use);
  void follow_operation(const ir::Expr &expr, Use use);
  void follow_sum(const ir::Expr &expr, Use use);
  void follow_mask(const ir::Expr &value, const ir::Expr &mask, Use use);
  void conclude();

  Analysis &analysis_;
  std::map<unsigned, std::vector<Buffer>> buffers_;  // by region
  std::unordered_map<const void *, Cell> named_cells_;
  std::unordered_map<unsigned, Cell> region_cells_;
  std::vector<std::pair<const ir::Expr *, Use>> pending_;
  std::vector<Conversion> conversions_;
  std::vector<const ir::Expr *> pairs_;
  llvm::DenseSet<const ir::Expr *> exempt_pairs_;
  llvm::DenseSet<const ir::Expr *> spans_;
  llvm::DenseMap<const ir::Expr *, Target> distance_ends_;
  llvm::DenseSet<unsigned> seen_regions_;
  bool imports_addresses_ = false;
  bool shows_raw_addresses_ = false;
  bool needs_windows_ = false;
  bool crosses_buffers_ = false;
};

}  // namespace cutocl::passes::spaces
