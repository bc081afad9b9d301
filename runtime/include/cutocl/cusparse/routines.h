// The table of cuSPARSE's routines, from which they are both declared and defined. A row is
// X(name, what the library does, the parameters after the handle).
#pragma once

// clang-format off
#define __CUTOCL_SPMV                                                                              \
  cusparseOperation_t op, const void *alpha, cusparseConstSpMatDescr_t a,                          \
  cusparseConstDnVecDescr_t x, const void *beta, cusparseDnVecDescr_t y, cudaDataType type,        \
  cusparseSpMVAlg_t alg
#define __CUTOCL_SPARSE_PRODUCT(Left, Right, Result, Alg)                                          \
  cusparseOperation_t op_a, cusparseOperation_t op_b, const void *alpha,                           \
  cusparseConst##Left##Descr_t a, cusparseConst##Right##Descr_t b, const void *beta,               \
  cusparse##Result##Descr_t c, cudaDataType type, Alg alg
#define __CUTOCL_SPMM __CUTOCL_SPARSE_PRODUCT(SpMat, DnMat, DnMat, cusparseSpMMAlg_t)
#define __CUTOCL_SDDMM __CUTOCL_SPARSE_PRODUCT(DnMat, DnMat, SpMat, cusparseSDDMMAlg_t)
#define __CUTOCL_SPGEMM                                                                            \
  __CUTOCL_SPARSE_PRODUCT(SpMat, SpMat, SpMat, cusparseSpGEMMAlg_t), cusparseSpGEMMDescr_t plan
#define __CUTOCL_SPGEMM_REUSE                                                                      \
  cusparseOperation_t op_a, cusparseOperation_t op_b, cusparseConstSpMatDescr_t a,                 \
  cusparseConstSpMatDescr_t b, cusparseSpMatDescr_t c, cusparseSpGEMMAlg_t alg,                    \
  cusparseSpGEMMDescr_t plan
#define __CUTOCL_SPSV                                                                              \
  cusparseOperation_t op, const void *alpha, cusparseConstSpMatDescr_t a,                          \
  cusparseConstDnVecDescr_t x, cusparseDnVecDescr_t y, cudaDataType type, cusparseSpSVAlg_t alg,   \
  cusparseSpSVDescr_t plan
#define __CUTOCL_SPSM                                                                              \
  cusparseOperation_t op_a, cusparseOperation_t op_b, const void *alpha,                           \
  cusparseConstSpMatDescr_t a, cusparseConstDnMatDescr_t b, cusparseDnMatDescr_t c,                \
  cudaDataType type, cusparseSpSMAlg_t alg, cusparseSpSMDescr_t plan
#define __CUTOCL_SPVV                                                                              \
  cusparseOperation_t op, cusparseConstSpVecDescr_t x, cusparseConstDnVecDescr_t y
#define __CUTOCL_TO_DENSE                                                                          \
  cusparseConstSpMatDescr_t a, cusparseDnMatDescr_t b, cusparseSparseToDenseAlg_t alg
#define __CUTOCL_TO_SPARSE                                                                         \
  cusparseConstDnMatDescr_t a, cusparseSpMatDescr_t b, cusparseDenseToSparseAlg_t alg
#define __CUTOCL_CSR2CSC                                                                           \
  int m, int n, int nnz, const void *values, const int *offsets, const int *indices,               \
  void *csc_values, int *csc_offsets, int *csc_indices, cudaDataType type, cusparseAction_t copy,  \
  cusparseIndexBase_t base, cusparseCsr2CscAlg_t alg
#define __CUTOCL_SPARSE_SORT int m, int n, int nnz, const int *first, const int *second

// A routine, and the question about its buffer.
#define __CUTOCL_SPARSE_BUFFERED(X, name, question, action, parameters)                            \
  X(question, ask(bytes), parameters, size_t *bytes)                                               \
  X(name, action, parameters, void *buffer)

