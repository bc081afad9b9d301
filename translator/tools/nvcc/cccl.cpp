// Knows how CCCL's repository and packages are laid out.
#include "tools/nvcc/cccl.h"

#include "frontend/toolkit.h"
#include "tools/support/files.h"
#include "tools/support/process.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Process.h>

namespace cutocl::tools::nvcc {
namespace {

std::string variable(const char *name) { return llvm::sys::Process::GetEnv(name).value_or(""); }

/// Those of the command line, and then of the environment. The translator ignores a toolkit's.
Command include_folders(const Command &flags) {
  Command folders;
  for (size_t i = 0; i + 1 < flags.size(); ++i)
    if (flags[i] == "-I" || flags[i] == "-isystem")
      folders.push_back(flags[++i]);
  const std::string paths = variable("CPATH") + ":" + variable("CPLUS_INCLUDE_PATH");
  for (const llvm::StringRef folder : llvm::split(paths, ':'))
    folders.push_back(folder.str());
  std::erase_if(folders, [](const std::string &folder) {
    return folder.empty() || frontend::is_shared_folder(folder) ||
           frontend::is_toolkit_folder(folder);
  });
  return folders;
}

bool holds_cccl_library(const std::string &folder) {
  return exists(join(folder, "cub/cub.cuh")) || exists(join(folder, "thrust/version.h")) ||
         exists(join(folder, "cuda/std/version"));
}

/// The include folders of the checkout that `folder` is, or is one of the include folders of.
Command checkout_around(const std::string &folder) {
  for (const char *up : {".", "..", "../.."})
    if (const std::string root = join(folder, up);
        exists(join(root, "libcudacxx/include/cuda/std/version")) &&
        holds_cccl_library(join(root, "cub")))
      return {join(root, "cub"), join(root, "thrust"), join(root, "libcudacxx/include")};
  return {};
}

/// Every package keeps the three libraries in include/cccl.
Command package_in(const std::string &include) {
  const std::string folder = join(include, "cccl");
  return holds_cccl_library(folder) && !frontend::is_toolkit_folder(folder) ? Command{folder}
                                                                            : Command{};
}

/// conda-forge's package, or else PyPI's.
Command package_under(const std::string &prefix) {
  Command found = package_in(join(prefix, "include"));
  std::error_code error;
  for (llvm::sys::fs::directory_iterator python(join(prefix, "lib"), error), end;
       found.empty() && !error && python != end; python.increment(error))
    if (file_name(python->path()).starts_with("python3"))
      found = package_in(join(python->path(), "site-packages/nvidia/cu13/include"));
  return found;
}

Command missing_folders(const ParseOptions &options, const Installation &installation) {
  for (const std::string &folder : include_folders(options.preprocessor)) {
    if (Command found = checkout_around(folder); !found.empty())
      return found;
    if (holds_cccl_library(folder))
      return {};
    if (Command found = package_in(folder); !found.empty())
      return found;
  }
  // CCCL 3 needs C++17.
  const llvm::StringRef year = llvm::StringRef(options.standard).take_back(2);
  if (llvm::is_contained({"98", "03", "11", "14"}, year))
    return {};
  for (const std::string &prefix :
       {variable("VIRTUAL_ENV"), variable("CONDA_PREFIX"), installation.prefix})
    if (Command found = prefix.empty() ? Command{} : package_under(prefix); !found.empty())
      return found;
  return {};
}

}  // namespace

void find_cccl(ParseOptions &options, const Installation &installation) {
  for (const std::string &folder : missing_folders(options, installation))
    append(options.preprocessor, {"-isystem", folder});
}

}  // namespace cutocl::tools::nvcc
