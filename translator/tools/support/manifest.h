// The list of what cutocl wrote into a port, which tells its untouched files from edited ones.
#pragma once

#include "tools/support/files.h"

#include <map>

namespace cutocl::tools {

class Manifest {
public:
  /// Empty if the folder holds no port.
  explicit Manifest(const std::string &folder);

  /// Names are relative to the folder.
  [[nodiscard]] bool lists(const std::string &name) const { return digests_.contains(name); }
  [[nodiscard]] bool matches(const std::string &name, std::string_view text) const;
  void note(const std::string &name, std::string_view text);
  [[nodiscard]] OutputFile file() const;

private:
  std::string path_;
  std::map<std::string, std::string> digests_;
};

[[noreturn]] void refuse_edited_files(const std::vector<std::string> &paths);

/// Throws if `path` leads, by any symbolic links, to an edited file of a port or to its manifest.
void refuse_to_lose_edits(const std::string &path);

/// As `write_files`, for files that may lie in a port. Unless `overwrites`, an edited one is
/// refused. The others count as untouched afterwards.
void write_outputs(std::vector<OutputFile> files, bool overwrites);

}  // namespace cutocl::tools
