// The source of each versionN.cubin. Those are never made again: later releases must load them.
__constant__ int start = 40;
extern "C" __global__ void answer(int *result) { *result = start + 2; }
