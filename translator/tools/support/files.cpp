// Paths and whole files, over LLVM's file system library.
#include "tools/support/files.h"

#include "tools/support/emergency.h"
#include "tools/support/failure.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/raw_ostream.h>

#include <list>

namespace cutocl::tools {
namespace {

namespace fs = llvm::sys::fs;
using Path = llvm::SmallString<256>;

void check(std::error_code error, const std::string &action, const std::string &path) {
  if (error)
    fail_on_file(error, action, path);
}

std::error_code write_to(llvm::raw_fd_ostream &stream, std::string_view text, bool closes) {
  stream << text;
  if (closes)  // which is when a network's disk says that it is full
    stream.close();
  else
    stream.flush();
  const std::error_code error = stream.error();
  stream.clear_error();  // or its destructor aborts
  return error;
}

/// For a device or a pipe, which a rename would replace.
std::error_code write_in_place(const std::string &path, std::string_view text) {
  std::error_code error;
  llvm::raw_fd_ostream stream(path, error);
  return error ? error : write_to(stream, text, /*closes=*/false);
}

/// A whole file under a temporary name, beside the one that it is to replace.
class DraftFile {
public:
  explicit DraftFile(const OutputFile &file)
      : path_(file.path), target_(target_of(path_)), draft_(name_beside(target_)) {
    std::error_code error;
    llvm::raw_fd_ostream stream(draft_.path(), error, fs::CD_CreateNew);
    check(error ? error : write_to(stream, file.text, /*closes=*/true), "write", path_);
  }

  void publish() const { check(fs::rename(draft_.path(), target_), "write", path_); }

private:
  /// Writing goes through a symbolic link, not over it.
  static std::string target_of(const std::string &path) {
    Path target;
    return fs::real_path(path, target) ? path : target.str().str();
  }

  static std::string name_beside(const std::string &path) {
    Path name;
    // createUniqueFile would take each % in the folder's name for a place to fill.
    fs::createUniquePath(".cutocl-%%%%%%%%%%%%", name, /*MakeAbsolute=*/false);
    return join(parent(path), std::string_view(name.str()));
  }

  std::string path_;
  std::string target_;
  Temporary draft_;
};

/// Notes each folder that was not there before.
void make_new_folders(const std::string &path, std::list<Temporary> &made) {
  if (path.empty() || is_folder(path))
    return;
  make_new_folders(parent(path), made);
  const std::error_code error = fs::create_directory(path, /*IgnoreExisting=*/false, fs::all_all);
  if (!error)
    made.emplace_back(path);
  else if (!is_folder(path))
    fail_on_file(error, "create", path);
}

std::string make_scratch_folder() {
  Path path;
  const std::error_code error = fs::createUniqueDirectory("cutocl", path);
  check(error, "create the temporary folder", path.str().str());
  return absolute(path.str());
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
  write_files({{path, std::string(text)}});
}

void write_files(const std::vector<OutputFile> &files) {
  std::list<Temporary> folders;
  std::list<DraftFile> drafts;
  std::vector<const OutputFile *> streams;
  for (const OutputFile &file : files) {
    if (file.makes_folder)
      make_new_folders(parent(file.path), folders);
    if (file.path == "-" || (exists(file.path) && !fs::is_regular_file(file.path)))
      streams.push_back(&file);
    else
      drafts.emplace_back(file);
  }
  for (const OutputFile *file : streams)
    check(write_in_place(file->path, file->text), "write", file->path);
  for (Temporary &folder : folders)
    folder.keep();
  for (const DraftFile &draft : drafts)
    draft.publish();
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

void fail_on_file(std::error_code error, const std::string &action, const std::string &path) {
  if (error == std::errc::not_enough_memory)
    end_for_want_of_memory();
  const std::string message = "cannot " + action + " '" + path + "': " + error.message();
  if (llvm::is_contained({ENOSPC, EDQUOT, EFBIG}, error.value()))
    throw Exhaustion(message);
  throw Failure(message);
}

ScratchFolder::ScratchFolder() : Temporary(make_scratch_folder()) {}

}  // namespace cutocl::tools
