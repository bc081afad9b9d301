// The functions of libcublas, under the names that both cublas_v2.h and cublas.h build on.
// Also valid C.
#pragma once
#define CUBLAS_API_H_

#include <stdint.h>

#include "cuComplex.h"
#include "cuda_bf16.h"
#include "cuda_fp16.h"
#include "cuda_runtime.h"
#include "library_types.h"

#include "cutocl/cublas/routines.h"
#include "cutocl/cublas/types.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

cublasStatus_t cublasCreate_v2(cublasHandle_t *handle);
cublasStatus_t cublasDestroy_v2(cublasHandle_t handle);
cublasStatus_t cublasGetVersion_v2(cublasHandle_t handle, int *version);
cublasStatus_t cublasGetProperty(libraryPropertyType type, int *value);
const char *cublasGetStatusName(cublasStatus_t status);
const char *cublasGetStatusString(cublasStatus_t status);

cublasStatus_t cublasSetStream_v2(cublasHandle_t handle, cudaStream_t stream);
cublasStatus_t cublasGetStream_v2(cublasHandle_t handle, cudaStream_t *stream);
cublasStatus_t cublasSetPointerMode_v2(cublasHandle_t handle, cublasPointerMode_t mode);
cublasStatus_t cublasGetPointerMode_v2(cublasHandle_t handle, cublasPointerMode_t *mode);
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode);
cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t *mode);
cublasStatus_t cublasSetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t mode);
cublasStatus_t cublasGetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t *mode);
cublasStatus_t cublasSetWorkspace_v2(cublasHandle_t handle, void *workspace, size_t bytes);

// `Way` is Set, which copies to the device, or Get.
#define __CUTOCL_BLAS_COPIES(Way)                                                                  \
  cublasStatus_t cublas##Way##Vector(int n, int size, const void *from, int from_step, void *to,   \
                                     int to_step);                                                 \
  cublasStatus_t cublas##Way##VectorAsync(int n, int size, const void *from, int from_step,        \
                                          void *to, int to_step, cudaStream_t stream);             \
  cublasStatus_t cublas##Way##Matrix(int rows, int columns, int size, const void *from,            \
                                     int from_ld, void *to, int to_ld);                            \
  cublasStatus_t cublas##Way##MatrixAsync(int rows, int columns, int size, const void *from,       \
                                          int from_ld, void *to, int to_ld, cudaStream_t stream);
__CUTOCL_BLAS_COPIES(Set)
__CUTOCL_BLAS_COPIES(Get)

#define __CUTOCL_DECLARE(name, suffix, function, arguments, ...)                                   \
  cublasStatus_t cublas##name##_v2##suffix(cublasHandle_t handle, __VA_ARGS__);
#include "cutocl/cublas/declare.inc"

/// What cublas.h keeps for the process: its handle, made on first use, and its last failure.
cublasHandle_t cutoclLegacyBlasHandle(void);
cublasStatus_t *cutoclLegacyBlasError(void);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
