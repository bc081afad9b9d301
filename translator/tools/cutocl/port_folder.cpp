// Decides which of a port's files to write.
#include "tools/cutocl/port_folder.h"

#include "tools/support/failure.h"
#include "tools/support/manifest.h"

#include <llvm/Support/FileSystem.h>

#include <set>

namespace cutocl::tools {
namespace {

/// Tells files apart whatever their names.
std::set<llvm::sys::fs::UniqueID> identities(const std::vector<std::string> &paths) {
  std::set<llvm::sys::fs::UniqueID> found;
  for (const std::string &path : paths)
    if (llvm::sys::fs::UniqueID id{}; !llvm::sys::fs::getUniqueID(path, id))
      found.insert(id);
  return found;
}

}  // namespace

void write_port(const std::string &folder, const std::vector<GeneratedFile> &files,
                const std::vector<std::string> &inputs, bool overwrites) {
  Manifest manifest(folder);
  const auto input_identities = identities(inputs);
  std::vector<OutputFile> changed;
  std::vector<std::string> edited;
  for (const GeneratedFile &file : files) {
    const std::string path = join(folder, file.path);
    const auto now = exists(path) ? std::optional(read_file(path)) : std::nullopt;
    if (now != file.text) {
      if (now && input_identities.contains(*identities({path}).begin()))
        throw UsageError("the port would overwrite the input '" + path + "'; name another folder");
      if (now && !overwrites && !manifest.matches(file.path, *now))
        edited.push_back(path);
      changed.push_back({path, file.text, /*makes_folder=*/true});
    }
    manifest.note(file.path, file.text);
  }
  if (!edited.empty())
    refuse_edited_files(edited);
  changed.push_back(manifest.file());
  write_files(changed);
}

}  // namespace cutocl::tools
