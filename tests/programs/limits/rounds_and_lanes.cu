// Loops that the looped form runs round by round, and warp operations that it gives to neighbours.
// also on: rusticl rusticl,threads=64 least
// expected from: the same sums, worked out by the host in this program
#include <algorithm>
#include <cstdio>
#include <vector>

constexpr int kCount = 1000, kResults = 8;

unsigned datum(int i) { return i * 2654435761u >> 12; }

// The threads of a block start and end their loops at different times, or skip them.
#define LOOPS(sync)                                                   \
  unsigned sum = 0;                                                   \
  int i;                                                              \
  for (i = t; i < count; i += threads) sum = sum * 3 + data[i];       \
  out[0] = sum + i;                                                   \
  sync;                                                               \
  if (t >= count - 990) {                                             \
    for (long j = count - 1 - t; j >= 0; j -= 40) sum = sum * 5 + data[j]; \
  } else {                                                            \
    for (int j = 0; j < count; ++j) sum ^= data[j] + t;               \
  }                                                                   \
  out[1] = sum;                                                       \
  uint2 pair = make_uint2(t, 1);                                      \
  for (int j = count / 8; j > 0; j--) pair.x += pair.y, pair.y += data[j]; \
  sync;                                                               \
  const uint2 copy = pair;                                            \
  pair = make_uint2(pair.y, copy.x);                                  \
  for (unsigned j = data[t] % 64; j < 100 + data[t + 1] % 200; j += 32) pair.y = pair.y * 7 + j; \
  out[2] = pair.x - pair.y

__global__ void loops(const unsigned *data, int count, unsigned *results) {
  __shared__ unsigned tallies[2];
  const int t = threadIdx.y * blockDim.x + threadIdx.x, threads = blockDim.x * blockDim.y;
  unsigned *out = results + t * kResults;
  if (t < 2) tallies[t] = 0;
  LOOPS(__syncthreads());
  for (int j = t; j < count; j += threads) {
    atomicAdd(&tallies[0], data[j]);
    atomicMax(&tallies[1], data[j]);
  }
  __syncthreads();
  out[3] = tallies[0] ^ tallies[1];
}

__global__ void warps(const unsigned *data, unsigned *results) {
  __shared__ unsigned staged[320];
  const int t = threadIdx.y * blockDim.x + threadIdx.x;
  unsigned *out = results + t * kResults, value = data[t];
  out[4] = __shfl_sync(~0u, (double)value, value) + __shfl_up_sync(~0u, value, 3, 16);
  out[5] = __ballot_sync(~0u, value & 1) + __reduce_max_sync(~0u, value);
  staged[t] = value;
  __syncwarp();
  out[6] = staged[t ^ 29];
  for (int offset = 16; offset > 0; offset /= 2) value += __shfl_down_sync(~0u, value, offset);
  for (int offset = 4; offset > 0; offset /= 2) value += __shfl_xor_sync(~0u, value, offset);
  out[7] = value;
}

std::vector<unsigned> on_host(const unsigned *data, int threads, int count) {
  std::vector<unsigned> results(threads * kResults), values(data, data + threads);
  unsigned total = 0, most = 0;
  for (int j = 0; j < count; ++j) total += data[j], most = std::max(most, data[j]);
  for (int offset : {16, 8, 4, 2, 1, -4, -2, -1}) {
    const std::vector<unsigned> before = values;
    for (int t = 0; t < threads; ++t)
      values[t] += before[offset < 0 ? t ^ -offset : t % 32 + offset < 32 ? t + offset : t];
  }
  for (int t = 0; t < threads; ++t) {
    unsigned *out = &results[t * kResults], votes = 0, largest = 0;
    const unsigned *warp = data + t / 32 * 32;
    LOOPS();
    for (int lane = 0; lane < 32; ++lane)
      votes |= (warp[lane] & 1) << lane, largest = std::max(largest, warp[lane]);
    out[3] = total ^ most;
    out[4] = warp[data[t] % 32] + data[t % 16 < 3 ? t : t - 3];
    out[5] = votes + largest;
    out[6] = data[t ^ 29];
    out[7] = values[t];
  }
  return results;
}

int main() {
  unsigned *data, *results;
  cudaMallocManaged(&data, kCount * sizeof *data);
  cudaMallocManaged(&results, 320 * kResults * sizeof *results);
  for (int i = 0; i < kCount; ++i) data[i] = datum(i);
  for (const dim3 block : {dim3(64), dim3(20, 8)})
    for (const int count : {kCount, 900, 50}) {
      const int threads = block.x * block.y;
      loops<<<1, block>>>(data, count, results);
      warps<<<1, block>>>(data, results);
      const cudaError_t status = cudaDeviceSynchronize();
      const std::vector<unsigned> expected = on_host(data, threads, count);
      int wrong = 0;
      for (size_t i = 0; i < expected.size(); ++i) wrong += results[i] != expected[i];
      printf("%d threads, %d elements: %s, %d wrong\n", threads, count, cudaGetErrorName(status), wrong);
    }
}
