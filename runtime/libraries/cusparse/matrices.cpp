// Checks the descriptions of matrices, and derives others from them.
#include "cusparse/matrices.h"

#include <climits>

namespace cutocl::libraries::sparse {
namespace {

void skip(const void *&pointer, Int elements, size_t size) {
  pointer = static_cast<const char *>(pointer) + elements * size;
}

Matrix checked_matrix(Int rows, Int columns, Data values) {
  if (rows < 0 || columns < 0)
    fail(cudaErrorInvalidValue, "a size is negative");
  return {rows, columns, values.pointer, info_of(values.type).type};
}

}  // namespace

Dense Dense::transposed() const {
  Dense result = *this;
  std::swap(result.rows, result.columns);
  result.order = order == CUSPARSE_ORDER_COL ? CUSPARSE_ORDER_ROW : CUSPARSE_ORDER_COL;
  return result;
}

Dense Dense::item(Int index) const {
  Dense result = *this;
  skip(result.values, index % batch * stride, info_of(type).size);
  return result;
}

Lines Dense::lines() const {
  if (order == CUSPARSE_ORDER_ROW)
    return transposed().lines();
  const size_t size = info_of(type).size;
  return {rows * size, static_cast<size_t>(columns), ld * size};
}

Sparse Sparse::transposed() const {
  Sparse result = *this;
  std::swap(result.rows, result.columns);
  std::swap(result.row_pointer, result.column_pointer);
  std::swap(result.row_type, result.column_type);
  result.is_upper = !is_upper;
  if (format != CUSPARSE_FORMAT_COO)
    result.format = format == CUSPARSE_FORMAT_CSR ? CUSPARSE_FORMAT_CSC : CUSPARSE_FORMAT_CSR;
  return result;
}

Sparse Sparse::item(Int index) const {
  index %= batch;
  Sparse result = *this;
  skip(result.values, index * stride, info_of(type).size);
  skip(result.row_pointer, index * (format == CUSPARSE_FORMAT_CSR ? offsets_stride : stride),
       row_indices().width());
  skip(result.column_pointer, index * (format == CUSPARSE_FORMAT_CSC ? offsets_stride : stride),
       transposed().row_indices().width());
  return result;
}

Dense dense_matrix(Int rows, Int columns, Int ld, Data values, cusparseOrder_t order) {
  require(order == CUSPARSE_ORDER_COL || order == CUSPARSE_ORDER_ROW);
  if (const Int least = order == CUSPARSE_ORDER_COL ? rows : columns; ld < least)
    fail(cudaErrorInvalidValue, concat("the leading dimension is ", ld, ", but must be ", least));
  return {checked_matrix(rows, columns, values), ld, order};
}

Sparse sparse_matrix(cusparseFormat_t format, Int rows, Int columns, Int count, Indices of_rows,
                     Indices of_columns, cusparseIndexBase_t base, Data values) {
  if (count < 0)
    fail(cudaErrorInvalidValue, "the number of entries is negative");
  if (std::max({rows, columns, count}) > INT_MAX)
    fail(cudaErrorNotSupported, "the matrix has more than 2^31 rows, columns or entries");
  return {checked_matrix(rows, columns, values),
          format,
          count,
          of_rows.pointer,
          of_columns.pointer,
          at_most(of_rows.type, CUSPARSE_INDEX_64I),
          at_most(of_columns.type, CUSPARSE_INDEX_64I),
          at_most(base, CUSPARSE_INDEX_BASE_ONE)};
}

Sparse sparse_vector(Int size, Int count, Indices indices, cusparseIndexBase_t base, Data values) {
  if (count > size)
    fail(cudaErrorInvalidValue, concat("a vector of size ", size, " has ", count, " entries"));
  return sparse_matrix(CUSPARSE_FORMAT_COO, 1, size, count, {nullptr, {}}, indices, base, values);
}

Sparse csr(cusparseIndexBase_t base, Int rows, Int columns, Int count, Data values,
           const int *offsets, const int *indices) {
  return sparse_matrix(CUSPARSE_FORMAT_CSR, rows, columns, count, offsets, indices, base, values);
}

Sparse csr(cusparseMatDescr_t style, Int rows, Int columns, Int count, Data values,
           const int *offsets, const int *indices) {
  return csr(deref(style).base, rows, columns, count, values, offsets, indices);
}

Sparse rows_alone(cusparseFormat_t format, cusparseIndexBase_t base, Int rows, Int count,
                  const int *indices) {
  return sparse_matrix(format, rows, 1, count, indices, {nullptr, {}}, base, {});
}

void require_size(const char *name, const Matrix &matrix, Int rows, Int columns) {
  if (matrix.rows != rows || matrix.columns != columns)
    fail(cudaErrorInvalidValue, concat(name, " is ", matrix.rows, " by ", matrix.columns,
                                       ", but must be ", rows, " by ", columns));
}

void require_product(const Matrix &a, const Matrix &b, const Matrix &c) {
  require_size("the second operand", b, a.columns, b.columns);
  require_size("the result", c, a.rows, b.columns);
  if ((a.batch != 1 && a.batch != c.batch) || (b.batch != 1 && b.batch != c.batch))
    fail(cudaErrorInvalidValue, "the batches differ in size");
}

}  // namespace cutocl::libraries::sparse
