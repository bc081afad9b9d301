// Reduces three padded, nested structs with a nested brace initialiser as the neutral element.
// expected from: nvcc 13.0 on an NVIDIA GPU

// Declarations for the support code, which is at the end.
#ifdef CUTOCL_OFFSETS
#define CUTOCL_OFFSET(p) , long cutocl_offset_##p
#ifndef CUTOCL_ADVANCE
#define CUTOCL_ADVANCE(p) p = (__global void *)((__global char *)p + cutocl_offset_##p)
#endif
#else
#define CUTOCL_OFFSET(p)
#define CUTOCL_ADVANCE(p)
#endif
#define CUTOCL_ASSERT_LAYOUT(T, size, alignment) \
  typedef char cutocl_layout_##T[sizeof(T) == size && __alignof__(T) == alignment ? 1 : -1]
#ifdef POCL_DEVICE_ADDRESS_BITS
#define CUTOCL_PAIRED_BARRIERS
#define barrier(flags) (barrier(flags), barrier(flags))
#endif

typedef struct {
  ulong value;
} Wide;
CUTOCL_ASSERT_LAYOUT(Wide, 8, 8);

typedef struct __attribute__((may_alias)) {
  uint head;
  uint cutocl_gap_1;
  Wide middle;
  uint tail;
} Record;
CUTOCL_ASSERT_LAYOUT(Record, 24, 8);

static Record combine(Record a, const Record b) {
  a.head += b.head;
  a.middle.value += b.middle.value;
  a.tail += b.tail;
  return a;
}

__kernel void total(__global Record *sum, __global const Record *records, uint count,
                    __global uint *layout
                    CUTOCL_OFFSET(sum) CUTOCL_OFFSET(records) CUTOCL_OFFSET(layout)) {
  CUTOCL_ADVANCE(sum);
  CUTOCL_ADVANCE(records);
  CUTOCL_ADVANCE(layout);
  __local Record partial[4] __attribute__((aligned(16)));
  const uint tx = get_local_id(0);
  const Record neutral = {.head = 0, .middle = {0}, .tail = 0};
  partial[tx] = tx < count ? records[tx] : neutral;
  for (uint gap = 2; gap > 0; gap /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (tx < gap)
      partial[tx] = combine(partial[tx], partial[tx + gap]);
  }
  if (tx == 0) {
    *sum = partial[0];
    layout[0] = sizeof(Record);
    layout[1] = 8;
    layout[2] = 16;
  }
}
