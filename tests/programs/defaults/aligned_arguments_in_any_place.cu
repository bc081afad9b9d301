// expected from: nvcc 13.0 on an NVIDIA GPU
// Arguments of every alignment arrive intact, wherever they stand.
#include <cstdint>
#include <cstdio>

struct Odd { int words[5]; };
template <int N> struct alignas(N) Aligned { int words[8]; };
struct Member { char first; alignas(32) int words[8]; };
struct Nested { short first; Aligned<16> inner[2]; };
struct alignas(64) WithPointer { bool flag; int *out; int words[8]; };
#pragma pack(push, 4)
struct Packed { int first; int4 lanes; int words[4]; };
#pragma pack(pop)

template <class T> __global__ void between(Odd odd, T value, char last, int *out) {
  for (int i = 0; i < 4; i++) out[i] = value.words[i] + 100 * odd.words[4] + 1000 * last;
}

__global__ void many(Aligned<32> a, Odd odd, Nested nested, float4 lanes, Odd more, longlong4 wide,
                     WithPointer holder, Aligned<128> b) {
  holder.out[0] = a.words[7] + 10 * odd.words[0] + 100 * nested.inner[1].words[2];
  holder.out[1] = lanes.w + 10 * more.words[4] + 100 * wide.z;
  holder.out[2] = holder.flag + 10 * holder.words[5] + 100 * b.words[6];
  holder.out[3] = (uintptr_t)&b % 128;
}

__global__ void with_barrier(Odd odd, Aligned<64> value, int *out) {
  __shared__ int shared[4];
  shared[threadIdx.x] = value.words[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = shared[3 - threadIdx.x] + 100 * odd.words[4];
}

int main() {
  int *out, results[32];
  cudaMalloc(&out, sizeof results);
  const Odd odd = {{1, 2, 3, 4, 5}};
#define WORDS {1, 2, 3, 4, 5, 6, 7, 8}
  between<<<1, 1>>>(odd, Aligned<16>{WORDS}, 1, out);
  between<<<1, 1>>>(odd, Aligned<32>{WORDS}, 2, out + 4);
  between<<<1, 1>>>(odd, Aligned<64>{WORDS}, 3, out + 8);
  between<<<1, 1>>>(odd, Aligned<128>{WORDS}, 4, out + 12);
  between<<<1, 1>>>(odd, Member{0, WORDS}, 5, out + 16);
  between<<<1, 1>>>(odd, Packed{0, {}, {1, 2, 3, 4}}, 6, out + 20);
  many<<<1, 1>>>({WORDS}, odd, {0, {{}, {WORDS}}}, {1, 2, 3, 4}, odd, {1, 2, 3, 4},
                 {true, out + 24, WORDS}, {WORDS});
  with_barrier<<<1, 4>>>(odd, {WORDS}, out + 28);
  cudaMemcpy(results, out, sizeof results, cudaMemcpyDeviceToHost);
  for (int i = 0; i < 32; i++) printf("%d%c", results[i], i % 4 == 3 ? '\n' : ' ');
}
