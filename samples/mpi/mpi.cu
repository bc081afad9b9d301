// Each MPI rank takes a device of its machine, and sums the squares of its share of the numbers.
// expected from: the formula for a sum of squares
//
//   cutocl-nvcc -ccbin mpicxx mpi.cu -o squares && mpirun -n 2 ./squares
#include <mpi.h>

#include <cstdio>

const unsigned kCount = 1000000;

__global__ void sum_squares(unsigned first, unsigned step, unsigned long long *sum) {
  unsigned long long part = 0;
  unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  for (unsigned n = first + thread * step; n <= kCount; n += gridDim.x * blockDim.x * step)
    part += (unsigned long long)n * n;
  atomicAdd(sum, part);
}

static void check(cudaError_t error) {
  if (error != cudaSuccess) {
    fprintf(stderr, "%s\n", cudaGetErrorString(error));
    MPI_Abort(MPI_COMM_WORLD, 1);
  }
}

// Ranks that outnumber a machine's devices share them.
static void take_device() {
  MPI_Comm machine;
  int local_rank, devices;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  MPI_Comm_rank(machine, &local_rank);
  MPI_Comm_free(&machine);
  check(cudaGetDeviceCount(&devices));
  check(cudaSetDevice(local_rank % devices));
}

int main(int argc, char **argv) {
  int rank, ranks;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  take_device();

  unsigned long long *device_sum, part, total;
  check(cudaMalloc(&device_sum, sizeof part));
  check(cudaMemset(device_sum, 0, sizeof part));
  sum_squares<<<16, 64>>>(1 + rank, ranks, device_sum);
  check(cudaGetLastError());
  // MPI knows nothing of device pointers, so data passes through the host.
  check(cudaMemcpy(&part, device_sum, sizeof part, cudaMemcpyDeviceToHost));
  check(cudaFree(device_sum));

  MPI_Reduce(&part, &total, 1, MPI_UNSIGNED_LONG_LONG, MPI_SUM, 0, MPI_COMM_WORLD);
  if (rank == 0)
    printf("sum of the squares to %u: %llu\n", kCount, total);
  MPI_Finalize();
  return 0;
}
