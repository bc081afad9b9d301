// Makes Clang ignore execution spaces where nvcc does. nvcc resolves overloads and answers type
// traits as plain C++, and only then checks the calls that run. Clang hides a __device__ function
// from every host function, the standard library's trait helpers among them, so that traits and
// SFINAE silently give another answer.
#pragma once

namespace cutocl::frontend {

/// Teaches Clang the attribute `cutocl_visible`, which is part of `__device__`. It gives a function
/// an implicit __host__; `is_device_only` still tells such functions, and `find_entities` checks
/// their calls. A function that overloads a host one by its space alone stays hidden.
void register_visible_attribute();

}  // namespace cutocl::frontend
