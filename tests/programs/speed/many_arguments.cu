// A kernel with arguments of every size, launched so often that it is specialised. On NVIDIA it then
// takes them in one pack, beside its shared memory and variables.
// expected from: the same steps on the host
#include <chrono>
#include <cstdio>
#include <thread>

constexpr int kCount = 1 << 19, kBlock = 128;

struct Odd {
  char letters[3];
};

struct alignas(16) Wide {
  const int *source;
  int table[6];
};

__constant__ int bias[2];
__device__ int launches;

__host__ __device__ int mix(int i, signed char tiny, Odd odd, short small, double real, bool is_on,
                            const Wide &wide, long long large, float scale) {
  return tiny + 3 * odd.letters[i % 3] + 5 * small + (int)(real * scale) + (is_on ? 7 : 0) +
         wide.table[i % 6] + (int)(large >> 33);
}

__global__ void add(signed char tiny, int *sums, Odd odd, short small, double real, bool is_on,
                    Wide wide, long long large, const int *absent, float scale) {
  extern __shared__ int turned[];
  const int i = blockIdx.x * kBlock + threadIdx.x;
  turned[threadIdx.x] = wide.source[i];
  __syncthreads();
  sums[i] += mix(i, tiny, odd, small, real, is_on, wide, large, scale) + bias[i % 2] +
             turned[kBlock - 1 - threadIdx.x] + (absent ? *absent : 0);
  if (i == 0)
    ++launches;
}

int main() {
  static int source[kCount + 3], expected[kCount], found[kCount];
  for (int i = 0; i < kCount + 3; ++i)
    source[i] = i % 1001;
  int *sums, *sources;
  cudaMalloc(&sums, sizeof found);
  cudaMalloc(&sources, sizeof source);
  cudaMemset(sums, 0, sizeof found);
  cudaMemcpy(sources, source, sizeof source, cudaMemcpyHostToDevice);
  const int biases[2] = {11, -13};
  cudaMemcpyToSymbol(bias, biases, sizeof biases);

  for (int turn = 0; turn < 48; ++turn) {
    const signed char tiny = -turn;
    const Odd odd = {{1, (char)turn, 3}};
    const short small = -300 * turn;
    const long long large = (long long)turn << 35;
    const int skipped = 1 + turn % 3;
    const Wide wide = {sources + skipped, {1, 2, turn, 4, 5, -turn}};
    add<<<kCount / kBlock, kBlock, kBlock * sizeof(int)>>>(tiny, sums, odd, small, turn, turn % 2,
                                                           wide, large, nullptr, 2.5f);
    for (int i = 0; i < kCount; ++i)
      expected[i] += mix(i, tiny, odd, small, turn, turn % 2, wide, large, 2.5f) + biases[i % 2] +
                     source[skipped + (i ^ (kBlock - 1))];
    if (turn == 15 || turn == 23)
      std::this_thread::sleep_for(std::chrono::milliseconds(500));  // for the builds
  }
  cudaMemcpy(found, sums, sizeof found, cudaMemcpyDeviceToHost);
  int wrong = 0, counted = 0;
  for (int i = 0; i < kCount; ++i)
    wrong += found[i] != expected[i];
  cudaMemcpyFromSymbol(&counted, launches, sizeof counted);
  std::printf("%d launches, %d wrong, %s\n", counted, wrong, cudaGetErrorName(cudaGetLastError()));
}
