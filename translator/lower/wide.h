// Lowers __int128, which OpenCL C lacks, to a ulong2 and the functions of runtime/device/wide.cl.
#pragma once

#include "ir/ir.h"

#include <clang/AST/Type.h>

namespace cutocl::lower {

bool is_wide(clang::QualType type);
ir::TypeRef wide_type();

/// Any number as a wide one.
ir::Expr widen(ir::Expr value);
/// A wide number as any other. All other values stay as they are.
ir::Expr narrow(ir::Expr value, const ir::TypeRef &type, bool is_signed = false);
/// `a op b` where a is wide, as b is unless it counts a shift.
ir::Expr wide_binary(ir::Op op, ir::Expr a, ir::Expr b, bool is_signed);

}  // namespace cutocl::lower
