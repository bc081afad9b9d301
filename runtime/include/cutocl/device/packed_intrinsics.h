// Arithmetic on the two halves or four bytes of a word (__vadd4 and its kin), and the fused
// minimum and maximum forms for dynamic programming (__vimax3_s32 and its kin).
#pragma once

#include "packed_bytes.h"

namespace __cutocl {
namespace lanes {

// OpenCL's vector operators, which C++ lacks. A comparison sets all bits of each true lane.
__CUTOCL_GENERIC_ROW("cutocl_lanes_add", T add(T, T))
__CUTOCL_GENERIC_ROW("cutocl_lanes_subtract", T subtract(T, T))
__CUTOCL_GENERIC_ROW("cutocl_lanes_equal", T equal(T, T))
__CUTOCL_GENERIC_ROW("cutocl_lanes_greater", T greater(T, T))
__CUTOCL_GENERIC_ROW("cutocl_lanes_average_{type}", T average(T, T))

__CUTOCL_ROW("cutocl_lanes_sum2", unsigned sum2(unsigned))
__CUTOCL_ROW("cutocl_lanes_sum4", unsigned sum4(unsigned))

}  // namespace lanes
}  // namespace __cutocl

#define __CUTOCL_PACKED(name, operation, V)                                                        \
  __CUTOCL_FORWARD unsigned name(unsigned a, unsigned b) {                                         \
    return __cutocl::cl::as<unsigned>(                                                             \
        __cutocl::operation(__cutocl::cl::as<V>(a), __cutocl::cl::as<V>(b)));                      \
  }

#define __CUTOCL_PACKED_AS(name, value)                                                            \
  __CUTOCL_FORWARD unsigned name(unsigned a, unsigned b) { return value; }

