// The odd and the even lanes of each warp reach a group's barrier from different arms.
// expected from: worked out by hand; each thread reads what its neighbour in the next warp wrote
#include <cooperative_groups.h>
#include <cstdio>

__global__ void exchange(int *out) {
  __shared__ int box[64];
  auto block = cooperative_groups::this_thread_block();
  const int t = threadIdx.x;
  if (t % 2) {
    box[t] = 1000 + t;
    block.sync();
    out[t] = box[t ^ 33];
  } else {
    box[t] = t;
    block.sync();
    out[t] = -box[t ^ 33];
  }
}

int main() {
  int *out;
  cudaMallocManaged(&out, 64 * sizeof(int));
  exchange<<<1, 64>>>(out);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  printf("%d %d %d %d\n", out[0], out[1], out[62], out[63]);
}
