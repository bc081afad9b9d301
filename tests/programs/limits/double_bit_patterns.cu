// Rounded double operations and conversions give exact bit patterns, subnormals included; libm calls agree to 6 digits.
// expected from: nvcc 13.0 on an NVIDIA GPU
// also on: rusticl,no-doubles
#include <cstdio>
#include <cstring>
constexpr int N = 7, Exact = 8, Ops = 12;

__global__ void compute(const double2 *in, double *out) {
  double a = in[threadIdx.x].x, b = in[threadIdx.x].y, x = 0.37 + 1.3 * threadIdx.x;
  double *o = out + threadIdx.x * Ops;
  o[0] = __dadd_rn(a, b);
  o[1] = __dmul_rn(a, b);
  o[2] = __fma_rn(a, b, -o[1]);
  o[3] = __ddiv_rn(a, b);
  o[4] = __dsqrt_rn(fabs(a));
  o[5] = __double2float_rn(a);
  o[6] = __ll2double_rn(__double2ll_rn(b) * 3 + 1);
  o[7] = __double2int_rd(fmin(b, 1e6));
  o[8] = exp(x), o[9] = log(x), o[10] = sin(x), o[11] = pow(x, 2.7);
}

int main() {
  double2 in[N] = {{0.1, 0.2}, {1.0, 0x1p-53}, {-1e10 / 3, 2.5}, {3e-310, 7.0}, {0x1.8p-1022, -0.3}, {1e-40, 9007199254740991.0}, {5e-324, 1.5}}, *dIn;
  double out[N * Ops], *dOut;
  cudaMalloc(&dIn, sizeof in);
  cudaMalloc(&dOut, sizeof out);
  cudaMemcpy(dIn, in, sizeof in, cudaMemcpyHostToDevice);
  compute<<<1, N>>>(dIn, dOut);
  cudaMemcpy(out, dOut, sizeof out, cudaMemcpyDeviceToHost);
  for (int i = 0; i < N * Ops; ++i) {
    unsigned long long bits;
    memcpy(&bits, out + i, 8);
    if (i % Ops < Exact) printf("%016llx ", bits);
    else printf("%.6g%c", out[i], i % Ops == Ops - 1 ? '\n' : ' ');
  }
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  return 0;
}
