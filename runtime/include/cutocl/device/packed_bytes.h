// Arithmetic on the four bytes of a word, done on the whole word with no carry between them. No GPU
// has instructions for vectors of bytes, so OpenCL's operators would take each byte apart.
#pragma once

#include "math_extensions.h"

#define __CUTOCL_ON_BYTES(name) static __device__ inline unsigned bytes_##name

namespace __cutocl {

// 0xff for each byte whose top bit is set.
__CUTOCL_ON_BYTES(spread)(unsigned a) { return (a >> 7 & 0x01010101) * 0xff; }
__CUTOCL_ON_BYTES(choose)(unsigned mask, unsigned a, unsigned b) { return b ^ ((a ^ b) & mask); }

__CUTOCL_ON_BYTES(add)(unsigned a, unsigned b) {
  return ((a & 0x7f7f7f7f) + (b & 0x7f7f7f7f)) ^ ((a ^ b) & 0x80808080);
}
__CUTOCL_ON_BYTES(subtract)(unsigned a, unsigned b) {
  return ((a | 0x80808080) - (b & 0x7f7f7f7f)) ^ (~(a ^ b) & 0x80808080);
}
__CUTOCL_ON_BYTES(hadd)(unsigned a, unsigned b) { return (a & b) + ((a ^ b) >> 1 & 0x7f7f7f7f); }
__CUTOCL_ON_BYTES(rhadd)(unsigned a, unsigned b) { return (a | b) - ((a ^ b) >> 1 & 0x7f7f7f7f); }
// Of signed bytes; halves round away from zero.
__CUTOCL_ON_BYTES(average)(unsigned a, unsigned b) {
  const unsigned biased = bytes_hadd(a ^ 0x80808080, b ^ 0x80808080);
  return (biased + ((a ^ b) & biased >> 7 & 0x01010101)) ^ 0x80808080;
}

__CUTOCL_ON_BYTES(equal)(unsigned a, unsigned b) {
  return bytes_spread(~((((a ^ b) & 0x7f7f7f7f) + 0x7f7f7f7f) | (a ^ b)));
}
__CUTOCL_ON_BYTES(greater_u)(unsigned a, unsigned b) { return bytes_spread(bytes_hadd(a, ~b)); }
__CUTOCL_ON_BYTES(greater_s)(unsigned a, unsigned b) {
  return bytes_spread(bytes_hadd(a, ~b) ^ a ^ b);
}

__CUTOCL_ON_BYTES(add_sat_u)(unsigned a, unsigned b) {
  return bytes_add(a, b) | bytes_spread(bytes_hadd(a, b));
}
__CUTOCL_ON_BYTES(sub_sat_u)(unsigned a, unsigned b) {
  return bytes_subtract(a, b) & bytes_greater_u(a, b);
}
// Where the top bit of `overflows` is set, the limit with the sign of `a`.
__CUTOCL_ON_BYTES(saturate)(unsigned result, unsigned overflows, unsigned a) {
  return bytes_choose(bytes_spread(overflows), 0x7f7f7f7f + (a >> 7 & 0x01010101), result);
}
__CUTOCL_ON_BYTES(add_sat_s)(unsigned a, unsigned b) {
  const unsigned sum = bytes_add(a, b);
  return bytes_saturate(sum, (a ^ sum) & (b ^ sum), a);
}
__CUTOCL_ON_BYTES(sub_sat_s)(unsigned a, unsigned b) {
  const unsigned difference = bytes_subtract(a, b);
  return bytes_saturate(difference, (a ^ b) & (a ^ difference), a);
}

}  // namespace __cutocl
