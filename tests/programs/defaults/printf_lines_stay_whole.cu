// expected from: nvcc 13.0 on an NVIDIA GPU
// Each printf call comes out in one piece, also when many threads print a string that is in memory.
#include <cstdio>
__global__ void greet(const char *name, int round) { printf("<%s|%6s|%d>\n", name, name + 2, round); }
int main() {
  char *name;
  cudaMalloc(&name, 8);
  cudaMemcpy(name, "lattice", 8, cudaMemcpyHostToDevice);
  for (int round = 0; round < 2; round++) {
    greet<<<2, 3>>>(name, round);
    cudaDeviceSynchronize();
  }
}
