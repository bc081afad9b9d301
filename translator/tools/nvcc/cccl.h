// Chooses the copy of CCCL (CUB, Thrust and libcu++) that a compilation uses.
#pragma once

#include "options.h"
#include "tools/support/installation.h"

namespace cutocl::tools::nvcc {

/// Completes an include folder that names a part of a CCCL checkout or package. If no folder holds
/// any of its libraries, adds the package of the active Python or conda environment, or the one
/// that is installed beside cutocl. With neither, the compilers find the system's own.
void find_cccl(ParseOptions &options, const Installation &installation);

}  // namespace cutocl::tools::nvcc
