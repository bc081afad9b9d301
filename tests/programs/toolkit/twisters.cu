// flags: -lcurand
// The Mersenne Twisters, scrambled Sobol points and Poisson deviates from one word.
// expected from: std::mt19937, and what the distributions' definitions promise
#include <curand_kernel.h>
#include <curand_mtgp32_host.h>

#include <cmath>
#include <cstdio>
#include <random>
#include <set>
#include <vector>

constexpr int kThreads = 256, kRounds = 16, kCount = kThreads * kRounds;

__global__ void draw(curandStateMtgp32 *states, unsigned *words, float *normal) {
  for (int i = blockIdx.x * kCount + threadIdx.x; i < (blockIdx.x + 1) * kCount; i += kThreads)
    words[i] = curand(states + blockIdx.x);
  for (int i = blockIdx.x * kCount + threadIdx.x; i < (blockIdx.x + 1) * kCount; i += kThreads)
    normal[i] = curand_normal(states + blockIdx.x);
}

__global__ void count(curandStateMtgp32 *state, curandDiscreteDistribution_t distribution, unsigned *counts) {
  for (int i = threadIdx.x; i < kCount; i += kThreads) counts[i] = curand_discrete(state, distribution);
}

static bool is_standard(const unsigned *words, unsigned seed) {
  std::mt19937 standard(seed);
  for (int i = 0; i < kCount; ++i)
    if (words[i] != standard()) return false;
  return true;
}

/// Within five standard errors.
template <class T> static bool has_moments(const T *values, double mean, double variance) {
  double sum = 0, squares = 0;
  for (int i = 0; i < kCount; ++i) sum += values[i], squares += (values[i] - mean) * (values[i] - mean);
  return std::abs(sum / kCount - mean) < 5 * std::sqrt(variance / kCount) &&
         std::abs(squares / kCount / variance - 1) < 5 * std::sqrt(2.5 / kCount);
}

int main() {
  curandStateMtgp32 *states;
  mtgp32_kernel_params *constants;
  unsigned *words;
  float *normal;
  cudaMalloc(&states, 2 * sizeof *states);
  cudaMalloc(&constants, sizeof *constants);
  cudaMallocManaged(&words, 2 * kCount * sizeof *words);
  cudaMallocManaged(&normal, 2 * kCount * sizeof *normal);
  curandMakeMTGP32Constants(mtgp32dc_params_fast_11213, constants);
  curandMakeMTGP32KernelState(states, mtgp32dc_params_fast_11213, constants, 2, 1234);
  draw<<<2, kThreads>>>(states, words, normal);
  cudaDeviceSynchronize();
  printf("blocks: %d %d, normal: %d\n", is_standard(words, 1235), is_standard(words + kCount, 1236), has_moments(normal, 0, 1));

  for (double mean : {3.0, 500.0}) {
    curandDiscreteDistribution_t distribution;
    curandCreatePoissonDistribution(mean, &distribution);
    count<<<1, kThreads>>>(states, distribution, words);
    cudaDeviceSynchronize();
    printf("Poisson %g: %d\n", mean, has_moments(words, mean, mean));
    curandDestroyDistribution(distribution);
  }

  curandGenerator_t generator;
  for (curandRngType_t type : {CURAND_RNG_PSEUDO_MT19937, CURAND_RNG_PSEUDO_MTGP32}) {
    curandCreateGenerator(&generator, type);
    curandSetPseudoRandomGeneratorSeed(generator, 99);
    curandGenerate(generator, words, kCount);
    curandGenerateNormal(generator, normal, kCount, 2, 3);
    cudaDeviceSynchronize();
    printf("host: %d, normal: %d\n", is_standard(words, 99), has_moments(normal, 2, 9));
    curandDestroyGenerator(generator);
  }

  // Each cell of a 64 by 64 grid gets exactly one point.
  curandCreateGeneratorHost(&generator, CURAND_RNG_QUASI_SCRAMBLED_SOBOL32);
  curandSetQuasiRandomGeneratorDimensions(generator, 2);
  curandGenerate(generator, words, 2 * kCount);
  std::set<unsigned> cells;
  for (int i = 0; i < kCount; ++i) cells.insert(words[i] >> 26 << 6 | words[kCount + i] >> 26);
  curandDirectionVectors32_t *vectors;
  unsigned *shifts;
  curandGetDirectionVectors32(&vectors, CURAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6);
  curandGetScrambleConstants32(&shifts);
  curandStateScrambledSobol32 state;
  curand_init(vectors[1], shifts[1], 77, &state);
  printf("cells: %zu, scrambled: %d, as on the device: %d\n", cells.size(), (words[0] ^ words[1]) != 1u << 31, curand(&state) == words[kCount + 77]);
  curandGeneratePoisson(generator, words, 2 * kCount, 20);
  printf("quasirandom Poisson: %d\n", has_moments(words, 20, 20));
}
