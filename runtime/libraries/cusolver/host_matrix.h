// A routine's operands, their copies on the host, and the way to give those to LAPACK.
#pragma once

#include "numbers/numbers.h"

#include <cusolverDn.h>

#define lapack_complex_float std::complex<float>
#define lapack_complex_double std::complex<double>
#include <lapacke.h>

/// Calls the routine for the elements of `matrix`, by its name for real or for complex types.
/// LAPACK ends the process at a bad argument, so each must have been checked.
#define CUTOCL_EITHER(matrix, real, complex, ...)                                                  \
  ((matrix).type == CUDA_R_32F   ? LAPACKE_s##real(LAPACK_COL_MAJOR, __VA_ARGS__)                  \
   : (matrix).type == CUDA_R_64F ? LAPACKE_d##real(LAPACK_COL_MAJOR, __VA_ARGS__)                  \
   : (matrix).type == CUDA_C_32F ? LAPACKE_c##complex(LAPACK_COL_MAJOR, __VA_ARGS__)               \
                                 : LAPACKE_z##complex(LAPACK_COL_MAJOR, __VA_ARGS__))
#define CUTOCL_LAPACK(matrix, name, ...) CUTOCL_EITHER(matrix, name, name, __VA_ARGS__)

namespace cutocl::libraries::solver {

/// A matrix in the program's memory, or the first of a batch.
struct Operand {
  /// Fails for sizes that cuSOLVER refuses.
  Operand(const char *name, Data data, Int rows, Int columns, Int ld);
  Operand(const char *name, Data data, Int size);

  /// One of a list, or of matrices that follow each other.
  Operand item(Queue &queue, Int index) const;
  Lines lines() const;
  void require_type(Type wanted) const;

  const char *name;
  const void *pointer;
  Type type;
  bool is_list;
  int rows, columns, ld;
};

/// A matrix without gaps. It serves as a pointer to its elements, whatever their type.
class HostMatrix {
public:
  HostMatrix(Type type, int rows, int columns);
  HostMatrix(Queue &queue, const Operand &from);

  /// Writes as many columns as the operand has, starting at this one.
  void store(Queue &queue, const Operand &to, int first_column = 0) const;
  Number get(int row, int column = 0) const { return decode(&bytes_[place(row, column)], type); }
  void set(int row, int column, Number value) { encode(&bytes_[place(row, column)], type, value); }
  void fill(Number value);
  /// Of the upper ('U') or lower ('L') half, or otherwise of all.
  bool is_finite(char half = 'A') const;
  HostMatrix adjoint() const;

  template <class T> operator T *() { return reinterpret_cast<T *>(bytes_.data()); }

  Type type;
  int rows, columns, ld;

private:
  size_t place(size_t row, size_t column) const { return (row + column * ld) * size_; }

  size_t size_;
  std::vector<char> bytes_;
};

inline Type real_part(Type type) { return is_double(type) ? CUDA_R_64F : CUDA_R_32F; }

/// LAPACK's letter for one of an enumeration's values, which start at 0.
char letter_of(const char *name, int value, std::string_view letters);
inline char letter_of(cublasFillMode_t half) { return letter_of("the fill mode", half, "LU"); }
inline char letter_of(cusolverEigMode_t job) { return letter_of("the job", job, "NV"); }

}  // namespace cutocl::libraries::solver
