// Finds sources in folders and in compilation databases.
#include "tools/cutocl/project.h"

#include "tools/cutocl/json.h"
#include "tools/nvcc/command_line.h"
#include "tools/nvcc/foreign_toolkit.h"
#include "tools/nvcc/host_compiler.h"
#include "tools/support/failure.h"
#include "tools/support/files.h"

#include <llvm/Support/FileSystem.h>

#include <set>

namespace cutocl::tools {
namespace {

using nvcc::Language;

std::vector<std::string> cuda_files_under(const std::string &folder) {
  std::vector<std::string> files;
  std::error_code error;
  std::string last = folder;
  llvm::sys::fs::recursive_directory_iterator entry(folder, error, /*follow_symlinks=*/false);
  for (; !error && entry != decltype(entry)(); entry.increment(error)) {
    last = entry->path();
    const std::string name = file_name(last);
    if (name.starts_with('.') || name == "CMakeFiles")
      entry.no_push();
    else if (extension(name) == ".cu" && !is_folder(last))
      files.push_back(last);
  }
  if (error)
    throw Failure("cannot list '" + last + "': " + error.message());
  llvm::sort(files);
  return files;
}

std::vector<ProjectFile> named_files(const nvcc::Request &request) {
  std::vector<ProjectFile> files;
  for (const auto &[path, language] : request.inputs) {
    if (is_folder(path)) {
      for (const std::string &file : cuda_files_under(path))
        files.push_back({{file, Language::Cuda}, request});
    } else if (!exists(path)) {
      throw Failure("cannot read '" + path + "': No such file or directory");
    } else if (language == Language::Object) {
      throw UsageError("'" + path + "' is not a source file");
    } else {
      files.push_back({{path, language == Language::Unknown ? Language::Cuda : language}, request});
    }
  }
  return files;
}

Command command_of(const llvm::json::Object &entry) {
  Command words;
  if (const llvm::json::Array *arguments = entry.getArray("arguments")) {
    for (const llvm::json::Value &argument : *arguments)
      words.push_back(argument.getAsString().value_or("").str());
    return words;
  }
  return nvcc::split_words(entry.getString("command").value_or("").str());
}

/// Nothing for a source in another language, such as Fortran.
std::optional<ProjectFile> read_entry(const llvm::json::Value &value, const std::string &database,
                                      const Command &extra) {
  const llvm::json::Object *entry = value.getAsObject();
  Command words = entry ? command_of(*entry) : Command();
  if (words.empty() || !entry->getString("file") || !entry->getString("directory"))
    throw Failure("an entry of '" + database + "' lacks its directory, file or command");
  const std::string folder = absolute(*entry->getString("directory"), parent(absolute(database)));
  const std::string path = absolute(*entry->getString("file"), folder);
  const bool is_nvcc = llvm::any_of(
      words, [](const std::string &word) { return file_name(word).ends_with("nvcc"); });
  words.erase(words.begin());
  nvcc::Request options;
  try {
    options = nvcc::read_recorded_command(words, is_nvcc, folder, extra);
  } catch (const UsageError &error) {
    throw Failure("in the command for '" + path + "': " + error.what());
  }
  nvcc::use_our_headers(options, find_installation());
  const auto input = std::ranges::find(options.inputs, path, &nvcc::Input::path);
  if (input == options.inputs.end() || input->language >= Language::Object)
    return std::nullopt;
  return ProjectFile{*input, options};
}

std::vector<ProjectFile> recorded_files(std::string database, const Arguments &arguments) {
  if (is_folder(database))
    database = join(database, "compile_commands.json");
  const llvm::json::Value entries = parse_json(read_file(database), database);
  if (!entries.getAsArray())
    throw Failure("'" + database + "' is not a compilation database: expected a list");
  Command extra = arguments.rest();
  Command wanted;
  for (const nvcc::Input &input : arguments.request().inputs) {
    wanted.push_back(absolute(input.path));
    std::erase(extra, input.path);
  }
  std::vector<ProjectFile> files;
  for (const llvm::json::Value &entry : *entries.getAsArray())
    if (std::optional<ProjectFile> file = read_entry(entry, database, extra))
      if (wanted.empty() || llvm::any_of(wanted, [&](const std::string &path) {
            return is_inside(file->input.path, path);
          }))
        files.push_back(std::move(*file));
  return files;
}

}  // namespace

Source ProjectFile::source() const {
  return nvcc::HostCompiler(options, find_installation()).source(input.path);
}

std::vector<ProjectFile> read_project(const Arguments &arguments,
                                      const std::optional<std::string> &database) {
  const nvcc::Request request = arguments.request();
  if (!database && request.inputs.empty())
    throw UsageError("no input files");
  std::vector<ProjectFile> files =
      database ? recorded_files(*database, arguments) : named_files(request);
  std::set<std::string> seen;
  std::erase_if(files, [&](const ProjectFile &file) {
    return !seen.insert(absolute(file.input.path)).second;
  });
  if (llvm::none_of(files, std::mem_fn(&ProjectFile::is_cuda)))
    throw Failure("found no CUDA sources; for those not named .cu, pass -x cu");
  return files;
}

void Progress::finished(const std::string &path) {
  if (total_ > 1)
    llvm::errs() << "[" + std::to_string(++done_) + "/" + std::to_string(total_) + "] " + path +
                        "\n";
}

}  // namespace cutocl::tools
