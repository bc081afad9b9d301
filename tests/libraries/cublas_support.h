// A handle for each test, cuBLAS's names by element type, and matrices on the host.
#pragma once

#include <cublas_v2.h>

#include <array>
#include <functional>

#include "arrays.h"

#define EXPECT_OK(call) EXPECT_EQ(call, CUBLAS_STATUS_SUCCESS)

/// Calls the routine for T, of those with these names for the four types.
#define NAMED(s, d, c, z, ...)                                                                     \
  EXPECT_OK(pick<T>(cublas##s, cublas##d, cublas##c, cublas##z)(this->handle, __VA_ARGS__))
#define EITHER(real, complex, ...) NAMED(S##real, D##real, C##complex, Z##complex, __VA_ARGS__)
#define BLAS(name, ...) EITHER(name, name, __VA_ARGS__)

inline constexpr cublasOperation_t kOperations[] = {CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C};
inline constexpr cublasFillMode_t kHalves[] = {CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER};
inline constexpr cublasSideMode_t kSides[] = {CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT};
/// Every matrix has this leading dimension, and as many columns of storage.
inline constexpr int kLd = 24, kRoom = kLd * kLd;

template <class T> struct WithHandle : testing::Test {
  WithHandle() { EXPECT_OK(cublasCreate(&handle)); }
  ~WithHandle() override { cublasDestroy(handle); }

  cublasHandle_t handle = nullptr;
  T alpha = narrow<T>({1.5, -0.5}), beta = narrow<T>({-0.25, 2}), zero = narrow<T>(0);
  Number a = widen(alpha), b = widen(beta);
};

/// Declares a suite of tests for each of the four types. Those not listed as `Quick` are slow.
struct TypeNames {
  template <class T> static std::string GetName(int) {
    return pick<T>("Float", "SlowDouble", "SlowComplex", "SlowDoubleComplex");
  }
};
#define SUITE(Name)                                                                                \
  template <class T> using Name = WithHandle<T>;                                                   \
  using Name##Types = testing::Types<float, double, cuComplex, cuDoubleComplex>;                   \
  TYPED_TEST_SUITE(Name, Name##Types, TypeNames)

using Matrix = std::function<Number(int row, int column)>;

/// The values as they are now.
inline Matrix stored(const Numbers &values, int first = 0) {
  return [=](int row, int column) { return values.at(first + row + column * kLd); };
}

inline Matrix applied(cublasOperation_t operation, const Matrix &matrix) {
  return [=](int row, int column) {
    return operation == CUBLAS_OP_N   ? matrix(row, column)
           : operation == CUBLAS_OP_T ? matrix(column, row)
                                      : std::conj(matrix(column, row));
  };
}

inline Matrix product(const Matrix &left, const Matrix &right, int depth) {
  return [=](int row, int column) {
    Number sum = 0;
    for (int i = 0; i < depth; ++i)
      sum += left(row, i) * right(i, column);
    return sum;
  };
}

inline bool is_in(cublasFillMode_t half, int row, int column) {
  return half == CUBLAS_FILL_MODE_FULL ||
         (half == CUBLAS_FILL_MODE_LOWER ? row >= column : row <= column);
}

/// The symmetric (CUBLAS_OP_T) or Hermitian (CUBLAS_OP_C) matrix that one half stands for.
inline Matrix mirrored(const Matrix &matrix, cublasFillMode_t half, cublasOperation_t mirror) {
  return [=, other = applied(mirror, matrix)](int row, int column) {
    if (row == column)
      return (matrix(row, row) + other(row, row)) / 2.0;
    return is_in(half, row, column) ? matrix(row, column) : other(row, column);
  };
}

inline Matrix triangular(const Matrix &matrix, cublasFillMode_t half, bool is_unit) {
  return [=](int row, int column) {
    return row == column && is_unit ? 1 : is_in(half, row, column) ? matrix(row, column) : 0;
  };
}

/// Sets the m by n matrix at `first` to `scale` times the term plus `keep` times itself.
inline void accumulate(Numbers &values, int m, int n, Number scale, const Matrix &term, Number keep,
                       int first = 0, cublasFillMode_t half = CUBLAS_FILL_MODE_FULL) {
  for (int column = 0; column < n; ++column)
    for (int row = 0; row < m; ++row)
      if (Number &value = values.at(first + row + column * kLd); is_in(half, row, column))
        value = scale * term(row, column) + (keep == 0.0 ? 0 : keep * value);
}

/// Where BLAS keeps element i of a vector.
inline int at(int i, int n, int step) { return step > 0 ? i * step : (i + 1 - n) * step; }

inline Matrix column_of(const Numbers &values, int n, int step) {
  return [=](int row, int) { return values.at(at(row, n, step)); };
}

/// Makes the matrices in the array well conditioned, whichever triangle is used.
template <class T> void strengthen(Array<T> &array) {
  for (size_t i = 0; i < array.wanted.size(); ++i)
    array[i] = i % kRoom % (kLd + 1) == 0 ? array[i] + 3.0 : array[i] / 8.0;
  array.upload();
}

/// The device addresses of these matrices of an array.
template <class T> struct List {
  List(T *matrices, std::initializer_list<int> order) {
    std::vector<T *> pointers;
    for (const int index : order)
      pointers.push_back(matrices + index * kRoom);
    cudaMalloc(&device, pointers.size() * sizeof(T *));
    cudaMemcpy(device, pointers.data(), pointers.size() * sizeof(T *), cudaMemcpyHostToDevice);
  }
  List(const List &) = delete;
  ~List() { cudaFree(device); }

  T **device = nullptr;
};
