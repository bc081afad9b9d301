// States the facts of a launch to a compiler, as options and a prologue that reads them.
#pragma once

#include "program/facts.h"

namespace cutocl::runtime {

/// The OpenCL C that must stand before a source that is built with the options below. It may stand
/// there twice.
std::string_view assumptions_prologue();

/// Gives each kernel of any source this `reqd_work_group_size`.
std::string required_size_options(const std::array<unsigned, 3> &block);

/// What to add to the general kernel's options. The kernel takes the same arguments as before, and
/// the others in its program must not be launched.
std::string options_for(const Facts &facts, const module::Kernel &kernel,
                        const module::Description &module, bool limits_registers);

}  // namespace cutocl::runtime
