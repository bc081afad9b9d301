// The host interface fills device memory in cuRAND's order, across calls, seeds and offsets.
// flags: -lcurand
// needs: library curand
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <curand.h>

#include <cstdio>
#include <vector>

const size_t kCount = 1100002;

template <class T, class Generate> void show(const char *name, size_t count, Generate generate) {
  T *device_values;
  cudaMalloc(&device_values, count * sizeof(T));
  const curandStatus_t status = generate(device_values, count);
  std::vector<T> values(count);
  cudaMemcpy(values.data(), device_values, count * sizeof(T), cudaMemcpyDeviceToHost);
  cudaFree(device_values);
  printf("  %s: status %d", name, status);
  for (size_t i : {size_t{0}, size_t{1}, count / 2, count - 1})
    if (status == CURAND_STATUS_SUCCESS)
      printf(std::is_integral<T>::value ? " %.0f" : " %.4g", (double)values[i]);
  printf("\n");
}

void run(curandRngType_t type) {
  curandGenerator_t g;
  printf("type %d: status %d\n", type, curandCreateGenerator(&g, type));
  const auto words = [&](unsigned *p, size_t n) { return curandGenerate(g, p, n); };
  const auto restart = [&](unsigned long long seed, unsigned long long offset) {
    curandSetPseudoRandomGeneratorSeed(g, seed);
    curandSetGeneratorOffset(g, offset);
  };

  show<unsigned>("unseeded", kCount, words);
  show<unsigned>("continued", 7, words);
  show<float>("uniform", kCount,
              [&](float *p, size_t n) { return curandGenerateUniform(g, p, n); });
  curandSetPseudoRandomGeneratorSeed(g, 7);
  show<unsigned>("new seed", 7, words);
  curandSetPseudoRandomGeneratorSeed(g, 7);
  show<unsigned>("same seed", 7, words);
  restart(7, 0);
  show<unsigned>("same offset", 7, words);
  restart(8, 0x123456789);
  show<unsigned>("far offset", kCount, words);
  restart(9, 0);
  show<double>("double", kCount,
               [&](double *p, size_t n) { return curandGenerateUniformDouble(g, p, n); });
  restart(10, 0);
  show<float>("normal", kCount,
              [&](float *p, size_t n) { return curandGenerateNormal(g, p, n, 10, 2); });
  show<float>("odd count", 3,
              [&](float *p, size_t n) { return curandGenerateNormal(g, p, n, 10, 2); });
  restart(11, 0);
  show<double>("log-normal", kCount,
               [&](double *p, size_t n) { return curandGenerateLogNormalDouble(g, p, n, 1, 0.5); });
  curandDestroyGenerator(g);
}

int main() {
  run(CURAND_RNG_PSEUDO_DEFAULT);
  run(CURAND_RNG_PSEUDO_PHILOX4_32_10);
  run(CURAND_RNG_PSEUDO_MRG32K3A);
}
