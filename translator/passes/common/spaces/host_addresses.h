// Converts between the address that a device gives a byte and the one by which the host knows it.
//
// They differ unless memory is shared virtual memory. A kernel holds both starts of each buffer
// concerned in a ulong2, and passes that to the functions that convert.
#pragma once

#include "passes/common/spaces/address_uses.h"

#include <llvm/ADT/MapVector.h>

namespace cutocl::passes::spaces {

class HostAddresses {
public:
  explicit HostAddresses(ir::Module &module) : module_(module) {}

  /// Starts on another kernel. With null, its addresses stay as they are.
  void use(const AddressUses *uses);
  [[nodiscard]] bool is_in_use() const { return uses_ != nullptr; }
  /// `address` is the integer of a pointer that leads to `target`.
  ir::Expr to_host(ir::Expr address, const Target &target);
  ir::Expr to_device(ir::Expr address, const Target &target);

  /// Gives a rewritten copy the buffers that it and its callees need, as further parameters.
  void pass_buffers(ir::Function &copy);
  /// The same for the kernel, which declares them. `locate` gives a variable's device address.
  void declare_buffers(ir::Function &kernel, const std::function<ir::Expr(ir::Variable &)> &locate);

private:
  ir::Expr convert(ir::Expr address, const Target &target, bool is_to_host);
  ir::Function &converter(size_t buffers, bool is_to_host);
  std::vector<ir::Variable *> supply_calls(ir::Function &copy);
  ir::Variable &host_address_of(ir::Variable &variable);

  ir::Module &module_;
  const AddressUses *uses_ = nullptr;
  llvm::MapVector<const Buffer *, ir::Variable *> starts_;
  llvm::DenseMap<const ir::Function *, std::vector<ir::Variable *>> needs_;
  llvm::DenseMap<const ir::Variable *, ir::Variable *> host_addresses_;
  std::map<std::pair<size_t, bool>, ir::Function *> converters_;
};

}  // namespace cutocl::passes::spaces
