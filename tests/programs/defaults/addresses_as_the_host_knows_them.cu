// expected from: nvcc 13.0 on an NVIDIA GPU
// Whatever a kernel computes from a pointer's integer, the host computes the same.
#include <cstdint>
#include <cstdio>

typedef unsigned long long u64;
struct Views { int count; char *first; struct { char *rest[2]; } inner; };

__device__ int variable[4];
__constant__ int constant[4];
__managed__ int managed[4];

__host__ __device__ u64 hash(const void *p) { return (uintptr_t)p * 0x9e3779b97f4a7c15ull >> 20; }
__host__ __device__ char *page_of(char *p) { return (char *)(((uintptr_t)p + 4095) & ~(uintptr_t)4095); }
__host__ __device__ bool before(const char *a, const char *b) { return a < b; }

__host__ __device__ void look(char *a, char *b, char *c, Views views, int z, u64 *o) {
  *o++ = hash(a + 5);
  *o++ = hash(b - 1);
  *o++ = (uintptr_t)c % 4096;
  *o++ = (unsigned)(uintptr_t)c;
  *o++ = page_of(a) - a;
  *o++ = (a < b) + 2 * (b < a) + 4 * before(b, c) + 8 * before(c, a);
  *o++ = b - a;
  *o++ = (uintptr_t)c - (uintptr_t)a;
  *o++ = (uintptr_t)(z ? a : nullptr);
  *o++ = (uintptr_t)views.first;
  *o++ = (uintptr_t)views.inner.rest[1 + z];
}

__host__ __device__ void sort(char *a, char *b, char *c, u64 *o) {
  char *all[] = {a, b, c};
  for (int i = 1; i < 3; i++)
    for (int j = i; j > 0 && all[j - 1] > all[j]; j--) {
      char *moved = all[j];
      all[j] = all[j - 1];
      all[j - 1] = moved;
    }
  for (char *p : all) *o++ = (uintptr_t)p;
}

__global__ void looks(char *a, char *b, char *c, Views views, int z, u64 *o) { look(a, b, c, views, z, o); }
__global__ void sorts(char *a, char *b, char *c, u64 *o) { sort(a, b, c, o); }
__global__ void others(char *pinned, void *nowhere, int **rows, u64 *o) {
  const void *const all[] = {variable + 1, constant + 1, managed + 1};
  for (const void *p : all) *o++ = (uintptr_t)p;
  *o++ = (uintptr_t)pinned;
  *o++ = (uintptr_t)nowhere;
  *o++ = (uintptr_t)(rows + 1);
}

// A distance leads from one allocation to another, while the addresses are also looked at.
__global__ void hops(char *a, char *b, u64 *o) {
  *page_of(a) = 1;
  a[b - a] = 2;
  *(char *)((uintptr_t)a + ((uintptr_t)b + 1 - (uintptr_t)a)) = 3;
  o[0] = hash(a) ^ hash(b);
}

int main() {
  const size_t large = 40 << 20;  // so that no two share a buffer
  char *a, *b, *c, *pinned;
  u64 *o, found[21], expected[21];
  void *of_variable, *of_constant;
  cudaMalloc(&b, large);
  cudaMalloc(&c, large);
  cudaMalloc(&a, large);
  cudaMalloc(&o, sizeof found);
  cudaMallocHost(&pinned, 64);
  cudaGetSymbolAddress(&of_variable, variable);
  cudaGetSymbolAddress(&of_constant, constant);
  a += 300;
  const Views views = {2, c + 9, {{a, b + 7}}};
  looks<<<1, 1>>>(a, b, c + 1, views, 0, o);
  look(a, b, c + 1, views, 0, expected);
  sorts<<<1, 1>>>(a, b, c + 1, o + 11);
  sort(a, b, c + 1, expected + 11);
  others<<<1, 1>>>(pinned + 3, (void *)0x1234, (int **)b, o + 14);
  const void *const all[] = {(int *)of_variable + 1, (int *)of_constant + 1, managed + 1,
                             pinned + 3, (void *)0x1234, b + 8};
  for (int i = 0; i < 6; i++) expected[14 + i] = (uintptr_t)all[i];
  hops<<<1, 1>>>(a, b, o + 20);
  expected[20] = hash(a) ^ hash(b);
  cudaMemcpy(found, o, sizeof found, cudaMemcpyDeviceToHost);
  for (int i = 0; i < 21; i++) printf("%d", found[i] == expected[i]);
  char written[3];
  cudaMemcpy(written, page_of(a), 1, cudaMemcpyDeviceToHost);
  cudaMemcpy(written + 1, b, 2, cudaMemcpyDeviceToHost);
  printf("\n%d %d %d\n", written[0], written[1], written[2]);
}
