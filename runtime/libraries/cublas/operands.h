// The arguments of a routine as the program gives them: typed pointers, factors and matrices.
#pragma once

#include "support/queue.h"

#include <cublas_api.h>

#include <complex>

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

using Int = std::int64_t;
using Type = cudaDataType;
using Number = std::complex<double>;

struct TypeInfo {
  Type type;
  const char *name;  // in numbers.cl
  size_t size;
  Type arithmetic;  // one of BLAS's four types, which holds each of its values
};

/// Fails for a type that the library lacks.
const TypeInfo &info_of(Type type);
inline bool is_complex(Type type) { return type == CUDA_C_32F || type == CUDA_C_64F; }
inline bool is_double(Type type) { return type == CUDA_R_64F || type == CUDA_C_64F; }

template <class T> constexpr Type type_of() {
  if constexpr (std::is_same_v<T, __half>)
    return CUDA_R_16F;
  else if constexpr (std::is_integral_v<T>)
    return sizeof(T) == 4 ? CUDA_R_32I : CUDA_R_64I;
  else if constexpr (std::is_floating_point_v<T>)
    return sizeof(T) == 4 ? CUDA_R_32F : CUDA_R_64F;
  else
    return sizeof(T) == 8 ? CUDA_C_32F : CUDA_C_64F;
}

/// A pointer to elements, or to a list of such pointers in device memory.
struct Data {
  Data() = default;
  Data(const void *pointer, Type type, bool is_list = false)
      : pointer(pointer), type(type), is_list(is_list), is_given(true) {}
  template <class T>
  Data(const T *pointer)
      : Data(pointer, type_of<std::remove_cv_t<std::remove_pointer_t<T>>>(), std::is_pointer_v<T>) {
  }

  const void *pointer = nullptr;
  Type type = CUDA_R_32F;
  bool is_list = false;
  bool is_given = false;  // false for an argument that this routine of a family lacks
};

/// A scalar argument. One in host memory is read at the call, and one on the device in its turn.
class Factor {
public:
  Factor(const cublasContext &handle, Data data);
  Number value(Queue &queue) const;

private:
  Data on_device_;
  Number value_;
};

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
