// Turns `kernel<<<grid, block>>>(arguments)` into C++. It works on raw tokens, so it also reaches
// macro definitions and the branches that today's options leave out.
#pragma once

#include <set>
#include <string>

namespace cutocl::host {

/// Keeps the number of lines. `text` is returned as it is where a launch is incomplete, as it is in
/// `#define SHAPE <<<1, 1>>>`.
std::string rewrite_launches(const std::string &text);

/// The offsets of the <<< tokens that `rewrite_launches` cannot rewrite.
std::set<unsigned> incomplete_launches(const std::string &text);

}  // namespace cutocl::host
