// Paths and whole files, over LLVM's file system library.
#include "tools/support/files.h"

#include "tools/support/failure.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/raw_ostream.h>

namespace cutocl::tools {
namespace {

namespace fs = llvm::sys::fs;
using Path = llvm::SmallString<256>;

void check(std::error_code error, const std::string &action, const std::string &path) {
  if (error)
    throw Failure("cannot " + action + " '" + path + "': " + error.message());
}

std::error_code write_to(llvm::raw_fd_ostream &stream, std::string_view text) {
  stream << text;
  stream.flush();
  const std::error_code error = stream.error();
  stream.clear_error();  // or its destructor aborts
  return error;
}

/// For a device or a pipe, which a rename would replace.
std::error_code write_in_place(const std::string &path, std::string_view text) {
  std::error_code error;
  llvm::raw_fd_ostream stream(path, error);
  return error ? error : write_to(stream, text);
}

std::error_code write_and_rename(const std::string &path, std::string_view text) {
  int descriptor = -1;
  Path draft;
  // createUniqueFile would take each % in the folder's name for a place to fill.
  fs::createUniquePath(".cutocl-%%%%%%%%%%%%", draft, /*MakeAbsolute=*/false);
  draft = join(parent(path), std::string(draft));
  if (const std::error_code error = fs::openFileForWrite(draft, descriptor, fs::CD_CreateNew))
    return error;
  llvm::raw_fd_ostream stream(descriptor, /*shouldClose=*/true);
  std::error_code error = write_to(stream, text);
  if (!error)
    error = fs::rename(draft, path);
  if (error)
    fs::remove(draft);
  return error;
}

}  // namespace

std::string join(std::string_view folder, std::string_view name) {
  Path path(folder);
  llvm::sys::path::append(path, name);
  return path.str().str();
}

std::string absolute(std::string_view path, std::string_view base) {
  Path result(path);
  if (!base.empty())
    fs::make_absolute(base, result);
  check(fs::make_absolute(result), "locate", std::string(path));
  llvm::sys::path::remove_dots(result, /*remove_dot_dot=*/true);
  return result.str().str();
}

std::string parent(std::string_view path) { return llvm::sys::path::parent_path(path).str(); }
std::string file_name(std::string_view path) { return llvm::sys::path::filename(path).str(); }
std::string stem(std::string_view path) { return llvm::sys::path::stem(path).str(); }
std::string extension(std::string_view path) { return llvm::sys::path::extension(path).str(); }

std::string with_extension(std::string_view path, std::string_view extension) {
  Path result(path);
  llvm::sys::path::replace_extension(result, extension);
  return result.str().str();
}

bool is_inside(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) &&
         (path.size() == folder.size() || folder.ends_with('/') || path[folder.size()] == '/');
}

bool exists(const std::string &path) { return fs::exists(path); }
bool is_folder(const std::string &path) { return fs::is_directory(path); }

std::string read_file(const std::string &path) {
  // One such as /dev/zero has no end.
  if (fs::get_file_type(path) == fs::file_type::character_file && path != "/dev/null" &&
      path != "/dev/stdin")
    throw Failure("cannot read '" + path + "': it is a device");
  const auto buffer = llvm::MemoryBuffer::getFileOrSTDIN(path);
  check(buffer.getError(), "read", path);
  return (*buffer)->getBuffer().str();
}

void write_file(const std::string &path, std::string_view text) {
  Path target;
  if (path == "-" || (exists(path) && !fs::is_regular_file(path)))
    check(write_in_place(path, text), "write", path);
  else if (fs::real_path(path, target))
    check(write_and_rename(path, text), "write", path);
  else  // through a symbolic link, not over it
    check(write_and_rename(target.str().str(), text), "write", path);
}

void make_folder(const std::string &path) {
  if (!path.empty())
    check(fs::create_directories(path, /*IgnoreExisting=*/true, fs::all_all), "create", path);
}

void refuse_to_overwrite(const std::string &output, const std::vector<std::string> &inputs) {
  for (const std::string &input : inputs)
    if (fs::is_regular_file(output) && fs::equivalent(output, input))
      throw UsageError("the output '" + output + "' would overwrite the input '" + input + "'");
}

ScratchFolder::ScratchFolder() {
  Path path;
  const std::error_code error = fs::createUniqueDirectory("cutocl", path);
  path_ = path.str().str();
  check(error, "create the temporary folder", path_);
  path_ = absolute(path_);
}

ScratchFolder::~ScratchFolder() { fs::remove_directories(path_); }

}  // namespace cutocl::tools
