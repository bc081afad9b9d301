// The element types of the algebra libraries, on the host and in their kernels.
#pragma once

#include "support/queue.h"

#include <cuda_fp16.h>
#include <library_types.h>

#include <complex>

namespace cutocl::libraries {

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
  bool is_given = false;     // false for an argument that this routine of a family lacks
  bool allows_tf32 = false;  // of a product's factor, whose type is that of the arithmetic
};

Number decode(const void *bytes, Type type);
void encode(void *bytes, Type type, Number number);

/// A scalar argument. One in host memory is read at the call, and one on the device in its turn.
class Factor {
public:
  Factor(bool is_on_device, Data data);
  Number value(Queue &queue) const;

private:
  Data on_device_;
  Number value_;
};

/// How the kernels that stand on numbers.cl compute during one call.
struct Arithmetic {
  /// `type` is one of BLAS's four.
  Arithmetic(Queue &queue, Type type);

  /// A kernel for these types in memory.
  Kernel kernel(const char *source, const char *name, Type in, Type out) const;
  const char *spelled(Type of) const;
  /// As a kernel's real2.
  Bytes bytes_of(Number number) const;

  Queue &queue;
  const Type type;
  const bool is_soft;  // doubles are computed in software
};

}  // namespace cutocl::libraries
