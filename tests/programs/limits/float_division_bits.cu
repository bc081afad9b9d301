// Float division and square root are correctly rounded, and so is float code with double literals.
// expected from: the host compiler, which runs the same function
// also on: rusticl,no-doubles
#include <cmath>
#include <cstdio>
#include <cstring>
#include <random>
#include <vector>

#define STEP 0.1
constexpr int N = 20000, Slots = 12;

__host__ __device__ void compute(float a, float b, float *out) {
  int n = 0;
  out[n++] = a / b, out[n++] = sqrtf(fabsf(a)), out[n++] = a / 3, out[n++] = 1 / b;
  out[n] = a, out[n++] /= b;
  out[n++] = a * 0.75, out[n++] = a / 7.0, out[n++] = sqrt((double)fabsf(b));
  out[n++] = a > 0.0 ? fmax((double)b, 0.5) : STEP;
  out[n] = a, out[n++] -= 1.5;
  out[n++] = (a < STEP) + 2 * (a <= STEP) + 4 * (a > STEP) + 8 * (a >= STEP) + 16 * (0.7 < a) +
             32 * (0.7 >= a);
#ifdef __CUDA_ARCH__
  out[n++] = __fdiv_rn(a, b) + __fsqrt_rn(fabsf(b));
#else
  out[n++] = a / b + sqrtf(fabsf(b));
#endif
}

__global__ void each(const float *in, float *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < N) compute(in[i], in[i + 1], out + i * Slots);
}

int main() {
  std::vector<float> in, got(N * Slots), want(N * Slots);
  for (float edge : {0.1f, 0.7f})
    in.insert(in.end(), {nextafterf(edge, 0), edge, nextafterf(edge, 1)});
  std::mt19937 random;
  while (in.size() <= N) {
    float digits = random() % 0xffffff + 1.0f;
    in.push_back(ldexpf(in.size() % 3 ? digits : -digits, random() % 80 - 64));
  }
  float *d_in, *d_out;
  cudaMalloc(&d_in, in.size() * 4);
  cudaMalloc(&d_out, got.size() * 4);
  cudaMemcpy(d_in, in.data(), in.size() * 4, cudaMemcpyHostToDevice);
  each<<<(N + 63) / 64, 64>>>(d_in, d_out);
  cudaMemcpy(got.data(), d_out, got.size() * 4, cudaMemcpyDeviceToHost);
  int wrong = 0;
  for (int i = 0; i < N; ++i)
    compute(in[i], in[i + 1], &want[i * Slots]);
  for (int i = 0; i < N * Slots; ++i)
    if (memcmp(&got[i], &want[i], 4) != 0 && ++wrong < 10)
      printf("operands %d, result %d: %a for %a\n", i / Slots, i % Slots, got[i], want[i]);
  printf("%d wrong, %s\n", wrong, cudaGetErrorName(cudaGetLastError()));
}
