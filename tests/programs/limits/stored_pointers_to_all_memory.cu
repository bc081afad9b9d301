// Pointers that the host, a kernel, an initialiser and an argument store, into each kind of memory.
// also on: discrete no-svm,separate-memory,discrete rusticl,no-svm
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cassert>
#include <cstdio>
#include <cstdlib>

constexpr int kMany = 150;  // more than one survey of buffers takes
struct Many { int *each[40]; };
struct Slice { int *biased; long first; const char *name; };

__device__ int cells[2] = {7, 8};
__device__ int *second_cell = &cells[1];
__managed__ int shared_cell = 9;
__constant__ int *constant_pointer;

__global__ void add_to_each(int **table, int count, int **last) {
  __shared__ int *staged[256];
  const int i = threadIdx.x;
  staged[i] = i < count ? table[i] : nullptr;
  __syncthreads();
  if (int *other = staged[255 - i]) atomicAdd(other, 100);
  if (i == 0) last[0] = staged[count - 1] + 1, last[1] = cells;
}

__global__ void add_in_argument(Many many) { *many.each[threadIdx.x] += 1000; }

__global__ void wait_for_last_warp(int **table) {
  volatile int *flag = table[70];
  if (threadIdx.x == 63) *flag = -1;
  if (threadIdx.x == 0) {
    while (*flag != -1) {}
    *table[71] = 5;
  }
}

__global__ void read_all(const Slice *slice, cudaTextureObject_t texture, double *out) {
  assert(slice->biased);
  const int sum = *second_cell + *constant_pointer + slice->biased[slice->first];
  *out = 0.5 * sum + tex1Dfetch<int>(texture, 0);
  printf("%s %d\n", slice->name, sum);
}

int value_at(const int *pointer) {
  int value = 0;
  cudaMemcpy(&value, pointer, sizeof value, cudaMemcpyDefault);
  return value;
}

int main() {
  int **table, **last, *managed, *pinned, *registered = (int *)aligned_alloc(4096, 4096);
  cudaMallocManaged(&table, (kMany + 4) * sizeof(int *));
  cudaMallocHost(&last, 2 * sizeof(int *));
  cudaMallocManaged(&managed, sizeof(int));
  cudaMallocHost(&pinned, sizeof(int));
  cudaHostRegister(registered, 4096, cudaHostRegisterMapped);
  *managed = 1, *pinned = 2, *registered = 3;
  for (int i = 0; i < kMany; ++i) {
    cudaMalloc(&table[i], sizeof(int));
    cudaMemcpy(table[i], &i, sizeof i, cudaMemcpyHostToDevice);
  }
  table[kMany] = managed, table[kMany + 1] = pinned, table[kMany + 2] = &shared_cell;
  cudaHostGetDevicePointer(&table[kMany + 3], registered, 0);
  Many many;
  for (int i = 0; i < 40; ++i) many.each[i] = table[i];

  add_to_each<<<1, 256>>>(table, kMany + 4, last);
  add_in_argument<<<1, 40>>>(many);
  cudaDeviceSynchronize();
  int sum = 0, *cells_address;
  for (int i = 0; i < kMany; ++i) sum += value_at(table[i]);
  printf("device %d\n", sum);  // 149 * 75 + 150 * 100 + 40 * 1000
  printf("host %d %d %d %d\n", *managed, *pinned, shared_cell, *registered);
  cudaGetSymbolAddress((void **)&cells_address, cells);
  printf("stored by the kernel %d %d\n", last[0] == table[kMany + 3] + 1, last[1] == cells_address);

  wait_for_last_warp<<<1, 64>>>(table);
  cudaDeviceSynchronize();
  printf("waited %d\n", value_at(table[71]));

  Slice *slice;
  char *name;
  double *out;
  cudaMallocManaged(&slice, sizeof *slice);
  cudaMallocManaged(&out, sizeof *out);
  cudaMalloc(&name, 4);
  cudaMemcpy(name, "sum", 4, cudaMemcpyHostToDevice);
  *slice = {table[50] - (1L << 33), 1L << 33, name};
  cudaMemcpyToSymbol(constant_pointer, &managed, sizeof managed);
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeLinear;
  resource.res.linear = {table[60], cudaCreateChannelDesc<int>(), sizeof(int)};
  const cudaTextureDesc sampling = {};
  cudaTextureObject_t texture;
  cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
  read_all<<<1, 1>>>(slice, texture, out);  // 8 + 101 + 150, and half of that + 160
  const cudaError_t status = cudaDeviceSynchronize();
  printf("%.1f %s\n", *out, cudaGetErrorName(status));
}
