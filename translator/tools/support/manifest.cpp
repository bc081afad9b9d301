// A manifest is in the format of sha256sum.
#include "tools/support/manifest.h"

#include "frontend/lookups.h"
#include "tools/support/failure.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>

#include <filesystem>
#include <set>

namespace cutocl::tools {
namespace {

constexpr const char *kManifestName = ".cutocl.sha256";

struct Listing {
  std::string folder;
  std::string name;
};

/// The paths of an existing file, from the one given to the real one. Any may lie in a port.
std::set<std::string> names_of(const std::string &path) {
  std::set<std::string> names = {absolute(path)};
  std::error_code error;
  for (std::filesystem::path link = absolute(".") / std::filesystem::path(path); !error;) {
    link = std::filesystem::weakly_canonical(link.parent_path(), error) / link.filename();
    names.insert(link);
    link = link.parent_path() / std::filesystem::read_symlink(link, error);
  }
  return names;
}

/// Where the ports that hold this file list it.
std::vector<Listing> listings_of(const std::string &path) {
  std::vector<Listing> listings;
  if (path == "-" || !llvm::sys::fs::is_regular_file(path))
    return listings;
  for (const std::string &whole : names_of(path))
    for (std::string folder = parent(whole); !folder.empty(); folder = parent(folder)) {
      const std::string name = std::filesystem::path(whole).lexically_relative(folder);
      if (name == kManifestName || Manifest(folder).lists(name))
        listings.push_back({folder, name});
    }
  return listings;
}

bool is_edited(const std::string &path) {
  return llvm::any_of(listings_of(path), [&](const Listing &listing) {
    return !Manifest(listing.folder).matches(listing.name, read_file(path));
  });
}

}  // namespace

Manifest::Manifest(const std::string &folder) : path_(join(folder, kManifestName)) {
  if (!llvm::sys::fs::is_regular_file(path_))
    return;
  if (const auto file = llvm::MemoryBuffer::getFile(path_))
    for (const llvm::StringRef line : llvm::split((*file)->getBuffer(), '\n'))
      if (const auto [sum, name] = line.rtrim('\r').split("  "); !name.empty())
        digests_[name.str()] = sum;
}

bool Manifest::matches(const std::string &name, std::string_view text) const {
  return lists(name) && digests_.at(name) == frontend::digest_of(text);
}

void Manifest::note(const std::string &name, std::string_view text) {
  digests_[name] = frontend::digest_of(text);
}

OutputFile Manifest::file() const {
  OutputFile file = {path_, ""};
  for (const auto &[name, sum] : digests_)
    file.text.append(sum).append("  ").append(name).append("\n");
  return file;
}

void refuse_edited_files(const std::vector<std::string> &paths) {
  throw Failure("nothing was written, because these files hold changes that would be lost:\n  " +
                llvm::join(paths, "\n  ") + "\nnote: name another place, or pass --force");
}

void refuse_to_lose_edits(const std::string &path) {
  if (is_edited(path))
    refuse_edited_files({path});
}

void write_outputs(std::vector<OutputFile> files, bool overwrites) {
  std::vector<std::string> edited;
  std::map<std::string, Manifest> manifests;
  for (const auto &[path, text, makes_folder] : files) {
    if (!overwrites && is_edited(path) && read_file(path) != text)
      edited.push_back(path);
    for (const auto &[folder, name] : listings_of(path))
      if (name != kManifestName)
        manifests.try_emplace(folder, folder).first->second.note(name, text);
  }
  if (!edited.empty())
    refuse_edited_files(edited);
  for (const Manifest &manifest : llvm::make_second_range(manifests))
    files.push_back(manifest.file());
  write_files(files);
}

}  // namespace cutocl::tools
