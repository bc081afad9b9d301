// Structs with gaps between their fields, nested, shuffled, and overlaid with a pointer in a union.
// expected from: the definitions: lanes 5, 12, 19 and 26 hit, and 7 * 10 + 3 is 73
// also on: sm_90 gfx1030
#include <cstdio>

struct Hit {
  bool is_found;
  long long position;
};

struct Search {
  Hit hit;
};

__device__ Search make(bool is_found, long long position) {
  const Hit hit = {is_found, position};
  Search search;
  search.hit = hit;
  return search;
}

__device__ Search earlier(const Search &a, const Search &b) {
  if (a.hit.is_found && b.hit.is_found) return make(true, min(a.hit.position, b.hit.position));
  return a.hit.is_found ? a : b;
}

__global__ void find_first(Search *result) {
  Search best = make(threadIdx.x % 7 == 5, threadIdx.x);
  for (int offset = 1; offset < 32; offset *= 2)
    best = earlier(best, make(__shfl_xor_sync(~0u, int(best.hit.is_found), offset),
                              __shfl_xor_sync(~0u, best.hit.position, offset)));
  if (threadIdx.x == 0) *result = best;
}

// The upper half of the second pointer lies in the gap at the end of the first member.
union Input {
  struct { const int *start; int skip; } padded;
  struct { const int *tens, *ones; } pair;
};

__device__ __noinline__ Input swapped(Input input) {
  return {.pair = {input.pair.ones, input.pair.tens}};
}

__global__ void combine(Input input, int *result) {
  const Input turned = swapped(input);
  *result = *turned.pair.tens * 10 + *turned.pair.ones;
}

int main() {
  Search *search;
  int *numbers;
  cudaMallocManaged(&search, sizeof *search);
  cudaMallocManaged(&numbers, 3 * sizeof *numbers);
  numbers[0] = 3, numbers[1] = 7;
  find_first<<<1, 32>>>(search);
  combine<<<1, 1>>>({.pair = {numbers, numbers + 1}}, numbers + 2);
  cudaDeviceSynchronize();
  printf("found %d at %lld\ncombined %d\n", search->hit.is_found, search->hit.position, numbers[2]);
}
