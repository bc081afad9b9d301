// expected from: nvcc 13.0 on an NVIDIA GPU
// Pointers into one allocation have the same integer value on the host and the device.
#include <cassert>
#include <cstdint>
#include <cstdio>
#include <cstring>
__global__ void k(char *p, char *end, unsigned long long base, unsigned long long *o) { o[0] = end - p; o[1] = (unsigned long long)p == base; o[2] = (uintptr_t)(p + 3) % 256; o[3] = (uintptr_t)p; o[4] = (uintptr_t)p % 4096 == base % 4096; }
int main() { char *p; unsigned long long *o, h[5]; cudaMalloc(&p, 1000); cudaMalloc(&o, sizeof h); k<<<1, 1>>>(p + 4, p + 1000, (uintptr_t)p + 4, o); cudaMemcpy(h, o, sizeof h, cudaMemcpyDeviceToHost); printf("%llu %llu %llu %d %llu (996 1 7 1 1)\n", h[0], h[1], h[2], h[3] == (uintptr_t)p + 4, h[4]); }
