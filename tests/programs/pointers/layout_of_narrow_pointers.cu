// Pointers to shared and private memory take 8 bytes and are null at 0 wherever a program can tell,
// though AMD's GPUs give them 4 and another null.
// also on: rusticl gfx1030
// expected from: `observe` on the host, built with g++
#include <cstdint>
#include <cstdio>
#include <cstring>

struct View {
  int *data;
  int first, second;
};

struct Pair {
  int *ends[2];
  int count;
};

__host__ __device__ void observe(int *near, View *far, int choice, int *out) {
  int own = 5;
  *near = 7;

  View cast = {near, 11, 12};
  out[0] = reinterpret_cast<int *>(&cast)[2] + *cast.data;

  union {
    View view;
    struct {
      uint64_t bits;
      int first, second;
    } plain;
  } both = {{&own, 21, 22}};
  out[1] = both.plain.second + *both.view.data;

  Pair pair = {{near, near + 1}, 2};
  out[2] = reinterpret_cast<char *>(&pair.count) - reinterpret_cast<char *>(&pair);
  out[3] = pair.ends[1] - pair.ends[0];

  View cleared[2] = {{near, 1, 2}, {near, 3, 4}};
  memset(&cleared[choice - 1], 0, sizeof(View));
  out[4] = 10 * (cleared[0].data == nullptr) + cleared[1].first + *cleared[1].data;

  int *maybe = choice == 1 ? nullptr : near;
  out[5] = reinterpret_cast<int *>(reinterpret_cast<uintptr_t>(maybe) & ~uintptr_t{3}) == nullptr;

  View mine = {&own, 31, 32};
  far->second = 42;
  out[6] = (choice == 1 ? &mine : far)->second + *mine.data;
}

#ifdef __CUDACC__
__global__ void run(int choice, int *out) {
  __shared__ int near[2];
  __shared__ View far;
  observe(near, &far, choice, out);
}
#endif

int main() {
  int seen[7];
#ifdef __CUDACC__
  int *out;
  cudaMalloc(&out, sizeof seen);
  run<<<1, 1>>>(1, out);
  cudaMemcpy(seen, out, sizeof seen, cudaMemcpyDeviceToHost);
#else
  int near[2];
  View far;
  observe(near, &far, 1, seen);
#endif
  for (const int value : seen)
    printf("%d\n", value);
}
