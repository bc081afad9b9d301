// Finds cutocl's own files; cmake/toolkit.cmake puts them there.
#include "tools/support/installation.h"

#include "tools/support/failure.h"
#include "tools/support/files.h"

#include <llvm/Support/FileSystem.h>

namespace cutocl::tools {

Installation find_installation() {
  Installation found;
  found.programs = parent(llvm::sys::fs::getMainExecutable("cutocl", nullptr));
  found.prefix = parent(found.programs);
  found.libraries = join(found.prefix, "lib");
  found.toolkit = join(found.libraries, "cutocl");
  found.headers = join(found.toolkit, "include");
  found.aliases = join(found.toolkit, "lib64");
  found.absent = join(found.toolkit, "absent");
  if (!is_folder(found.headers))
    throw Failure("cutocl's headers are not in '" + found.headers +
                  "'; move the whole installation, or link to the program, rather than copy it");
  return found;
}

}  // namespace cutocl::tools
