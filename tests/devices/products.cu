// A product of each type that matrix units take, for a device whose kernels do nothing.
#include <cublas_v2.h>

int main() {
  const int n = 256;
  char *memory = nullptr;
  cublasHandle_t handle = nullptr;
  cudaMalloc(&memory, 4 * n * n);
  cublasCreate(&handle);
  const float real = 1;
  const int whole = 1;
  for (const cudaDataType type : {CUDA_R_16F, CUDA_R_16BF, CUDA_R_8I}) {
    const bool is_whole = type == CUDA_R_8I;
    const void *one = is_whole ? static_cast<const void *>(&whole) : &real;
    cublasGemmEx(handle, CUBLAS_OP_T, CUBLAS_OP_N, n, n, n, one, memory, type, n, memory, type, n,
                 one, memory, is_whole ? CUDA_R_32I : CUDA_R_32F, n,
                 is_whole ? CUBLAS_COMPUTE_32I : CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
  }
}
