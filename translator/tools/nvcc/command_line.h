// Reads an nvcc command line with the table of options.
#pragma once

#include "tools/nvcc/request.h"

namespace cutocl::tools::nvcc {

/// Throws a UsageError for an option that is unknown, or whose meaning cannot be kept.
Request read_command_line(const Command &arguments);

/// For a command that a build ran in `folder`, with nvcc or with the host compiler. Of the latter's
/// options, only those that bear on the meaning of source text are read. `more` follows them.
Request read_recorded_command(const Command &arguments, bool is_nvcc, const std::string &folder,
                              const Command &more);

/// Whether a -D option's value is one of those by which programs recognise nvcc.
bool is_compiler_macro(const std::string &definition);

/// The words of an options file or a variable, with a shell's quoting.
Command split_words(const std::string &text);

/// The options, by what becomes of them.
std::string describe_options();

}  // namespace cutocl::tools::nvcc
