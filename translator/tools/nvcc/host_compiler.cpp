// Builds the command lines of a GCC-like compiler.
#include "tools/nvcc/host_compiler.h"

#include "frontend/host_macros.h"
#include "frontend/toolkit.h"
#include "tools/support/emergency.h"
#include "tools/support/failure.h"
#include "tools/support/files.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>

namespace cutocl::tools::nvcc {
namespace {

std::string choose_program(std::string given) {
  if (given.empty())
    given = llvm::sys::Process::GetEnv("NVCC_CCBIN").value_or("");
  if (given.empty())
    return llvm::sys::findProgramByName("g++") ? "g++" : "c++";
  return is_folder(given) ? join(given, "g++") : given;
}

std::string standard_option(const Request &request) {
  return "-std=" + (request.has_standard ? request.parse.standard : "gnu++17");
}

bool is_partial_link(const Request &request) {
  return llvm::any_of(llvm::concat<const std::string>(request.host_flags, request.linker_flags),
                      [](llvm::StringRef flag) {
                        flag.consume_front("-Wl,");
                        return flag == "-r" || flag == "--relocatable";
                      });
}

struct Printed {
  std::string output;
  std::string errors;
};

/// A preprocessor that lacked room must not pass for one that refused its input, since the kernels
/// would then see other macros than the host code.
void rule_out_exhaustion(const Redirections &files) {
  constexpr std::size_t kRoomForAnswer = std::size_t{128} << 10U;
  const std::string errors = read_file(files.errors);
  for (const char *phrase : {"out of memory", "memory exhausted", "Cannot allocate memory"})
    if (llvm::StringRef(errors).contains(phrase))
      end_for_want_of_memory();
  write_file(files.output, std::string(kRoomForAnswer, '\n'));
}

/// Nothing if the preprocessor refuses its options or the source.
std::optional<Printed> preprocess(Command command, const std::string &source) {
  const ScratchFolder scratch;
  const std::string input = join(scratch.path(), "input");
  const Redirections files = {.output = join(scratch.path(), "output"),
                              .errors = join(scratch.path(), "errors")};
  write_file(input, source + "\n");
  append(command, {"-E", "-P", input});
  if (execute(command, files) == 0)
    return Printed{read_file(files.output), read_file(files.errors)};
  rule_out_exhaustion(files);
  return std::nullopt;
}

/// Reads the output of -v for the include folders that a wrapper such as mpicxx adds. The
/// compiler's own and the system's are left out, since Clang has its counterparts.
Command added_folders(llvm::StringRef log) {
  const llvm::StringRef list = log.split("<...> search starts here:\n").second;
  Command folders;
  for (llvm::StringRef line : llvm::split(list, '\n')) {
    if (!line.consume_front(" "))
      break;
    if (!line.contains("/gcc/") && !line.contains("/c++/") && !line.contains("/clang/") &&
        !frontend::is_shared_folder(line))
      folders.push_back(line.str());
  }
  return folders;
}

}  // namespace

HostCompiler::HostCompiler(const Request &request, const Installation &installation)
    : request_(request), installation_(installation),
      program_(choose_program(request.host_compiler)) {}

Command HostCompiler::compile(Language language) const {
  Command command = {program_, "-x", language == Language::C ? "c" : "c++"};
  if (language == Language::Cuda || (language != Language::C && request_.has_standard))
    command.push_back(standard_option(request_));
  append(command, {"-isystem", installation_.headers});
  if (language != Language::Cuda)  // whose includes the translator has judged
    append(command, {"-isystem", installation_.absent});
  const Command &flags = request_.parse.preprocessor;
  for (auto flag = flags.begin(); flag != flags.end(); ++flag) {
    if (language == Language::Cuda && *flag == "-include")
      ++flag;  // the translation includes it, rewritten
    else
      command.push_back(*flag);
  }
  append(command, request_.host_flags);
  if (request_.shared)
    command.emplace_back("-fPIC");
  if (!request_.warnings)
    command.emplace_back("-w");
  return command;
}

std::optional<Command> HostCompiler::question() const {
  const auto asks = [](llvm::StringRef flag) {
    return flag.starts_with("-print-") ||
           llvm::is_contained({"--version", "-dumpversion", "-dumpfullversion", "-dumpmachine"},
                              flag);
  };
  if (llvm::none_of(request_.host_flags, asks))
    return std::nullopt;
  Command command = {program_};
  append(command, request_.host_flags);
  return command;
}

Source HostCompiler::source(const std::string &path) const {
  Source source = {.path = path, .parse = request_.parse, .code = request_.code};
  // Without a host compiler, or with a wrong flag, the step that needs it will say so.
  if (!llvm::sys::findProgramByName(program_))
    return source;
  Command command = {program_, "-x", "c++", standard_option(request_)};
  llvm::copy_if(request_.host_flags, std::back_inserter(command), [](llvm::StringRef flag) {
    return flag.starts_with("-f") || flag.starts_with("-m") || flag.starts_with("-O") ||
           flag.starts_with("-std=") || flag == "-pthread";
  });
  if (request_.shared)
    command.emplace_back("-fPIC");
  Command listing = command;
  append(listing, {"-v", "-dM"});
  const std::optional<Printed> listed = preprocess(listing, frontend::host_macro_probe());
  if (!listed)
    return source;
  source.parse.host_macros = frontend::read_macros(listed->output);
  source.parse.ask_host = [command](const std::string &text) {
    try {
      return preprocess(command, text).value_or(Printed{}).output;
    } catch (const Failure &failure) {
      end_exhausted(failure.what());
    }
  };
  for (const std::string &folder : added_folders(listed->errors))
    append(source.parse.preprocessor, {"-idirafter", folder});
  return source;
}

Command HostCompiler::runtime_libraries() const {
  // -Wl would cut the path at its commas.
  return {"-lcudart", "-Xlinker", "-rpath", "-Xlinker", installation_.libraries};
}

Command HostCompiler::link(const Command &objects, const std::string &output) const {
  // Our folder comes first, so that no -L can bring in NVIDIA's libraries.
  Command command = {program_, "-o", output, "-L" + installation_.aliases};
  // nvcc hides unused inline functions from the host compiler, which keeps some. What they call
  // must not be wanted, as Open MPI's C++ bindings would be.
  if (!request_.shared && !is_partial_link(request_))
    command.emplace_back("-Wl,--gc-sections");
  append(command, request_.host_flags);
  if (request_.shared)
    command.emplace_back("-shared");
  for (const std::string &folder : request_.library_folders)
    command.push_back("-L" + folder);
  // As under nvcc, the order of objects and libraries does not matter.
  command.emplace_back("-Wl,--start-group");
  append(command, objects);
  append(command, request_.linker_flags);
  for (const std::string &library : request_.libraries)
    command.push_back("-l" + library);
  command.emplace_back("-Wl,--end-group");
  const Command runtime = runtime_libraries();
  command.insert(command.end(), runtime.begin() + (request_.links_runtime ? 0 : 1), runtime.end());
  // A C compiler's driver, as -ccbin may name, leaves out the first two.
  append(command, {"-lstdc++", "-lm", "-lrt", "-lpthread", "-ldl"});
  return command;
}

std::vector<std::string> HostCompiler::archives() const {
  std::vector<std::string> found;
  for (const std::string &library : request_.libraries) {
    const bool is_file = library.starts_with(':');
    for (const std::string &folder : request_.library_folders) {
      const std::string archive =
          join(folder, is_file ? library.substr(1) : "lib" + library + ".a");
      if (!is_file && exists(with_extension(archive, ".so")))
        break;
      if (exists(archive)) {
        found.push_back(archive);
        break;
      }
    }
  }
  return found;
}

}  // namespace cutocl::tools::nvcc
