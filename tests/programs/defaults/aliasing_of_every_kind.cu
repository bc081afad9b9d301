// expected from: nvcc 13.0 on an NVIDIA GPU
// Each kernel stores, overwrites through another type, and reads back. The index `z` is zero, which
// hides from the compiler that both accesses reach the same bytes.
#include <cstdint>
#include <cstdio>

struct Pair { int x, y; };
struct Other { int u, v; };
struct Bytes { char low, rest[3]; };
struct Lanes { int4 lanes; };
union Word { short halves[2]; int whole; };
typedef short Sample;

__device__ long long wide[2];

__device__ __noinline__ int overwrite(short *a, void *b) { *a = 1; *(int *)b = 2; return *a; }
__device__ __noinline__ int overwrite(short *a, int *b) { *a = 1; *b = 3; return *a; }

__global__ void through_void(short *p, int z, int *o) { *o = overwrite(p, (void *)(p + z)); }
__global__ void through_union(Word *w, int z, int *o) { *o = overwrite(w->halves, &w[z].whole); }
__global__ void through_integer(Sample *p, int z, int *o) {
  *p = 1; *(int *)((uintptr_t)p + z) = 4; *o = *p;
}
__global__ void two_arguments(double *a, int *b, int *o) { *a = 0; b[1] = 0x40140000; *o = *a; }
__global__ void two_structs(Pair *a, int z, int *o) { a->y = 1; ((Other *)a)[z].v = 6; *o = a->y; }
__global__ void byte_field(Bytes *a, int *b, int *o) { a->low = 1; *b = 7; *o = a->low; }
__global__ void vector_field(Lanes *a, int *b, int *o) {
  a->lanes = make_int4(1, 1, 1, 1); *b = 8; *o = a->lanes.x;
}
__global__ void whole_struct(Pair *a, int z, int *o) {
  ((long long *)a)[z] = 1; *a = a[1 + z]; *o = ((long long *)a)[z];
}
__global__ void one_block(int z, int *o) {
  extern __shared__ float reals[];
  extern __shared__ int wholes[];
  reals[threadIdx.x] = 1; wholes[z] = 0x41200000; *o = reals[threadIdx.x];
}
__global__ void own_array(int z, int other, int *o) {
  float own[4] = {};
  own[z] = 1; ((int *)own)[other] = 0x41300000; *o = own[z];
}
__global__ void either_space(short *g, int z, int *o) {
  __shared__ __align__(4) short s[4];
  short *p = z ? g : s;
  *p = 1; ((int *)p)[z] = 12; *o = *p;
}
__global__ void with_atomic(short *p, int z, int *o) {
  *p = 1; atomicAdd((int *)p + z, 12); *o = *p;
}
__global__ void variable(int *same, int *o) { wide[0] = 1; *same = 14; *o = wide[0]; }
__global__ void flag(bool *a, int *b, int *o) { *a = true; *b = 0; *o = 15 + *a; }

int main() {
  char *m;
  int *o, results[14];
  void *symbol;
  cudaMalloc(&m, 256);
  cudaMalloc(&o, sizeof results);
  cudaGetSymbolAddress(&symbol, wide);
  const Pair second = {9, 0};
  through_void<<<1, 1>>>((short *)m, 0, o);
  through_union<<<1, 1>>>((Word *)m, 0, o + 1);
  through_integer<<<1, 1>>>((short *)m, 0, o + 2);
  two_arguments<<<1, 1>>>((double *)m, (int *)m, o + 3);
  two_structs<<<1, 1>>>((Pair *)m, 0, o + 4);
  byte_field<<<1, 1>>>((Bytes *)m, (int *)m, o + 5);
  vector_field<<<1, 1>>>((Lanes *)m, (int *)m, o + 6);
  cudaMemcpy(m + sizeof second, &second, sizeof second, cudaMemcpyHostToDevice);
  whole_struct<<<1, 1>>>((Pair *)m, 0, o + 7);
  one_block<<<1, 1, 16>>>(0, o + 8);
  own_array<<<1, 1>>>(0, 0, o + 9);
  either_space<<<1, 1>>>((short *)m, 0, o + 10);
  with_atomic<<<1, 1>>>((short *)m, 0, o + 11);
  variable<<<1, 1>>>((int *)symbol, o + 12);
  flag<<<1, 1>>>((bool *)m, (int *)m, o + 13);
  cudaMemcpy(results, o, sizeof results, cudaMemcpyDeviceToHost);
  for (int result : results) printf("%d ", result);
  printf("\n");
}
