// The functions with which a kernel searches the table of addresses.
#pragma once

#include "ir/ir.h"

namespace cutocl::passes::derived {

/// Both take a host's address as a ulong and the table's ranges, and return the device's address.
struct AddressSearch {
  explicit AddressSearch(ir::Module &module);

  ir::Function *afresh;
  /// This also takes the range that it last found, and tries that first.
  ir::Function *nearby;
};

ir::TypeRef table_word();
/// A pointer into the table.
ir::Variable &new_table(ir::Module &module, std::string name);
/// What `nearby` remembers a range in. It must start as zeros.
ir::Variable &new_range(ir::Module &module);

}  // namespace cutocl::passes::derived
