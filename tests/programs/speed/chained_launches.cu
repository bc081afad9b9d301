// A graph of many small launches, which the runtime may merge. Each reads what all threads of the
// one before wrote, with other scalars and offsets, and one node is later given new arguments.
// expected from: the same steps on the host
#include <cstdio>
#include <vector>

constexpr int kThreads = 64, kSteps = 9;

__host__ __device__ unsigned mixed(const unsigned *in, int i, int n, short by, bool flips) {
  return in[flips ? n - 1 - i : (i + kThreads + 1) % n] * by + i;
}

__global__ void mix(const unsigned *__restrict__ in, unsigned *out, int n, short by, bool flips) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n)
    return;
  out[i] = mixed(in, i, n, by, flips);
}

__global__ void add(unsigned *values, const unsigned *absent, double amount) {
  values[blockIdx.x * blockDim.x + threadIdx.x] += absent ? *absent : static_cast<unsigned>(amount);
}

int main() {
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  for (const int blocks : {1, 24}) {
    const int room = blocks * kThreads, n = room - 3;
    std::vector<unsigned> wanted(2 * room, 1), found(2 * room);
    unsigned *values;
    cudaMalloc(&values, 2 * room * sizeof(unsigned));
    cudaMemcpy(values, wanted.data(), 2 * room * sizeof(unsigned), cudaMemcpyHostToDevice);
    cudaGraphExec_t runnable = nullptr;
    for (const short by : {3, -7}) {
      cudaGraph_t graph;
      cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
      for (int step = 0; step < kSteps; ++step) {
        unsigned *out = values + (1 - step % 2) * room;
        mix<<<blocks, kThreads, 0, stream>>>(values + step % 2 * room, out, n, by + step, step % 3 == 0);
        add<<<blocks, kThreads, 0, stream>>>(out, nullptr, step + 0.5);
      }
      cudaStreamEndCapture(stream, &graph);
      cudaGraphExecUpdateResultInfo result;
      runnable ? cudaGraphExecUpdate(runnable, graph, &result) : cudaGraphInstantiate(&runnable, graph);
      for (int round = 0; round < 20; ++round) {
        cudaGraphLaunch(runnable, stream);
        for (int step = 0; step < kSteps; ++step)
          for (int i = 0; i < room; ++i) {
            unsigned &out = wanted[(1 - step % 2) * room + i];
            out = (i < n ? mixed(&wanted[step % 2 * room], i, n, by + step, step % 3 == 0) : out) + step;
          }
      }
      cudaMemcpy(found.data(), values, 2 * room * sizeof(unsigned), cudaMemcpyDeviceToHost);
      std::printf("%d blocks, by %d: %s\n", blocks, by, found == wanted ? "right" : "wrong");
    }
  }
  std::printf("%s\n", cudaGetErrorName(cudaGetLastError()));
}
