// expected from: nvcc 13.0 on an NVIDIA GPU
// A run-time * width or precision above 32 is honoured by device printf.
#include <cassert>
#include <cstdint>
#include <cstdio>
#include <cstring>
__global__ void show(int w) { printf("[%*d]\n", w, 7); printf("[%-*d]\n", w, 7); printf("[%0*x]\n", w, 255); }
int main() { show<<<1, 1>>>(40); cudaDeviceSynchronize(); }
