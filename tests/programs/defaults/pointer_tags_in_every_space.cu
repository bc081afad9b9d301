// expected from: nvcc 13.0 on an NVIDIA GPU
// Pointers into every space have their top 16 bits clear, and carry tags there and in their low bits.
#include <cstdint>
#include <cstdio>

__constant__ int constants[2] = {40, 41};
__device__ int globals[2] = {50, 51};
__device__ const int table[2] = {60, 61};

__device__ uint64_t pack(const int *p, unsigned tag) { return (uint64_t)p | (uint64_t)tag << 48 | 3; }
__device__ const int *unpack(uint64_t word) { return (const int *)(word & 0x0000fffffffffffc); }

__global__ void mixed(int *g, unsigned tag, int *o) {
  __shared__ int fixed[8];
  __shared__ uint64_t words[8];
  extern __shared__ int dynamic[];
  const int t = threadIdx.x;
  int own[2] = {30, 31 + t};
  g[t] = 70; fixed[t] = 10; dynamic[t] = 20;
  const int *const all[] = {g + 1, fixed + 1, dynamic, own + 1, constants + 1, globals + 1, table + 1, nullptr};
  words[t] = pack(all[t], tag);
  __syncthreads();
  const int *p = unpack(words[t]);
  o[4 * t] = p ? *p : -1;
  o[4 * t + 1] = words[t] >> 48;
  o[4 * t + 2] = (p == all[t]) + 10 * ((uint64_t)all[t] >> 48);
  o[4 * t + 3] = p ? __isShared(p) + 2 * __isLocal(p) + 4 * __isConstant(p) : 0;
}

template <class T> __device__ T *sign_extended(T *p, unsigned tag) {
  const int64_t word = (uint64_t)p | (uint64_t)tag << 48;
  return (T *)(word << 16 >> 16);
}

template <class T> __device__ T *in_place(T *p, unsigned tag) {
  T *volatile tagged = (T *)((uintptr_t)p | (uintptr_t)tag << 48);
  return (T *)((uintptr_t)tagged & ~(0xffffull << 48));
}

template <class T> __device__ T *above_tag(T *p) {
  const volatile uint64_t word = (uint64_t)p << 16 | 0xffff;
  return (T *)(word >> 16);
}

#define TRIPS(name, trip)                                       \
  __global__ void name(int *g, unsigned tag, int z, int *o) {   \
    __shared__ int shared[2];                                   \
    int own[2] = {3, 4};                                        \
    shared[z] = 2; g[z] = 1;                                    \
    o[0] = trip(g)[z]; o[1] = trip(shared)[z];                  \
    o[2] = trip(own)[z]; o[3] = trip(constants)[z];             \
  }
#define SIGN_EXTENDED(p) sign_extended(p, tag)
#define IN_PLACE(p) in_place(p, tag)
TRIPS(sign_extends, SIGN_EXTENDED)
TRIPS(tags_in_place, IN_PLACE)
TRIPS(shifts_up, above_tag)

__global__ void text(unsigned tag, int z, int *o) {
  char own[] = "cd";
  const char *p = z ? own : "ab";
  const uint64_t word = (uint64_t)p | (uint64_t)tag << 48;
  o[0] = ((const char *)(word & 0xffffffffffff))[1];
  o[1] = word >> 48;
  o[2] = __isLocal(p);
}

__global__ void tagged_by_host(const int *tagged, int *o) {
  *o = *unpack((uint64_t)tagged) + ((uint64_t)tagged >> 48);
}

int main() {
  int *g, *o, *last, results[48];
  cudaMalloc(&g, 256);
  cudaMalloc(&o, sizeof results);
  cudaMalloc(&last, 40 << 20);  // so that g is not in the only buffer
  mixed<<<1, 8, 32>>>(g, 0xfedc, o);
  sign_extends<<<1, 1>>>(g, 0xfedc, 0, o + 32);
  tags_in_place<<<1, 1>>>(g, 0xfedc, 0, o + 36);
  shifts_up<<<1, 1>>>(g, 0xfedc, 0, o + 40);
  text<<<1, 1>>>(0xfedc, 0, o + 44);
  tagged_by_host<<<1, 1>>>((int *)((uint64_t)(g + 1) | 0xfedcull << 48), o + 47);
  cudaMemcpy(results, o, sizeof results, cudaMemcpyDeviceToHost);
  for (int i = 0; i < 48; i++) printf("%d%c", results[i], i % 4 == 3 ? '\n' : ' ');
}
