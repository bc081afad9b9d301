// A null pointer that a kernel tests before it reads through it, in branches of a few instructions.
// expected from: arithmetic: 7 * 2, and (14 + 5) * 3
#include <cstdio>
#include <initializer_list>

__global__ void add_either(int *sums, const int *optional, int otherwise) {
  sums[threadIdx.x] += optional ? *optional : otherwise;
}

__global__ void scale(int *sums, const int *factors) {
  int factor = 2;
  if (factors)
    factor = factors[1];
  __syncthreads();
  sums[threadIdx.x] *= factor;
}

int main() {
  int *sums, *given, found[64], values[] = {5, 3};
  cudaMalloc(&sums, sizeof found);
  cudaMalloc(&given, sizeof values);
  cudaMemset(sums, 0, sizeof found);
  cudaMemcpy(given, values, sizeof values, cudaMemcpyHostToDevice);
  for (const int *optional : {static_cast<int *>(nullptr), given}) {
    add_either<<<1, 64>>>(sums, optional, 7);
    scale<<<1, 64>>>(sums, optional);
    cudaMemcpy(found, sums, sizeof found, cudaMemcpyDeviceToHost);
    std::printf("%d %d\n", found[0], found[63]);
  }
}
