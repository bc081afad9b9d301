// Device arrays with host copies in the widest type, for comparing results with their definitions.
#pragma once

#include <cuComplex.h>
#include <cuda_runtime.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <complex>
#include <random>
#include <tuple>
#include <vector>

using Number = std::complex<double>;
using Numbers = std::vector<Number>;

template <class T>
constexpr bool kIsComplex = std::is_same_v<T, cuComplex> || std::is_same_v<T, cuDoubleComplex>;

template <class T, class... Four> auto pick(Four... routines) {
  return std::get<2 * kIsComplex<T> + (sizeof(T) == (kIsComplex<T> ? 16 : 8))>(
      std::tuple(routines...));
}

template <class T>
using RealOf = std::conditional_t<sizeof(T) == (kIsComplex<T> ? 16 : 8), double, float>;

template <class T> T narrow(Number number) {
  if constexpr (kIsComplex<T>) {
    using Real = decltype(T::x);
    return {static_cast<Real>(number.real()), static_cast<Real>(number.imag())};
  } else {
    return static_cast<T>(number.real());
  }
}

template <class T> Number widen(T value) {
  if constexpr (kIsComplex<T>)
    return {value.x, value.y};
  else
    return static_cast<double>(value);
}

/// Elements that start `lead` elements into their allocation. They begin as random multiples of
/// 1/8 up to 1, which every floating type holds exactly.
template <class T> class Array {
public:
  explicit Array(size_t count, size_t lead = 4) : wanted(count) {
    static std::mt19937 random;
    const auto draw = [] { return (static_cast<int>(random() % 17) - 8) / 8.0; };
    for (Number &number : wanted)
      number = widen(narrow<T>({draw(), draw()}));
    EXPECT_EQ(cudaMalloc(&base_, (lead + count) * sizeof(T)), cudaSuccess);
    device = base_ + lead;
    upload();
  }
  Array(const Array &) = delete;
  ~Array() { cudaFree(base_); }

  operator T *() const { return device; }
  Number &operator[](std::ptrdiff_t index) { return wanted.at(index); }

  void upload() {
    std::vector<T> values;
    for (const Number &number : wanted)
      values.push_back(narrow<T>(number));
    EXPECT_EQ(cudaMemcpy(device, values.data(), values.size() * sizeof(T), cudaMemcpyDefault),
              cudaSuccess);
  }

  Numbers download() const {
    std::vector<T> values(wanted.size());
    EXPECT_EQ(cudaMemcpy(values.data(), device, values.size() * sizeof(T), cudaMemcpyDefault),
              cudaSuccess);
    Numbers numbers;
    for (const T &value : values)
      numbers.push_back(widen(value));
    return numbers;
  }

  /// Whether every element on the device, padding too, is the wanted one, within `roundings` of T.
  testing::AssertionResult is_right(double roundings = 100) const {
    const double epsilon = sizeof(T) == (kIsComplex<T> ? 16 : 8) ? 2e-16 : 1e-7;
    const Numbers found = download();
    for (size_t i = 0; i < found.size(); ++i)
      if (!(std::abs(found[i] - wanted[i]) <= roundings * epsilon * (1 + std::abs(wanted[i]))))
        return testing::AssertionFailure() << i << " is " << found[i] << ", not " << wanted[i];
    return testing::AssertionSuccess();
  }

  Numbers wanted;
  T *device = nullptr;

private:
  T *base_ = nullptr;
};
