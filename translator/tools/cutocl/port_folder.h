// Writes a port's files without losing anyone's work: a port is there to be edited.
#pragma once

#include "driver/translate.h"

namespace cutocl::tools {

/// Writes nothing, and throws, if a file would replace one of `inputs` or, unless `overwrites`,
/// a file that an earlier port did not leave as it is now.
void write_port(const std::string &folder, const std::vector<GeneratedFile> &files,
                const std::vector<std::string> &inputs, bool overwrites);

}  // namespace cutocl::tools
