// The formats of 6 and 4 bits and the scales of E8M0, for every bfloat16, on both sides.
// fails on: rusticl
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>
#include <cuda_fp4.h>

constexpr int kParts = 8;

template <class One, class Two, class Four> __host__ __device__ unsigned through(float x) {
  const One one(x);
  const Two two(make_float2(x, -0.75f * x));
  const Four four(make_float4(x, 3 * x, -x, 1.25f));
  const float4 back = float4(four);
  const float parts[] = {float(one), float2(two).y, back.y, back.z, back.w};
  unsigned sum = one.__x + 256 * two.__x + 7 * four.__x;
  for (const float part : parts)
    sum = sum * 31 + (part == part ? __nv_bfloat16_raw(__float2bfloat16(part)).x : 1);
  return sum;
}

__host__ __device__ unsigned convert(int part, unsigned short bits) {
  const __nv_bfloat16_raw raw = {bits};
  const float x = __bfloat162float(raw);
  if (part < 4 && x != x)
    return 0;  // arithmetic gives it another sign on each side
  switch (part) {
  case 0:
    return through<__nv_fp4_e2m1, __nv_fp4x2_e2m1, __nv_fp4x4_e2m1>(x);
  case 1:
    return through<__nv_fp6_e2m3, __nv_fp6x2_e2m3, __nv_fp6x4_e2m3>(x);
  case 2:
    return through<__nv_fp6_e3m2, __nv_fp6x2_e3m2, __nv_fp6x4_e3m2>(x);
  case 3:
    return through<__nv_fp8_e8m0, __nv_fp8x2_e8m0, __nv_fp8x4_e8m0>(x);
  case 4:
    return __nv_cvt_bfloat16raw_to_fp4(raw, __NV_E2M1, cudaRoundZero) + 16 * __nv_cvt_float_to_fp6(x, __NV_E3M2, cudaRoundZero);
  case 5:
    return __nv_cvt_float_to_e8m0(x, __NV_NOSAT, cudaRoundPosInf) + 256 * __nv_cvt_bfloat16raw_to_e8m0(raw, __NV_SATFINITE, cudaRoundZero);
  case 6:
    return __nv_cvt_double_to_e8m0(x * (1 + 0x1p-40), __NV_SATFINITE, cudaRoundPosInf) + 256 * __nv_cvt_double_to_e8m0(x * 3.0, __NV_NOSAT, cudaRoundZero);
  default:
    return __nv_cvt_double_to_fp4(x * (1 + 0x1p-40), __NV_E2M1, cudaRoundNearest);
  }
}

__global__ void sum_up(unsigned *sums) {
  const unsigned bits = blockIdx.x * 256 + threadIdx.x;
  atomicAdd(sums + blockIdx.y, convert(blockIdx.y, bits) * (2 * bits + 1));
}

int main() {
  unsigned *sums, found[kParts] = {};
  cudaMalloc(&sums, sizeof found);
  cudaMemset(sums, 0, sizeof found);
  sum_up<<<dim3(256, kParts), 256>>>(sums);
  cudaMemcpy(found, sums, sizeof found, cudaMemcpyDeviceToHost);
  for (int part = 0; part < kParts; ++part) {
    unsigned sum = 0;
    for (unsigned bits = 0; bits < 65536; ++bits)
      sum += convert(part, bits) * (2 * bits + 1);
    printf("%d: host %u, device %u\n", part, sum, found[part]);
  }
}
