// cuBLAS's interface, which libcublas implements. cutocl/cublas/routines.h lists the routines.
// Also valid C.
#pragma once
#define CUBLAS_V2_H_

#ifdef CUBLAS_H_
#error "cublas.h and cublas_v2.h give the same names to different functions; include only one"
#endif

#include "cublas_api.h"

#define cublasCreate cublasCreate_v2
#define cublasDestroy cublasDestroy_v2
#define cublasGetVersion cublasGetVersion_v2
#define cublasSetStream cublasSetStream_v2
#define cublasGetStream cublasGetStream_v2
#define cublasSetPointerMode cublasSetPointerMode_v2
#define cublasGetPointerMode cublasGetPointerMode_v2
#define cublasSetWorkspace cublasSetWorkspace_v2

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

#define __CUTOCL_DECLARE(name, suffix, function, arguments, ...)                                   \
  cublasStatus_t cublas##name##suffix(cublasHandle_t handle,                                       \
                                      __VA_ARGS__) __asm__("cublas" #name "_v2" #suffix);
#include "cutocl/cublas/declare.inc"

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
