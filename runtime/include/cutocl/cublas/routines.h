// The one table of cuBLAS's routines, from which they are both declared and defined. A row is
//
//   X(name, suffix, the library's function, (its arguments), the parameters after the handle)
//
// T is the element type, R its real part, P its letter, and J the index type that suffix W selects.
#pragma once

// clang-format off
#define __CUTOCL_GEMM_SHAPE(J) cublasOperation_t transa, cublasOperation_t transb, J m, J n, J k
#define __CUTOCL_TRIANGLE cublasFillMode_t uplo, cublasOperation_t trans, cublasDiagType_t diag

#define __CUTOCL_BLAS_PRODUCTS(X, J, W, P, T)                                                      \
  X(P##gemm, W, gemm, (transa, transb, m, n, k, alpha, A, lda, B, ldb, beta, C, ldc),              \
    __CUTOCL_GEMM_SHAPE(J), const T *alpha, const T *A, J lda, const T *B, J ldb, const T *beta,   \
    T *C, J ldc)                                                                                   \
  X(P##gemmBatched, W, gemm, (transa, transb, m, n, k, alpha, A, lda, B, ldb, beta, C, ldc, count),\
    __CUTOCL_GEMM_SHAPE(J), const T *alpha, const T *const A[], J lda, const T *const B[], J ldb,  \
    const T *beta, T *const C[], J ldc, J count)                                                   \
  X(P##gemmStridedBatched, W, gemm,                                                                \
    (transa, transb, m, n, k, alpha, A, lda, B, ldb, beta, C, ldc, count, {sa, sb, sc}),           \
    __CUTOCL_GEMM_SHAPE(J), const T *alpha, const T *A, J lda, long long sa, const T *B, J ldb,    \
    long long sb, const T *beta, T *C, J ldc, long long sc, J count)

