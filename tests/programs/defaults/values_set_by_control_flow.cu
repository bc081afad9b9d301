// Values that differ between threads only through the path taken, and are used after a barrier;
// and loops that only some threads run, into which a compiler may put barriers.
// expected from: nvcc 13.0 on an NVIDIA GPU
// also on: installed,direct pocl7,direct
#include <cstdio>

#define KERNEL(name) __global__ void name(int *out, int *data, int zero, int seven)
#define T threadIdx.x

__device__ int length(const int *text) {
  for (int i = 0;; ++i)
    if (text[i] == 0) return i;
}
__device__ bool is_chosen(bool all, int *item) {
  if (all) return true;
  if (*item <= 2) return false;
  *item = 0;
  return true;
}
struct Counter {
  int steps = 0;
  __device__ void step() { ++steps; }
};

KERNEL(count) {
  int i = 0;
  while (data[T * 16 + i]) ++i;
  __syncthreads();
  out[T] = i;
}
KERNEL(stride) {
  int i = 3;
  do i += 2;
  while (data[T * 16 + i]);
  __syncthreads();
  out[T] = i;
}
KERNEL(returned_count) {
  const int n = length(data + T * 16);
  __syncthreads();
  out[T] = n;
}
KERNEL(member_count) {
  Counter counter;
  for (const int *p = data + T * 16; *p; ++p) counter.step();
  __syncthreads();
  out[T] = counter.steps;
}
KERNEL(sum_of_common_values) {
  int sum = 0, k = 0;
  do sum = sum * 3 + data[k];
  while (data[T * 16 + k++]);
  __syncthreads();
  data[T] = out[T] = sum;
}
KERNEL(count_in_shuffle) {
  int i = 0;
  while (data[T * 16 + i]) ++i;
  const int first = __shfl_xor_sync(~0u, data[T], 1);
  out[T] = first * 100 + i;
}
KERNEL(common_or_own) {
  int v = 5;
  if (zero || data[T] > 2) out[T + 64] = 1, v = 9;
  __syncthreads();
  out[T] = v;
}
KERNEL(common_and_own) {
  int v;
  if (seven && data[T] > 2) out[T + 64] = 1, v = 9;
  else data[T + 64] = 2, v = 4;
  __syncthreads();
  out[T] = v;
}
KERNEL(common_return) {
  int v = 5;
  if (is_chosen(zero, data + T)) out[T + 64] = 1, v = 9;
  __syncthreads();
  out[T] = v;
}
KERNEL(common_case) {
  int v = 5;
  switch (seven) {
  case 7:
    if (data[T] <= 2) break;
  case 3:
    out[T + 64] = 1, v = 9;
  }
  __syncthreads();
  out[T] = v;
}

__device__ void sweep(int *out, const int *data, int count) {
  int i = 0;
  do out[T] = out[T] % 1000 * 5 + data[i];
  while (++i < count);
}
KERNEL(loop_under_either) {
  out[T] = 1;
  if (zero || data[T + 64]) {
    int sum = 1;
    for (int i = 0; i < 300; ++i) sum = sum % 1000 * 3 + data[i + T];
    sweep(out, data, seven);
    out[T] += sum;
  }
}
KERNEL(loop_in_own_loop) {
  out[T] = 1;
  int i = 0;
  do sweep(out, data, seven);
  while (data[T * 16 + i++]);
}

void run(const char *name, void (*kernel)(int *, int *, int, int)) {
  static int host[2048];
  int *out, *data;
  cudaMalloc(&out, 128 * sizeof(int));
  cudaMalloc(&data, sizeof host);
  for (unsigned i = 0; i < 2048; ++i) host[i] = i % 16 == 15 ? 0 : (i * 2654435761u >> 13) % 5;
  cudaMemcpy(data, host, sizeof host, cudaMemcpyHostToDevice);
  kernel<<<1, 64>>>(out, data, 0, 7);
  cudaMemcpy(host, out, 64 * sizeof(int), cudaMemcpyDeviceToHost);
  unsigned sum = 0;
  for (int t = 0; t < 64; ++t) sum = sum * 31 + host[t];
  printf("%s: %d %d %d ... %u\n", name, host[0], host[1], host[2], sum);
}

#define RUN(name) run(#name, name)
int main() {
  RUN(count);
  RUN(stride);
  RUN(returned_count);
  RUN(member_count);
  RUN(sum_of_common_values);
  RUN(count_in_shuffle);
  RUN(common_or_own);
  RUN(common_and_own);
  RUN(common_return);
  RUN(common_case);
  RUN(loop_under_either);
  RUN(loop_in_own_loop);
}
