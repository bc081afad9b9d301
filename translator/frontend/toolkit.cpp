#include "frontend/toolkit.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>

#include <array>

namespace cutocl::frontend {
namespace {

constexpr auto kLibraries = std::to_array<Library>({
#include "absent_libraries.inc"
});

bool has_toolkit_mark(llvm::StringRef folder) {
  return llvm::sys::fs::exists(folder + "/crt/device_functions.hpp");
}

}  // namespace

bool is_toolkit_folder(const std::string &folder) {
  const llvm::StringRef trimmed = llvm::StringRef(folder).rtrim('/');
  // PyPI's CCCL is a package of its own, whatever else pip has put beside it.
  return has_toolkit_mark(trimmed) ||
         (llvm::sys::path::filename(trimmed) == "cccl" && !trimmed.contains("/site-packages/") &&
          has_toolkit_mark(llvm::sys::path::parent_path(trimmed)));
}

bool is_shared_folder(std::string_view folder) {
  return folder == "/usr/include" || folder == "/usr/local/include";
}

bool is_toolkit_header(const std::string &folder, std::string_view name) {
  // CCCL is free software, which is translated like the user's own code.
  if (llvm::is_contained({"thrust", "cub", "cuda", "nv"}, llvm::StringRef(name).split('/').first) ||
      !is_toolkit_folder(folder))
    return false;
  constexpr size_t kNoticeBytes = 1024;
  const auto file = llvm::MemoryBuffer::getFile(folder + "/" + std::string(name));
  return library_of_header(name) ||
         (file && (*file)->getBuffer().take_front(kNoticeBytes).contains("NVIDIA"));
}

std::optional<Library> library_of_header(std::string_view header) {
  for (const Library &library : kLibraries)
    if (header.starts_with(library.header_prefix))
      return library;
  return std::nullopt;
}

std::optional<Library> library_of_link_name(std::string_view name) {
  for (const Library &library : kLibraries)
    if (!name.empty() &&
        llvm::is_contained(llvm::split(library.link_names, ' '), llvm::StringRef(name)))
      return library;
  return std::nullopt;
}

}  // namespace cutocl::frontend
