// Warp matrix products (nvcuda::wmma) in ordinary arithmetic, for devices without tensor cores.
//
// CUDA does not say which lane holds which element. Here a lane owns a run of cells in one row of
// the accumulator, and its other fragments hold the whole row and columns that those cells need, so
// a product exchanges nothing between lanes.
#pragma once
#define __CUDA_MMA_H__
#pragma GCC system_header

#include "cuda_bf16.h"

namespace nvcuda {
namespace wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}

namespace __detail {

/// How an element type is stored, and its value as a factor or a summand.
template <class T> struct Element {
  using Storage = T;
  using Sum = typename std::conditional<
      std::is_integral<T>::value, long long,
      typename std::conditional<std::is_same<T, double>::value, double, float>::type>::type;
  static __device__ Sum value(T x) { return static_cast<Sum>(x); }
};
template <> struct Element<precision::tf32> {
  using Storage = float;
  static __device__ float value(float x) { return __uint_as_float(__float_as_uint(x) & ~0x1fffu); }
};

/// The part of a matrix that this lane holds.
template <class Use, int Rows, int Columns, int Depth> struct Part {
  static constexpr int run = Rows * Columns / 32;
  static constexpr bool is_a = std::is_same<Use, matrix_a>::value;
  static constexpr bool is_b = std::is_same<Use, matrix_b>::value;
  static constexpr int rows = is_b ? Depth : 1;
  static constexpr int columns = is_a ? Depth : run;

  /// Where element `i` of the part is in memory.
  static __device__ size_t index(int i, unsigned stride, bool is_by_rows) {
    const unsigned first = __cutocl::lane() * run;
    const size_t row = (is_b ? 0 : first / Columns) + i / columns;
    const size_t column = (is_a ? 0 : first % Columns) + i % columns;
    return is_by_rows ? row * stride + column : column * stride + row;
  }
};

template <class T> __device__ T finite(T x, int *) {
  return x < INT_MIN ? INT_MIN : x > INT_MAX ? INT_MAX : x;
}
template <class T> __device__ T finite(T x, T largest) {
  return x != x ? 0 : x < -largest ? -largest : x > largest ? largest : x;
}
template <class T> __device__ T finite(T x, float *) { return finite(x, 3.402823466e38f); }
template <class T> __device__ T finite(T x, double *) { return finite(x, 1.7976931348623157e308); }
template <class T> __device__ T finite(T x, __half *) { return finite(x, 65504.0f); }

}  // namespace __detail

template <class Use, int Rows, int Columns, int Depth, class T, class Layout = void>
struct fragment {
  using __part = __detail::Part<Use, Rows, Columns, Depth>;
  using element_type = T;
  using storage_element_type = typename __detail::Element<T>::Storage;
  enum { num_elements = __part::rows * __part::columns, num_storage_elements = num_elements };
  storage_element_type x[num_elements];
};

__device__ inline float __float_to_tf32(float x) {
  const unsigned bits = __float_as_uint(x);
  return (bits & 0x7f800000) == 0x7f800000 ? x : __uint_as_float((bits + 0x1000) & ~0x1fffu);
}

template <class Fragment>
__device__ void fill_fragment(Fragment &tile, typename Fragment::storage_element_type value) {
  for (int i = 0; i < Fragment::num_elements; ++i)
    tile.x[i] = value;
}

// Lanes touch cells that other lanes wrote or will read, so the warp meets on both sides.

template <class Fragment>
__device__ void load_matrix_sync(Fragment &tile,
                                 const typename Fragment::storage_element_type *memory,
                                 unsigned stride, layout_t layout) {
  __syncwarp();
  for (int i = 0; i < Fragment::num_elements; ++i)
    tile.x[i] = memory[Fragment::__part::index(i, stride, layout == mem_row_major)];
  __syncwarp();
}

template <class Use, int Rows, int Columns, int Depth, class T, class Layout>
__device__ void load_matrix_sync(fragment<Use, Rows, Columns, Depth, T, Layout> &tile,
                                 const typename __detail::Element<T>::Storage *memory,
                                 unsigned stride) {
  static_assert(!std::is_void<Layout>::value, "loading an accumulator takes a layout_t");
  load_matrix_sync(tile, memory, stride,
                   std::is_same<Layout, row_major>::value ? mem_row_major : mem_col_major);
}

template <int Rows, int Columns, int Depth, class T>
__device__ void store_matrix_sync(T *memory,
                                  const fragment<accumulator, Rows, Columns, Depth, T> &tile,
                                  unsigned stride, layout_t layout) {
  using Part = __detail::Part<accumulator, Rows, Columns, Depth>;
  __syncwarp();
  for (int i = 0; i < Part::run; ++i)
    memory[Part::index(i, stride, layout == mem_row_major)] = tile.x[i];
  __syncwarp();
}

template <int Rows, int Columns, int Depth, class Result, class T, class LayoutA, class LayoutB,
          class Addend>
__device__ void mma_sync(fragment<accumulator, Rows, Columns, Depth, Result> &d,
                         const fragment<matrix_a, Rows, Columns, Depth, T, LayoutA> &a,
                         const fragment<matrix_b, Rows, Columns, Depth, T, LayoutB> &b,
                         const fragment<accumulator, Rows, Columns, Depth, Addend> &c,
                         bool saturates = false) {
  constexpr int run = __detail::Part<accumulator, Rows, Columns, Depth>::run;
  for (int i = 0; i < run; ++i) {
    auto sum = __detail::Element<Addend>::value(c.x[i]);
    for (int k = 0; k < Depth; ++k)
      sum += __detail::Element<T>::value(a.x[k]) * __detail::Element<T>::value(b.x[k * run + i]);
    d.x[i] = static_cast<Result>(saturates ? __detail::finite(sum, (Result *)nullptr) : sum);
  }
}

}  // namespace wmma
}  // namespace nvcuda
