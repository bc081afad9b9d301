// Makes each kernel's parameters legal in OpenCL C, and records how the host fills them.
#pragma once

#include "passes/context.h"

namespace cutocl::passes {

/// Runs after `hoist_variables`. The kernel's own parameters stay first and in order. A bool
/// travels as a uchar, a pointer to a pointer as a void pointer, and a record with bools or
/// pointers as a twin without them, each of its pointers being one more argument.
void kernel_arguments(ir::Module &module, Context &context);

/// What the host passes for a parameter of this type.
module::Parameter describe_parameter(const ir::Variable &parameter);
/// Adds the attributes that the kernel's parameters call for.
void mark_aligned_arguments(ir::Function &kernel);

}  // namespace cutocl::passes
