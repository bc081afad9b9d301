// Turns an overlay into statements, with as few lines of #if and of repetition as it can.
#pragma once

#include "ir/target.h"
#include "passes/target/merge/overlay.h"

#include <span>

namespace cutocl::passes {

/// Only `forms` compile the function, so no Variant has an arm for another.
ir::Block with_variants(const Overlay &overlay, FormSet forms, std::span<const ir::Target> targets);

/// What follows #if to tell the `chosen` forms from the rest of `all`.
std::string condition_for(FormSet chosen, FormSet all, std::span<const ir::Target> targets);
/// The statements of a Variant that the target compiles.
ir::Block &arm_for(ir::Stmt &variant, const ir::Target &target);

}  // namespace cutocl::passes