#define __CUTOCL_SPARSE_GENERIC(X)                                                                 \
  X(cusparseAxpby, axpby(call, alpha, deref(x), beta, deref(y)),                                   \
    const void *alpha, cusparseConstSpVecDescr_t x, const void *beta, cusparseDnVecDescr_t y)      \
  X(cusparseGather, exchange(call, Exchange::Gather, deref(x), deref(y)),                          \
    cusparseConstDnVecDescr_t y, cusparseSpVecDescr_t x)                                           \
  X(cusparseScatter, exchange(call, Exchange::Scatter, deref(x), deref(y)),                        \
    cusparseConstSpVecDescr_t x, cusparseDnVecDescr_t y)                                           \
  X(cusparseRot, exchange(call, Exchange::Rotate, deref(x), deref(y), c, s),                       \
    const void *c, const void *s, cusparseSpVecDescr_t x, cusparseDnVecDescr_t y)                  \
  X(cusparseSpVV_bufferSize, ask(bytes),                                                           \
    __CUTOCL_SPVV, const void *result, cudaDataType type, size_t *bytes)                           \
  X(cusparseSpVV, dot(call, op, deref(x), deref(y), {result, type}),                               \
    __CUTOCL_SPVV, void *result, cudaDataType type, void *buffer)                                  \
  __CUTOCL_SPARSE_BUFFERED(X, cusparseSpMV, cusparseSpMV_bufferSize,                               \
    multiply(call, alpha, applied(op, a), deref(x), beta, deref(y), type), __CUTOCL_SPMV)          \
  X(cusparseSpMV_preprocess, applied(op, a), __CUTOCL_SPMV, void *buffer)                          \
  __CUTOCL_SPARSE_BUFFERED(X, cusparseSpMM, cusparseSpMM_bufferSize,                               \
    multiply(call, alpha, applied(op_a, a), applied(op_b, b), beta, deref(c), type), __CUTOCL_SPMM)\
  X(cusparseSpMM_preprocess, applied(op_a, a), __CUTOCL_SPMM, void *buffer)                        \
  __CUTOCL_SPARSE_BUFFERED(X, cusparseSDDMM, cusparseSDDMM_bufferSize,                             \
    sample(call, alpha, applied(op_a, a), applied(op_b, b), beta, deref(c), type), __CUTOCL_SDDMM) \
  X(cusparseSDDMM_preprocess, applied(op_a, a), __CUTOCL_SDDMM, void *buffer)                      \
  __CUTOCL_SPARSE_BUFFERED(X, cusparseSpSV_analysis, cusparseSpSV_bufferSize,                      \
    analyse(call, applied(op, a), deref(plan)), __CUTOCL_SPSV)                                     \
  X(cusparseSpSV_solve, solve(call, {alpha, type}, deref(plan), deref(x), deref(y)), __CUTOCL_SPSV)\
  X(cusparseSpSV_updateMatrix,                                                                     \
    update(call, deref(plan), values, part == CUSPARSE_SPSV_UPDATE_DIAGONAL),                      \
    cusparseSpSVDescr_t plan, void *values, cusparseSpSVUpdate_t part)                             \
  __CUTOCL_SPARSE_BUFFERED(X, cusparseSpSM_analysis, cusparseSpSM_bufferSize,                      \
    analyse(call, applied(op_a, a), deref(plan)), __CUTOCL_SPSM)                                   \
  X(cusparseSpSM_solve, solve(call, {alpha, type}, deref(plan), applied(op_b, b), deref(c)),       \
    __CUTOCL_SPSM)                                                                                 \
  X(cusparseSpSM_updateMatrix,                                                                     \
    update(call, deref(plan), values, part == CUSPARSE_SPSM_UPDATE_DIAGONAL),                      \
    cusparseSpSMDescr_t plan, void *values, cusparseSpSMUpdate_t part)                             \
  X(cusparseSpGEMM_workEstimation,                                                                 \
    buffer ? count_products(call, applied(op_a, a), applied(op_b, b), deref(plan)) : ask(bytes),   \
    __CUTOCL_SPGEMM, size_t *bytes, void *buffer)                                                  \
  X(cusparseSpGEMM_estimateMemory, ask(buffer ? later_bytes : bytes),                              \
    __CUTOCL_SPGEMM, float fraction, size_t *bytes, void *buffer, size_t *later_bytes)             \
  X(cusparseSpGEMM_compute,                                                                        \
    buffer ? find_product(call, applied(op_a, a), applied(op_b, b), deref(c), deref(plan))         \
           : ask(bytes),                                                                           \
    __CUTOCL_SPGEMM, size_t *bytes, void *buffer)                                                  \
  X(cusparseSpGEMM_copy, store_product(call, {alpha, type}, deref(plan), {beta, type}, deref(c)),  \
    __CUTOCL_SPGEMM)                                                                               \
  X(cusparseSpGEMMreuse_workEstimation,                                                            \
    buffer ? count_products(call, applied(op_a, a), applied(op_b, b), deref(plan)) : ask(bytes),   \
    __CUTOCL_SPGEMM_REUSE, size_t *bytes, void *buffer)                                            \
  X(cusparseSpGEMMreuse_nnz,                                                                       \
    buffer ? find_product(call, applied(op_a, a), applied(op_b, b), deref(c), deref(plan))         \
           : (ask(bytes), ask(bytes3), ask(bytes4)),                                               \
    __CUTOCL_SPGEMM_REUSE, size_t *bytes, void *buffer, size_t *bytes3, void *buffer3,             \
    size_t *bytes4, void *buffer4)                                                                 \
  X(cusparseSpGEMMreuse_copy, buffer ? store_pattern(call, deref(plan), deref(c)) : ask(bytes),    \
    __CUTOCL_SPGEMM_REUSE, size_t *bytes, void *buffer)                                            \
  X(cusparseSpGEMMreuse_compute,                                                                   \
    repeat_product(call, {alpha, type}, applied(op_a, a), applied(op_b, b), {beta, type},          \
                   deref(c)),                                                                      \
    __CUTOCL_SPGEMM)                                                                               \
  __CUTOCL_SPARSE_BUFFERED(X, cusparseSparseToDense, cusparseSparseToDense_bufferSize,             \
    to_dense(call, deref(a), deref(b)), __CUTOCL_TO_DENSE)                                         \
  __CUTOCL_SPARSE_BUFFERED(X, cusparseDenseToSparse_analysis, cusparseDenseToSparse_bufferSize,    \
    find_entries(call, deref(a), deref(b)), __CUTOCL_TO_SPARSE)                                    \
  X(cusparseDenseToSparse_convert, to_sparse(call, deref(a), deref(b)),                            \
    __CUTOCL_TO_SPARSE, void *buffer)

