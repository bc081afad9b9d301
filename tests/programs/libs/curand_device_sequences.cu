// XORWOW and Philox give cuRAND's exact streams for a seed, subsequence and offset.
// needs: header curand_kernel.h
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <curand_kernel.h>

#include <cstdio>

constexpr int kThreads = 4;

struct Draw {
  unsigned raw[3];
  float uniform, normal[2];
  double uniformDouble;
};

template <typename State>
__global__ void setup(State *states, unsigned long long seed) {
  int t = threadIdx.x;
  curand_init(seed, t * t * 11, t == 3 ? 1001 : 0, &states[t]);
}

template <typename State>
__global__ void draw(State *states, Draw *out) {
  State state = states[threadIdx.x];
  Draw d;
  for (unsigned &r : d.raw) r = curand(&state);
  d.uniform = curand_uniform(&state);
  for (float &n : d.normal) n = curand_normal(&state);
  d.uniformDouble = curand_uniform_double(&state);
  out[threadIdx.x] = d;
  states[threadIdx.x] = state;
}

template <typename State>
void run(const char *name) {
  State *states;
  Draw out[kThreads], *dOut;
  cudaMalloc(&states, kThreads * sizeof(State));
  cudaMalloc(&dOut, sizeof out);
  setup<<<1, kThreads>>>(states, 0x123456789abcULL);
  for (int round = 0; round < 2; ++round) {
    draw<<<1, kThreads>>>(states, dOut);
    cudaMemcpy(out, dOut, sizeof out, cudaMemcpyDeviceToHost);
    // Normal deviates are shifted away from zero, where their relative error is large.
    for (const Draw &d : out)
      printf("%s: %u %u %u uniform %.6g %.6g normal %.6g %.6g\n", name, d.raw[0], d.raw[1],
             d.raw[2], d.uniform, d.uniformDouble, 10 + d.normal[0], 10 + d.normal[1]);
  }
  cudaFree(states);
  cudaFree(dOut);
}

int main() {
  run<curandState>("xorwow");
  run<curandStatePhilox4_32_10_t>("philox");
  return 0;
}
