// Kernels whose names OpenCL C cannot keep are still found in the forms that are derived from them.
// expected from: the definitions
#include <cstdio>

#define JOIN(a, b) a##b
#define LONG(tail)                                                                                 \
  JOIN(a_name_that_is_so_long_that_only_its_very_end_tells_it_from_another_as_in_a_library_of_temp, \
       tail)

__device__ void take_turns(int *total, int step) {
  __shared__ volatile int turn;
  turn = 0;
  __syncthreads();
  while (turn != (int)threadIdx.x) {
  }
  *total += step;
  __threadfence_block();
  turn = threadIdx.x + 1;
}

__global__ void LONG(lates_first)(int *total) { take_turns(total, 1); }
__global__ void LONG(lates_second)(int *total) { take_turns(total, 10); }
__global__ void cl_sum(int *total) { take_turns(total, 100); }

int main() {
  int *total;
  cudaMallocManaged(&total, sizeof(int));
  *total = 0;
  LONG(lates_second)<<<1, 4>>>(total);
  cl_sum<<<1, 3>>>(total);
  printf("%s\n", cudaGetErrorName(cudaGetLastError()));
  cudaDeviceSynchronize();
  printf("%d\n", *total);
}
