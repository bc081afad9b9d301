#include "frontend/libraries.h"

#include <clang/Basic/FileManager.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <array>

namespace cutocl::frontend {
namespace {

constexpr auto kVendorFolders = std::to_array<llvm::StringRef>(
    {"3rd_party", "3rdparty", "_deps", "deps", "extern", "external", "externals", "submodules",
     "third-party", "third_party", "thirdparty", "vendor"});
constexpr auto kProjectMarks =
    std::to_array<llvm::StringRef>({".git", "COPYING", "LICENCE", "LICENSE", "LICENSE.TXT",
                                    "LICENSE.md", "LICENSE.txt", "copying.txt"});

bool is_project(llvm::StringRef folder) {
  return llvm::is_contained(kVendorFolders, llvm::sys::path::filename(folder).lower()) ||
         llvm::any_of(kProjectMarks, [&](llvm::StringRef mark) {
           return llvm::sys::fs::exists(folder + "/" + mark);
         });
}

llvm::SmallString<0> full_path(const clang::SourceManager &sources, clang::FileID file) {
  llvm::SmallString<0> path(sources.getBufferName(sources.getLocForStartOfFile(file)));
  sources.getFileManager().makeAbsolutePath(path);
  llvm::sys::path::remove_dots(path, /*remove_dot_dot=*/true);
  return path;
}

}  // namespace

bool is_in_library(const clang::SourceManager &sources, clang::SourceLocation location) {
  if (sources.isInSystemHeader(location))
    return true;
  const llvm::SmallString<0> source = full_path(sources, sources.getMainFileID());
  const llvm::SmallString<0> header = full_path(sources, sources.getFileID(location));
  for (llvm::StringRef folder = llvm::sys::path::parent_path(header);
       folder.size() > 1 && !source.starts_with(folder.str() + "/");
       folder = llvm::sys::path::parent_path(folder))
    if (is_project(folder))
      return true;
  return false;
}

}  // namespace cutocl::frontend