#define __CUTOCL_SPARSE_INDICES(X)                                                                 \
  __CUTOCL_SPARSE_BUFFERED(X, cusparseCsr2cscEx2, cusparseCsr2cscEx2_bufferSize,                   \
    convert(call, csr(base, m, n, nnz, {values, type}, offsets, indices),                          \
            csr(base, n, m, nnz, {csc_values, type}, csc_offsets, csc_indices).transposed(),       \
            copy == CUSPARSE_ACTION_NUMERIC),                                                      \
    __CUTOCL_CSR2CSC)                                                                              \
  X(cusparseXcoo2csr, convert(call, rows_alone(CUSPARSE_FORMAT_COO, base, m, nnz, rows),           \
                              rows_alone(CUSPARSE_FORMAT_CSR, base, m, nnz, offsets), false),      \
    const int *rows, int nnz, int m, int *offsets, cusparseIndexBase_t base)                       \
  X(cusparseXcsr2coo, convert(call, rows_alone(CUSPARSE_FORMAT_CSR, base, m, nnz, offsets),        \
                              rows_alone(CUSPARSE_FORMAT_COO, base, m, nnz, rows), false),         \
    const int *offsets, int nnz, int m, int *rows, cusparseIndexBase_t base)                       \
  X(cusparseCreateIdentityPermutation, count_up(call, n, order), int n, int *order)                \
  X(cusparseXcoosort_bufferSizeExt, ask(bytes), __CUTOCL_SPARSE_SORT, size_t *bytes)               \
  X(cusparseXcsrsort_bufferSizeExt, ask(bytes), __CUTOCL_SPARSE_SORT, size_t *bytes)               \
  X(cusparseXcscsort_bufferSizeExt, ask(bytes), __CUTOCL_SPARSE_SORT, size_t *bytes)               \
  X(cusparseXcoosortByRow, sort_coordinates(call, nnz, rows, cols, order),                         \
    int m, int n, int nnz, int *rows, int *cols, int *order, void *buffer)                         \
  X(cusparseXcoosortByColumn, sort_coordinates(call, nnz, cols, rows, order),                      \
    int m, int n, int nnz, int *rows, int *cols, int *order, void *buffer)                         \
  X(cusparseXcsrsort, sort_rows(call, csr(descr, m, n, nnz, order, offsets, indices)),             \
    int m, int n, int nnz, cusparseMatDescr_t descr, const int *offsets, int *indices, int *order, \
    void *buffer)                                                                                  \
  X(cusparseXcscsort, sort_rows(call, csr(descr, n, m, nnz, order, offsets, indices)),             \
    int m, int n, int nnz, cusparseMatDescr_t descr, const int *offsets, int *indices, int *order, \
    void *buffer)                                                                                  \
  X(cusparseXcsrgeam2Nnz,                                                                          \
    find_sum(call, csr(descr_a, m, n, nnz_a, {}, offsets_a, indices_a),                            \
             csr(descr_b, m, n, nnz_b, {}, offsets_b, indices_b),                                  \
             csr(descr, m, n, 0, {}, offsets, nullptr), nnz),                                      \
    int m, int n, cusparseMatDescr_t descr_a, int nnz_a, const int *offsets_a,                     \
    const int *indices_a, cusparseMatDescr_t descr_b, int nnz_b, const int *offsets_b,             \
    const int *indices_b, cusparseMatDescr_t descr, int *offsets, int *nnz, void *buffer)          \
  X(cusparseXcsrilu02_zeroPivot, return zero_pivot(call, deref(info), position),                   \
    csrilu02Info_t info, int *position)                                                            \
  X(cusparseXcsric02_zeroPivot, return zero_pivot(call, deref(info), position),                    \
    csric02Info_t info, int *position)

