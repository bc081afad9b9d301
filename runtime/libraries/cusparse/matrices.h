// The matrices that descriptors stand for. A sparse vector is a row, and a dense one a column.
#pragma once

#include "numbers/numbers.h"

#include <cusparse.h>

namespace cutocl::libraries::sparse {

/// An array of the program's indices. Without a type there is no array, and each index is 0.
struct Indices {
  Indices(const void *pointer, cusparseIndexType_t type) : pointer(pointer), type(type) {}
  Indices(const int *pointer) : Indices(pointer, CUSPARSE_INDEX_32I) {}
  size_t width() const { return type ? size_t{1} << type : 0; }

  const void *pointer;
  cusparseIndexType_t type;
};

/// What both kinds of matrix have.
struct Matrix {
  Data data() const { return {values, type}; }

  Int rows = 0, columns = 0;
  const void *values = nullptr;
  Type type = CUDA_R_32F;
  bool is_conjugated = false;
  int batch = 1;
  Int stride = 0;  // between the values of two matrices of a batch
};

struct Dense : Matrix {
  Dense transposed() const;
  /// One of the batch. A single matrix serves for each.
  Dense item(Int index) const;
  Lines lines() const;

  Int ld = 0;
  cusparseOrder_t order = CUSPARSE_ORDER_COL;
};

struct Sparse : Matrix {
  Sparse transposed() const;
  Sparse item(Int index) const;
  /// These hold offsets in CSR. For the columns, ask the transpose.
  Indices row_indices() const { return {row_pointer, row_type}; }
  Int row_index_count() const { return format == CUSPARSE_FORMAT_CSR ? rows + 1 : count; }

  cusparseFormat_t format = CUSPARSE_FORMAT_CSR;
  Int count = 0;
  const void *row_pointer = nullptr, *column_pointer = nullptr;
  cusparseIndexType_t row_type = {}, column_type = {};
  cusparseIndexBase_t base = CUSPARSE_INDEX_BASE_ZERO;
  Int offsets_stride = 0;
  bool is_upper = false, has_unit_diagonal = false;
};

// These fail for sizes that cuSPARSE refuses.
Dense dense_matrix(Int rows, Int columns, Int ld, Data values, cusparseOrder_t order);
Sparse sparse_matrix(cusparseFormat_t format, Int rows, Int columns, Int count, Indices of_rows,
                     Indices of_columns, cusparseIndexBase_t base, Data values);
Sparse sparse_vector(Int size, Int count, Indices indices, cusparseIndexBase_t base, Data values);
Sparse csr(cusparseIndexBase_t base, Int rows, Int columns, Int count, Data values,
           const int *offsets, const int *indices);
Sparse csr(cusparseMatDescr_t style, Int rows, Int columns, Int count, Data values,
           const int *offsets, const int *indices);
/// A matrix of which only the rows of the entries are known.
Sparse rows_alone(cusparseFormat_t format, cusparseIndexBase_t base, Int rows, Int count,
                  const int *indices);

/// Fails for a value beyond the last of its enumeration.
template <class Enum> Enum at_most(Enum value, Enum last) {
  require(static_cast<unsigned>(value) <= static_cast<unsigned>(last));
  return value;
}

template <class Descriptor> auto applied(cusparseOperation_t operation, const Descriptor *matrix) {
  auto result = deref(matrix).transposed();
  result.is_conjugated = at_most(operation, CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE) ==
                         CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE;
  return operation == CUSPARSE_OPERATION_NON_TRANSPOSE ? result.transposed() : result;
}

void require_size(const char *name, const Matrix &matrix, Int rows, Int columns);
/// Fails unless c can be the product of a and b.
void require_product(const Matrix &a, const Matrix &b, const Matrix &c);

}  // namespace cutocl::libraries::sparse

struct cusparseSpMatDescr : cutocl::libraries::sparse::Sparse {};
struct cusparseSpVecDescr : cutocl::libraries::sparse::Sparse {};
struct cusparseDnMatDescr : cutocl::libraries::sparse::Dense {};
struct cusparseDnVecDescr : cutocl::libraries::sparse::Dense {};

struct cusparseMatDescr {
  cusparseMatrixType_t kind = CUSPARSE_MATRIX_TYPE_GENERAL;
  cusparseFillMode_t half = CUSPARSE_FILL_MODE_LOWER;
  cusparseDiagType_t diagonal = CUSPARSE_DIAG_TYPE_NON_UNIT;
  cusparseIndexBase_t base = CUSPARSE_INDEX_BASE_ZERO;
};
