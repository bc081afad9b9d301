// Lays a program's texts out in a temporary folder, and runs cutocl-nvcc there.
#include "compiler.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace cutocl::nvrtc {
namespace {

namespace fs = std::filesystem;
using Command = std::vector<std::string>;

/// NVRTC's own options, which change nothing here: all functions may run on the device anyway.
constexpr std::string_view kIgnoredOptions[] = {"default-device",
                                                "device-as-default-execution-space",
                                                "builtin-move-forward",
                                                "builtin-initializer-list",
                                                "device-int128",
                                                "device-float128",
                                                "minimal",
                                                "no-source-include",
                                                "no-cache",
                                                "pch",
                                                "pch-dir",
                                                "pch-verbose",
                                                "pch-messages",
                                                "create-pch",
                                                "use-pch",
                                                "instantiate-templates-in-pch"};

constexpr std::string_view kPathOptions[] = {"I", "include-path", "include", "pre-include"};

constexpr std::string_view kPreamble = "#pragma clang force_cuda_host_device begin\n";

class Workspace {
public:
  Workspace() {
    std::string name = fs::absolute(fs::temp_directory_path()) / "cutocl-nvrtc-XXXXXX";
    if (!mkdtemp(name.data()))
      throw std::system_error(errno, std::generic_category(), "cannot make '" + name + "'");
    root = name;
  }
  Workspace(const Workspace &) = delete;
  ~Workspace() {
    std::error_code ignored;
    fs::remove_all(root, ignored);
  }

  fs::path root;
};

void write_text(const fs::path &path, std::string_view text) {
  fs::create_directories(path.parent_path());
  if (!(std::ofstream(path, std::ios::binary) << text << std::flush))
    throw std::system_error(errno, std::generic_category(), "cannot write '" + path.string() + "'");
}

std::string read_text(const fs::path &path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return std::move(text).str();
}

/// Returns the folder from which the headers' names lead to them. It lies deep enough in `folder`
/// for a name that starts with "..".
fs::path write_headers(const Sources &sources, fs::path folder) {
  std::ptrdiff_t depth = 0;
  for (const auto &[name, text] : sources.headers) {
    const fs::path path = name;
    if (path.is_absolute() || !path.has_filename())
      throw Failure{NVRTC_ERROR_INVALID_INPUT,
                    "the header '" + name + "' needs the relative name of a file\n"};
    depth = std::max(depth, std::ranges::count(path, ".."));
  }
  for (; depth > 0; --depth)
    folder /= "nested";
  for (const auto &[name, text] : sources.headers)
    write_text((folder / name).lexically_normal(), text);
  return folder;
}

/// NVRTC takes an option and its value as one string, and paths from the caller's folder.
void add_option(Command &command, const std::string &option, const Sources &sources) {
  const size_t start = option.find_first_not_of('-');
  if (start == 0 || start == std::string::npos)
    throw Failure{NVRTC_ERROR_INVALID_OPTION, "'" + option + "' is not an option\n"};
  const bool is_joined = start == 1 && std::strchr("IDU", option[1]);
  const size_t end = is_joined ? 2 : std::min(option.find_first_of("= "), option.size());
  const std::string name = option.substr(start, end - start);
  std::string value = option.substr(std::min(option.find_first_not_of("= ", end), option.size()));
  if (std::ranges::count(kIgnoredOptions, name))
    return;
  if (std::ranges::count(kPathOptions, name) && !sources.headers.contains(value) &&
      fs::exists(value))
    value = fs::absolute(value);
  command.push_back(option.substr(0, end) + (value.empty() ? "" : "=" + value));
}

/// The one installed with this library, or else the one on PATH.
std::string find_compiler() {
  Dl_info library = {};
  dladdr(reinterpret_cast<void *>(&nvrtcVersion), &library);
  const fs::path beside =
      fs::weakly_canonical(library.dli_fname).parent_path() / "../bin/cutocl-nvcc";
  return fs::exists(beside) ? fs::absolute(beside) : "cutocl-nvcc";
}

/// Returns the status of waitpid, or 0 if the program reaps its children itself.
int run(Command command, const fs::path &folder, const fs::path &log) {
  std::vector<char *> words;
  for (std::string &word : command)
    words.push_back(word.data());
  words.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT,
                                   S_IRWXU);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  pid_t child = 0;
  const int error = posix_spawnp(&child, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error)
    throw std::system_error(error, std::generic_category(), "cannot run '" + command[0] + "'");
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR)
    continue;
  return status;
}

}  // namespace

Compiled compile(const Sources &sources, const std::vector<std::string> &options) {
  const Workspace workspace;
  const fs::path preamble = workspace.root / "preamble.h", log = workspace.root / "log",
                 image = workspace.root / "module";
  write_text(preamble, kPreamble);
  // The source goes by its bare name, so that messages and the module never name the workspace.
  const fs::path folder = write_headers(sources, workspace.root / "sources");
  std::string file = fs::path(sources.name).filename();
  if (file.empty() || std::strchr("-@.", file[0]) || sources.headers.contains(file))
    file = "default_program";
  write_text(folder / file, sources.text);

  Command command = {find_compiler(), "-include", preamble, "-D__CUDACC_RTC__", "-I."};
  for (const std::string &option : options)
    add_option(command, option, sources);
  const fs::path origin = (fs::current_path() / sources.name).parent_path();
  command.insert(command.end(), {"-I", origin, "-x", "cu", "--ptx", "-o", image, file});

  constexpr int kWrongCall = 2;
  const int status = run(std::move(command), folder, log);
  Compiled compiled = {read_text(image), read_text(log)};
  if (compiled.image.empty())
    throw Failure{WIFSIGNALED(status)                 ? NVRTC_ERROR_INTERNAL_ERROR
                  : WEXITSTATUS(status) == kWrongCall ? NVRTC_ERROR_INVALID_OPTION
                                                      : NVRTC_ERROR_COMPILATION,
                  std::move(compiled.log)};
  return compiled;
}

}  // namespace cutocl::nvrtc
