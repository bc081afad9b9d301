// wmma's fragments: their sizes, where a lane's sums belong, saturation, and types below a byte.
// flags: -arch=sm_90
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <climits>
#include <cstdio>
#include <cuda_bf16.h>
#include <mma.h>

using namespace nvcuda::wmma;
namespace narrow = experimental::precision;

template <int M, int N, int K, class T, class Sum> __device__ int *sizes(int *out) {
  *out++ = fragment<matrix_a, M, N, K, T, row_major>::num_elements;
  *out++ = fragment<matrix_b, M, N, K, T, col_major>::num_elements;
  *out++ = fragment<accumulator, M, N, K, Sum>::num_elements;
  return out;
}

__global__ void all_sizes(const unsigned *, int *out) {
  out = sizes<16, 16, 16, half, float>(sizes<32, 8, 16, half, half>(out));
  out = sizes<8, 32, 16, __nv_bfloat16, float>(sizes<32, 8, 16, signed char, int>(out));
  out = sizes<16, 16, 8, precision::tf32, float>(sizes<8, 8, 4, double, double>(out));
  sizes<8, 8, 32, narrow::s4, int>(sizes<8, 8, 128, narrow::b1, int>(out));
}

template <int M, int N> __global__ void places(const unsigned *in, int *out) {
  fragment<accumulator, M, N, 16, int> sum;
  load_matrix_sync(sum, (const int *)in, N, mem_row_major);
  for (int i = 0; i < sum.num_elements; ++i) out[threadIdx.x * 8 + i] = sum.x[i];
}

template <int M, int N, int K, class T, class Stored, class Layout>
__global__ void saturating(const unsigned *in, int *out) {
  fragment<matrix_a, M, N, K, T, Layout> a;
  fragment<matrix_b, M, N, K, T, col_major> b;
  fragment<accumulator, M, N, K, int> sum;
  load_matrix_sync(a, (const Stored *)in, 32);
  load_matrix_sync(b, (const Stored *)(in + 256), 32);
  fill_fragment(sum, INT_MAX - 30);
  mma_sync(sum, a, b, sum, true);
  store_matrix_sync(out, sum, M, mem_col_major);
}

__global__ void single_bits(const unsigned *in, int *out) {
  fragment<matrix_a, 8, 8, 128, narrow::b1, row_major> a;
  fragment<matrix_b, 8, 8, 128, narrow::b1, col_major> b;
  fragment<accumulator, 8, 8, 128, int> sum;
  load_matrix_sync(a, in, 256);
  load_matrix_sync(b, in + 256, 128);
  fill_fragment(sum, 5);
  bmma_sync(sum, a, b, sum);
  bmma_sync(sum, a, b, sum, experimental::bmmaBitOpAND);
  store_matrix_sync(out, sum, 8, mem_row_major);
}

__global__ void mixed_sums(const unsigned *, int *out) {
  fragment<matrix_a, 16, 16, 16, half, col_major> a;
  fragment<matrix_b, 16, 16, 16, half, row_major> b;
  fragment<accumulator, 16, 16, 16, half> c;
  fragment<accumulator, 16, 16, 16, float> d;
  fill_fragment(a, 300.0f), fill_fragment(b, 100.0f), fill_fragment(c, 0.5f);
  mma_sync(d, a, b, c);
  store_matrix_sync((float *)out, d, 16, mem_row_major);
}

int main() {
  unsigned *in;
  int *out;
  cudaMallocManaged(&in, 512 * sizeof *in);
  cudaMallocManaged(&out, 256 * sizeof *out);
  for (unsigned i = 0; i < 512; ++i) in[i] = (i * i + 1) * 2654435761u;
  for (auto kernel : {all_sizes, places<16, 16>, places<32, 8>, places<8, 32>,
                      saturating<8, 32, 16, signed char, signed char, col_major>,
                      saturating<32, 8, 16, unsigned char, unsigned char, row_major>,
                      saturating<8, 8, 32, narrow::s4, void, row_major>, single_bits, mixed_sums}) {
    cudaMemset(out, 0, 256 * sizeof *out);
    kernel<<<1, 32>>>(in, out);
    cudaDeviceSynchronize();
    unsigned hash = 0;
    for (int i = 0; i < 256; ++i) hash = (hash ^ hash >> 15) * 1000003 + out[i];
    printf("%08x\n", hash);
  }
}
