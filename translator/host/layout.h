// Gives the edited files of a unit their places in a folder, and points each #include at the right
// copy.
#pragma once

#include "host/code.h"
#include "host/output.h"
#include "options.h"

#include <map>

namespace cutocl::host {

/// The lines that open a translated source.
std::string preamble(const std::string &module, const ParseOptions &options);

/// For the compiler: only changed files and their includers, side by side, each with a #line.
std::vector<GeneratedFile> lay_out_for_compiler(const Code &code, const std::string &preamble);

/// Where a port that mirrors `root` keeps `path`. Both are absolute.
std::string place_in_port(const std::string &root, const std::string &path);

/// The files of a port, by their paths in it.
using PortFiles = std::map<std::string, std::string>;

/// Adds the source as `unit.host_path`, all of the user's headers, and a patch for each #include
/// of a library's header that leads to changed text. A header that another unit needed otherwise
/// gets a second copy, named after this unit.
void lay_out_for_port(const Code &code, const std::string &preamble, PortedUnit &unit,
                      const std::string &root, PortFiles &files);

}  // namespace cutocl::host
