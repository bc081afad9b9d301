// Name expressions: has the translator instantiate each, and reads off the symbol that it means.
#pragma once

#include <map>
#include <string>

namespace cutocl::nvrtc {

/// The symbol of each expression; empty until it is known.
using Names = std::map<std::string, std::string>;

/// Source to append to the program's: for each expression, a variable whose symbol spells out what
/// the expression names.
std::string name_markers(const Names &names);

/// Fills in the symbols from the module that the program and its markers gave.
void find_symbols(Names &names, const std::string &image);

}  // namespace cutocl::nvrtc
