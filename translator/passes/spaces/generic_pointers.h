// Generic pointers, which OpenCL C 1.2 lacks: a ulong whose top four bits name the space.
//
// A global address has no tag and null is zero, so the host's pointers are generic ones already.
#pragma once

#include "passes/spaces/fingerprint.h"
#include "passes/spaces/space_set.h"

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
  /// Returns a pointer that is generic already as it is.
  ir::Expr tag(ir::Expr pointer, bool may_be_null);
  /// `address` as a pointer of `type`, in whose space it must be.
  ir::Expr untag(ir::Expr address, const ir::TypeRef &type);
  /// A call of a function that performs `operation` in the spaces that the operands turn out to be
  /// in. Operations of the same `name` on the same types must be the same.
  ir::Expr dispatch(const std::string &name, std::vector<Operand> operands,
                    const Operation &operation);

private:
  const ir::Constant &constant(const std::string &name, std::uint64_t value);
  ir::Expr tag_of(ir::Space space);
  ir::Expr address_mask();
  ir::Function &nullable_tagger(ir::Space space);
  ir::Function &dispatcher(const std::string &name, const std::vector<Operand> &operands,
                           const Operation &operation);
  ir::Block cases(const std::vector<Operand> &operands, std::vector<ir::Expr> chosen,
                  const Operation &operation, ir::TypeRef &result);

  ir::Module &module_;
  ir::TypeRef type_;
  std::map<std::string, const ir::Constant *> constants_;
  std::map<std::pair<std::string, Fingerprint>, ir::Function *> functions_;
};

}  // namespace cutocl::passes::spaces
