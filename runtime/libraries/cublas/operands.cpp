// Checks a routine's arguments.
#include "cublas/operands.h"

namespace cutocl::libraries::blas {

Int Shape::span() const {
  return 1 + (rows - 1) * std::abs(row_step) + (columns - 1) * std::abs(column_step) +
         (count - 1) * std::abs(batch_step);
}

Operand vector(const char *name, Data data, Int n, Int step) {
  if (n < 0)
    fail(cudaErrorInvalidValue, concat(name, " has a negative size"));
  return {name, data, {.rows = n, .row_step = step, .column_step = std::max<Int>(n, 1)}};
}

Operand stepping_vector(const char *name, Data data, Int n, Int step) {
  if (step == 0)
    fail(cudaErrorInvalidValue, concat("the increment of ", name, " is 0"));
  return vector(name, data, n, step);
}

Operand matrix(const char *name, Data data, Int rows, Int columns, Int ld, Int count,
               Int batch_step) {
  if (rows < 0 || columns < 0 || count < 0)
    fail(cudaErrorInvalidValue, concat(name, " has a negative size"));
  if (ld < std::max<Int>(rows, 1))
    fail(cudaErrorInvalidValue,
         concat(name, " has ", rows, " rows, but a leading dimension of ", ld));
  if (batch_step < 0 && count > 1)
    fail(cudaErrorNotSupported, concat(name, " has a negative stride"));
  return {name, data, {rows, columns, count, 1, ld, batch_step}};
}

Operand matrix(const char *name, cublasOperation_t operation, Data data, Int rows, Int columns,
               Int ld, Int count, Int batch_step) {
  if (static_cast<unsigned>(operation) > CUBLAS_OP_C)
    fail(cudaErrorInvalidValue, concat("the operation on ", name, " is not N, T or C"));
  if (operation != CUBLAS_OP_N)
    std::swap(rows, columns);
  return matrix(name, data, rows, columns, ld, count, batch_step);
}

}  // namespace cutocl::libraries::blas