#define __CUTOCL_PACKED_TEST(test, ones, value)                                                    \
  __CUTOCL_PACKED_AS(__vcmp##test, value)                                                          \
  __CUTOCL_PACKED_AS(__vset##test, __vcmp##test(a, b) & ones)

// The functions that follow from others, for signed (s) or unsigned (u) lanes and for both.
#define __CUTOCL_PACKED_BY_SIGN(sign, n, ones)                                                     \
  __CUTOCL_PACKED_AS(__vsetgt##sign##n, __vcmpgt##sign##n(a, b) & ones)                            \
  __CUTOCL_PACKED_TEST(lt##sign##n, ones, __vcmpgt##sign##n(b, a))                                 \
  __CUTOCL_PACKED_TEST(le##sign##n, ones, ~__vcmpgt##sign##n(a, b))                                \
  __CUTOCL_PACKED_TEST(ge##sign##n, ones, ~__vcmpgt##sign##n(b, a))                                \
  __CUTOCL_PACKED_AS(__vsad##sign##n, __cutocl::lanes::sum##n(__vabsdiff##sign##n(a, b)))

#define __CUTOCL_PACKED_FAMILY(n, ones)                                                            \
  __CUTOCL_PACKED_AS(__vseteq##n, __vcmpeq##n(a, b) & ones)                                        \
  __CUTOCL_PACKED_TEST(ne##n, ones, ~__vcmpeq##n(a, b))                                            \
  __CUTOCL_PACKED_BY_SIGN(s, n, ones)                                                              \
  __CUTOCL_PACKED_BY_SIGN(u, n, ones)                                                              \
  __CUTOCL_FORWARD unsigned __vabs##n(unsigned a) { return __vabsdiffs##n(a, 0); }                 \
  __CUTOCL_FORWARD unsigned __vabsss##n(unsigned a) {                                              \
    return __vminu##n(__vabs##n(a), ~(ones << (32 / n - 1)));                                      \
  }                                                                                                \
  __CUTOCL_FORWARD unsigned __vneg##n(unsigned a) { return __vsub##n(0, a); }                      \
  __CUTOCL_FORWARD unsigned __vnegss##n(unsigned a) { return __vsubss##n(0, a); }

#define __CUTOCL_HALVES_BY_SIGN(sign, V)                                                           \
  __CUTOCL_PACKED(__vadd##sign##s2, cl::add_sat, V)                                                \
  __CUTOCL_PACKED(__vsub##sign##s2, cl::sub_sat, V)                                                \
  __CUTOCL_PACKED(__vmax##sign##2, cl::max, V)                                                     \
  __CUTOCL_PACKED(__vmin##sign##2, cl::min, V)                                                     \
  __CUTOCL_PACKED(__vcmpgt##sign##2, lanes::greater, V)                                            \
  __CUTOCL_PACKED(__vabsdiff##sign##2, cl::abs_diff, V)

__CUTOCL_HALVES_BY_SIGN(s, short2)
__CUTOCL_HALVES_BY_SIGN(u, ushort2)
__CUTOCL_PACKED(__vadd2, lanes::add, ushort2)
__CUTOCL_PACKED(__vsub2, lanes::subtract, ushort2)
__CUTOCL_PACKED(__vavgs2, lanes::average, short2)
__CUTOCL_PACKED(__vavgu2, cl::rhadd, ushort2)
__CUTOCL_PACKED(__vhaddu2, cl::hadd, ushort2)
__CUTOCL_PACKED(__vcmpeq2, lanes::equal, short2)
__CUTOCL_PACKED_FAMILY(2, 0x00010001u)

#define __CUTOCL_BYTES_BY_SIGN(sign)                                                               \
  __CUTOCL_PACKED_AS(__vadd##sign##s4, __cutocl::bytes_add_sat_##sign(a, b))                       \
  __CUTOCL_PACKED_AS(__vsub##sign##s4, __cutocl::bytes_sub_sat_##sign(a, b))                       \
  __CUTOCL_PACKED_AS(__vcmpgt##sign##4, __cutocl::bytes_greater_##sign(a, b))                      \
  __CUTOCL_PACKED_AS(__vmax##sign##4, __cutocl::bytes_choose(__vcmpgt##sign##4(a, b), a, b))       \
  __CUTOCL_PACKED_AS(__vmin##sign##4, __cutocl::bytes_choose(__vcmpgt##sign##4(a, b), b, a))

__CUTOCL_BYTES_BY_SIGN(s)
__CUTOCL_BYTES_BY_SIGN(u)
__CUTOCL_ROW("cutocl_lanes_distance4", unsigned __vabsdiffu4(unsigned, unsigned))
__CUTOCL_PACKED_AS(__vabsdiffs4, __vabsdiffu4(a ^ 0x80808080, b ^ 0x80808080))
__CUTOCL_PACKED_AS(__vadd4, __cutocl::bytes_add(a, b))
__CUTOCL_PACKED_AS(__vsub4, __cutocl::bytes_subtract(a, b))
__CUTOCL_PACKED_AS(__vavgs4, __cutocl::bytes_average(a, b))
__CUTOCL_PACKED_AS(__vavgu4, __cutocl::bytes_rhadd(a, b))
__CUTOCL_PACKED_AS(__vhaddu4, __cutocl::bytes_hadd(a, b))
__CUTOCL_PACKED_AS(__vcmpeq4, __cutocl::bytes_equal(a, b))
__CUTOCL_PACKED_FAMILY(4, 0x01010101u)

// The host may call the remaining forms too, so they are written on scalars.

namespace __cutocl {

#define __CUTOCL_BY_HALVES(name, Lane, operation)                                                  \
  __CUTOCL_BOTH unsigned name(unsigned a, unsigned b) {                                            \
    const unsigned low = operation((Lane)a, (Lane)b);                                              \
    const unsigned high = operation((Lane)(a >> 16), (Lane)(b >> 16));                             \
    return high << 16 | (low & 0xffff);                                                            \
  }

__CUTOCL_EXPAND __CUTOCL_BOTH unsigned add_32(unsigned a, unsigned b) { return a + b; }
__CUTOCL_BY_HALVES(add_16x2, unsigned short, add_32)

}  // namespace __cutocl

#define __CUTOCL_FUSED(name, T, type, pick, add)                                                   \
  __CUTOCL_EXPAND __CUTOCL_BOTH T __vi##name##3_##type(T a, T b, T c) {                            \
    return pick(pick(a, b), c);                                                                    \
  }                                                                                                \
  __CUTOCL_EXPAND __CUTOCL_BOTH T __viadd##name##_##type(T a, T b, T c) {                          \
    return pick((T)__cutocl::add(a, b), c);                                                        \
  }

#define __CUTOCL_FUSED_RELU(name, T, type, pick, larger)                                           \
  __CUTOCL_EXPAND __CUTOCL_BOTH T __vi##name##_##type##_relu(T a, T b) {                           \
    return larger(pick(a, b), 0);                                                                  \
  }                                                                                                \
  __CUTOCL_EXPAND __CUTOCL_BOTH T __vi##name##3_##type##_relu(T a, T b, T c) {                     \
    return larger(__vi##name##3_##type(a, b, c), 0);                                               \
  }                                                                                                \
  __CUTOCL_EXPAND __CUTOCL_BOTH T __viadd##name##_##type##_relu(T a, T b, T c) {                   \
    return larger(__viadd##name##_##type(a, b, c), 0);                                             \
  }

// These also tell whether the first operand won.
#define __CUTOCL_WITH_WINNER(name, T, sign)                                                        \
  __CUTOCL_BOTH T __vib##name##_##sign##32(T a, T b, bool *first) {                                \
    *first = name(a, b) == a;                                                                      \
    return name(a, b);                                                                             \
  }                                                                                                \
  __CUTOCL_BOTH unsigned __vib##name##_##sign##16x2(unsigned a, unsigned b, bool *first_high,      \
                                                    bool *first_low) {                             \
    const unsigned result = __cutocl::name##_##sign##16x2(a, b);                                   \
    *first_high = (result ^ a) >> 16 == 0;                                                         \
    *first_low = (result ^ a) << 16 == 0;                                                          \
    return result;                                                                                 \
  }

#define __CUTOCL_FUSED_FAMILY(name)                                                                \
  namespace __cutocl {                                                                             \
  __CUTOCL_BY_HALVES(name##_s16x2, short, name)                                                    \
  __CUTOCL_BY_HALVES(name##_u16x2, unsigned short, name)                                           \
  }                                                                                                \
  __CUTOCL_FUSED(name, int, s32, name, add_32)                                                     \
  __CUTOCL_FUSED(name, unsigned, u32, name, add_32)                                                \
  __CUTOCL_FUSED(name, unsigned, s16x2, __cutocl::name##_s16x2, add_16x2)                          \
  __CUTOCL_FUSED(name, unsigned, u16x2, __cutocl::name##_u16x2, add_16x2)                          \
  __CUTOCL_FUSED_RELU(name, int, s32, name, max)                                                   \
  __CUTOCL_FUSED_RELU(name, unsigned, s16x2, __cutocl::name##_s16x2, __cutocl::max_s16x2)          \
  __CUTOCL_WITH_WINNER(name, int, s)                                                               \
  __CUTOCL_WITH_WINNER(name, unsigned, u)

__CUTOCL_FUSED_FAMILY(max)
__CUTOCL_FUSED_FAMILY(min)
