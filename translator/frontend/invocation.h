// Clang's settings for reading nvcc's dialect against our headers.
#pragma once

#include "options.h"

#include <llvm/ADT/IntrusiveRefCntPtr.h>

#include <cstdint>
#include <memory>

namespace clang {
class CompilerInvocation;
class DiagnosticsEngine;
}  // namespace clang
namespace llvm::vfs {
class FileSystem;
}

namespace cutocl::frontend {

/// The device side defines __CUDA_ARCH__.
enum class Side : std::uint8_t { Device, Host };

/// The folder of Clang's own headers' folder.
std::string clang_resources(const std::string &runtime_headers);

/// Null if `engine` was told of a wrong option.
std::unique_ptr<clang::CompilerInvocation>
make_invocation(const std::string &path, const ParseOptions &options, Side side,
                const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> &file_system,
                clang::DiagnosticsEngine &engine);

}  // namespace cutocl::frontend
