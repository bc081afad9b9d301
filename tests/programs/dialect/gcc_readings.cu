// What nvcc takes from the way GCC reads a source: attributes, and the addresses of math functions.
// expected from: the definitions; nvcc 13.0 compiles it
#include <cstdio>

__device__ [[maybe_unused]] int counter = 3;
__constant__ alignas(16) float table[2] = {4, 16};
__device__ [[gnu::aligned(32)]] unsigned long total;

// Only Clang knows this attribute.
using Wide = __attribute__((__ext_vector_type__(4))) float;
typedef int Pair __attribute__((ext_vector_type(2)));

template <class F> __device__ float apply(F f, float x) { return f(x); }

__global__ void run(bool inverse, const Wide *in, float *out) {
  out[0] = (inverse ? rsqrtf : sqrtf)(table[0]);
  auto turn = sinpif;
  out[1] = turn(0.5f) + apply(cospif, 1.0f) + apply(rsqrtf, table[1]) + apply(&floorf, 2.5f);
  out[2] = in[1] + sizeof(Wide) + sizeof(Pair);
  out[3] = counter + (size_t)&total % 32;
}

int main() {
  float *data;
  cudaMallocManaged(&data, 6 * sizeof(float));
  data[5] = 10;
  for (bool inverse : {false, true}) {
    run<<<1, 1>>>(inverse, data + 4, data);
    cudaDeviceSynchronize();
    printf("%.2f %.2f %.2f %.2f, host %.2f\n", data[0], data[1], data[2], data[3],
           (inverse ? rsqrtf : sqrtf)(4));
  }
}
