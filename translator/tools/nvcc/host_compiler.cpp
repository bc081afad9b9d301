// Builds the command lines of a GCC-like compiler.
#include "tools/nvcc/host_compiler.h"

#include "tools/support/files.h"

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

}  // namespace

HostCompiler::HostCompiler(const Request &request, const Installation &installation)
    : request_(request), installation_(installation),
      program_(choose_program(request.host_compiler)) {}

Command HostCompiler::compile(Language language) const {
  Command command = {program_, "-x", language == Language::C ? "c" : "c++"};
  if (language != Language::C && request_.has_standard)
    command.push_back("-std=" + request_.parse.standard);
  else if (language == Language::Cuda)
    command.emplace_back("-std=gnu++17");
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

Command HostCompiler::runtime_libraries() const {
  // -Wl would cut the path at its commas.
  return {"-lcudart", "-Xlinker", "-rpath", "-Xlinker", installation_.libraries};
}

Command HostCompiler::link(const Command &objects, const std::string &output) const {
  // Our folder comes first, so that no -L can bring in NVIDIA's libraries.
  Command command = {program_, "-o", output, "-L" + installation_.aliases};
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
