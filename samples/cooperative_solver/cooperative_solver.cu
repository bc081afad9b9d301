// The steady heat of a plate with one hot edge, found in a single cooperative launch.
// expected from: the same sweeps in Python
#include <cooperative_groups.h>
#include <cstdio>
namespace cg = cooperative_groups;

const int side = 32;
__device__ int last_change;  // the last sweep in which a cell changed

// Temperatures are whole thousandths of a degree, so they come to rest.
__global__ void relax(int *plate, int *next, int *sweeps) {
  cg::grid_group grid = cg::this_grid();
  int sweep = 0;
  do {
    ++sweep;
    for (int i = side + grid.thread_rank(); i < side * (side - 1); i += grid.size()) {
      if (i % side == 0 || i % side == side - 1)
        continue;
      next[i] = (plate[i - 1] + plate[i + 1] + plate[i - side] + plate[i + side]) / 4;
      if (next[i] != plate[i])
        atomicMax(&last_change, sweep);
    }
    grid.sync();  // every cell is now up to date
    int *old = plate;
    plate = next;
    next = old;
  } while (last_change >= sweep);
  if (grid.thread_rank() == 0)
    *sweeps = sweep;
}

int main() {
  int *plate, *next, *sweeps;
  cudaMallocManaged(&plate, side * side * sizeof(int));
  cudaMallocManaged(&next, side * side * sizeof(int));
  cudaMallocManaged(&sweeps, sizeof(int));
  for (int i = 0; i < side * side; ++i)
    plate[i] = next[i] = i < side ? 100000 : 0;

  // All blocks must be resident at once, so the grid is no larger than the device holds.
  const int threads = 128;
  int each, multiprocessors;
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, relax, threads, 0);
  cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0);
  const int blocks = min(each * multiprocessors, side * side / threads);
  void *arguments[] = {&plate, &next, &sweeps};
  cudaLaunchCooperativeKernel(relax, blocks, threads, arguments);
  printf("%s\n", cudaGetErrorString(cudaDeviceSynchronize()));
  printf("%d sweeps; the centre is at %.3f degrees\n", *sweeps,
         plate[side * side / 2 + side / 2] / 1000.0);
}
