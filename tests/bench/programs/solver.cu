// Jacobi's method on a small grid, bound by launches: each sweep takes a few microseconds, and the
// host reads the change after every fifty. It runs with plain launches, and then as a graph.
#include "../bench.h"

__global__ void sweep(const float *in, float *out, const float *source, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x + 1, y = blockIdx.y * blockDim.y + threadIdx.y + 1;
  int i = y * n + x;
  if (x < n - 1 && y < n - 1)
    out[i] = (in[i - 1] + in[i + 1] + in[i - n] + in[i + n] + source[i]) / 4.01f;
}

__global__ void largest_change(const float *a, const float *b, int count, int *largest) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count)
    atomicMax(largest, __float_as_int(fabsf(a[i] - b[i])));
}

int main() {
  const int n = bench::size(130, 18);
  const std::vector<float> source = bench::uniforms(n * n);
  bench::DeviceArray<float> device_source(source), a(n * n), b(n * n);
  bench::DeviceArray<int> largest(1);
  const dim3 block(16, 16), grid(bench::blocks_for(n - 2, 16), bench::blocks_for(n - 2, 16));
  const auto fifty_sweeps = [&](cudaStream_t stream) {
    for (int i = 0; i < 25; ++i) {
      sweep<<<grid, block, 0, stream>>>(a.data, b.data, device_source.data, n);
      sweep<<<grid, block, 0, stream>>>(b.data, a.data, device_source.data, n);
    }
  };
  const auto solve = [&](const auto &sweeps) {
    CHECK(cudaMemset(a.data, 0, a.bytes()));
    CHECK(cudaMemset(b.data, 0, b.bytes()));
    for (float change = 1; change > 1e-4f;) {
      sweeps();
      CHECK(cudaMemset(largest.data, 0, largest.bytes()));
      largest_change<<<bench::blocks_for(n * n, 256), 256>>>(a.data, b.data, n * n, largest.data);
      CHECK(cudaMemcpy(&change, largest.data, sizeof change, cudaMemcpyDeviceToHost));
    }
  };
  bench::time("step", "solver", 1, [&] { solve([&] { fifty_sweeps(nullptr); }); });

  cudaGraph_t graph;
  cudaGraphExec_t sweeps;
  CHECK(cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeGlobal));
  fifty_sweeps(cudaStreamPerThread);
  CHECK(cudaStreamEndCapture(cudaStreamPerThread, &graph));
  CHECK(cudaGraphInstantiate(&sweeps, graph));
  bench::time("step", "solver_graph", 1, [&] { solve([&] { CHECK(cudaGraphLaunch(sweeps, nullptr)); }); });

  const std::vector<float> u = a.download();
  for (int y = 1; y < n - 1; ++y)
    for (int i = y * n + 1; i < (y + 1) * n - 1; ++i)
      bench::require_near(4.01 * u[i] - u[i - 1] - u[i + 1] - u[i - n] - u[i + n], source[i], 1e-3);
  bench::report_digest(u);
}
