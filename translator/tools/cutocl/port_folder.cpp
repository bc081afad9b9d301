// A port's folder, and the manifest that tells its untouched files from edited ones.
#include "tools/cutocl/port_folder.h"

#include "tools/support/failure.h"
#include "tools/support/files.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/SHA256.h>

#include <map>
#include <set>

namespace cutocl::tools {
namespace {

// In the format of sha256sum.
constexpr const char *kManifest = ".cutocl.sha256";
using Manifest = std::map<std::string, std::string>;

std::string digest(const std::string &text) {
  return llvm::toHex(llvm::SHA256::hash(llvm::arrayRefFromStringRef(text)), /*LowerCase=*/true);
}

Manifest read_manifest(const std::string &path) {
  Manifest manifest;
  const std::string text = exists(path) ? read_file(path) : "";
  for (const llvm::StringRef line : llvm::split(text, '\n'))
    if (const auto [sum, name] = line.split("  "); !name.empty())
      manifest[name.str()] = sum;
  return manifest;
}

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
  Manifest manifest = read_manifest(join(folder, kManifest));
  const auto input_identities = identities(inputs);
  std::vector<const GeneratedFile *> changed;
  std::string edited;
  for (const GeneratedFile &file : files) {
    const std::string path = join(folder, file.path);
    const std::string now = exists(path) ? digest(read_file(path)) : "";
    const std::string before = std::exchange(manifest[file.path], digest(file.text));
    if (now == manifest[file.path])
      continue;
    if (!now.empty() && input_identities.contains(*identities({path}).begin()))
      throw UsageError("the port would overwrite the input '" + path + "'; name another folder");
    if (!now.empty() && now != before && !overwrites)
      edited += "\n  " + path;
    changed.push_back(&file);
  }
  if (!edited.empty())
    throw Failure("nothing was written, because these files hold changes that would be lost:" +
                  edited + "\nnote: name another folder, or pass --force");
  for (const GeneratedFile *file : changed) {
    make_folder(parent(join(folder, file->path)));
    write_file(join(folder, file->path), file->text);
  }
  std::string text;
  for (const auto &[name, sum] : manifest)
    text += sum + "  " + name + "\n";
  write_file(join(folder, kManifest), text);
}

}  // namespace cutocl::tools
