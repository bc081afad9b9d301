// Long bursts of launches, which on a GPU another thread takes to the driver. Each must keep its own
// arguments and shape, and its place among copies, events, frees and another stream's launches.
// expected from: the same steps on the host
#include <cstdio>
#include <thread>
#include <vector>

constexpr unsigned kCount = 1 << 12, kBytes = kCount * sizeof(unsigned);
using Values = std::vector<unsigned>;

struct Terms {
  unsigned factor, added[3];
};

__constant__ unsigned salt;

__global__ void step(unsigned *out, const unsigned *in, Terms terms) {
  extern __shared__ unsigned staged[];
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= kCount)
    return;
  staged[threadIdx.x] = in[i];
  out[i] = staged[threadIdx.x] * terms.factor + terms.added[i % 3] + salt;
}

// Returns the number of wrong values.
static unsigned run(unsigned length, unsigned own_salt) {
  cudaStream_t streams[2];
  for (cudaStream_t &stream : streams)
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cudaEvent_t done;
  cudaEventCreate(&done);
  unsigned *in;
  cudaMallocAsync(&in, kBytes, streams[0]);
  cudaMemsetAsync(in, 0, kBytes, streams[0]);
  Values expected(kCount), found(kCount);

  for (unsigned burst = 0; burst < 4; ++burst) {
    cudaStream_t stream = streams[burst % 2];
    if (burst > 0)
      cudaStreamWaitEvent(stream, done);
    unsigned *out;
    cudaMallocAsync(&out, kBytes, stream);
    for (unsigned i = 0; i < length; ++i) {
      const unsigned block = 64 >> i % 2;
      step<<<kCount / block, block, block * sizeof(unsigned), stream>>>(out, in,
                                                                        {3, {i, burst, 7 * i}});
      std::swap(in, out);
    }
    cudaFreeAsync(out, stream);
    cudaEventRecord(done, stream);
    for (unsigned i = 0; i < length; ++i)
      for (unsigned j = 0; j < kCount; ++j)
        expected[j] = expected[j] * 3 + (j % 3 == 0 ? i : j % 3 == 1 ? burst : 7 * i) + own_salt;
  }
  cudaMemcpyAsync(found.data(), in, kBytes, cudaMemcpyDeviceToHost, streams[1]);
  cudaStreamSynchronize(streams[1]);
  cudaFree(in);
  cudaEventDestroy(done);
  for (cudaStream_t stream : streams)
    cudaStreamDestroy(stream);
  unsigned wrong = 0;
  for (unsigned j = 0; j < kCount; ++j)
    wrong += found[j] != expected[j];
  return wrong;
}

int main() {
  for (const unsigned length : {5, 40, 300}) {
    cudaMemcpyToSymbol(salt, &length, sizeof length);
    cudaDeviceSynchronize();
    unsigned theirs = 0;
    std::thread other([&] { theirs = run(length + 1, length); });
    const unsigned ours = run(length, length);
    other.join();
    std::printf("bursts of %u: %u and %u wrong\n", length, ours, theirs);
  }
  std::printf("%s\n", cudaGetErrorName(cudaGetLastError()));
}
