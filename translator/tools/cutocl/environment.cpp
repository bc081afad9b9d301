// cutocl devices and cutocl env: what this machine offers, and how builds find cutocl on it.
#include "frontend/toolkit.h"
#include "tools/cutocl/commands.h"
#include "tools/support/failure.h"
#include "tools/support/files.h"
#include "tools/support/installation.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Process.h>

#include <array>
#include <set>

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

/// make takes MAKEFLAGS as its command line. $(file) copes with any path, which `include` does not.
constexpr const char *kMakeOption =
    R"(--eval=$$(eval\ $$(file\ <$$(value\ CUDAToolkit_ROOT)/environment.mk)))";

/// The roots of NVIDIA's toolkits, under each name by which a build may come upon them.
std::set<std::string> other_toolkits() {
  Command places = {"/usr", "/usr/local", "/usr/local/cuda", "/opt/cuda"};
  for (const char *name : kToolkitVariables)
    places.push_back(llvm::sys::Process::GetEnv(name).value_or(""));
  const std::string path = llvm::sys::Process::GetEnv("PATH").value_or("");
  for (const llvm::StringRef folder : llvm::split(path, ':'))
    places.push_back(parent(folder.rtrim('/')));
  std::set<std::string> roots;
  for (const std::string &place : places) {
    llvm::SmallString<0> real;
    if (place.starts_with('/') && frontend::is_toolkit_folder(join(place, "include")) &&
        !llvm::sys::fs::real_path(place, real))
      roots.insert({place, real.str().str()});
  }
  return roots;
}

/// Some projects take a toolchain file as a sign of cross-compiling, so it is named only at need.
std::string hide_from_cmake(const Installation &installation) {
  std::set<std::string> roots = other_toolkits();
  if (roots.empty())
    return "";
  std::erase_if(roots, [](const std::string &root) {
    return frontend::is_shared_folder(join(root, "include"));
  });
  return assign("CUTOCL_OTHER_TOOLKITS", llvm::join(roots, ":")) +
         "[ -n \"${CMAKE_TOOLCHAIN_FILE-}\" ] || " +
         assign("CMAKE_TOOLCHAIN_FILE", join(installation.toolkit, "environment.cmake"));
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
  lines += add_last("MAKEFLAGS", kMakeOption, ' ');
  lines += prepend("PATH", join(installation.toolkit, "bin"));
  lines += prepend("PKG_CONFIG_PATH", join(installation.libraries, "pkgconfig"));

  const std::string libraries =
      installation.aliases + ":" + join(installation.aliases, "stubs") + ":" + installation.absent;
  lines += assign("CUDACXX", join(installation.toolkit, "bin/nvcc"));
  lines += assign("CUDAToolkit_ROOT", installation.toolkit);
  lines += prepend("CMAKE_PREFIX_PATH", installation.prefix);
  lines += prepend("CMAKE_LIBRARY_PATH", libraries);
  lines += hide_from_cmake(installation);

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
