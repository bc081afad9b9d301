// Gives the copies of one kernel's functions the types that its analysis found.
#pragma once

#include "passes/common/spaces/analysis.h"
#include "passes/common/spaces/generic_pointers.h"
#include "passes/common/spaces/host_addresses.h"
#include "passes/common/spaces/specialised_types.h"

namespace cutocl::passes::spaces {

class Rewriter {
public:
  Rewriter(Analysis &analysis, const AddressUses &uses, PointerLayout &layout,
           SpecialisedTypes &types, GenericPointers &generic, HostAddresses &host)
      : analysis_(analysis), uses_(uses), layout_(layout), types_(types), generic_(generic),
        host_(host) {}

  /// Uses of the module's variable `original` become uses of `replacement`, which has its spaces.
  void replace(const ir::Variable &original, ir::Variable &replacement) {
    replacements_[&original] = &replacement;
  }
  /// The address of one of the module's variables within its space, as a ulong.
  [[nodiscard]] ir::Expr locate(ir::Variable &original) const;
  /// Works in place. Each callee must have its final signature already.
  /// Some address in the kernel's shared memory.
  [[nodiscard]] ir::Expr local_neighbour() const;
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

  static std::vector<ir::Space> writable(std::vector<ir::Space> spaces);
  static ir::Expr size_literal(std::uint64_t bytes, ir::TypeKind kind = ir::TypeKind::ULong);

  void statement(ir::Stmt &stmt, const ir::TypeRef &result);
  void retype(ir::Variable &variable);
  void rewrite_as(ir::Expr &expr, const ir::TypeRef &type);
  ir::Expr convert(ir::Expr pointer, SpaceSet from, const ir::TypeRef &type);
  ir::Expr take(ir::Expr &expr);
  ir::Expr take_tagged(ir::Expr &pointer);
  ir::Expr take_integer(ir::Expr &pointer);
  ir::Expr byte_count(ir::Expr count, const ir::TypeRef &element);

  // rewriter_objects.cpp
  Place place(ir::Expr &expr);
  ir::Expr variable(ir::Expr &expr);
  ir::Expr access(Place place, const std::string &verb, std::vector<ir::Expr> operands,
                  const GenericPointers::Operation &operation);
  ir::Expr address(ir::Expr &expr);
  ir::Expr modification(ir::Expr &expr, bool is_used);

  ir::Expr value(ir::Expr &expr);
  ir::Expr pointer_operation(ir::Expr &expr);
  ir::Expr pointer_pair(ir::Expr &expr);
  ir::Expr cast(ir::Expr &expr);
  ir::Expr aggregate(ir::Expr &expr);
  ir::Expr space_query(ir::Expr &pointer);
  ir::Expr shared_pointer(ir::Expr &expr);
  ir::Expr builtin(ir::Expr &expr);
  ir::TypeRef type_of(const ir::Expr &expr);

  Analysis &analysis_;
  const AddressUses &uses_;
  PointerLayout &layout_;
  SpecialisedTypes &types_;
  GenericPointers &generic_;
  HostAddresses &host_;
  llvm::DenseMap<const ir::Variable *, ir::Variable *> replacements_;
};

}  // namespace cutocl::passes::spaces
