// Fits new text into the place of old: its indentation, line ends and directives.
#pragma once

#include "frontend/text.h"

namespace cutocl::host {

/// Adjusts the text of `edit`, which applies to `file`. With `keeps_lines` it becomes one line,
/// followed by as many line ends as it replaces.
frontend::Replacement fit(std::string_view file, frontend::Replacement edit, bool keeps_lines);

}  // namespace cutocl::host
