// Recognises the folders and libraries of a CUDA toolkit.
#include "tools/nvcc/foreign_toolkit.h"

#include "frontend/toolkit.h"
#include "tools/nvcc/cccl.h"
#include "tools/support/files.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>

#include <cstdlib>
#include <utility>

namespace cutocl::tools::nvcc {
namespace {

/// A shared folder such as /usr/local/include may hold a toolkit too, but is searched in any case.
bool holds_toolkit_headers(const std::string &folder) {
  return exists(join(folder, "cuda_runtime_api.h")) && exists(join(folder, "driver_types.h"));
}

void filter_path_variable(const char *name, const Installation &installation) {
  const char *const value = std::getenv(name);
  if (!value)
    return;
  Command folders;
  for (const llvm::StringRef folder : llvm::split(value, ':'))
    if (!holds_toolkit_headers(folder.str()) && folder != installation.absent)
      folders.push_back(folder.str());
  setenv(name, llvm::join(folders, ":").c_str(), /*overwrite=*/1);
}

/// "cudart" for cudart_static, :libcudart.so.13 and so on; empty if it is not NVIDIA's.
std::string toolkit_library(llvm::StringRef name) {
  if (name.consume_front(":lib"))
    name = name.split('.').first;
  name = name.split("_static").first;
  const bool is_core = name == "cuda" || name == "cudart" || name == "cudadevrt";
  return is_core || frontend::library_of_link_name(name) ? name.str() : "";
}

}  // namespace

void use_our_headers(Request &request, const Installation &installation) {
  request.parse.runtime_headers = installation.headers;
  Command &flags = request.parse.preprocessor;
  for (auto flag = flags.begin(); flag != flags.end();) {
    const bool is_folder = (*flag == "-I" || *flag == "-isystem") && flag + 1 != flags.end();
    flag = is_folder && holds_toolkit_headers(flag[1]) ? flags.erase(flag, flag + 2) : flag + 1;
  }
  for (const char *name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"})
    filter_path_variable(name, installation);
  find_cccl(request.parse, installation);
}

std::vector<std::string> use_our_libraries(Request &request, const Installation &installation) {
  std::erase_if(request.inputs, [&](const Input &input) {
    const std::string name =
        input.language == Language::Object ? toolkit_library(":" + file_name(input.path)) : "";
    if (!name.empty())
      request.libraries.push_back(name);
    return !name.empty();
  });
  std::vector<std::string> notes;
  for (const std::string &library : std::exchange(request.libraries, {})) {
    const std::string name = toolkit_library(library);
    if (name.empty())
      request.libraries.push_back(library);
    else if (name == "cuda")  // the driver API is in the runtime's library
      request.libraries.emplace_back("cudart");
    else if (exists(join(installation.aliases, "lib" + name + ".so")))
      request.libraries.push_back(name);
    else if (const auto absent = frontend::library_of_link_name(name);
             absent && absent->name != "CUDA")
      notes.push_back("-l" + name + " is left out, since cutocl does not provide it; " +
                      std::string(absent->advice));
  }
  return notes;
}

}  // namespace cutocl::tools::nvcc
