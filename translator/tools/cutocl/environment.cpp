// cutocl devices and cutocl env: what this machine offers, and how builds find cutocl on it.
#include "tools/cutocl/commands.h"
#include "tools/support/failure.h"
#include "tools/support/files.h"
#include "tools/support/installation.h"

#include <llvm/ADT/StringExtras.h>

#include <array>

namespace cutocl::tools {
namespace {

constexpr std::array kToolkitVariables = {"CUDA_HOME", "CUDA_PATH", "CUDA_ROOT", "CUDA_DIR",
                                          "CUDA_INSTALL_PATH"};

void expect_none(const Command &arguments) {
  if (!arguments.empty())
    throw UsageError("unexpected argument '" + arguments.front() + "'");
}

std::string assign(const std::string &name, const std::string &value) {
  return "export " + name + "=" + shell_quote(value) + "\n";
}

/// An empty entry would stand for the current folder.
std::string prepend(const std::string &name, const std::string &folders) {
  return "export " + name + "=" + shell_quote(folders) + "\"${" + name + ":+:$" + name + "}\"\n";
}

std::string add_last(const std::string &name, const std::string &entry, char separator) {
  return "export " + name + "=\"${" + name + ":+$" + name + separator + "}\"" + shell_quote(entry) +
         "\n";
}

/// make reads MAKEFLAGS as its command line, which overrides what a Makefile assigns.
std::string override_in_makefiles(const std::string &toolkit) {
  std::string value;
  for (const char c : toolkit) {
    if (c == ' ' || c == '\t' || c == '\\')
      value += '\\';
    value.append(c == '$' ? 4 : 1, c);  // it is expanded as it is read, and again as it is used
  }
  Command assignments;
  for (const char *name : kToolkitVariables)
    assignments.push_back(name + ("=" + value));
  return add_last("MAKEFLAGS", llvm::join(assignments, " "), ' ');
}

}  // namespace

int devices_command(const Command &arguments) {
  // OpenCL drivers load an LLVM of their own, which must not meet ours in one process.
  Command command = {join(find_installation().programs, "cutocl-devices")};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return execute(command);
}

int env_command(const Command &arguments) {
  expect_none(arguments);
  const Installation installation = find_installation();
  std::string lines;
  for (const char *name : kToolkitVariables)
    lines += assign(name, installation.toolkit);
  lines += override_in_makefiles(installation.toolkit);
  lines += prepend("PATH", join(installation.toolkit, "bin"));
  lines += prepend("PKG_CONFIG_PATH", join(installation.libraries, "pkgconfig"));

  const std::string libraries =
      installation.aliases + ":" + join(installation.aliases, "stubs") + ":" + installation.absent;
  lines += assign("CUDACXX", join(installation.toolkit, "bin/nvcc"));
  lines += assign("CUDAToolkit_ROOT", installation.toolkit);
  lines += prepend("CMAKE_PREFIX_PATH", installation.prefix);
  lines += prepend("CMAKE_LIBRARY_PATH", libraries);

  // For builds that call the host's compiler and linker themselves.
  lines += prepend("CPATH", installation.headers + ":" + installation.absent);
  lines += prepend("LIBRARY_PATH", libraries);
  lines += add_last("COMPILER_PATH", join(installation.toolkit, "libexec"), ':');
  if (installation.prefix != "/usr") {
    lines += prepend("LD_RUN_PATH", installation.libraries);
    lines += prepend("LD_LIBRARY_PATH", installation.libraries);
  }
  write_file("-", lines);
  return kDone;
}

}  // namespace cutocl::tools
