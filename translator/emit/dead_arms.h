// Takes out of support code the arms of #if that cannot be compiled where the code stands.
#pragma once

#include "emit/guard.h"

#include <string>
#include <string_view>

namespace cutocl::emit {

/// The same text to any compiler for which `guard` holds, without the tests that `guard` settles.
std::string without_dead_arms(std::string_view text, const Guard &guard);

}  // namespace cutocl::emit
