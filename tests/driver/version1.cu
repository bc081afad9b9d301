// The source of version1.cubin. That file is never made again: later releases must still load it.
__constant__ int start = 40;
extern "C" __global__ void answer(int *result) { *result = start + 2; }
