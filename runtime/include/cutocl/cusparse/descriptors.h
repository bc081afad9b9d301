// The table of cuSPARSE's functions that make, read and change handles and descriptors, from which
// they are both declared and defined. A row is X(name, what the library does, the parameters).
#pragma once

// clang-format off
#define __CUTOCL_SPARSE_OBJECT(X, maker, destroyer, T)                                             \
  X(maker, create(descr), T *descr)                                                                \
  X(destroyer, delete descr, T descr)

// `K` is Const or nothing, and `Q` the qualifier to match.
#define __CUTOCL_SPARSE_ACCESS(X, K, Q)                                                            \
  X(cusparseCreate##K##SpVec,                                                                      \
    create(descr, sparse_vector(size, nnz, {indices, index}, base, {values, type})),               \
    cusparse##K##SpVecDescr_t *descr, int64_t size, int64_t nnz, Q void *indices, Q void *values,  \
    cusparseIndexType_t index, cusparseIndexBase_t base, cudaDataType type)                        \
  X(cusparse##K##SpVecGet,                                                                         \
    tell(descr, size, &Sparse::columns, nnz, &Sparse::count, indices, &Sparse::column_pointer,     \
         values, &Sparse::values, index, &Sparse::column_type, base, &Sparse::base,                \
         type, &Sparse::type),                                                                     \
    cusparse##K##SpVecDescr_t descr, int64_t *size, int64_t *nnz, Q void **indices,                \
    Q void **values, cusparseIndexType_t *index, cusparseIndexBase_t *base, cudaDataType *type)    \
  X(cusparseCreate##K##DnVec,                                                                      \
    create(descr, dense_matrix(size, 1, size, {values, type}, CUSPARSE_ORDER_COL)),                \
    cusparse##K##DnVecDescr_t *descr, int64_t size, Q void *values, cudaDataType type)             \
  X(cusparse##K##DnVecGet,                                                                         \
    tell(descr, size, &Dense::rows, values, &Dense::values, type, &Dense::type),                   \
    cusparse##K##DnVecDescr_t descr, int64_t *size, Q void **values, cudaDataType *type)           \
  X(cusparseCreate##K##DnMat, create(descr, dense_matrix(rows, cols, ld, {values, type}, order)),  \
    cusparse##K##DnMatDescr_t *descr, int64_t rows, int64_t cols, int64_t ld, Q void *values,      \
    cudaDataType type, cusparseOrder_t order)                                                      \
  X(cusparse##K##DnMatGet,                                                                         \
    tell(descr, rows, &Dense::rows, cols, &Dense::columns, ld, &Dense::ld, values, &Dense::values, \
         type, &Dense::type, order, &Dense::order),                                                \
    cusparse##K##DnMatDescr_t descr, int64_t *rows, int64_t *cols, int64_t *ld, Q void **values,   \
    cudaDataType *type, cusparseOrder_t *order)                                                    \
  X(cusparseCreate##K##Csr,                                                                        \
    create(descr, sparse_matrix(CUSPARSE_FORMAT_CSR, rows, cols, nnz, {offsets, offset},           \
                                {indices, index}, base, {values, type})),                          \
    __CUTOCL_SPARSE_COMPRESSED(cusparse##K##SpMatDescr_t *, Q void *, ))                           \
  X(cusparseCreate##K##Csc,                                                                        \
    create(descr, sparse_matrix(CUSPARSE_FORMAT_CSC, rows, cols, nnz, {indices, index},            \
                                {offsets, offset}, base, {values, type})),                         \
    __CUTOCL_SPARSE_COMPRESSED(cusparse##K##SpMatDescr_t *, Q void *, ))                           \
  X(cusparseCreate##K##Coo,                                                                        \
    create(descr, sparse_matrix(CUSPARSE_FORMAT_COO, rows, cols, nnz, {row_indices, index},        \
                                {col_indices, index}, base, {values, type})),                      \
    __CUTOCL_SPARSE_COORDINATES(cusparse##K##SpMatDescr_t *, Q void *, ))                          \
  X(cusparse##K##CsrGet,                                                                           \
    tell_matrix(CUSPARSE_FORMAT_CSR, descr, rows, cols, nnz, offsets, indices, values, offset,     \
                index, base, type),                                                                \
    __CUTOCL_SPARSE_COMPRESSED(cusparse##K##SpMatDescr_t, Q void *, *))                            \
  X(cusparse##K##CscGet,                                                                           \
    tell_matrix(CUSPARSE_FORMAT_CSC, descr, rows, cols, nnz, indices, offsets, values, index,      \
                offset, base, type),                                                               \
    __CUTOCL_SPARSE_COMPRESSED(cusparse##K##SpMatDescr_t, Q void *, *))                            \
  X(cusparse##K##CooGet,                                                                           \
    tell_matrix(CUSPARSE_FORMAT_COO, descr, rows, cols, nnz, row_indices, col_indices, values,     \
                index, index, base, type),                                                         \
    __CUTOCL_SPARSE_COORDINATES(cusparse##K##SpMatDescr_t, Q void *, *))

// `p` is a star where the parameters are results.
#define __CUTOCL_SPARSE_COMPRESSED(Descr, Array, p)                                                \
  Descr descr, int64_t p rows, int64_t p cols, int64_t p nnz, Array p offsets, Array p indices,    \
  Array p values, cusparseIndexType_t p offset, cusparseIndexType_t p index,                       \
  cusparseIndexBase_t p base, cudaDataType p type
#define __CUTOCL_SPARSE_COORDINATES(Descr, Array, p)                                               \
  Descr descr, int64_t p rows, int64_t p cols, int64_t p nnz, Array p row_indices,                 \
  Array p col_indices, Array p values, cusparseIndexType_t p index, cusparseIndexBase_t p base,    \
  cudaDataType p type

#define __CUTOCL_SPARSE_VALUES(X, Kind, Class)                                                     \
  X(cusparseDestroy##Kind, delete &deref(descr), cusparseConst##Kind##Descr_t descr)               \
  X(cusparse##Kind##GetValues, tell(descr, values, &Class::values),                                \
    cusparse##Kind##Descr_t descr, void **values)                                                  \
  X(cusparseConst##Kind##GetValues, tell(descr, values, &Class::values),                           \
    cusparseConst##Kind##Descr_t descr, const void **values)                                       \
  X(cusparse##Kind##SetValues, deref(descr).values = values,                                       \
    cusparse##Kind##Descr_t descr, void *values)

#define __CUTOCL_SPARSE_DESCRIPTORS(X)                                                             \
  X(cusparseCreate, (check_cuda(cudaFree(nullptr)), create(handle)), cusparseHandle_t *handle)     \
  X(cusparseDestroy, destroy(handle), cusparseHandle_t handle)                                     \
  X(cusparseGetProperty, deref(value) = version_part(type), libraryPropertyType type, int *value)  \
  __CUTOCL_SPARSE_OBJECT(X, cusparseCreateMatDescr, cusparseDestroyMatDescr, cusparseMatDescr_t)   \
  __CUTOCL_SPARSE_OBJECT(X, cusparseSpSV_createDescr, cusparseSpSV_destroyDescr,                   \
                         cusparseSpSVDescr_t)                                                      \
  __CUTOCL_SPARSE_OBJECT(X, cusparseSpSM_createDescr, cusparseSpSM_destroyDescr,                   \
                         cusparseSpSMDescr_t)                                                      \
  __CUTOCL_SPARSE_OBJECT(X, cusparseSpGEMM_createDescr, cusparseSpGEMM_destroyDescr,               \
                         cusparseSpGEMMDescr_t)                                                    \
  __CUTOCL_SPARSE_OBJECT(X, cusparseCreateCsrilu02Info, cusparseDestroyCsrilu02Info,               \
                         csrilu02Info_t)                                                           \
  __CUTOCL_SPARSE_OBJECT(X, cusparseCreateCsric02Info, cusparseDestroyCsric02Info, csric02Info_t)  \
  X(cusparseSetMatType, deref(descr).kind = at_most(kind, CUSPARSE_MATRIX_TYPE_TRIANGULAR),        \
    cusparseMatDescr_t descr, cusparseMatrixType_t kind)                                           \
  X(cusparseSetMatFillMode, deref(descr).half = at_most(fill, CUSPARSE_FILL_MODE_UPPER),           \
    cusparseMatDescr_t descr, cusparseFillMode_t fill)                                             \
  X(cusparseSetMatDiagType, deref(descr).diagonal = at_most(diag, CUSPARSE_DIAG_TYPE_UNIT),        \
    cusparseMatDescr_t descr, cusparseDiagType_t diag)                                             \
  X(cusparseSetMatIndexBase, deref(descr).base = at_most(base, CUSPARSE_INDEX_BASE_ONE),           \
    cusparseMatDescr_t descr, cusparseIndexBase_t base)                                            \
  __CUTOCL_SPARSE_ACCESS(X, , )                                                                    \
  __CUTOCL_SPARSE_ACCESS(X, Const, const)                                                          \
  __CUTOCL_SPARSE_VALUES(X, SpVec, Sparse)                                                         \
  __CUTOCL_SPARSE_VALUES(X, SpMat, Sparse)                                                         \
  __CUTOCL_SPARSE_VALUES(X, DnVec, Dense)                                                          \
  __CUTOCL_SPARSE_VALUES(X, DnMat, Dense)                                                          \
  X(cusparseSpVecGetIndexBase, tell(descr, base, &Sparse::base),                                   \
    cusparseConstSpVecDescr_t descr, cusparseIndexBase_t *base)                                    \
  X(cusparseSpMatGetIndexBase, tell(descr, base, &Sparse::base),                                   \
    cusparseConstSpMatDescr_t descr, cusparseIndexBase_t *base)                                    \
  X(cusparseSpMatGetFormat, tell(descr, format, &Sparse::format),                                  \
    cusparseConstSpMatDescr_t descr, cusparseFormat_t *format)                                     \
  X(cusparseSpMatGetSize,                                                                          \
    tell(descr, rows, &Sparse::rows, cols, &Sparse::columns, nnz, &Sparse::count),                 \
    cusparseConstSpMatDescr_t descr, int64_t *rows, int64_t *cols, int64_t *nnz)                   \
  X(cusparseSpMatGetAttribute, get_attribute(deref(descr), attribute, data, bytes),                \
    cusparseConstSpMatDescr_t descr, cusparseSpMatAttribute_t attribute, void *data, size_t bytes) \
  X(cusparseSpMatSetAttribute, set_attribute(deref(descr), attribute, data, bytes),                \
    cusparseSpMatDescr_t descr, cusparseSpMatAttribute_t attribute, void *data, size_t bytes)      \
  X(cusparseCsrSetPointers, point(CUSPARSE_FORMAT_CSR, deref(descr), offsets, indices, values),    \
    cusparseSpMatDescr_t descr, void *offsets, void *indices, void *values)                        \
  X(cusparseCscSetPointers, point(CUSPARSE_FORMAT_CSC, deref(descr), indices, offsets, values),    \
    cusparseSpMatDescr_t descr, void *offsets, void *indices, void *values)                        \
  X(cusparseCooSetPointers, point(CUSPARSE_FORMAT_COO, deref(descr), rows, cols, values),          \
    cusparseSpMatDescr_t descr, void *rows, void *cols, void *values)                              \
  X(cusparseSpMatGetStridedBatch, tell(descr, count, &Sparse::batch),                              \
    cusparseConstSpMatDescr_t descr, int *count)                                                   \
  X(cusparseCsrSetStridedBatch, set_batch(deref(descr), count, stride, offsets_stride),            \
    cusparseSpMatDescr_t descr, int count, int64_t offsets_stride, int64_t stride)                 \
  X(cusparseCooSetStridedBatch, set_batch(deref(descr), count, stride, 0),                         \
    cusparseSpMatDescr_t descr, int count, int64_t stride)                                         \
  X(cusparseDnMatGetStridedBatch, tell(descr, count, &Dense::batch, stride, &Dense::stride),       \
    cusparseConstDnMatDescr_t descr, int *count, int64_t *stride)                                  \
  X(cusparseDnMatSetStridedBatch, set_batch(deref(descr), count, stride),                          \
    cusparseDnMatDescr_t descr, int count, int64_t stride)                                         \
  X(cusparseSpGEMM_getNumProducts, tell(descr, count, &cusparseSpGEMMDescr::products),             \
    cusparseSpGEMMDescr_t descr, int64_t *count)
// clang-format on
