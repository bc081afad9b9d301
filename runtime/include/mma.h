// Warp matrix products (nvcuda::wmma), made of PTX's mma.sync, which runs on every device.
#pragma once
#define __CUDA_MMA_H__
#pragma GCC system_header

#include "cutocl/mma_tiles.h"

namespace nvcuda {
namespace wmma {

struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

namespace experimental {
enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND };
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };
}  // namespace experimental

template <class Use, int Rows, int Columns, int Depth, class T, class Layout = void>
struct fragment {
  using __part = __detail::Part<Use, Rows, Columns, Depth, T>;
  using element_type = T;
  using storage_element_type = typename __detail::Element<T>::Storage;
  enum {
    num_storage_elements = __part::size,
    num_elements = __part::size * __detail::Element<T>::packed
  };
  storage_element_type x[num_storage_elements];
};

namespace __detail {

template <class T> __device__ T finite(T x, T largest) {
  return x != x ? 0 : x < -largest ? -largest : x > largest ? largest : x;
}

// What a saturating product yields. Integers are summed from zero, and meet their addend here.
__device__ inline int saturated(int sum, int addend) {
  const long long total = static_cast<long long>(sum) + addend;
  return total < INT_MIN ? INT_MIN : total > INT_MAX ? INT_MAX : total;
}
__device__ inline float saturated(float sum, float) { return finite(sum, 3.402823466e38f); }
__device__ inline double saturated(double sum, double) {
  return finite(sum, 1.7976931348623157e308);
}
__device__ inline __half saturated(__half sum, __half) { return finite<float>(sum, 65504); }

template <class Part, class T>
__device__ void read(T *x, const T *memory, unsigned stride, bool is_by_rows, std::false_type) {
#pragma unroll
  for (int i = 0; i < Part::size; ++i)
    x[i] = memory[Part::index(i, stride, is_by_rows)];
}

// A factor of 16 lines of 16 bits comes in words.
template <class Part, class T>
__device__ void read(T *x, const T *memory, unsigned stride, bool is_by_rows, std::true_type) {
  const uint4 tiles = load_factor(reinterpret_cast<const unsigned short *>(memory), stride,
                                  is_by_rows == Part::is_a, __cutocl::lane());
  const unsigned words[] = {tiles.x, Part::tiles == 2 ? tiles.y : tiles.z,
                            Part::tiles == 2 ? tiles.z : tiles.y, tiles.w};
#pragma unroll
  for (int i = 0; i < Part::size; ++i)
    set_bits(x[i], words[i / 2 % 4] >> i % 2 * 16);
}

template <class Fragment>
__device__ void load(Fragment &tile, const void *memory, unsigned stride, bool is_by_rows) {
  using Part = typename Fragment::__part;
  // Lanes touch cells that other lanes wrote or will write, so the warp meets on both sides.
  __syncwarp();
  read<Part>(tile.x, static_cast<const typename Fragment::storage_element_type *>(memory), stride,
             is_by_rows, std::integral_constant<bool, Part::is_square_factor>());
  __syncwarp();
}

/// What a load takes a pointer to.
template <class T>
using Source =
    typename std::conditional<Element<T>::packed == 1, typename Element<T>::Storage, void>::type;

}  // namespace __detail

__device__ inline float __float_to_tf32(float x) {
  const unsigned bits = __float_as_uint(x);
  return (bits & 0x7f800000) == 0x7f800000 ? x : __uint_as_float((bits + 0x1000) & ~0x1fffu);
}

template <class Fragment>
__device__ void fill_fragment(Fragment &tile, typename Fragment::storage_element_type value) {
#pragma unroll
  for (int i = 0; i < Fragment::num_storage_elements; ++i)
    tile.x[i] = __detail::Element<typename Fragment::element_type>::repeated(value);
}

template <int Rows, int Columns, int Depth, class T>
__device__ void load_matrix_sync(fragment<accumulator, Rows, Columns, Depth, T> &tile,
                                 const __detail::Source<T> *memory, unsigned stride,
                                 layout_t layout) {
  __detail::load(tile, memory, stride, layout == mem_row_major);
}

template <class Use, int Rows, int Columns, int Depth, class T, class Layout>
__device__ void load_matrix_sync(fragment<Use, Rows, Columns, Depth, T, Layout> &tile,
                                 const __detail::Source<T> *memory, unsigned stride) {
  static_assert(!std::is_void<Layout>::value, "loading an accumulator takes a layout_t");
  __detail::load(tile, memory, stride, std::is_same<Layout, row_major>::value);
}

template <int Rows, int Columns, int Depth, class T>
__device__ void store_matrix_sync(T *memory,
                                  const fragment<accumulator, Rows, Columns, Depth, T> &tile,
                                  unsigned stride, layout_t layout) {
  using Part = __detail::Part<accumulator, Rows, Columns, Depth, T>;
  __syncwarp();
#pragma unroll
  for (int i = 0; i < Part::size; ++i)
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
  using Shape = __detail::Shape<Rows, Columns>;
  using Sum = typename std::conditional<std::is_same<Result, Addend>::value, Result, float>::type;
  constexpr int run = 2 * Shape::tiles, depth = Depth / __detail::Element<T>::packed / 4;
  const auto *left = Shape::is_transposed ? +b.x : +a.x,
             *right = Shape::is_transposed ? +a.x : +b.x;
#pragma unroll
  for (int step = 0; step < Shape::down * Shape::across; ++step) {
    Sum sums[run];
#pragma unroll
    for (int i = 0; i < run; ++i)
      sums[i] = saturates && std::is_integral<Sum>::value ? Sum() : Sum(c.x[step * run + i]);
    __detail::multiply(sums, left + step / Shape::across * Shape::tiles * depth,
                       right + step % Shape::across * depth);
#pragma unroll
    for (int i = 0; i < run; ++i)
      d.x[step * run + i] = saturates
                                ? __detail::saturated(Result(sums[i]), Result(c.x[step * run + i]))
                                : Result(sums[i]);
  }
}

__device__ inline void
bmma_sync(fragment<accumulator, 8, 8, 128, int> &d,
          const fragment<matrix_a, 8, 8, 128, experimental::precision::b1, row_major> &a,
          const fragment<matrix_b, 8, 8, 128, experimental::precision::b1, col_major> &b,
          const fragment<accumulator, 8, 8, 128, int> &c,
          experimental::bmmaBitOp operation = experimental::bmmaBitOpXOR,
          experimental::bmmaAccumulateOp = experimental::bmmaAccumulateOpPOPC) {
  d = c;
  if (operation == experimental::bmmaBitOpAND)
    __detail::count_both(d.x, a.x, b.x);
  else
    __detail::count_different(d.x, a.x, b.x);
}

}  // namespace wmma
}  // namespace nvcuda
