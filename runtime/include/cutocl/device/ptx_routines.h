// The PTX instructions that are written in C++. The translator calls these functions by name.
#pragma once

#include "atomics.h"
#include "system.h"

#ifdef __CUTOCL_TRANSLATOR__
namespace __cutocl {

__CUTOCL_ROW("cutocl_timer", long long read_timer(unsigned *reads))

static inline __device__ long long ptx_clock() { return clock64(); }
static inline __device__ long long ptx_timer() { return read_timer(&cutocl_clock_reads); }

// An mbarrier is two words, since not every device has wider atomics. From the top bit down:
//   the phase's parity, 9 high bits of the expected count, and the arrivals that are pending;
//   its 11 low bits, and the bytes that are awaited, plus kNoBytes.
// Awaited bytes count as one more pending arrival. A token is the first word, as an arrival found
// it.
enum MbarrierLayout : unsigned {
  kPendingMask = (1u << 22) - 1,
  kBytesMask = (1u << 21) - 1,
  kNoBytes = 1u << 20
};

static inline __device__ void mbarrier_init(unsigned *words, unsigned count) {
  words[0] = count >> 11 << 22 | count;
  words[1] = count << 21 | kNoBytes;
}

static inline __device__ unsigned mbarrier_pending(unsigned token) { return token & kPendingMask; }

static inline __device__ unsigned mbarrier_arrive(unsigned *words, unsigned count) {
  __threadfence_block();
  const unsigned token = atomicSub(words, count);
  if (mbarrier_pending(token) == count) {
    __threadfence_block();
    const unsigned expected = token << 1 >> 23 << 11 | ((volatile unsigned *)words)[1] >> 21;
    atomicAdd(words, 1u << 31 | expected);
  }
  return token;
}

static inline __device__ void mbarrier_drop(unsigned *words, unsigned count) {
  const bool borrows = atomicSub(words + 1, count << 21) < count << 21;
  atomicSub(words, ((count >> 11) + borrows) << 22);
}

/// A negative number reports bytes that have come.
static inline __device__ void mbarrier_expect(unsigned *words, int bytes) {
  atomicAdd(words, 1u);  // so that the phase cannot end meanwhile
  __threadfence_block();
  const unsigned before = atomicAdd(words + 1, (unsigned)bytes);
  const unsigned arrivals =
      1 + ((before & kBytesMask) != kNoBytes) - (((before + bytes) & kBytesMask) != kNoBytes);
  if (arrivals != 0)
    mbarrier_arrive(words, arrivals);
}

/// Whether the phase is over in which the token was taken.
static inline __device__ bool mbarrier_test(unsigned *words, unsigned token) {
  if ((*(volatile unsigned *)words ^ token) >> 31 == 0)
    return false;
  __threadfence_block();
  return true;
}

}  // namespace __cutocl
#endif
