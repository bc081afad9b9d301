// The stacks of functions that call themselves.

// A stack has so many times 4 KiB. The runtime sets this by cudaLimitStackSize.
#ifndef CUTOCL_STACK_SCALE
#define CUTOCL_STACK_SCALE 1
#endif
#define CUTOCL_STACK_DEPTH(frame_bytes) (CUTOCL_STACK_SCALE * 4096u / (frame_bytes) + 2)
