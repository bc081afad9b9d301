// The runtime's calls, as files compiled for the per-thread default stream link them.
#include "api/per_thread.h"

#include <cuda_runtime_api.h>
#include <cutocl/api/streamed.def>
