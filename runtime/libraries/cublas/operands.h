// The arguments of a routine as the program gives them: typed pointers, factors and matrices.
#pragma once

#include "numbers/numbers.h"

#include <cublas_api.h>

/// What a cublasHandle_t points to.
struct cublasContext {
  cudaStream_t stream = nullptr;
  cublasPointerMode_t pointer_mode = CUBLAS_POINTER_MODE_HOST;
  cublasMath_t math_mode = CUBLAS_DEFAULT_MATH;
  cublasAtomicsMode_t atomics_mode = CUBLAS_ATOMICS_NOT_ALLOWED;
  std::shared_ptr<cutocl::libraries::Workspace> workspace =
      std::make_shared<cutocl::libraries::Workspace>();
};

namespace cutocl::libraries::blas {

/// The size of a batch of matrices, and the steps between its elements.
struct Shape {
  Int rows = 1, columns = 1, count = 1;
  Int row_step = 1, column_step = 1, batch_step = 0;

  bool is_empty() const { return rows == 0 || columns == 0 || count == 0; }
  /// The same size, with no gaps.
  Shape packed() const { return {rows, columns, count, 1, rows, rows * columns}; }
  /// The number of elements from the lowest to the highest.
  Int span() const;
};

struct Operand {
  const char *name;
  Data data;
  Shape shape;
};

// These fail for sizes that cuBLAS refuses.
Operand vector(const char *name, Data data, Int n, Int step);
/// The same, for the routines that refuse a step of 0.
Operand stepping_vector(const char *name, Data data, Int n, Int step);
Operand matrix(const char *name, Data data, Int rows, Int columns, Int ld, Int count = 1,
               Int batch_step = 0);
/// The matrix that has this many rows and columns once the operation is applied to it.
Operand matrix(const char *name, cublasOperation_t operation, Data data, Int rows, Int columns,
               Int ld, Int count = 1, Int batch_step = 0);

}  // namespace cutocl::libraries::blas
