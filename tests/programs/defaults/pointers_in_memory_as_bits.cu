// expected from: nvcc 13.0 on an NVIDIA GPU
// Pointers that lie in memory are overwritten as other types, tagged in place, and copied as floats.
#include <cstdint>
#include <cstdio>
#include <cstring>

union Tagged {
  int *pointer;
  struct { uint64_t address : 48, tag : 16; } bits;
};
struct Record { int *data; int count; };

__constant__ int constants[2] = {40, 41};

__global__ void pointer_and_halves(int *g, int z, int *o) {
  int *slots[2] = {g, g};
  slots[z] = g + 1; ((int *)slots)[2 * z] += 60; *o = slots[z] - g;
}
__global__ void two_pointer_types(int *g, int z, int other, int *o) {
  int *slots[2] = {g, g};
  slots[z] = g + 1; ((float **)slots)[other] = (float *)g + 17; *o = slots[z] - g;
}
__global__ void loaded_pointers(void **table, int *o) {
  short *a = (short *)table[0];
  int *b = (int *)table[1];
  *a = 1; *b = 18; *o = *a;
}


__global__ void tagged_union(int *g, int *o) {
  __shared__ int shared[2];
  int own[2] = {0, 21};
  shared[1] = 20; g[1] = 19;
  int *const all[] = {g, shared, own};
  for (int i = 0; i < 3; i++) {
    Tagged t;
    t.pointer = all[i] + 1;
    o[i] = t.bits.tag;
    t.bits.tag = 0xffff;
    t.bits.tag = 0;
    o[i] += *t.pointer;
  }
}

__global__ void tags_in_global_memory(uint64_t *words, int *o) {
  __shared__ int shared[2];
  const int t = threadIdx.x;
  shared[t] = 22 + t;
  words[t] = (uint64_t)&shared[t] | (uint64_t)(0xf0 + t) << 56;
  __syncthreads();
  o[t] = *(int *)(words[1 - t] << 16 >> 16) + 100 * (words[1 - t] >> 56);
}

__global__ void copied_as_floats(const Record *record, int *o) {
  __shared__ Record copy;
  ((float *)&copy)[threadIdx.x] = ((const float *)record)[threadIdx.x];
  __syncthreads();
  if (threadIdx.x == 0) *o = copy.data[copy.count];
}

__global__ void bytes_of_pointer(int *g, uint64_t expected, int *o) {
  uint64_t bits;
  memcpy(&bits, &g, sizeof bits);
  *o = bits == expected;
}

__global__ void from_host(uint64_t address, int *o) { *o = *(int *)address; }

int main() {
  int *g, *o, results[11];
  void **table;
  Record *record;
  cudaMalloc(&g, 256);
  cudaMalloc(&o, sizeof results);
  cudaMalloc(&table, 2 * sizeof(void *));
  cudaMalloc(&record, sizeof(Record));
  const void *both[] = {g, g};
  const Record original = {g, 1};
  cudaMemcpy(table, both, sizeof both, cudaMemcpyHostToDevice);
  cudaMemcpy(record, &original, sizeof original, cudaMemcpyHostToDevice);
  pointer_and_halves<<<1, 1>>>(g, 0, o);
  two_pointer_types<<<1, 1>>>(g, 0, 0, o + 1);
  loaded_pointers<<<1, 1>>>(table, o + 2);
  tagged_union<<<1, 1>>>(g, o + 3);
  tags_in_global_memory<<<1, 2>>>((uint64_t *)table, o + 6);
  copied_as_floats<<<1, 4>>>(record, o + 8);
  bytes_of_pointer<<<1, 1>>>(g, (uint64_t)g, o + 9);
  from_host<<<1, 1>>>((uint64_t)g, o + 10);
  cudaMemcpy(results, o, sizeof results, cudaMemcpyDeviceToHost);
  for (int result : results) printf("%d ", result);
  printf("\n");
}
