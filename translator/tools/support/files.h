// Paths, and reading and writing whole files. Whatever fails throws a Failure that names the file.
#pragma once

#include "tools/support/temporary.h"

#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace cutocl::tools {

std::string join(std::string_view folder, std::string_view name);
/// Without "." and "..". A relative path starts from `base`, or else from the current folder.
std::string absolute(std::string_view path, std::string_view base = {});
std::string parent(std::string_view path);
std::string file_name(std::string_view path);
std::string stem(std::string_view path);
/// With its dot.
std::string extension(std::string_view path);
std::string with_extension(std::string_view path, std::string_view extension);
/// Whether `path` is `folder` or lies under it. Both are absolute.
bool is_inside(std::string_view path, std::string_view folder);

bool exists(const std::string &path);
bool is_folder(const std::string &path);

/// The name "-" stands for standard input.
std::string read_file(const std::string &path);
/// The file appears whole or not at all. The name "-" stands for standard output.
void write_file(const std::string &path, std::string_view text);

struct OutputFile {
  std::string path;
  std::string text;
  bool makes_folder = false;
};

/// If one of the files cannot be written, none appears.
void write_files(const std::vector<OutputFile> &files);
void make_folder(const std::string &path);
/// Throws a UsageError if `output` is one of `inputs`, under any name.
void refuse_to_overwrite(const std::string &output, const std::vector<std::string> &inputs);

[[noreturn]] void fail_on_file(std::error_code error, const std::string &action,
                               const std::string &path);

/// A new folder among the system's temporary files.
class ScratchFolder : public Temporary {
public:
  ScratchFolder();
};

}  // namespace cutocl::tools
