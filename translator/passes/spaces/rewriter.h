// Gives the copies of one kernel's functions the types that its analysis found.
#pragma once

#include "passes/spaces/analysis.h"
#include "passes/spaces/generic_pointers.h"
#include "passes/spaces/specialised_types.h"

namespace cutocl::passes::spaces {

class Rewriter {
public:
  Rewriter(Analysis &analysis, PointerLayout &layout, SpecialisedTypes &types,
           GenericPointers &generic)
      : analysis_(analysis), layout_(layout), types_(types), generic_(generic) {}

  /// Uses of the module's variable `original` become uses of `replacement`, which has its spaces.
  void replace(const ir::Variable &original, ir::Variable &replacement) {
    replacements_[&original] = &replacement;
  }
  /// Works in place. Each callee must have its final signature already.
  void rewrite(ir::Function &copy);
  void rewrite(ir::Expr &expr);

private:
  /// An object: an expression for it or, if it has no one space, its generic address.
  struct Place {
    ir::Expr expr;
    bool is_address = false;
    ir::TypeRef type;
    SpaceSet spaces;
  };

  void statement(ir::Stmt &stmt, const ir::TypeRef &result);
  void retype(ir::Variable &variable);
  void rewrite_as(ir::Expr &expr, const ir::TypeRef &type);
  ir::Expr convert(ir::Expr pointer, SpaceSet from, const ir::TypeRef &type);
  ir::Expr take(ir::Expr &expr);
  ir::Expr take_tagged(ir::Expr &pointer);
  ir::Expr byte_count(ir::Expr count, const ir::TypeRef &element);

  Place place(ir::Expr &expr);
  ir::Expr variable(ir::Expr &expr);
  ir::Expr access(Place place, const std::string &verb, std::vector<ir::Expr> operands,
                  const GenericPointers::Operation &operation);

  ir::Expr value(ir::Expr &expr);
  ir::Expr address(ir::Expr &expr);
  ir::Expr modification(ir::Expr &expr, bool is_used);
  ir::Expr pointer_operation(ir::Expr &expr);
  ir::Expr pointer_pair(ir::Expr &expr);
  ir::Expr cast(ir::Expr &expr);
  ir::Expr aggregate(ir::Expr &expr);
  ir::Expr builtin(ir::Expr &expr);
  ir::TypeRef type_of(const ir::Expr &expr);

  Analysis &analysis_;
  PointerLayout &layout_;
  SpecialisedTypes &types_;
  GenericPointers &generic_;
  llvm::DenseMap<const ir::Variable *, ir::Variable *> replacements_;
};

}  // namespace cutocl::passes::spaces
