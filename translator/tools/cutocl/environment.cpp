// cutocl devices and cutocl env: what this machine offers, and how builds find cutocl on it.
#include "tools/cutocl/commands.h"
#include "tools/support/failure.h"
#include "tools/support/files.h"
#include "tools/support/installation.h"

namespace cutocl::tools {
namespace {

void expect_none(const Command &arguments) {
  if (!arguments.empty())
    throw UsageError("unexpected argument '" + arguments.front() + "'");
}

std::string assign(const std::string &name, const std::string &value) {
  return "export " + name + "=" + shell_quote(value) + "\n";
}

/// An empty last entry would stand for the current folder.
std::string prepend(const std::string &name, const std::string &folder) {
  return "export " + name + "=" + shell_quote(folder) + "\"${" + name + ":+:$" + name + "}\"\n";
}

}  // namespace

int devices_command(const Command &arguments) {
  expect_none(arguments);
  // OpenCL drivers load an LLVM of their own, which must not meet ours in one process.
  return execute({join(find_installation().programs, "cutocl-devices")});
}

int env_command(const Command &arguments) {
  expect_none(arguments);
  const Installation installation = find_installation();
  std::string lines;
  for (const char *name : {"CUDA_HOME", "CUDA_PATH", "CUDA_ROOT", "CUDA_DIR", "CUDAToolkit_ROOT"})
    lines += assign(name, installation.toolkit);
  lines += assign("CUDACXX", join(installation.toolkit, "bin/nvcc"));
  lines += prepend("PATH", join(installation.toolkit, "bin"));
  lines += prepend("CMAKE_PREFIX_PATH", installation.prefix);
  lines += prepend("PKG_CONFIG_PATH", join(installation.libraries, "pkgconfig"));
  // For builds that call the host's compiler and linker themselves.
  lines += prepend("CPATH", installation.headers);
  lines += prepend("LIBRARY_PATH", installation.aliases);
  if (installation.prefix != "/usr") {
    lines += prepend("LD_RUN_PATH", installation.libraries);
    lines += prepend("LD_LIBRARY_PATH", installation.libraries);
  }
  write_file("-", lines);
  return kDone;
}

}  // namespace cutocl::tools
