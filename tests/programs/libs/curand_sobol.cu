// Sobol's sequences, from the host interface and from direction vectors in a kernel.
// flags: -lcurand
// needs: library curand
// expected from: nvcc 13.0 and its cuRAND, on an NVIDIA GPU
#include <cstdio>
#include <curand_kernel.h>

constexpr int kDimensions = 1000, kPoints = 6;

template <class T> void show(const char *name, curandStatus_t status, const T *values) {
  cudaDeviceSynchronize();
  printf("%s: status %d", name, status);
  for (int i : {0, 1, kPoints - 1, kPoints + 2, 37 * kPoints + 3, kDimensions * kPoints - 1})
    if (T(0.5) == 0)
      printf(" %llx", (unsigned long long)values[i]);
    else
      printf(" %.*g", sizeof(T) == 4 ? 4 : 12, (double)values[i]);
  printf("\n");
}

template <class Word>
void from_host(curandRngType_t type, curandStatus_t (*words)(curandGenerator_t, Word *, size_t)) {
  const size_t count = kDimensions * kPoints;
  void *memory;
  cudaMallocManaged(&memory, count * 8);
  float *floats = (float *)memory;
  double *doubles = (double *)memory;
  curandGenerator_t g;
  printf("type %d: %d\n", type, curandCreateGenerator(&g, type));
  printf("dimensions %d", curandSetQuasiRandomGeneratorDimensions(g, 0));
  printf(" %d\n", curandSetQuasiRandomGeneratorDimensions(g, kDimensions));
  printf("ordering %d", curandSetGeneratorOrdering(g, CURAND_ORDERING_QUASI_DEFAULT));
  printf(" %d\n", curandSetGeneratorOrdering(g, CURAND_ORDERING_PSEUDO_BEST));
  printf("seed %d\n", curandSetPseudoRandomGeneratorSeed(g, 1));
  printf("uneven %d\n", words(g, (Word *)memory, count - 1));
  show("uniform", curandGenerateUniform(g, floats, count), floats);
  show("words", words(g, (Word *)memory, count), (Word *)memory);
  curandSetGeneratorOffset(g, 123456789);
  show("far words", words(g, (Word *)memory, count), (Word *)memory);
  show("doubles", curandGenerateUniformDouble(g, doubles, count), doubles);
  show("normal", curandGenerateNormal(g, floats, count, 1, 2), floats);
  show("normal doubles", curandGenerateNormalDouble(g, doubles, count, 1, 2), doubles);
  show("log-normal", curandGenerateLogNormal(g, floats, count, 1, 0.5f), floats);
  curandSetQuasiRandomGeneratorDimensions(g, kDimensions);
  show("after dimensions", words(g, (Word *)memory, count), (Word *)memory);
  printf("other width %d\n", sizeof(Word) == 4
                                 ? curandGenerateLongLong(g, (unsigned long long *)memory, count)
                                 : curandGenerate(g, (unsigned *)memory, count));
  curandDestroyGenerator(g);
  cudaFree(memory);
}

template <class State, class Word> __global__ void draw(Word *directions, double *results) {
  State state;
  curand_init(directions, 1000, &state);
  results[0] = curand(&state) >> (8 * sizeof(Word) - 32);
  skipahead(77, &state);
  results[1] = curand_uniform(&state);
  results[2] = curand_uniform_double(&state);
  results[3] = curand_normal(&state);
  results[4] = curand_log_normal_double(&state, 0.5, 2.0);
}

template <class State, class Word, size_t kBits> void from_kernel(Word (*vectors)[kBits]) {
  Word *directions;
  double *results;
  cudaMalloc(&directions, sizeof *vectors);
  cudaMallocManaged(&results, 5 * sizeof(double));
  cudaMemcpy(directions, vectors[3000], sizeof *vectors, cudaMemcpyHostToDevice);
  draw<State><<<1, 1>>>(directions, results);
  cudaDeviceSynchronize();
  printf("last direction %llx: %.0f %.6g %.12g %.4g %.10g\n",
         (unsigned long long)vectors[3000][kBits - 1], results[0], results[1], results[2],
         results[3], results[4]);
}

int main() {
  from_host(CURAND_RNG_QUASI_DEFAULT, curandGenerate);
  from_host(CURAND_RNG_QUASI_SOBOL64, curandGenerateLongLong);
  curandDirectionVectors32_t *narrow;
  curandDirectionVectors64_t *wide;
  curandGetDirectionVectors32(&narrow, CURAND_DIRECTION_VECTORS_32_JOEKUO6);
  curandGetDirectionVectors64(&wide, CURAND_DIRECTION_VECTORS_64_JOEKUO6);
  from_kernel<curandStateSobol32_t>(narrow);
  from_kernel<curandStateSobol64_t>(wide);

  curandGenerator_t pseudo;
  curandCreateGenerator(&pseudo, CURAND_RNG_PSEUDO_DEFAULT);
  printf("pseudorandom: %d", curandSetQuasiRandomGeneratorDimensions(pseudo, 2));
  printf(" %d\n", curandGenerateLongLong(pseudo, nullptr, 0));
}
