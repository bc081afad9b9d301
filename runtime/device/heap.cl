// The allocator behind malloc and new. No thread ever waits for another, and all atomics have 32
// bits. docs/language.md describes it, and cutocl/device_heap.h what the host must provide.

// The heap counts units of 16 bytes, and ends in pages of 256. A page is cut into slots of one
// size, which is its kind, or else is part of a run that holds one larger allocation. The host
// passes zeros but for the first two words: the buffer's size, and the limit on what is allocated.
#define CUTOCL_HEAP_RUN 129u
#define cutocl_heap_pages(heap) ((heap[0] - 2048) / 259)
#define cutocl_heap_start(heap) (heap[0] - 256 * cutocl_heap_pages(heap))
// The units that are allocated, and all that were ever freed.
#define cutocl_heap_live(heap) (heap + 32)
#define cutocl_heap_freed(heap) (heap + 64)
// For each kind: the next slot to try, then the units freed when that last went back to 0. Like the
// two above, each has a cache line of its own, since a GPU does a line's atomics one at a time.
#define cutocl_heap_cursor(heap, kind) (heap + 64 + 32 * kind)
// For each page: its kind in the top byte, and below that the number of its users.
#define cutocl_heap_state(heap, page) (heap + 8192 + page)
// For each page: a bit for each slot in use, or the size of the run that starts there.
#define cutocl_heap_slots(heap, page) (heap + 8192 + cutocl_heap_pages(heap) + 8 * page)

// Other devices may serve a volatile load from a cache that blocks do not share.
#ifdef CUTOCL_NVIDIA
#define cutocl_heap_read(word) (*(volatile __global uint *)(word))
#else
#define cutocl_heap_read(word) atomic_or(word, 0)
#endif

// Becomes one of the `room` users that a page of this kind may have. An unused page changes kind.
static bool cutocl_heap_enter(__global uint *state, uint kind, uint room, bool may_reuse) {
  uint empty = kind << 24, seen = cutocl_heap_read(state);
  if (seen == 0 || (may_reuse && seen << 8 == 0)) {
    uint expected = seen;
    seen = atomic_cmpxchg(state, expected, empty + 1);
    if (seen == expected)
      return true;
  }
  if (seen - empty >= room)
    return false;
  if (atomic_inc(state) - empty < room)
    return true;
  atomic_dec(state);
  return false;
}

static void cutocl_heap_leave(__global uint *states, uint count) {
  for (uint i = 0; i < count; ++i)
    atomic_dec(states + i);
}

// Enters all of `span` pages and returns 0, or else returns how many lead past an obstacle. It goes
// backwards, so that a thread which loses to another moves on beyond that one's run.
static uint cutocl_heap_claim(__global uint *states, uint span, uint kind, uint room,
                              bool may_reuse) {
  uint left = span;
  while (left > 0 && cutocl_heap_enter(states + left - 1, kind, room, may_reuse))
    --left;
  if (left > 0)
    cutocl_heap_leave(states + left, span - left);
  return left;
}

// Counts the units as allocated, if the limit allows. A large excess is never counted even for a
// moment, in which it would make small requests fail.
static bool cutocl_heap_charge(__global uint *live, uint units, uint limit) {
  if (units <= limit / 1024) {
    if (atomic_add(live, units) + units <= limit)
      return true;
    atomic_sub(live, units);
    return false;
  }
  uint seen = 0, expected;
  do
    expected = seen;
  while (seen + units <= limit && (seen = atomic_cmpxchg(live, seen, seen + units)) != expected);
  return expected + units <= limit;
}

// Takes the first free slot from this one on. The page has one for each of its users.
static uint cutocl_heap_pick(__global uint *slots, uint slot, uint room) {
  for (;;) {
    uint taken = atomic_or(slots + slot / 32, 1u << slot % 32) >> slot % 32;
    if (taken % 2 == 0)
      return slot;
    slot += popcount(taken & ~(taken + 1));
    if (slot >= room)
      slot = 0;
  }
}

