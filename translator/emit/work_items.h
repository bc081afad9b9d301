// Names the OpenCL calls that give a thread's place in the grid.
#pragma once

#include "ir/ir.h"

#include <optional>

namespace cutocl::emit {

/// The call for a WorkItem, such as "get_local_id(0)". Its size_t result fits in 32 bits.
std::string work_item_call(const ir::Expr &item);

/// The one call for `blockIdx.x * blockDim.x + threadIdx.x` or `gridDim.x * blockDim.x`, in any
/// order and dimension. The expression's value is the low 32 bits of its result.
std::optional<std::string> whole_grid_call(const ir::Expr &expr);

/// Gives a function a variable for each index or size that it computes with more than once, since
/// each such use would need a cast.
void name_work_items(ir::Module &module);

}  // namespace cutocl::emit
