// How wmma's fragments are made of the registers of PTX's mma.sync, and that instruction.
#pragma once

#include "../cuda_bf16.h"
#include "device/opencl.h"

namespace nvcuda {
namespace wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;

namespace precision {
struct tf32;
}

namespace experimental {
namespace precision {
struct u4;
struct s4;
struct b1;
}  // namespace precision
}  // namespace experimental

namespace __detail {

/// An element type's `Storage`, how many elements that holds, and how many of it a register holds.
template <class Unit> struct StoredAs {
  using Storage = Unit;
  static constexpr int packed = 1, per_register = sizeof(Unit) < 4 ? 4 / sizeof(Unit) : 1;
  static __device__ Unit repeated(Unit element) { return element; }
};
template <class Unit, int Bits> struct PackedIn : StoredAs<Unit> {
  static constexpr int packed = 32 / Bits;
  static constexpr unsigned mask = (1 << Bits) - 1;
  static __device__ Unit repeated(Unit element) { return (element & mask) * (~0u / mask); }
};
template <class T> struct Element : StoredAs<T> {};
template <> struct Element<precision::tf32> : StoredAs<float> {};
template <> struct Element<experimental::precision::u4> : PackedIn<unsigned, 4> {};
template <> struct Element<experimental::precision::s4> : PackedIn<int, 4> {};
template <> struct Element<experimental::precision::b1> : PackedIn<unsigned, 1> {};

/// The instruction's result has 8 columns, so a product of 8 rows and more columns is transposed.
template <int Rows, int Columns> struct Shape {
  static constexpr bool is_transposed = Rows == 8 && Columns > 8;
  static constexpr int tiles = Rows == 8 && Columns == 8 ? 1 : 2;  // of 8 rows, in one instruction
  static constexpr int down = (is_transposed ? Columns : Rows) / (8 * tiles);  // instructions
  static constexpr int across = (is_transposed ? Rows : Columns) / 8;
};

/// The part of a factor that a lane holds, counted in units of Storage.
template <class Use, int Rows, int Columns, int Depth, class T> struct Part {
  using Whole = Shape<Rows, Columns>;
  static constexpr bool is_a = std::is_same<Use, matrix_a>::value;
  static constexpr int packed = Element<T>::packed, per_register = Element<T>::per_register;
  static constexpr int tiles = is_a != Whole::is_transposed ? Whole::tiles : 1;
  static constexpr int per_instruction = tiles * Depth / packed / 4;
  static constexpr int distinct = (is_a ? Rows : Columns) * Depth / packed / 32;
  // CUDA's fragments of halves repeat their elements, and programs can tell by num_elements.
  static constexpr int size = std::is_same<T, __half>::value ? 16 : distinct;
  static constexpr bool is_square_factor = per_register == 2 && distinct == 8;

  /// Where element `i` is in memory.
  static __device__ size_t index(int i, unsigned stride, bool is_by_rows) {
    const unsigned lane = __cutocl::lane(), tile = i % per_instruction / per_register;
    const size_t outer = (i % distinct / per_instruction * tiles + tile % tiles) * 8 + lane / 4;
    const size_t k = (tile / tiles * 4 + lane % 4) * per_register + i % per_register;
    return is_by_rows == is_a ? outer * (stride / packed) + k : k * stride + outer;
  }
};

template <int Rows, int Columns, int Depth, class T>
struct Part<accumulator, Rows, Columns, Depth, T> {
  using Whole = Shape<Rows, Columns>;
  static constexpr int per_instruction = 2 * Whole::tiles, size = Rows * Columns / 32;
  static constexpr bool is_square_factor = false;

