// The part of cutocl report that says which kernels the user's device would emulate.
#pragma once

#include "driver/translate.h"
#include "tools/cutocl/json.h"
#include "tools/support/files.h"

#include <map>
#include <set>

namespace cutocl::tools {

class Emulations {
public:
  /// Keeps the device code of the source with this number. A worker process may call it.
  void keep(std::size_t number, const Compilation &compilation) const;
  /// Asks the default device about all that was kept. A source without errors has its path in
  /// `sources`, at its number.
  void ask(const std::map<std::size_t, std::string> &sources);

  [[nodiscard]] std::string as_text() const;
  /// Null without a device.
  [[nodiscard]] llvm::json::Value as_json() const;

private:
  using Way = std::pair<std::string, std::string>;         // its name and meaning
  using KernelName = std::pair<std::string, std::string>;  // its source, and its own

  [[nodiscard]] std::string file_for(std::size_t number, const char *extension) const;

  ScratchFolder folder_;
  std::string device_, failure_;
  std::map<Way, std::set<KernelName>> ways_;
  std::set<std::string> unlinked_;
};

/// Such as "1 source" or "2 sources".
std::string counted(std::size_t number, const std::string &noun);
/// Indents the first few lines, and says how many are left out.
std::string first_few(const std::vector<std::string> &lines);

}  // namespace cutocl::tools
