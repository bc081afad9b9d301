// Bitonic sort: short strides run in shared memory, and each long one is a launch of its own.
#include "../bench.h"

const unsigned kBlock = 512, kSpan = 2 * kBlock;

// Orders the pair that the thread with this rank owns.
__device__ void order(unsigned *keys, unsigned rank, unsigned stride, bool ascending) {
  unsigned low = 2 * rank - (rank & (stride - 1));
  unsigned a = keys[low], b = keys[low + stride];
  if ((a > b) == ascending) {
    keys[low] = b;
    keys[low + stride] = a;
  }
}

// Carries out the short strides of the merges from `first_size` to `last_size`.
__global__ void merge_near(const unsigned *in, unsigned *out, unsigned first_size,
                           unsigned last_size) {
  __shared__ unsigned keys[kSpan];
  unsigned rank = blockIdx.x * blockDim.x + threadIdx.x, first = blockIdx.x * kSpan;
  for (unsigned i = threadIdx.x; i < kSpan; i += blockDim.x)
    keys[i] = in[first + i];
  for (unsigned size = first_size; size <= last_size; size *= 2)
    for (unsigned stride = min(size / 2, blockDim.x); stride > 0; stride /= 2) {
      __syncthreads();
      order(keys, threadIdx.x, stride, (rank & size / 2) == 0);
    }
  __syncthreads();
  for (unsigned i = threadIdx.x; i < kSpan; i += blockDim.x)
    out[first + i] = keys[i];
}

__global__ void merge_far(unsigned *keys, unsigned size, unsigned stride) {
  unsigned rank = blockIdx.x * blockDim.x + threadIdx.x;
  order(keys, rank, stride, (rank & size / 2) == 0);
}

int main() {
  const unsigned count = bench::size(1 << 24, 1 << 15), blocks = count / kSpan;
  const auto fingerprint = [](const std::vector<unsigned> &keys) {
    unsigned long long sum = 0;
    for (unsigned key : keys)
      sum += bench::bits(key);
    return sum;
  };
  std::vector<unsigned> keys = bench::generate(count, [](size_t i) { return bench::bits(i); });
  const unsigned long long before = fingerprint(keys);
  bench::DeviceArray<unsigned> in(keys), out(count);
  bench::time("kernel", "sort", 2, [&] {
    merge_near<<<blocks, kBlock>>>(in.data, out.data, 2, kSpan);
    for (unsigned size = 2 * kSpan; size <= count; size *= 2) {
      for (unsigned stride = size / 2; stride >= kSpan; stride /= 2)
        merge_far<<<blocks, kBlock>>>(out.data, size, stride);
      merge_near<<<blocks, kBlock>>>(out.data, out.data, size, size);
    }
  });

  keys = out.download(std::move(keys));
  bench::require(std::is_sorted(keys.begin(), keys.end()) && fingerprint(keys) == before,
                 "the check of the order");
  bench::report_digest(keys);
}
