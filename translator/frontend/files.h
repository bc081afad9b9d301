// The files that the parser sees: those on disk, decoded and respelled, and some held in memory.
#pragma once

#include "diagnostics/diagnostics.h"
#include "frontend/late_templates.h"
#include "frontend/lookups.h"

#include <llvm/ADT/IntrusiveRefCntPtr.h>

#include <map>
#include <string>

namespace llvm::vfs {
class FileSystem;
}

namespace cutocl::frontend {

struct Files {
  std::string working_folder;                // empty for the process's own
  std::map<std::string, std::string> texts;  // by `absolute` path; they hide the disk's
  /// What the host's preprocessor made of each feature test, so that no later parse must ask.
  std::map<std::string, std::string> host_answers;
  /// Those of our headers' names that the source has a use of its own for.
  std::set<std::string> ceded_names;
  LateBodies late_bodies;
  Lookups *lookups = nullptr;  // if any, learns what the parser asks of the disk

  /// Without "." and "..". Symbolic links stay.
  [[nodiscard]] std::string absolute(const std::string &path) const;
};

/// What tells our headers to leave the name alone.
inline std::string macro_that_cedes(const std::string &name) { return "__CUTOCL_CEDES_" + name; }

/// Whether the file on disk is UTF-16, which the parser sees decoded and the host compiler cannot.
bool is_utf16(const std::string &path);

/// Files that cannot be source text are reported, and read as empty. `files` is copied;
/// `diagnostics` is used until the parse ends.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> make_file_system(const Files &files,
                                                                 Diagnostics &diagnostics);

}  // namespace cutocl::frontend