// Searches start again from the first page once enough has been freed to pay for that.
static void cutocl_heap_rewind(__global uint *heap, __global uint *cursor) {
  uint before = cutocl_heap_read(cursor + 1), freed = cutocl_heap_read(cutocl_heap_freed(heap));
  if (freed != before && freed - before > cutocl_heap_read(cutocl_heap_live(heap)) / 4 &&
      atomic_cmpxchg(cursor + 1, before, freed) == before)
    atomic_xchg(cursor, 0);
}

// Returns the offset of `bytes` in the heap, or 0 if it is full. Threads draw tickets from a cursor,
// so that each tries another place. One that draws past the end sweeps all pages by itself.
static CUTOCL_ROUTINE ulong cutocl_heap_take(__global uint *heap, ulong bytes) {
  uint limit = heap[1];
  if (bytes > 16UL * limit)
    return 0;
  uint units = max((uint)((bytes + 15) / 16), 1u), kind = min(units, CUTOCL_HEAP_RUN);
  uint room = 256 / kind, span = (units + 255) / 256;
  __global uint *cursor = cutocl_heap_cursor(heap, kind);
  bool may_reuse = !heap[2], is_sweeping = false;
  if (may_reuse)
    cutocl_heap_rewind(heap, cursor);
  uint ticket = 0, page;
  for (;;) {
    if (cutocl_heap_read(cutocl_heap_live(heap)) + units > limit)
      return 0;
    if (!is_sweeping)
      ticket = atomic_add(cursor, span);
    page = ticket / room;
    if ((ulong)page + span > cutocl_heap_pages(heap)) {
      if (is_sweeping)
        return 0;
      is_sweeping = may_reuse = true;
      ticket = 0;
      continue;
    }
    uint skipped = cutocl_heap_claim(cutocl_heap_state(heap, page), span, kind, room, may_reuse);
    if (skipped == 0)
      break;
    uint next = (page + skipped) * room;
    if (!is_sweeping)
      atomic_cmpxchg(cursor, ticket + span, next);
    ticket = next;
  }
  if (is_sweeping)
    atomic_xchg(cursor, ticket + span);
  if (!cutocl_heap_charge(cutocl_heap_live(heap), units, limit)) {
    cutocl_heap_leave(cutocl_heap_state(heap, page), span);
    return 0;
  }
  uint place = cutocl_heap_start(heap) + 256 * page;
  if (kind == CUTOCL_HEAP_RUN)
    atomic_xchg(cutocl_heap_slots(heap, page), units);
  else
    place += units * cutocl_heap_pick(cutocl_heap_slots(heap, page), ticket % room, room);
  return 16UL * place;
}

// Frees the allocation that holds the byte at `offset`, if there is one.
static CUTOCL_ROUTINE void cutocl_heap_give_back(__global uint *heap, ulong offset) {
  ulong place = offset / 16 - cutocl_heap_start(heap);
  if (place / 256 >= cutocl_heap_pages(heap))
    return;
  // No store of this owner's may land after one of the next.
#ifdef CUTOCL_NVIDIA
  cutocl_threadfence();
#else
  cutocl_device_fence();
#endif
  uint page = place / 256, state = cutocl_heap_read(cutocl_heap_state(heap, page));
  uint units = state >> 24;
  if (state << 8 == 0)
    return;
  if (units == CUTOCL_HEAP_RUN) {
    while ((units = atomic_xchg(cutocl_heap_slots(heap, page), 0)) == 0)
      --page;
  } else {
    uint slot = (uint)place % 256 / units, bit = 1u << slot % 32;
    if ((atomic_and(cutocl_heap_slots(heap, page) + slot / 32, ~bit) & bit) == 0)
      return;
  }
  cutocl_heap_leave(cutocl_heap_state(heap, page), (units + 255) / 256);
  atomic_sub(cutocl_heap_live(heap), units);
  atomic_add(cutocl_heap_freed(heap), units);
}

// What `new` needs for an array and the header that counts it; more than any heap has, on overflow.
static ulong cutocl_array_bytes(ulong count, ulong size, ulong header) {
  return mul_hi(count, size) != 0 ? ULONG_MAX : add_sat(count * size, header);
}
