// Launches one kernel as its arguments say, and checks each result on the host.
// An argument is TIMES,COLUMNS,STEP,IN_PLACE[,ROWS].
#include <chrono>
#include <cstdio>
#include <filesystem>
#include <thread>
#include <vector>

const int kCount = 96;

// It reads `in` again after writing `out`, so it goes wrong in place if `in` is taken as restrict.
__host__ __device__ void mix(const long *in, long *out, int i, int step, bool flag, long wide) {
  out[i] = in[i] + (i % 8 < step ? 3 : 1);
  out[i] += flag ? in[i] % 7 : wide;
}

__global__ void hot(long *in,                // a comment, with * and (
                    long *out,               /* in, out */
                    const signed char step,  // [-3, 29)
                    bool flag, long wide) {
  // as translated
  const int row = blockIdx.x * blockDim.y + threadIdx.y;
  mix(in, out, row * blockDim.x + threadIdx.x, step, flag, wide);
}

static long count_threads() {
  return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
}

int main(int argc, char **argv) {
  std::vector<long> host(2 * kCount, 5), result(2 * kCount);
  const size_t bytes = kCount * sizeof(long);
  long *device[2];
  for (long *&half : device) {
    cudaMalloc(&half, 1 << 20);
    cudaMemcpy(half, host.data(), bytes, cudaMemcpyHostToDevice);
  }
  const long threads = count_threads();
  for (int phase = 1; phase < argc; ++phase) {
    int times = 0, columns = 0, step = 0, in_place = 0, rows = 1;
    sscanf(argv[phase], "%d,%d,%d,%d,%d", &times, &columns, &step, &in_place, &rows);
    const dim3 grid(kCount / columns / rows), block(columns, rows);
    const long wide = -(1L << 40);
    while (times-- > 0) {
      hot<<<grid, block>>>(device[in_place], device[1], step, step < 0, wide);
      for (int i = 0; i < kCount; ++i)
        mix(&host[in_place * kCount], &host[kCount], i, step, step < 0, wide);
      for (int half = 0; half < 2; ++half)
        cudaMemcpy(&result[half * kCount], device[half], bytes, cudaMemcpyDeviceToHost);
      if (result != host)
        return printf("wrong in %s\n", argv[phase]), 1;
    }
  }
  // An exit would give a variant only a moment more to build.
  for (int i = 0; i < 3000 && count_threads() > threads; ++i)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  return cudaGetLastError();
}
