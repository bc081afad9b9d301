// Generic pointers, which OpenCL C 1.2 lacks: a ulong whose top four bits name the space.
//
// A global address has no tag and null is zero, so the host's pointers are generic ones already.
// Where a kernel sees the top bits, each space has a window among 48-bit addresses instead.
#pragma once

#include "passes/common/spaces/fingerprint.h"
#include "passes/common/spaces/space_set.h"

#include <functional>
#include <map>

namespace cutocl::passes::spaces {

class GenericPointers {
public:
  /// An operand of `dispatch`. A generic pointer has an `element` and the spaces that it may be in.
  struct Operand {
    ir::Expr value;
    ir::TypeRef element;
    std::vector<ir::Space> spaces;
  };
  /// Builds an operation from operands among which no pointer is generic.
  using Operation = std::function<ir::Expr(std::vector<ir::Expr>)>;

  explicit GenericPointers(ir::Module &module);

  [[nodiscard]] const ir::TypeRef &type() const { return type_; }
  /// Chooses the form for what is built from now on. `local_neighbour` is a local address as ulong.
  void use_tags() { local_neighbour_.reset(); }
  void use_windows(ir::Expr local_neighbour) { local_neighbour_ = std::move(local_neighbour); }

  /// The value of ir::Space for a generic pointer, but 0 for a global one.
  ir::Expr space_of(ir::Expr address);
  /// For `space_of`: an address in constant memory if `address` is among `size` bytes at `start`.
  ir::Expr count_as_constant(ir::Expr address, ir::Expr start, std::uint64_t size);
  /// Returns a pointer that is generic already as it is.
  ir::Expr tag(ir::Expr pointer, bool may_be_null);
  /// `address` as a pointer of `type`, in whose space it must be.
  ir::Expr untag(ir::Expr address, const ir::TypeRef &type, bool may_be_null);
  /// A call of a function that performs `operation` in the spaces that the operands turn out to be
  /// in. Operations of the same `name` on the same types must be the same.
  ir::Expr dispatch(const std::string &name, std::vector<Operand> operands,
                    const Operation &operation);

private:
  const ir::Constant &constant(const std::string &name, std::uint64_t value);
  ir::Expr tag_of(ir::Space space);
  ir::Expr address_mask();
  ir::Expr tag_mask();
  ir::Expr neighbour(ir::Space space);
  [[nodiscard]] Fingerprint form() const;
  ir::Function &nullable_tagger(ir::Space space);
  ir::Function &nullable_untagger(ir::Space space);
  ir::Function &dispatcher(const std::string &name, const std::vector<Operand> &operands,
                           const Operation &operation);
  ir::Block cases(const std::vector<Operand> &operands, std::vector<ir::Expr> chosen,
                  const Operation &operation, ir::TypeRef &result);

  ir::Module &module_;
  ir::TypeRef type_;
  std::optional<ir::Expr> local_neighbour_;  // only with windows
  std::map<std::string, const ir::Constant *> constants_;
  std::map<std::pair<std::string, Fingerprint>, ir::Function *> functions_;
};

}  // namespace cutocl::passes::spaces