// P is the start of the names for the element type T.
#define __CUTOCL_SPARSE_SQUARE(T, Info)                                                            \
  int m, int nnz, cusparseMatDescr_t descr, T *values, const int *offsets, const int *indices,     \
  Info info
#define __CUTOCL_SPARSE_INCOMPLETE(X, name, T, Info)                                               \
  X(name##_bufferSize, ask(bytes), __CUTOCL_SPARSE_SQUARE(T, Info), int *bytes)                    \
  X(name##_bufferSizeExt, ask(bytes), __CUTOCL_SPARSE_SQUARE(T, Info), size_t *bytes)              \
  X(name##_analysis,                                                                               \
    find_diagonal(call, csr(descr, m, m, nnz, values, offsets, indices), deref(info)),             \
    __CUTOCL_SPARSE_SQUARE(const T, Info), cusparseSolvePolicy_t policy, void *buffer)             \
  X(name, factorise(call, csr(descr, m, m, nnz, values, offsets, indices), deref(info)),           \
    __CUTOCL_SPARSE_SQUARE(T, Info), cusparseSolvePolicy_t policy, void *buffer)
#define __CUTOCL_SPARSE_SUM(T)                                                                     \
  int m, int n, const T *alpha, cusparseMatDescr_t descr_a, int nnz_a, const T *values_a,          \
  const int *offsets_a, const int *indices_a, const T *beta, cusparseMatDescr_t descr_b,           \
  int nnz_b, const T *values_b, const int *offsets_b, const int *indices_b,                        \
  cusparseMatDescr_t descr
#define __CUTOCL_SPARSE_BANDS(T) const T *below, const T *diagonal, const T *above
#define __CUTOCL_SPARSE_TRIDIAGONAL(X, name, T)                                                    \
  X(name##_bufferSizeExt, ask(bytes),                                                              \
    int m, int n, __CUTOCL_SPARSE_BANDS(T), const T *b, int ldb, size_t *bytes)                    \
  X(name, solve_tridiagonal(call, m, n, {below, diagonal, above}, b, ldb, false),                  \
    int m, int n, __CUTOCL_SPARSE_BANDS(T), T *b, int ldb, void *buffer)

#define __CUTOCL_SPARSE_TYPED(X, P, T)                                                             \
  __CUTOCL_SPARSE_INCOMPLETE(X, P##csrilu02, T, csrilu02Info_t)                                    \
  __CUTOCL_SPARSE_INCOMPLETE(X, P##csric02, T, csric02Info_t)                                      \
  X(P##csrilu02_numericBoost, set_boost(call, deref(info), enable, tolerance, value),              \
    csrilu02Info_t info, int enable, double *tolerance, T *value)                                  \
  X(P##nnz,                                                                                        \
    count_entries(call, direction, dense_matrix(m, n, lda, a, CUSPARSE_ORDER_COL), counts, nnz),   \
    cusparseDirection_t direction, int m, int n, cusparseMatDescr_t descr, const T *a, int lda,    \
    int *counts, int *nnz)                                                                         \
  X(P##csrgeam2_bufferSizeExt, ask(bytes),                                                         \
    __CUTOCL_SPARSE_SUM(T), const T *values, const int *offsets, const int *indices, size_t *bytes)\
  X(P##csrgeam2,                                                                                   \
    add(call, alpha, csr(descr_a, m, n, nnz_a, values_a, offsets_a, indices_a),                    \
        beta, csr(descr_b, m, n, nnz_b, values_b, offsets_b, indices_b),                           \
        csr(descr, m, n, 0, values, offsets, indices)),                                            \
    __CUTOCL_SPARSE_SUM(T), T *values, int *offsets, int *indices, void *buffer)                   \
  __CUTOCL_SPARSE_TRIDIAGONAL(X, P##gtsv2, T)                                                      \
  __CUTOCL_SPARSE_TRIDIAGONAL(X, P##gtsv2_nopivot, T)                                              \
  X(P##gtsv2StridedBatch_bufferSizeExt, ask(bytes),                                                \
    int m, __CUTOCL_SPARSE_BANDS(T), const T *x, int count, int stride, size_t *bytes)             \
  X(P##gtsv2StridedBatch,                                                                          \
    solve_tridiagonal(call, m, count, {below, diagonal, above}, x, stride, true),                  \
    int m, __CUTOCL_SPARSE_BANDS(T), T *x, int count, int stride, void *buffer)

#define __CUTOCL_SPARSE_ROUTINES(X)                                                                \
  X(cusparseGetVersion, deref(version) = CUSPARSE_VERSION, int *version)                           \
  X(cusparseSetStream, handle->stream = stream, cudaStream_t stream)                               \
  X(cusparseGetStream, deref(stream) = handle->stream, cudaStream_t *stream)                       \
  X(cusparseSetPointerMode, handle->pointer_mode = at_most(mode, CUSPARSE_POINTER_MODE_DEVICE),    \
    cusparsePointerMode_t mode)                                                                    \
  X(cusparseGetPointerMode, deref(mode) = handle->pointer_mode, cusparsePointerMode_t *mode)       \
  __CUTOCL_SPARSE_GENERIC(X)                                                                       \
  __CUTOCL_SPARSE_INDICES(X)                                                                       \
  __CUTOCL_SPARSE_TYPED(X, cusparseS, float)                                                       \
  __CUTOCL_SPARSE_TYPED(X, cusparseD, double)                                                      \
  __CUTOCL_SPARSE_TYPED(X, cusparseC, cuComplex)                                                   \
  __CUTOCL_SPARSE_TYPED(X, cusparseZ, cuDoubleComplex)
// clang-format on
