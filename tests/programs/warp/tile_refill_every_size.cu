// A tile is refilled with no barrier after it is read. Once repaired, the loop must be right at
// every block size, which is more than CUDA promises; the host works out the expected sums.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>
#include <cstdlib>
#include <vector>

const int kMostThreads = 1024, kTiles = 3, kTaps = 5;

template <class Element> __global__ void filter(const int *in, int *out) {
  __shared__ Element tile[kMostThreads];
  int sum = 0;
  for (int round = 0; round < kTiles; ++round) {
    tile[threadIdx.x] = in[round * blockDim.x + threadIdx.x];
    __syncthreads();
    for (int tap = 0; tap < kTaps; ++tap) sum = sum * 3 + tile[tap * (blockDim.x - 1) / 4];
  }
  out[threadIdx.x] = sum;
}

template <class Element> int wrong_sizes(const std::vector<int> &in, const int *source, int *out) {
  int wrong = 0;
  for (int size = 1; size <= kMostThreads; ++size) {
    std::vector<int> sums(size);
    filter<Element><<<1, size>>>(source, out);
    cudaMemcpy(sums.data(), out, size * sizeof(int), cudaMemcpyDeviceToHost);
    int sum = 0;
    for (int round = 0; round < kTiles; ++round)
      for (int tap = 0; tap < kTaps; ++tap) sum = sum * 3 + in[round * size + tap * (size - 1) / 4];
    wrong += sums != std::vector<int>(size, sum);
  }
  return wrong;
}

int main() {
  setenv("POCL_WORK_GROUP_SPECIALIZATION", "0", 1);  // else PoCL compiles once for each size
  std::vector<int> in(kTiles * kMostThreads);
  for (size_t i = 0; i < in.size(); ++i) in[i] = (i * i * 7 + i) % 97;
  int *source, *out;
  cudaMalloc(&source, in.size() * sizeof(int));
  cudaMalloc(&out, kMostThreads * sizeof(int));
  cudaMemcpy(source, in.data(), in.size() * sizeof(int), cudaMemcpyHostToDevice);
  printf("plain: %d wrong sizes\n", wrong_sizes<int>(in, source, out));
  printf("volatile: %d wrong sizes\n", wrong_sizes<volatile int>(in, source, out));
}
