// Small dense matrices on the host, in which the tests of cuSPARSE and cuSOLVER state definitions.
#pragma once

#include <library_types.h>

#include <functional>
#include <utility>

#include "arrays.h"

template <class T> cudaDataType data_type() {
  return pick<T>(CUDA_R_32F, CUDA_R_64F, CUDA_C_32F, CUDA_C_64F);
}

using FourTypes = testing::Types<float, double, cuComplex, cuDoubleComplex>;

struct Table {
  Table(int rows, int columns, const std::function<Number(int, int)> &element)
      : rows(rows), columns(columns) {
    for (int i = 0; i < rows * columns; ++i)
      values.push_back(element(i % rows, i / rows));
  }

  Number operator()(int row, int column) const { return values.at(row + column * rows); }

  /// 1 transposes, and 2 conjugates as well, as in both libraries' enumerations.
  Table applied(int operation) const {
    const auto flipped = [&](int i, int j) {
      return operation == 1 ? (*this)(j, i) : std::conj((*this)(j, i));
    };
    return operation == 0 ? *this : Table(columns, rows, flipped);
  }

  Table where(const std::function<bool(int, int)> &is_kept) const {
    return {rows, columns, [&](int i, int j) { return is_kept(i, j) ? (*this)(i, j) : 0; }};
  }
  Table half(bool is_upper) const {
    return where([=](int i, int j) { return is_upper ? i <= j : i >= j; });
  }
  Table corner(int height, int width) const { return {height, width, *this}; }

  int rows, columns;
  Numbers values;
};

inline Table operator*(Number factor, const Table &a) {
  return {a.rows, a.columns, [&](int i, int j) { return factor * a(i, j); }};
}

inline Table operator+(const Table &a, const Table &b) {
  return {a.rows, a.columns, [&](int i, int j) { return a(i, j) + b(i, j); }};
}

inline Table operator*(const Table &a, const Table &b) {
  return {a.rows, b.columns, [&](int i, int j) {
            Number sum = 0;
            for (int k = 0; k < a.columns; ++k)
              sum += a(i, k) * b(k, j);
            return sum;
          }};
}

inline Table identity(int size) {
  return {size, size, [](int i, int j) { return i == j ? 1. : 0.; }};
}

/// About `share` of the elements are multiples of 1/8 up to 1, and the rest 0.
template <class T> Table random_table(int rows, int columns, double share = 1) {
  static std::mt19937 random;
  const auto draw = [] { return (1 + random() % 8) / (random() % 2 ? 8. : -8.); };
  return {rows, columns, [&](int, int) {
            return random() % 100 < 100 * share ? widen(narrow<T>({draw(), draw()})) : 0;
          }};
}

template <class T> testing::AssertionResult is_near(const Table &found, const Table &wanted) {
  const double tolerance = sizeof(RealOf<T>) == 8 ? 1e-12 : 1e-4;
  if (found.rows != wanted.rows || found.columns != wanted.columns)
    return testing::AssertionFailure() << "the sizes differ";
  for (size_t i = 0; i < found.values.size(); ++i)
    if (const Number x = found.values[i], y = wanted.values[i];
        !(std::abs(x - y) <= tolerance * (1 + std::abs(y))))
      return testing::AssertionFailure() << i << " is " << x << ", not " << y;
  return testing::AssertionSuccess();
}
#define EXPECT_TABLE(found, wanted) EXPECT_TRUE(is_near<T>(found, wanted))

/// These numbers on the device.
template <class T> struct Filled : Array<T> {
  explicit Filled(const Numbers &numbers) : Array<T>(numbers.size()) {
    this->wanted = numbers;
    this->upload();
  }
};

/// A table on the device, with padding after each line that must stay as it is.
template <class T> struct Padded : Array<T> {
  explicit Padded(const Table &table, bool by_rows = false, int padding = 3)
      : Array<T>((table.rows + padding) * (table.columns + padding)), rows(table.rows),
        columns(table.columns), ld((by_rows ? columns : rows) + padding), by_rows(by_rows) {
    for (int i = 0; i < rows * columns; ++i)
      this->wanted[place(i % rows, i / rows)] = table.values[i];
    this->upload();
  }

  Table table() const {
    Numbers found = this->download(), padding = this->wanted;
    Table result(rows, columns, [&](int i, int j) {
      padding[place(i, j)] = 0;
      return std::exchange(found[place(i, j)], 0);
    });
    EXPECT_TRUE(found == padding) << "the padding has changed";
    return result;
  }

  int place(int row, int column) const { return by_rows ? row * ld + column : row + column * ld; }

  int rows, columns, ld;
  bool by_rows;
};
