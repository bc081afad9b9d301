// Lets our headers choose their code by what else a kernel does, so that a costly case is paid for
// only by the kernels that have it. The translator answers each question with a constant.
#pragma once

#include "device/opencl.h"

// The topics. They are literals, which the translator reads.
#define __CUTOCL_COUNTED_BARRIERS 1  // a cuda::barrier is more than __syncthreads
#define __CUTOCL_COUNTED_PIPELINES 2

namespace __cutocl {

// These two stand as statements. The second counts only if some of a block's threads may miss it.
__CUTOCL_ROW("cutocl_note", void note(int))
__CUTOCL_ROW("cutocl_note_if_partial", void note_if_partial(int))
// Whether any code that the kernel reaches makes that note.
__CUTOCL_ROW("cutocl_is_noted", bool is_noted(int))

}  // namespace __cutocl
