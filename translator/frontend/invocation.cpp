#include "frontend/invocation.h"

#include "frontend/toolkit.h"

#include <clang/Frontend/CompilerInvocation.h>
#include <clang/Frontend/Utils.h>
#include <clang/Lex/HeaderSearchOptions.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <algorithm>
#include <array>
#include <filesystem>

namespace cutocl::frontend {
namespace {

constexpr auto kFixedArguments = std::to_array<const char *>({
    "-fsyntax-only",
    "--no-default-config",
    "-nocudainc",
    "-nocudalib",
    "--cuda-path=/nonexistent",
    "--cuda-gpu-arch=sm_90",
    "-fgpu-rdc",              // lets `extern __shared__` have a size
    "-fclang-abi-compat=17",  // mangles as g++ does
    "-fparse-all-comments",
    "-ferror-limit=0",  // tolerated errors would count
    "-fbracket-depth=1024",
    "-fconstexpr-steps=33554432",  // g++'s limit
    "-fno-caret-diagnostics",
    "-fno-spell-checking",
    "-w",  // the host compiler gives the warnings
    "-Wno-c++11-narrowing",
    "-Wno-register",
    "-Wno-reserved-user-defined-literal",
    "-Wno-dynamic-exception-spec",
    "-Wno-non-pod-varargs",
    "-Wno-address-of-temporary",
    "-Wno-enum-constexpr-conversion",
    "-Wno-missing-template-arg-list-after-template-kw",
    "-Wno-elaborated-enum-base",
    "-Wno-return-mismatch",
    "-Wno-return-type",
    "-Wno-invalid-constexpr",
    "-Xclang",
    "-fcuda-allow-variadic-functions",
    // CCCL asks here which compiler it has, and picks that one's built-ins.
    "--system-header-prefix=cuda/std/__cccl/",
    "-D__CUTOCL_TRANSLATOR__",
});

/// Unless it is given a standard, the host compiler has GNU's extensions, and so has the standard
/// library: __int128 is an integral type, for one.
std::string dialect(const ParseOptions &options) {
  const bool is_strict =
      options.host_macros.empty() || options.host_macros.contains("__STRICT_ANSI__");
  return is_strict || !options.standard.starts_with("c++") ? options.standard
                                                           : "gnu" + options.standard.substr(1);
}

std::vector<std::string> arguments(const std::string &path, const ParseOptions &options,
                                   Side side) {
  std::vector<std::string> result{CUTOCL_CLANG_PROGRAM};
  result.insert(result.end(), kFixedArguments.begin(), kFixedArguments.end());
  result.push_back("-resource-dir=" + clang_resources(options.runtime_headers));
  // Like g++, nvcc keeps GNU's keywords.
  result.insert(result.end(), {"-std=" + dialect(options), "-fgnu-keywords"});
  const std::string architecture = std::to_string(options.architecture);
  result.push_back("-D__CUDA_ARCH_LIST__=" + architecture);
  if (side == Side::Device)
    result.insert(result.end(),
                  {"--cuda-device-only", "-U__CUDA_ARCH__", "-D__CUDA_ARCH__=" + architecture});
  else
    result.emplace_back("--cuda-host-only");
  // GCC ignores this attribute, and so nvcc takes such a type for a scalar.
  if (!options.host_macros.contains("__clang__"))
    result.insert(result.end(), {"-Dext_vector_type(lanes)=cutocl_ignored",
                                 "-D__ext_vector_type__(lanes)=cutocl_ignored"});
  if (options.fast_math)
    result.emplace_back("-D__USE_FAST_MATH__");
  result.insert(result.end(), {"-isystem", options.runtime_headers, "-include",
                               options.runtime_headers + "/cutocl/prelude.h"});
  result.insert(result.end(), options.preprocessor.begin(), options.preprocessor.end());
  result.insert(result.end(), {"-x", "cuda", path.starts_with('-') ? "./" + path : path});
  return result;
}

void adjust_search_path(clang::HeaderSearchOptions &search) {
  // A distribution may put the toolkit among the system's headers, which must stay.
  std::erase_if(search.UserEntries, [](const clang::HeaderSearchOptions::Entry &entry) {
    return !is_shared_folder(entry.Path) && is_toolkit_folder(entry.Path);
  });
  // Our cuda/ headers only lead to these, and the host code would need a copy of each.
  std::ranges::stable_partition(search.UserEntries, [](const auto &entry) {
    return entry.Group == clang::frontend::System && !is_shared_folder(entry.Path) &&
           llvm::sys::fs::exists(entry.Path + "/cuda/std/__cccl");
  });
  // Headers such as <omp.h> are in GCC's own folder, through which Clang names libstdc++'s.
  for (const clang::HeaderSearchOptions::Entry &entry : search.UserEntries) {
    const size_t end = entry.Path.find("/../../../../include/c++/");
    if (end != std::string::npos) {
      search.AddPath(entry.Path.substr(0, end) + "/include", clang::frontend::After,
                     /*IsFramework=*/false, /*IgnoreSysRoot=*/true);
      return;
    }
  }
}

}  // namespace

std::string clang_resources(const std::string &runtime_headers) {
  return std::filesystem::path(runtime_headers).parent_path() / CUTOCL_CLANG_RESOURCES;
}

std::unique_ptr<clang::CompilerInvocation>
make_invocation(const std::string &path, const ParseOptions &options, Side side,
                const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> &file_system,
                clang::DiagnosticsEngine &engine) {
  const std::vector<std::string> words = arguments(path, options, side);
  std::vector<const char *> pointers;
  pointers.reserve(words.size());
  for (const std::string &word : words)
    pointers.push_back(word.c_str());
  auto invocation = clang::createInvocation(pointers, {.Diags = &engine, .VFS = file_system});
  if (!invocation)
    return nullptr;
  adjust_search_path(invocation->getHeaderSearchOpts());
  // With this, device code may name host functions and variables. nvcc allows that in a
  // __host__ __device__ function that no kernel reaches, where Clang would drop the expression.
  invocation->getLangOpts().HIPStdPar = true;
  return invocation;
}

}  // namespace cutocl::frontend