  static __device__ size_t index(int i, unsigned stride, bool is_by_rows) {
    const unsigned lane = __cutocl::lane(), step = i / per_instruction;
    const size_t row = (step / Whole::across * Whole::tiles + i / 2 % Whole::tiles) * 8 + lane / 4;
    const size_t column = step % Whole::across * 8 + lane % 4 * 2 + i % 2;
    return is_by_rows != Whole::is_transposed ? row * stride + column : column * stride + row;
  }
};

__CUTOCL_ROW("cutocl_load_factor_{space}",
             uint4 load_factor(const unsigned short *, unsigned, int, unsigned))

__device__ inline void set_bits(__half &x, unsigned short bits) { x = __ushort_as_half(bits); }
__device__ inline void set_bits(__nv_bfloat16 &x, unsigned short bits) {
  x = __ushort_as_bfloat16(bits);
}

// The register that starts with x[0].

__device__ inline unsigned word(const __half *x) {
  return __half_as_ushort(x[0]) | unsigned{__half_as_ushort(x[1])} << 16;
}
__device__ inline unsigned word(const __nv_bfloat16 *x) {
  return __bfloat16_as_ushort(x[0]) | unsigned{__bfloat16_as_ushort(x[1])} << 16;
}
template <class Byte> __device__ unsigned word(const Byte *x) {
  return (x[0] & 255u) | (x[1] & 255u) << 8 | (x[2] & 255u) << 16 | (x[3] & 255u) << 24;
}

#ifdef __CUDA_ARCH__
#define __CUTOCL_MMA(shape, rest, ...)                                                             \
  asm volatile("mma.sync.aligned." shape ".row.col" rest : __VA_ARGS__)
#else
#define __CUTOCL_MMA(...) (void)0
#endif
#define __CUTOCL_MMA_REALS(shape, type, ...)                                                       \
  __CUTOCL_MMA(shape,                                                                              \
               ".f32." type "." type ".f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};", \
               "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3]) : __VA_ARGS__)
#define __CUTOCL_MMA_HALVES                                                                        \
  "r"(word(a)), "r"(word(a + 2)), "r"(word(a + 4)), "r"(word(a + 6)), "r"(word(b)), "r"(word(b + 2))
#define __CUTOCL_MMA_BYTES(type)                                                                   \
  __CUTOCL_MMA("m16n8k16",                                                                         \
               ".s32." type "." type ".s32 {%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};",          \
               "+r"(d[0]), "+r"(d[1]), "+r"(d[2]), "+r"(d[3]) : "r"(word(a)), "r"(word(a + 4)),    \
               "r"(word(b)))
#define __CUTOCL_MMA_WORDS(shape, types)                                                           \
  __CUTOCL_MMA(shape, types " {%0,%1}, {%2}, {%3}, {%0,%1};", "+r"(d[0]), "+r"(d[1]) : "r"(*a),    \
               "r"(*b))

// Each adds one instruction's product of `a` and `b` to `d`.

__device__ inline void multiply(float *d, const __half *a, const __half *b) {
  __CUTOCL_MMA_REALS("m16n8k16", "f16", __CUTOCL_MMA_HALVES);
}
__device__ inline void multiply(float *d, const __nv_bfloat16 *a, const __nv_bfloat16 *b) {
  __CUTOCL_MMA_REALS("m16n8k16", "bf16", __CUTOCL_MMA_HALVES);
}
__device__ inline void multiply(float *d, const float *a, const float *b) {
  __CUTOCL_MMA_REALS("m16n8k8", "tf32", "f"(a[0]), "f"(a[1]), "f"(a[2]), "f"(a[3]), "f"(b[0]),
                     "f"(b[1]));
}
__device__ inline void multiply(__half *d, const __half *a, const __half *b) {
  unsigned sums[] = {word(d), word(d + 2)};
  __CUTOCL_MMA("m16n8k16", ".f16.f16.f16.f16 {%0,%1}, {%2,%3,%4,%5}, {%6,%7}, {%0,%1};",
               "+r"(sums[0]), "+r"(sums[1]) : __CUTOCL_MMA_HALVES);
#pragma unroll
  for (int i = 0; i < 4; ++i)
    d[i] = __ushort_as_half(sums[i / 2] >> i % 2 * 16);
}
__device__ inline void multiply(double *d, const double *a, const double *b) {
  __CUTOCL_MMA("m8n8k4", ".f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%0,%1};", "+d"(d[0]),
               "+d"(d[1]) : "d"(*a), "d"(*b));
}
__device__ inline void multiply(int *d, const signed char *a, const signed char *b) {
  __CUTOCL_MMA_BYTES("s8");
}
__device__ inline void multiply(int *d, const unsigned char *a, const unsigned char *b) {
  __CUTOCL_MMA_BYTES("u8");
}
__device__ inline void multiply(int *d, const int *a, const int *b) {
  __CUTOCL_MMA_WORDS("m8n8k32", ".s32.s4.s4.s32");
}
__device__ inline void multiply(int *d, const unsigned *a, const unsigned *b) {
  __CUTOCL_MMA_WORDS("m8n8k32", ".s32.u4.u4.s32");
}
__device__ inline void count_both(int *d, const unsigned *a, const unsigned *b) {
  __CUTOCL_MMA_WORDS("m8n8k128", ".s32.b1.b1.s32.and.popc");
}
__device__ inline void count_different(int *d, const unsigned *a, const unsigned *b) {
  __CUTOCL_MMA_WORDS("m8n8k128", ".s32.b1.b1.s32.xor.popc");
}

#undef __CUTOCL_MMA
#undef __CUTOCL_MMA_REALS
#undef __CUTOCL_MMA_HALVES
#undef __CUTOCL_MMA_BYTES
#undef __CUTOCL_MMA_WORDS

}  // namespace __detail
}  // namespace wmma
}  // namespace nvcuda
