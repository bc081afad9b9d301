// Constants work wherever they are placed: more of them than OpenCL has arguments for, large
// tables, and tables of pointers.
// also on: rusticl
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>

__constant__ int c0 = 1, c1 = 2, c2 = 3, c3 = 4, c4 = 5, c5 = 6, c6 = 7, c7 = 8, c8 = 9;
__constant__ short grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
__device__ const int large[1000] = {5, 6, 7};
__device__ const int small[3] = {11, 12, 13};
__device__ int counters[2] = {20, 30};
__device__ int *const second_counter = &counters[1];
__device__ const int *const tables[2] = {large, small};

__device__ int last_in_row(const short (&row)[3]) { return row[2]; }
__device__ int corner(short (*whole)[2][3]) { return (*whole)[1][0]; }
__device__ int constants() { return c0 + c1 + c2 + c3 + c4 + c5 + c6 + c7 + c8; }

__device__ char letter(int word, int position) {
  static const char *const words[] = {"north", "east"};
  return words[word][position];
}

__global__ void look_up(int *out, int one) {
  out[0] = constants();
  out[1] = last_in_row(grid[one]) * 10 + corner(&grid);
  out[2] = large[one + 1] + large[999 * one];
  out[3] = tables[one][2] * 10 + tables[one - 1][1];
  *second_counter += 1;
  out[4] = counters[one];
  out[5] = letter(one, 2);
}

int main() {
  int *out, result[6];
  cudaMalloc(&out, sizeof result);
  look_up<<<1, 1>>>(out, 1);
  cudaMemcpy(result, out, sizeof result, cudaMemcpyDeviceToHost);
  for (int value : result)
    printf("%d\n", value);
}
