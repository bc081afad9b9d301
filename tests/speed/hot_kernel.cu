// Launches one kernel as its arguments say, and checks each result on the host.
// An argument is TIMES,BLOCK,STEP,IN_PLACE.
#include <cstdio>
#include <vector>

const int kCount = 96;

// It reads `in` again after writing `out`, so it goes wrong in place if `in` is taken as restrict.
__host__ __device__ void mix(const long *in, long *out, int i, int step, bool flag, long wide) {
  out[i] = in[i] + step;
  out[i] += flag ? in[i] % 7 : wide;
}

__global__ void hot(long *in, long *out, const signed char step, bool flag, long wide) {
  // as translated
  mix(in, out, blockIdx.x * blockDim.x + threadIdx.x, step, flag, wide);
}

int main(int argc, char **argv) {
  std::vector<long> host(2 * kCount, 5), result(2 * kCount);
  const size_t bytes = kCount * sizeof(long);
  long *device[2];
  for (long *&half : device) {
    cudaMalloc(&half, 1 << 20);
    cudaMemcpy(half, host.data(), bytes, cudaMemcpyHostToDevice);
  }
  for (int phase = 1; phase < argc; ++phase) {
    int times = 0, block = 0, step = 0, in_place = 0;
    sscanf(argv[phase], "%d,%d,%d,%d", &times, &block, &step, &in_place);
    const long wide = -(1L << 40);
    while (times-- > 0) {
      hot<<<kCount / block, block>>>(device[in_place], device[1], step, step < 0, wide);
      for (int i = 0; i < kCount; ++i)
        mix(&host[in_place * kCount], &host[kCount], i, step, step < 0, wide);
      for (int half = 0; half < 2; ++half)
        cudaMemcpy(&result[half * kCount], device[half], bytes, cudaMemcpyDeviceToHost);
      if (result != host)
        return printf("wrong in %s\n", argv[phase]), 1;
    }
  }
  return cudaGetLastError();
}