// `p` is the letter in lower case, and `N` the letters of a routine with a real result.
#define __CUTOCL_BLAS_ANY(X, J, W, P, p, N, T, R)                                                  \
  X(I##p##amax, W, reduce, (Reduction::Largest, n, x, incx, result),                               \
    J n, const T *x, J incx, J *result)                                                            \
  X(I##p##amin, W, reduce, (Reduction::Smallest, n, x, incx, result),                              \
    J n, const T *x, J incx, J *result)                                                            \
  X(N##asum, W, reduce, (Reduction::Magnitudes, n, x, incx, result),                               \
    J n, const T *x, J incx, R *result)                                                            \
  X(N##nrm2, W, reduce, (Reduction::Norm, n, x, incx, result), J n, const T *x, J incx, R *result) \
  X(P##axpy, W, axpy, (n, alpha, x, incx, y, incy),                                                \
    J n, const T *alpha, const T *x, J incx, T *y, J incy)                                         \
  X(P##copy, W, copy, (n, x, incx, y, incy), J n, const T *x, J incx, T *y, J incy)                \
  X(P##scal, W, scal, (n, alpha, x, incx), J n, const T *alpha, T *x, J incx)                      \
  X(P##swap, W, exchange, (n, x, incx, y, incy), J n, T *x, J incx, T *y, J incy)                  \
  X(P##rot, W, rot, (n, x, incx, y, incy, c, s),                                                   \
    J n, T *x, J incx, T *y, J incy, const R *c, const T *s)                                       \
  X(P##gemv, W, gemv, (trans, m, n, alpha, A, lda, x, incx, beta, y, incy),                        \
    cublasOperation_t trans, J m, J n, const T *alpha, const T *A, J lda, const T *x, J incx,      \
    const T *beta, T *y, J incy)                                                                   \
  X(P##gbmv, W, gemv, (trans, m, n, alpha, A, lda, x, incx, beta, y, incy, Band{kl, ku}),          \
    cublasOperation_t trans, J m, J n, J kl, J ku, const T *alpha, const T *A, J lda, const T *x,  \
    J incx, const T *beta, T *y, J incy)                                                           \
  X(P##trmv, W, trmv, ({uplo, trans, diag}, n, A, lda, x, incx),                                   \
    __CUTOCL_TRIANGLE, J n, const T *A, J lda, T *x, J incx)                                       \
  X(P##trsv, W, trsv, ({uplo, trans, diag}, n, A, lda, x, incx),                                   \
    __CUTOCL_TRIANGLE, J n, const T *A, J lda, T *x, J incx)                                       \
  __CUTOCL_BLAS_PRODUCTS(X, J, W, P, T)                                                            \
  __CUTOCL_BLAS_MIRRORED(X, J, W, P##sy, false, T, T)                                              \
  X(P##trmm, W, trmm, (side, {uplo, trans, diag}, m, n, alpha, A, lda, B, ldb, C, ldc),            \
    cublasSideMode_t side, __CUTOCL_TRIANGLE, J m, J n, const T *alpha, const T *A, J lda,         \
    const T *B, J ldb, T *C, J ldc)                                                                \
  X(P##trsm, W, trsm, (side, {uplo, trans, diag}, m, n, alpha, A, lda, B, ldb),                    \
    cublasSideMode_t side, __CUTOCL_TRIANGLE, J m, J n, const T *alpha, const T *A, J lda, T *B,   \
    J ldb)                                                                                         \
  X(P##trsmBatched, W, trsm, (side, {uplo, trans, diag}, m, n, alpha, A, lda, B, ldb, count),      \
    cublasSideMode_t side, __CUTOCL_TRIANGLE, J m, J n, const T *alpha, const T *const A[], J lda, \
    T *const B[], J ldb, J count)                                                                  \
  X(P##geam, W, geam, (transa, transb, m, n, alpha, A, lda, beta, B, ldb, C, ldc),                 \
    cublasOperation_t transa, cublasOperation_t transb, J m, J n, const T *alpha, const T *A,      \
    J lda, const T *beta, const T *B, J ldb, T *C, J ldc)                                          \
  X(P##dgmm, W, dgmm, (side, m, n, A, lda, x, incx, C, ldc),                                       \
    cublasSideMode_t side, J m, J n, const T *A, J lda, const T *x, J incx, T *C, J ldc)

// Level 3 with a symmetric or Hermitian matrix. S is the type of a factor that keeps it so.
#define __CUTOCL_BLAS_MIRRORED(X, J, W, P, is_hermitian, T, S)                                     \
  X(P##mm, W, symm, (is_hermitian, side, uplo, m, n, alpha, A, lda, B, ldb, beta, C, ldc),         \
    cublasSideMode_t side, cublasFillMode_t uplo, J m, J n, const T *alpha, const T *A, J lda,     \
    const T *B, J ldb, const T *beta, T *C, J ldc)                                                 \
  X(P##rk, W, syrk, (is_hermitian, uplo, trans, n, k, alpha, A, lda, {}, 0, beta, C, ldc),         \
    cublasFillMode_t uplo, cublasOperation_t trans, J n, J k, const S *alpha, const T *A, J lda,   \
    const S *beta, T *C, J ldc)                                                                    \
  X(P##r2k, W, syrk, (is_hermitian, uplo, trans, n, k, alpha, A, lda, B, ldb, beta, C, ldc),       \
    cublasFillMode_t uplo, cublasOperation_t trans, J n, J k, const T *alpha, const T *A, J lda,   \
    const T *B, J ldb, const S *beta, T *C, J ldc)

// Level 2 with a real symmetric or a Hermitian matrix.
#define __CUTOCL_BLAS_SELF_ADJOINT(X, J, W, P, T, R)                                               \
  X(P##mv, W, symv, (uplo, n, alpha, A, lda, x, incx, beta, y, incy),                              \
    cublasFillMode_t uplo, J n, const T *alpha, const T *A, J lda, const T *x, J incx,             \
    const T *beta, T *y, J incy)                                                                   \
  X(P##r, W, syr, (uplo, n, alpha, x, incx, {}, 0, A, lda),                                        \
    cublasFillMode_t uplo, J n, const R *alpha, const T *x, J incx, T *A, J lda)                   \
  X(P##r2, W, syr, (uplo, n, alpha, x, incx, y, incy, A, lda),                                     \
    cublasFillMode_t uplo, J n, const T *alpha, const T *x, J incx, const T *y, J incy, T *A, J lda)

// The products of two vectors. `u` ends their names.
#define __CUTOCL_BLAS_PAIRS(X, J, W, P, u, conjugates, T)                                          \
  X(P##dot##u, W, dot, (conjugates, n, x, incx, y, incy, result),                                  \
    J n, const T *x, J incx, const T *y, J incy, T *result)                                        \
  X(P##ger##u, W, ger, (conjugates, m, n, alpha, x, incx, y, incy, A, lda),                        \
    J m, J n, const T *alpha, const T *x, J incx, const T *y, J incy, T *A, J lda)

#define __CUTOCL_BLAS_REAL(X, J, W, P, p, T)                                                       \
  __CUTOCL_BLAS_ANY(X, J, W, P, p, P, T, T)                                                        \
  __CUTOCL_BLAS_PAIRS(X, J, W, P, , false, T)                                                      \
  __CUTOCL_BLAS_SELF_ADJOINT(X, J, W, P##sy, T, T)

// `Q` and `q` are the letter of the real type.
#define __CUTOCL_BLAS_COMPLEX(X, J, W, P, p, Q, q, T, R)                                           \
  __CUTOCL_BLAS_ANY(X, J, W, P, p, Q##p, T, R)                                                     \
  __CUTOCL_BLAS_PAIRS(X, J, W, P, u, false, T)                                                     \
  __CUTOCL_BLAS_PAIRS(X, J, W, P, c, true, T)                                                      \
  __CUTOCL_BLAS_SELF_ADJOINT(X, J, W, P##he, T, R)                                                 \
  __CUTOCL_BLAS_MIRRORED(X, J, W, P##he, true, T, R)                                               \
  X(P##q##scal, W, scal, (n, alpha, x, incx), J n, const R *alpha, T *x, J incx)                   \
  X(P##q##rot, W, rot, (n, x, incx, y, incy, c, s),                                                \
    J n, T *x, J incx, T *y, J incy, const R *c, const R *s)

// The routines that are told their types. `compute` is a cublasComputeType_t, or the cudaDataType
// of releases before 11.
#define __CUTOCL_BLAS_MIXED(X, J, W)                                                               \
  X(AxpyEx, W, axpy, (n, {alpha, ta}, {x, tx}, incx, {y, ty}, incy, execution),                    \
    J n, const void *alpha, cudaDataType ta, const void *x, cudaDataType tx, J incx, void *y,      \
    cudaDataType ty, J incy, cudaDataType execution)                                               \
  X(ScalEx, W, scal, (n, {alpha, ta}, {x, tx}, incx, execution),                                   \
    J n, const void *alpha, cudaDataType ta, void *x, cudaDataType tx, J incx,                     \
    cudaDataType execution)                                                                        \
  X(Nrm2Ex, W, reduce, (Reduction::Norm, n, {x, tx}, incx, {result, tr}, execution),               \
    J n, const void *x, cudaDataType tx, J incx, void *result, cudaDataType tr,                    \
    cudaDataType execution)                                                                        \
  X(DotEx, W, dot, (false, n, {x, tx}, incx, {y, ty}, incy, {result, tr}, execution),              \
    J n, const void *x, cudaDataType tx, J incx, const void *y, cudaDataType ty, J incy,           \
    void *result, cudaDataType tr, cudaDataType execution)                                         \
  X(DotcEx, W, dot, (true, n, {x, tx}, incx, {y, ty}, incy, {result, tr}, execution),              \
    J n, const void *x, cudaDataType tx, J incx, const void *y, cudaDataType ty, J incy,           \
    void *result, cudaDataType tr, cudaDataType execution)                                         \
  X(SgemmEx, W, gemm, (transa, transb, m, n, k, alpha, {A, ta}, lda, {B, tb}, ldb, beta, {C, tc},  \
                       ldc),                                                                       \
    __CUTOCL_GEMM_SHAPE(J), const float *alpha, const void *A, cudaDataType ta, J lda,             \
    const void *B, cudaDataType tb, J ldb, const float *beta, void *C, cudaDataType tc, J ldc)     \
  X(GemmEx, W, gemm, (transa, transb, m, n, k, factor(alpha, compute, tc), {A, ta}, lda, {B, tb},  \
                      ldb, factor(beta, compute, tc), {C, tc}, ldc),                               \
    __CUTOCL_GEMM_SHAPE(J), const void *alpha, const void *A, cudaDataType ta, J lda,              \
    const void *B, cudaDataType tb, J ldb, const void *beta, void *C, cudaDataType tc, J ldc,      \
    int compute, cublasGemmAlgo_t)                                                                 \
  X(GemmBatchedEx, W, gemm, (transa, transb, m, n, k, factor(alpha, compute, tc), {A, ta, true},   \
                             lda, {B, tb, true}, ldb, factor(beta, compute, tc), {C, tc, true},    \
                             ldc, count),                                                          \
    __CUTOCL_GEMM_SHAPE(J), const void *alpha, const void *const A[], cudaDataType ta, J lda,      \
    const void *const B[], cudaDataType tb, J ldb, const void *beta, void *const C[],              \
    cudaDataType tc, J ldc, J count, int compute, cublasGemmAlgo_t)                                \
  X(GemmStridedBatchedEx, W, gemm, (transa, transb, m, n, k, factor(alpha, compute, tc), {A, ta},  \
                                    lda, {B, tb}, ldb, factor(beta, compute, tc), {C, tc}, ldc,    \
                                    count, {sa, sb, sc}),                                          \
    __CUTOCL_GEMM_SHAPE(J), const void *alpha, const void *A, cudaDataType ta, J lda,              \
    long long sa, const void *B, cudaDataType tb, J ldb, long long sb, const void *beta, void *C,  \
    cudaDataType tc, J ldc, long long sc, J count, int compute, cublasGemmAlgo_t)

#define __CUTOCL_BLAS_SOLVERS(X, P, T)                                                             \
  X(P##getrfBatched, , getrf, (n, A, lda, pivots, infos, count),                                   \
    int n, T *const A[], int lda, int *pivots, int *infos, int count)                              \
  X(P##getrsBatched, , getrs, (trans, n, nrhs, A, lda, pivots, B, ldb, info, count),               \
    cublasOperation_t trans, int n, int nrhs, const T *const A[], int lda, const int *pivots,      \
    T *const B[], int ldb, int *info, int count)                                                   \
  X(P##getriBatched, , invert, (true, n, A, lda, pivots, C, ldc, infos, count),                    \
    int n, const T *const A[], int lda, const int *pivots, T *const C[], int ldc, int *infos,      \
    int count)                                                                                     \
  X(P##matinvBatched, , invert, (false, n, A, lda, nullptr, C, ldc, infos, count),                 \
    int n, const T *const A[], int lda, T *const C[], int ldc, int *infos, int count)              \
  X(P##gelsBatched, , gels, (trans, m, n, nrhs, A, lda, C, ldc, info, infos, count),               \
    cublasOperation_t trans, int m, int n, int nrhs, T *const A[], int lda, T *const C[], int ldc, \
    int *info, int *infos, int count)

#ifdef __cplusplus
#define __CUTOCL_BLAS_HALF(X, J, W) __CUTOCL_BLAS_PRODUCTS(X, J, W, H, __half)
#else
#define __CUTOCL_BLAS_HALF(X, J, W)
#endif

#define __CUTOCL_BLAS_INDEXED(X, J, W)                                                             \
  __CUTOCL_BLAS_REAL(X, J, W, S, s, float)                                                         \
  __CUTOCL_BLAS_REAL(X, J, W, D, d, double)                                                        \
  __CUTOCL_BLAS_COMPLEX(X, J, W, C, c, S, s, cuComplex, float)                                     \
  __CUTOCL_BLAS_COMPLEX(X, J, W, Z, z, D, d, cuDoubleComplex, double)                              \
  __CUTOCL_BLAS_HALF(X, J, W)                                                                      \
  __CUTOCL_BLAS_MIXED(X, J, W)

#define __CUTOCL_BLAS_ROUTINES(X)                                                                  \
  __CUTOCL_BLAS_INDEXED(X, int, )                                                                  \
  __CUTOCL_BLAS_INDEXED(X, int64_t, _64)                                                           \
  __CUTOCL_BLAS_SOLVERS(X, S, float)                                                               \
  __CUTOCL_BLAS_SOLVERS(X, D, double)                                                              \
  __CUTOCL_BLAS_SOLVERS(X, C, cuComplex)                                                           \
  __CUTOCL_BLAS_SOLVERS(X, Z, cuDoubleComplex)
// clang-format on
