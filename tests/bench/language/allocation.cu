// A million threads each allocate a few bytes in one kernel, and free them in another.
#include "../bench.h"

__host__ __device__ int length_of(int index) { return 1 + bench::bits(index) % 16; }

__global__ void make_lists(int **lists) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x, length = length_of(index);
  int *list = lists[index] = new int[length];
  for (int i = 0; list && i < length; ++i)
    list[i] = index + i;
}

__global__ void sum_lists(int *const *lists, int *sums) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  const int *list = lists[index];
  int sum = 0;
  for (int i = 0; list && i < length_of(index); ++i)
    sum += list[i];
  sums[index] = sum;
  delete[] list;
}

int main() {
  const int count = bench::size(1 << 20, 1 << 16);
  CHECK(cudaDeviceSetLimit(cudaLimitMallocHeapSize, size_t{256} * count));
  bench::DeviceArray<int *> lists(count);
  bench::DeviceArray<int> out(count);
  bench::time("language", "allocation", 1, [&] {
    make_lists<<<count / 256, 256>>>(lists.data);
    sum_lists<<<count / 256, 256>>>(lists.data, out.data);
  });

  const std::vector<int> expected = bench::generate(count, [](int index) {
    const int length = length_of(index);
    return length * index + length * (length - 1) / 2;
  });
  bench::require(out.download() == expected, "the check of the sums");
  bench::report_digest(expected);
}
