// A kernel follows stored pointers, so memory is SVM, of which a driver has a copy on the host. On
// NVIDIA a hot kernel still takes plain addresses, unknown to the driver, and every kind of copy must
// see its writes, and it theirs.
// expected from: the same steps on the host
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <thread>
#include <vector>

__global__ void add(unsigned *sums, const unsigned *terms) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  sums[i] += terms[i];
}

__global__ void add_one(unsigned *const *sums) { ++(*sums)[blockIdx.x * blockDim.x + threadIdx.x]; }

// Returns the number of reads that were wrong.
static unsigned run(size_t count) {
  constexpr size_t kRow = 1024;
  const size_t bytes = count * sizeof(unsigned);
  unsigned *sums, *terms, *spare, *pinned, **stored;
  for (unsigned **each : {&sums, &terms, &spare})
    cudaMalloc(each, bytes);
  cudaMallocHost(&pinned, bytes);
  cudaMalloc(&stored, sizeof sums);
  cudaMemcpy(stored, &sums, sizeof sums, cudaMemcpyHostToDevice);
  cudaMemset(sums, 0, bytes);
  std::vector<unsigned> pageable(count);
  unsigned expected = 0, wrong = 0;

  for (unsigned turn = 0; turn < 30; ++turn) {
    unsigned *host = turn % 2 ? pinned : pageable.data();
    const unsigned term = turn * 0x01010101;
    std::fill_n(host, count, term);
    if (turn % 3 == 0)
      cudaMemset(terms, turn, bytes);
    else if (turn % 3 == 1)
      cudaMemcpy(terms, host, bytes, cudaMemcpyHostToDevice);
    else
      cudaMemcpy2D(terms, kRow, host, kRow, kRow, bytes / kRow, cudaMemcpyHostToDevice);
    cudaDeviceSynchronize();
    add<<<count / 128, 128>>>(sums, terms);
    expected += term;
    if (turn % 7 == 6) {
      add_one<<<count / 128, 128>>>(stored);
      ++expected;
    }
    const bool is_relayed = turn % 5 == 4;
    if (is_relayed)
      cudaMemcpy(spare, sums, bytes, cudaMemcpyDeviceToDevice);
    cudaMemcpy(host, is_relayed ? spare : sums, bytes, cudaMemcpyDeviceToHost);
    wrong += (size_t)std::count(host, host + count, expected) != count;
  }
  for (void *each : {(void *)sums, (void *)terms, (void *)spare, (void *)stored})
    cudaFree(each);
  cudaFreeHost(pinned);
  return wrong;
}

int main() {
  run(1 << 19);  // whose variant serves all sizes
  for (const size_t count : {1 << 8, 1 << 8, 1 << 14, 1 << 19, 1 << 22}) {
    if (count == 1 << 8)
      std::this_thread::sleep_for(std::chrono::milliseconds(500));  // for the builds
    std::printf("%zu words: %u wrong\n", count, run(count));
  }
  std::printf("%s\n", cudaGetErrorName(cudaGetLastError()));
}
