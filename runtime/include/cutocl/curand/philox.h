// The counter-based generator Philox-4x32-10 of Salmon, Moraes, Dror and Shaw.
#pragma once

#include "../../vector_functions.h"

typedef struct curandStatePhilox4_32_10 {
  uint4 ctr;     // the position in x and y, and the subsequence in z and w
  uint4 output;  // the block that `ctr` yields
  uint2 key;
  unsigned int STATE;  // how many of its words have been used
  int boxmuller_flag;
  int boxmuller_flag_double;
  float boxmuller_extra;
  double boxmuller_extra_double;
} curandStatePhilox4_32_10_t;

__CUTOCL_BOTH uint4 curand_Philox4x32_10(uint4 block, uint2 key) {
#pragma unroll
  for (int round = 0; round < 10; ++round) {
    const unsigned long long first = 0xd2511f53ULL * block.x;
    const unsigned long long second = 0xcd9e8d57ULL * block.z;
    block = make_uint4((unsigned)(second >> 32) ^ block.y ^ key.x, (unsigned)second,
                       (unsigned)(first >> 32) ^ block.w ^ key.y, (unsigned)first);
    key.x += 0x9e3779b9;
    key.y += 0xbb67ae85;
  }
  return block;
}

namespace __cutocl {
namespace philox {

__CUTOCL_BOTH void advance(unsigned long long blocks, unsigned long long subsequences,
                           curandStatePhilox4_32_10 *state) {
  const uint4 counter = state->ctr;
  const unsigned long long low = ((unsigned long long)counter.y << 32 | counter.x) + blocks;
  const unsigned long long high =
      ((unsigned long long)counter.w << 32 | counter.z) + subsequences + (low < blocks);
  state->ctr =
      make_uint4((unsigned)low, (unsigned)(low >> 32), (unsigned)high, (unsigned)(high >> 32));
  state->output = curand_Philox4x32_10(state->ctr, state->key);
}

}  // namespace philox
}  // namespace __cutocl

__CUTOCL_BOTH unsigned curand(curandStatePhilox4_32_10 *state) {
  const uint4 block = state->output;
  const unsigned used = state->STATE;
  state->STATE = (used + 1) % 4;
  if (used == 3)
    __cutocl::philox::advance(1, 0, state);
  return used == 0 ? block.x : used == 1 ? block.y : used == 2 ? block.z : block.w;
}

__CUTOCL_BOTH uint4 curand4(curandStatePhilox4_32_10 *state) {
  const uint4 block = state->output;
  __cutocl::philox::advance(1, 0, state);
  const uint4 next = state->output;
  switch (state->STATE) {
  case 1:
    return make_uint4(block.y, block.z, block.w, next.x);
  case 2:
    return make_uint4(block.z, block.w, next.x, next.y);
  case 3:
    return make_uint4(block.w, next.x, next.y, next.z);
  default:
    return block;
  }
}

__CUTOCL_BOTH void skipahead(unsigned long long count, curandStatePhilox4_32_10 *state) {
  const unsigned used = state->STATE + (unsigned)(count % 4);
  state->STATE = used % 4;
  __cutocl::philox::advance(count / 4 + used / 4, 0, state);
}

__CUTOCL_BOTH void skipahead_sequence(unsigned long long count, curandStatePhilox4_32_10 *state) {
  __cutocl::philox::advance(0, count, state);
}

__CUTOCL_BOTH void curand_init(unsigned long long seed, unsigned long long subsequence,
                               unsigned long long offset, curandStatePhilox4_32_10 *state) {
  *state = curandStatePhilox4_32_10{};
  state->key = make_uint2((unsigned)seed, (unsigned)(seed >> 32));
  state->STATE = offset % 4;
  __cutocl::philox::advance(offset / 4, subsequence, state);
}
