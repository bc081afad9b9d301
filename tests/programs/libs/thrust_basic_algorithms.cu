// Thrust vectors with transform, reduce, scans and sort_by_key, mixed with a plain kernel.
// needs: header thrust/version.h
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <thrust/device_vector.h>
#include <thrust/functional.h>
#include <thrust/host_vector.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/transform.h>

#include <cstdio>

struct Scramble {
  int factor, modulus;
  __host__ __device__ int operator()(int x) const { return x * factor % modulus - 500; }
};

__global__ void subtractParity(int *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] -= i % 2;
}

void report(const char *label, const thrust::device_vector<int> &d) {
  thrust::host_vector<int> h = d;
  long long sum = 0;
  for (size_t i = 0; i < h.size(); ++i) sum += (long long)(i + 1) * h[i];
  printf("%s: %d %d checksum %lld\n", label, (int)d[0], (int)d.back(), sum);
}

int main() try {
  const int n = 3001;
  thrust::device_vector<int> values(n), keys(n), sums(n);
  thrust::sequence(values.begin(), values.end());
  // The modulus exceeds n, so the keys are distinct.
  thrust::transform(values.begin(), values.end(), keys.begin(), Scramble{1237, 4001});
  report("transform", keys);
  printf("sum %lld max %d\n", thrust::reduce(keys.begin(), keys.end(), 5000000000LL),
         thrust::reduce(keys.begin(), keys.end(), -1000, thrust::maximum<int>()));
  thrust::inclusive_scan(keys.begin(), keys.end(), sums.begin());
  report("inclusive", sums);
  thrust::sort_by_key(keys.begin(), keys.end(), values.begin());
  report("sorted keys", keys);
  report("sorted values", values);

  subtractParity<<<(n + 127) / 128, 128>>>(thrust::raw_pointer_cast(keys.data()), n);
  keys[5] = 77;
  thrust::transform(keys.begin(), keys.end(), values.begin(), sums.begin(), thrust::minus<int>());
  thrust::exclusive_scan(sums.begin(), sums.end(), sums.begin(), 9);
  report("exclusive in place", sums);
  return 0;
} catch (const thrust::system_error &) {  // a launch was refused
  return 1;
}
