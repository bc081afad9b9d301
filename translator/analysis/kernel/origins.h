// Traces a kernel's pointers back to the arguments that they are made from.
#pragma once

#include "analysis/kernel/value_flow.h"
#include "module/description.h"

#include <bitset>

namespace cutocl::analysis {

class Origins {
public:
  /// Arguments after these are not traced.
  static constexpr size_t kTraced = 64;
  using Pointers = std::bitset<kTraced>;

  Origins(const ValueFlow &flow, const module::Kernel &kernel);

  /// The arguments that the value may be made from.
  [[nodiscard]] Pointers of(const ir::Expr &expr) const;
  /// Those into whose memory the lvalue may lead.
  [[nodiscard]] Pointers of_place(const ir::Expr &lvalue) const;
  /// Those that are stored where other threads can find them.
  [[nodiscard]] Pointers stored() const { return origins_.lookup(nullptr); }

private:
  const ValueFlow &flow_;
  llvm::DenseMap<ValueFlow::Cell, Pointers> origins_;
};

}  // namespace cutocl::analysis
