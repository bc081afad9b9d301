// flags: -lcurand
// expected from: nvcc 13.0 on an NVIDIA GPU
// Each launch of a graph draws new numbers, and calls outside it go on as in cuRAND.
#include <cstdio>
#include <curand.h>
#include <vector>

static cudaStream_t stream;
static float *values;

static void show(int n) {
  std::vector<float> host(n);
  cudaStreamSynchronize(stream);
  cudaMemcpy(host.data(), values, n * sizeof(float), cudaMemcpyDeviceToHost);
  std::printf(" | %.3f %.3f", host.front(), host.back());
}

int main() {
  cudaStreamCreate(&stream);
  cudaMalloc(&values, 5000 * sizeof(float));
  for (auto type : {CURAND_RNG_PSEUDO_XORWOW, CURAND_RNG_PSEUDO_PHILOX4_32_10, CURAND_RNG_PSEUDO_MRG32K3A})
    for (int n : {100, 5000}) {
      curandGenerator_t generator;
      curandCreateGenerator(&generator, type);
      curandSetPseudoRandomGeneratorSeed(generator, 7);
      curandSetStream(generator, stream);
      const auto generate = [&] {
        return n == 100 ? curandGenerateNormal(generator, values, n, 1, 2) : curandGenerateUniform(generator, values, n);
      };
      curandGenerateSeeds(generator);
      cudaGraph_t graph;
      cudaGraphExec_t exec;
      cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
      std::printf("%d", generate());
      cudaStreamEndCapture(stream, &graph);
      cudaGraphInstantiate(&exec, graph, 0);
      for (const char *step = "ggcgoc"; *step; ++step) {  // graph, call, or offset
        if (*step == 'o') curandSetGeneratorOffset(generator, 0);
        *step == 'c' ? void(generate()) : void(cudaGraphLaunch(exec, stream));
        show(n);
      }
      curandSetGeneratorOffset(generator, 8);
      cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
      const bool is_refused = generate() != CURAND_STATUS_SUCCESS;
      std::printf(" | seeding is refused: %d %d\n", is_refused, cudaStreamEndCapture(stream, &graph));
      cudaGetLastError();
      curandDestroyGenerator(generator);
    }
}
