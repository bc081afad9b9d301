// Notes what a parse finds on the disk, so that a cache can tell whether its result still holds.
#pragma once

#include <llvm/ADT/IntrusiveRefCntPtr.h>

#include <map>
#include <string>
#include <string_view>

namespace llvm::vfs {
class FileSystem;
}

namespace cutocl::frontend {

/// What was at each path: "absent", "folder", "file", or the digest of a file that was read.
using Lookups = std::map<std::string, std::string>;

/// SHA-256, in hexadecimal.
std::string digest_of(std::string_view bytes);

/// Acts as `disk` does, and adds to `lookups` for as long as it is used.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
note_lookups(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> disk, Lookups &lookups);

}  // namespace cutocl::frontend
