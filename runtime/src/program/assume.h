// Writes the facts of a launch into its kernel's source.
#pragma once

#include "program/facts.h"
#include "program/module.h"

namespace cutocl::runtime {

/// The source with the facts written into one kernel, which takes the same arguments as before.
/// Empty if the kernel is not laid out as the translator prints it.
std::string assume(const Facts &facts, const Kernel &kernel);

/// What to add to the general kernel's build options.
std::string options_for(const Facts &facts);

}  // namespace cutocl::runtime
