// A heap gives null when full, never one byte twice, and serves any size from what was freed.
// expected from: nvcc 13.0 on an NVIDIA GPU
// also on: least
#include <cstdio>

const size_t kLimit = 16 << 20;

struct Piece {
  Piece *next;
  size_t mark;
};

__device__ size_t &last_word(Piece *piece, size_t size) { return ((size_t *)piece)[size / 8 - 1]; }

// Each thread takes pieces until it gets none, or has `most`.
__global__ void fill(Piece **lists, size_t size, int most, int *count) {
  const int id = blockIdx.x * blockDim.x + threadIdx.x;
  for (int i = 0; i < most; ++i) {
    Piece *piece = (Piece *)malloc(size);
    if (!piece)
      break;
    piece->next = lists[id];
    piece->mark = last_word(piece, size) = (size_t)piece + id;
    lists[id] = piece;
    atomicAdd(count, 1);
  }
}

// Frees every `step`th piece of another block's thread.
__global__ void drain(Piece **lists, size_t size, int step, int *count, int *damaged) {
  const int id = (blockIdx.x + 1) % gridDim.x * blockDim.x + threadIdx.x;
  int position = id;
  for (Piece **link = lists + id; *link; ++position) {
    Piece *piece = *link;
    if (piece->mark != (size_t)piece + id || last_word(piece, size) != piece->mark)
      atomicAdd(damaged, 1);
    if (position % step != 0) {
      link = &piece->next;
      continue;
    }
    *link = piece->next;
    free(piece);
    atomicAdd(count, 1);
  }
}

__global__ void ask(size_t size, int *got) {
  char *bytes = new char[size];
  *got = bytes != nullptr;
  delete[] bytes;
}

Piece **lists;
int *numbers;

int filled(size_t size, int most = 1 << 30) {
  numbers[0] = 0;
  fill<<<16, 128>>>(lists, size, most, numbers);
  cudaDeviceSynchronize();
  return numbers[0];
}

int drained(size_t size, int step) {
  numbers[0] = 0;
  drain<<<16, 128>>>(lists, size, step, numbers, numbers + 1);
  cudaDeviceSynchronize();
  return numbers[0];
}

int gets(size_t size) {
  ask<<<1, 1>>>(size, numbers);
  cudaDeviceSynchronize();
  return numbers[0];
}

int main() {
  cudaDeviceSetLimit(cudaLimitMallocHeapSize, kLimit);
  cudaMalloc(&lists, 2048 * sizeof *lists);
  cudaMemset(lists, 0, 2048 * sizeof *lists);
  cudaMallocManaged(&numbers, 2 * sizeof *numbers);
  numbers[1] = 0;
  for (size_t size : {256, 1400, 2056, 4104, 70000, 1 << 20}) {
    const int count = filled(size), freed = drained(size, 2), again = filled(size);
    printf("%zu bytes: within the limit %d, a third used %d, holes refilled %d", size,
           count * size <= kLimit, count * size >= kLimit / 3, again >= freed / 2);
    printf(", all freed %d", drained(size, 1) == count - freed + again);
    printf(", then one large %d\n", gets(kLimit / 2));
  }
  printf("small ones: %d", filled(16, 20));
  printf(", freed %d\n", drained(16, 1));
  printf("too large: %d %d %d\n", gets(2 * kLimit), gets(size_t{1} << 36), gets(size_t{1} << 62));
  printf("damaged %d, %s\n", numbers[1], cudaGetErrorName(cudaDeviceSynchronize()));
}
