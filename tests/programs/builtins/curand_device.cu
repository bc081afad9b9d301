// Each generator gives cuRAND's values after distant skips, in every distribution.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <curand_kernel.h>

#include <cstdio>

const int kThreads = 3;

struct Draws {
  unsigned words[4];
  double reals[8];
  double poisson_mean, poisson_variance;
};

template <class State> __global__ void draw(Draws *out) {
  const unsigned long long t = threadIdx.x;
  Draws &d = out[t];
  State state;
  curand_init(t * 0x123456789abcdef, t * t * 0x10000001, t * 0x7fffffff7, &state);
  d.words[0] = curand(&state);
  skipahead_sequence(77, &state);
  skipahead(3ULL, &state);
  d.words[1] = curand(&state);
  d.words[2] = curand_poisson(&state, 20);
  d.words[3] = curand_poisson(&state, 9000);
  d.reals[0] = curand_uniform(&state);
  d.reals[1] = curand_uniform_double(&state);
  d.reals[2] = 10 + curand_normal(&state);
  d.reals[3] = 10 + curand_normal(&state);
  d.reals[4] = 10 + curand_normal_double(&state);
  d.reals[5] = 10 + curand_normal2(&state).y;
  d.reals[6] = curand_log_normal(&state, 1, 0.25f);
  d.reals[7] = curand_log_normal_double(&state, 1, 0.25);

  const int samples = 20000;
  d.poisson_mean = d.poisson_variance = 0;
  for (int i = 0; i < samples; ++i) {
    const double deviation = curand_poisson(&state, 300) - 300.0;
    d.poisson_mean += deviation / samples;
    d.poisson_variance += deviation * deviation / samples;
  }
}

__global__ void draw_fours(Draws *out) {
  Draws &d = out[threadIdx.x];
  curandStatePhilox4_32_10_t state;
  curand_init(5, threadIdx.x, threadIdx.x + 1, &state);
  const uint4 words = curand4(&state);
  memcpy(d.words, &words, sizeof words);
  d.reals[0] = curand_uniform4(&state).w;
  d.reals[1] = curand_uniform2_double(&state).y;
  d.reals[2] = 10 + curand_normal4(&state).z;
  d.reals[3] = curand_log_normal4(&state, 1, 0.25f).w;
}

void print(const char *name, const Draws *device_draws) {
  Draws draws[kThreads];
  cudaMemcpy(draws, device_draws, sizeof draws, cudaMemcpyDeviceToHost);
  for (const Draws &d : draws) {
    printf("%s:", name);
    for (unsigned word : d.words)
      printf(" %u", word);
    for (double real : d.reals)
      printf(" %.4g", real);
    const bool fits = fabs(d.poisson_mean) < 0.5 && fabs(d.poisson_variance - 300) < 12;
    printf(" poisson %s\n", fits ? "fits" : "does not fit");
  }
}

int main() {
  Draws *draws;
  cudaMalloc(&draws, kThreads * sizeof(Draws));
  draw<curandState><<<1, kThreads>>>(draws);
  print("xorwow", draws);
  draw<curandStateMRG32k3a><<<1, kThreads>>>(draws);
  print("mrg32k3a", draws);
  draw<curandStatePhilox4_32_10_t><<<1, kThreads>>>(draws);
  print("philox", draws);
  draw_fours<<<1, kThreads>>>(draws);
  print("fours", draws);
}
