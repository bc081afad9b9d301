// Bursts of small launches in a plain stream, which the runtime may merge. Each reads what the one
// before wrote. They differ in shape, and have barriers and shuffles after early returns, both
// kinds of shared memory, structs, a variable, a table, and copies and fills between them.
// expected from: the same steps on the host
#include <algorithm>
#include <cstdio>
#include <vector>

constexpr unsigned kCount = 3 * 2 * 2 * 5 * 4 * 3;
using Values = std::vector<unsigned>;

struct Recipe {
  char shift;
  const unsigned *in;
  double scale;
  uint4 terms;
};

__device__ unsigned rounds;

__host__ __device__ unsigned stamp(dim3 block, dim3 thread, dim3 grid, dim3 size) {
  unsigned mark = 0;
  for (const dim3 each : {block, thread, grid, size})
    mark = ((mark * 7 + each.x) * 7 + each.y) * 7 + each.z;
  return mark;
}

__global__ void place(const unsigned *__restrict__ in, unsigned *out) {
  const unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  const unsigned i = ((block * blockDim.z + threadIdx.z) * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  const dim3 grid(gridDim.x, gridDim.y, gridDim.z), size(blockDim.x, blockDim.y, blockDim.z);
  out[i] = in[kCount - 1 - i] + stamp({blockIdx.x, blockIdx.y, blockIdx.z}, {threadIdx.x, threadIdx.y, threadIdx.z}, grid, size);
}

__global__ void reverse(unsigned *values, unsigned width) {
  extern __shared__ unsigned staged[];
  __shared__ unsigned last;
  if (threadIdx.x >= width)
    return;
  values += blockIdx.x * width;
  staged[threadIdx.x] = values[threadIdx.x];
  if (threadIdx.x == width - 1)
    last = values[threadIdx.x];
  __syncthreads();
  values[threadIdx.x] = staged[width - 1 - threadIdx.x] + 3 * last;
}

__global__ void pair_up(unsigned *values) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= kCount)
    return;
  values[i] = 5 * values[i] + __shfl_xor_sync(0xffffffff, values[i], 1);
}

__host__ __device__ unsigned cooked(const Recipe &recipe, unsigned i) {
  constexpr unsigned kPrimes[] = {2, 3, 5, 7, 11, 13, 17, 19, 23};
  const unsigned value = recipe.in[(i + 101) % kCount];
  return (value >> recipe.shift) * kPrimes[value % 9] + unsigned(recipe.scale * i) + recipe.terms.w;
}

__global__ void cook(bool adds, Recipe recipe, unsigned *out) {
  for (unsigned i = threadIdx.x; i < kCount; i += blockDim.x)
    out[i] = cooked(recipe, i) + (adds ? rounds : 0);
}

__global__ void count_round(short by) { rounds += by; }

void place_on_host(const Values &in, Values &out, dim3 grid, dim3 size) {
  const auto at = [](unsigned i, dim3 of) { return dim3(i % of.x, i / of.x % of.y, i / of.x / of.y); };
  const unsigned threads = size.x * size.y * size.z;
  for (unsigned i = 0; i < kCount; ++i)
    out[i] = in[kCount - 1 - i] + stamp(at(i / threads, grid), at(i % threads, size), grid, size);
}

void reverse_on_host(Values &values, unsigned width) {
  const Values old = values;
  for (unsigned i = 0, last = 0; i < kCount; ++i) {
    last = i / width * width + width - 1;
    values[i] = old[last - i % width] + 3 * old[last];
  }
}

int main() {
  Values a(kCount, 1), b(kCount), found(kCount);
  unsigned *first, *slab, counted = 0;
  cudaMalloc(&first, kCount * sizeof(unsigned));
  cudaMalloc(&slab, 2 * kCount * sizeof(unsigned));
  unsigned *second = slab + 5;
  cudaMemcpy(first, a.data(), kCount * sizeof(unsigned), cudaMemcpyHostToDevice);
  for (unsigned round = 1; round <= 120; ++round) {
    const dim3 grid = round % 2 ? dim3(3, 2, 2) : dim3(1, 6, 1), size = round % 2 ? dim3(5, 4, 3) : dim3(120);
    const unsigned width = round % 3 ? 45 : 80;
    place<<<grid, size>>>(first, second);
    reverse<<<kCount / width, 96, width * sizeof(unsigned)>>>(second, width);
    pair_up<<<3, 256>>>(second);
    count_round<<<1, 1>>>(-2);
    count_round<<<1, 1>>>(5);
    cudaMemcpyAsync(second + 7, second + 300, 40, cudaMemcpyDeviceToDevice);
    cudaMemsetAsync(second + round, round, 8);
    Recipe recipe = {char(round % 3), second, 0.5 * round, {0, 0, 0, round}};
    cook<<<1, 33>>>(round % 5 != 0, recipe, first);

    place_on_host(a, b, grid, size);
    reverse_on_host(b, width);
    const Values unpaired = b;
    for (unsigned i = 0; i < kCount; ++i)
      b[i] = 5 * unpaired[i] + unpaired[i ^ 1];
    counted += 3;
    std::copy_n(&b[300], 10, &b[7]);
    b[round] = b[round + 1] = round * 0x01010101;
    recipe.in = b.data();
    for (unsigned i = 0; i < kCount; ++i)
      a[i] = cooked(recipe, i) + (round % 5 ? counted : 0);
    if (round % 40 == 0) {
      cudaMemcpy(found.data(), first, kCount * sizeof(unsigned), cudaMemcpyDeviceToHost);
      std::printf("after %u rounds: %s\n", round, found == a ? "right" : "wrong");
    }
  }
  std::printf("%s\n", cudaGetErrorName(cudaGetLastError()));
}
