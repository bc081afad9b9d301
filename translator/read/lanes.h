// Writes OpenCL's operations on vectors as functions that go lane by lane, so that no pass needs to
// know of them.
#pragma once

#include "ir/ir.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLFunctionalExtras.h>

#include <map>

namespace cutocl::read {

class Lanes {
public:
  explicit Lanes(ir::Module &module) : module_(module) {}

  /// An operator on one or two vectors. A comparison gives all bits set for true.
  ir::Expr apply(ir::Op op, const ir::TypeRef &result, std::vector<ir::Expr> operands);
  ir::Expr splat(const ir::TypeRef &result, ir::Expr scalar);
  /// A vector of all the lanes of the parts, which are scalars and vectors.
  ir::Expr join(const ir::TypeRef &result, std::vector<ir::Expr> parts);
  ir::Expr pick(const ir::TypeRef &result, ir::Expr vector, llvm::ArrayRef<unsigned> lanes);
  /// `vector` with those of `values` in these lanes.
  ir::Expr replace(ir::Expr vector, llvm::ArrayRef<unsigned> lanes, ir::Expr values);

private:
  using Lane = llvm::function_ref<ir::Expr(unsigned, const std::vector<ir::Expr> &)>;

  /// `lane` makes each of the result's from the parameters. `detail` tells apart functions of one
  /// name and signature.
  ir::Expr call(const std::string &name, llvm::ArrayRef<unsigned> detail, const ir::TypeRef &result,
                std::vector<ir::Expr> operands, Lane lane);

  ir::Module &module_;
  std::map<std::string, ir::Function *> functions_;
};

}  // namespace cutocl::read
