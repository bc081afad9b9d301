// Respells what nvcc reads and Clang cannot even parse. No token moves to another line.
#pragma once

#include <string>

namespace cutocl::frontend {

/// Joins the split chevrons of `k << <1, 1>> >()`, and blanks a `#pragma unroll` that no statement
/// follows.
std::string respell(std::string text);

}  // namespace cutocl::frontend
