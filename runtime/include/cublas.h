// cuBLAS's first interface, which has no handles, and takes letters and factors by value.
// Also valid C.
#pragma once
#define CUBLAS_H_

#ifdef CUBLAS_V2_H_
#error "cublas.h and cublas_v2.h give the same names to different functions; include only one"
#endif

#include "cublas_api.h"

typedef cublasStatus_t cublasStatus;

static inline cublasStatus cublasInit(void) {
  return cutoclLegacyBlasHandle() ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_NOT_INITIALIZED;
}

static inline cublasStatus cublasShutdown(void) { return CUBLAS_STATUS_SUCCESS; }

static inline cublasStatus cublasGetError(void) {
  const cublasStatus error = *cutoclLegacyBlasError();
  *cutoclLegacyBlasError() = CUBLAS_STATUS_SUCCESS;
  return error;
}

static inline cublasStatus cublasAlloc(int n, int size, void **pointer) {
  if (n <= 0 || size <= 0)
    return CUBLAS_STATUS_INVALID_VALUE;
  return cudaMalloc(pointer, (size_t)n * size) ? CUBLAS_STATUS_ALLOC_FAILED : CUBLAS_STATUS_SUCCESS;
}

static inline cublasStatus cublasFree(void *pointer) {
  return cudaFree(pointer) ? CUBLAS_STATUS_INTERNAL_ERROR : CUBLAS_STATUS_SUCCESS;
}

static inline cublasStatus cublasSetKernelStream(cudaStream_t stream) {
  return cublasSetStream_v2(cutoclLegacyBlasHandle(), stream);
}

static inline void __cutocl_note(cublasStatus status) {
  if (status != CUBLAS_STATUS_SUCCESS)
    *cutoclLegacyBlasError() = status;
}

// The letter's place among `letters`, in either case. Any other gets a value that is refused.
static inline int __cutocl_letter(char letter, const char *letters) {
  int place = 0;
  while (letters[place] && letters[place] != (letter | ' '))
    ++place;
  return place;
}

// clang-format off
#define __CALL(name, ...) __cutocl_note(cublas##name##_v2(cutoclLegacyBlasHandle(), __VA_ARGS__))
#define __PLAIN(name, parameters, ...)                                                             \
  static inline void cublas##name parameters { __CALL(name, __VA_ARGS__); }
#define __VALUED(Result, name, parameters, ...)                                                    \
  static inline Result cublas##name parameters {                                                   \
    Result result;                                                                                 \
    __builtin_memset(&result, 0, sizeof result);                                                   \
    __CALL(name, __VA_ARGS__, &result);                                                            \
    return result;                                                                                 \
  }
#define __OP(letter) (cublasOperation_t)__cutocl_letter(letter, "ntc")
#define __UPLO (cublasFillMode_t)__cutocl_letter(uplo, "lu")
#define __SIDE (cublasSideMode_t)__cutocl_letter(side, "lr")
#define __TRIANGLE __UPLO, __OP(trans), (cublasDiagType_t)__cutocl_letter(diag, "nu")

#define __PAIRS(P, u, T)                                                                           \
  __VALUED(T, P##dot##u, (int n, const T *x, int incx, const T *y, int incy), n, x, incx, y, incy) \
  __PLAIN(P##ger##u,                                                                               \
          (int m, int n, T alpha, const T *x, int incx, const T *y, int incy, T *A, int lda),      \
          m, n, &alpha, x, incx, y, incy, A, lda)

#define __ROUTINES(P, p, N, T, R)                                                                  \
  __VALUED(int, I##p##amax, (int n, const T *x, int incx), n, x, incx)                             \
  __VALUED(int, I##p##amin, (int n, const T *x, int incx), n, x, incx)                             \
  __VALUED(R, N##asum, (int n, const T *x, int incx), n, x, incx)                                  \
  __VALUED(R, N##nrm2, (int n, const T *x, int incx), n, x, incx)                                  \
  __PLAIN(P##axpy, (int n, T alpha, const T *x, int incx, T *y, int incy),                         \
          n, &alpha, x, incx, y, incy)                                                             \
  __PLAIN(P##copy, (int n, const T *x, int incx, T *y, int incy), n, x, incx, y, incy)             \
  __PLAIN(P##scal, (int n, T alpha, T *x, int incx), n, &alpha, x, incx)                           \
  __PLAIN(P##swap, (int n, T *x, int incx, T *y, int incy), n, x, incx, y, incy)                   \
  __PLAIN(P##gemv, (char trans, int m, int n, T alpha, const T *A, int lda, const T *x, int incx,  \
                    T beta, T *y, int incy),                                                       \
          __OP(trans), m, n, &alpha, A, lda, x, incx, &beta, y, incy)                              \
  __PLAIN(P##trsv, (char uplo, char trans, char diag, int n, const T *A, int lda, T *x, int incx), \
          __TRIANGLE, n, A, lda, x, incx)                                                          \
  __PLAIN(P##gemm, (char transa, char transb, int m, int n, int k, T alpha, const T *A, int lda,   \
                    const T *B, int ldb, T beta, T *C, int ldc),                                   \
          __OP(transa), __OP(transb), m, n, k, &alpha, A, lda, B, ldb, &beta, C, ldc)              \
  __PLAIN(P##symm, (char side, char uplo, int m, int n, T alpha, const T *A, int lda, const T *B,  \
                    int ldb, T beta, T *C, int ldc),                                               \
          __SIDE, __UPLO, m, n, &alpha, A, lda, B, ldb, &beta, C, ldc)                             \
  __PLAIN(P##syrk, (char uplo, char trans, int n, int k, T alpha, const T *A, int lda, T beta,     \
                    T *C, int ldc),                                                                \
          __UPLO, __OP(trans), n, k, &alpha, A, lda, &beta, C, ldc)                                \
  __PLAIN(P##trmm, (char side, char uplo, char trans, char diag, int m, int n, T alpha,            \
                    const T *A, int lda, T *B, int ldb),                                           \
          __SIDE, __TRIANGLE, m, n, &alpha, A, lda, B, ldb, B, ldb)                                \
  __PLAIN(P##trsm, (char side, char uplo, char trans, char diag, int m, int n, T alpha,            \
                    const T *A, int lda, T *B, int ldb),                                           \
          __SIDE, __TRIANGLE, m, n, &alpha, A, lda, B, ldb)

__ROUTINES(S, s, S, float, float)
__ROUTINES(D, d, D, double, double)
__ROUTINES(C, c, Sc, cuComplex, float)
__ROUTINES(Z, z, Dz, cuDoubleComplex, double)
__PAIRS(S, , float)
__PAIRS(D, , double)
__PAIRS(C, u, cuComplex)
__PAIRS(C, c, cuComplex)
__PAIRS(Z, u, cuDoubleComplex)
__PAIRS(Z, c, cuDoubleComplex)
// clang-format on

#undef __CALL
#undef __PLAIN
#undef __VALUED
#undef __OP
#undef __UPLO
#undef __SIDE
#undef __TRIANGLE
#undef __PAIRS
#undef __ROUTINES
