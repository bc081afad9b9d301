// The meetings of the looped form, which all work-items call together, outside their loops over
// threads. `values` has an element for each thread of the caller's share. They are exchanged in one
// of three ways: within a lone work-item, among CUTOCL_LANES neighbours, or through `commons`.

// Waits for the work-items that share a warp with this one.
static void cutocl_meet_lanes(void) {
#ifndef CUTOCL_LANES
  cutocl_meet_items();
#elif defined(CUTOCL_NVIDIA)
  __asm__ volatile("bar.warp.sync 0xffffffff;" : : : "memory");
#else
  cutocl_sub_group_barrier();
#endif
}

// The sum over the work-items, which must meet before they use `commons` again.
static int cutocl_sum_items(int part, __local ulong *commons) {
#if CUTOCL_ITEMS == 1
  return part;
#else
  volatile __local int *total = (volatile __local int *)commons;
  if (cutocl_item() == 0)
    *total = 0;
  cutocl_meet_items();
  if (part != 0)
    atomic_add(total, part);
  cutocl_meet_items();
  return *total;
#endif
}

// The value of a lane, from the values that each neighbour has of the warp.
static __attribute__((always_inline)) TYPE cutocl_of_lane_TYPE(const TYPE *values, uint lane) {
  TYPE found = 0;
#pragma unroll
  for (uint part = 0; part < CUTOCL_PARTS; ++part) {
    TYPE value = values[part];
#ifdef CUTOCL_NVIDIA
    CUTOCL_PTX_SHUFFLE("idx", TYPE, 0xffffffffu, value, lane, 31);
#else
    value = cutocl_sub_group_shuffle_TYPE(value, lane % CUTOCL_LANES);
#endif
    found = CUTOCL_PARTS == 1 || lane / CUTOCL_LANES == part ? value : found;
  }
  return found;
}

// Gives each thread the value of the lane that it names in `sources`, or 0 if there is no such lane.
static __attribute__((always_inline)) void cutocl_shuffle_warps_TYPE(
    TYPE example, TYPE *values, __local ulong *commons, const uint *sources) {
#if CUTOCL_ITEMS == 1
  CUTOCL_ONE_BY_ONE
  for (uint first = 0; first < CUTOCL_THREADS; first += 32) {
    uint count = CUTOCL_THREADS % 32 == 0 ? 32 : min(CUTOCL_THREADS - first, 32u);
    TYPE before[32];
    for (uint lane = 0; lane < 32; ++lane)
      before[lane] = lane < count ? values[first + lane] : 0;
    for (uint lane = 0; lane < count; ++lane)
      values[first + lane] = before[sources[first + lane] % 32];
  }
#elif defined(CUTOCL_LANES)
  CUTOCL_IN_TURN
  for (uint first = 0; first < CUTOCL_COLUMNS; first += CUTOCL_PARTS) {
    bool exists = cutocl_has_column(first);
    TYPE before[CUTOCL_PARTS];
#pragma unroll
    for (uint part = 0; part < CUTOCL_PARTS; ++part)
      before[part] = exists ? values[first + part] : 0;
#pragma unroll
    for (uint part = 0; part < CUTOCL_PARTS; ++part)
      values[first + part] = cutocl_of_lane_TYPE(before, exists ? sources[first + part] % 32 : 0);
  }
#else
  __local TYPE *offers = (__local TYPE *)commons;
  CUTOCL_IN_TURN
  for (uint column = 0; cutocl_has_column(column); ++column)
    offers[cutocl_rank_at(0, column)] = values[column];
  cutocl_meet_items();
  CUTOCL_IN_TURN
  for (uint column = 0; cutocl_has_column(column); ++column) {
    uint source = (cutocl_rank_at(0, column) & ~31u) + sources[column] % 32;
    values[column] = source < CUTOCL_THREADS ? offers[source] : 0;
  }
  cutocl_meet_items();
#endif
}

// Starts and ends a step in which one work-item has the `lanes` of a whole warp at a time.
#if CUTOCL_ITEMS == 1
#define CUTOCL_POOL(type, lanes, values, commons) type *lanes = values
#define CUTOCL_UNPOOL(lanes, values)
#else
#define CUTOCL_POOL(type, lanes, values, commons)                             \
  __local type *lanes = (__local type *)commons;                              \
  CUTOCL_IN_TURN for (uint column = 0; cutocl_has_column(column); ++column)   \
    lanes[cutocl_rank_at(0, column)] = values[column];                        \
  cutocl_meet_items()
#define CUTOCL_UNPOOL(lanes, values)                                          \
  cutocl_meet_items();                                                        \
  CUTOCL_IN_TURN for (uint column = 0; cutocl_has_column(column); ++column)   \
    values[column] = lanes[cutocl_rank_at(0, column)];                        \
  cutocl_meet_items()
#endif

// Replaces each value by what a shuffle reduction gives that thread.
static __attribute__((always_inline)) void cutocl_reduce_warps_TYPE(
    TYPE example, TYPE *values, __local ulong *commons, int operation, bool down, int first_offset,
    int width) {
#ifdef CUTOCL_LANES
  CUTOCL_IN_TURN
  for (uint first = 0; first < CUTOCL_COLUMNS; first += CUTOCL_PARTS) {
#pragma unroll
    for (int offset = 16; offset > 0; offset /= 2) {
      if (offset > first_offset)
        continue;
      TYPE before[CUTOCL_PARTS];
#pragma unroll
      for (uint part = 0; part < CUTOCL_PARTS; ++part)
        before[part] = cutocl_has_column(first) ? values[first + part] : 0;
#pragma unroll
      for (uint part = 0; part < CUTOCL_PARTS; ++part) {
        uint lane = part * CUTOCL_LANES + cutocl_item() % CUTOCL_LANES;
        uint source = cutocl_source_lane(down ? 'd' : 'x', lane, offset, width);
        values[first + part] =
            cutocl_combine_TYPE(operation, before[part], cutocl_of_lane_TYPE(before, source));
      }
    }
  }
#elif CUTOCL_ITEMS == 1
  // Each step is a loop over the whole block, whose margins let it load both neighbours.
  TYPE now[32 * CUTOCL_WARPS], before[16 + 32 * CUTOCL_WARPS + 16];
  for (uint i = 0; i < 16; ++i)
    before[i] = before[16 + 32 * CUTOCL_WARPS + i] = 0;
  CUTOCL_ONE_BY_ONE
  for (uint rank = 0; rank < 32 * CUTOCL_WARPS; ++rank)
    now[rank] = rank < CUTOCL_THREADS ? values[rank] : 0;
  CUTOCL_ONE_BY_ONE
  for (int offset = first_offset; offset > 0; offset /= 2) {
    CUTOCL_ONE_BY_ONE
    for (uint rank = 0; rank < 32 * CUTOCL_WARPS; ++rank)
      before[16 + rank] = now[rank];
    CUTOCL_SIDE_BY_SIDE
    for (int rank = 0; rank < (int)(32 * CUTOCL_WARPS); ++rank) {
      TYPE below = before[16 + rank - offset], own = before[16 + rank];
      TYPE above = before[16 + rank + offset];
      uint lane = rank & 31, source = cutocl_source_lane(down ? 'd' : 'x', lane, offset, width);
      now[rank] =
          cutocl_combine_TYPE(operation, own, source > lane ? above : source < lane ? below : own);
    }
  }
  CUTOCL_ONE_BY_ONE
  for (uint rank = 0; rank < CUTOCL_THREADS; ++rank)
    values[rank] = now[rank];
#else
  CUTOCL_POOL(TYPE, lanes, values, commons);
  CUTOCL_ONE_BY_ONE
  for (uint first = 32 * cutocl_item(); first < CUTOCL_THREADS; first += 32 * CUTOCL_ITEMS) {
    TYPE now[32];
    for (uint lane = 0; lane < 32; ++lane)
      now[lane] = cutocl_lanes_around(first) >> lane & 1 ? lanes[first + lane] : 0;
    cutocl_reduce_lanes_TYPE(now, operation, down, first_offset, width);
    for (uint lane = 0; lane < 32; ++lane)
      if (cutocl_lanes_around(first) >> lane & 1)
        lanes[first + lane] = now[lane];
  }
  CUTOCL_UNPOOL(lanes, values);
#endif
}

// A bit for each of the neighbours.
static uint cutocl_votes_of_lanes(bool vote) {
#ifdef CUTOCL_NVIDIA
  uint votes;
  __asm__ volatile("{ .reg .pred p; setp.ne.s32 p, %1, 0; vote.sync.ballot.b32 %0, p, -1; }"
                   : "=r"(votes) : "r"((int)vote));
  return votes;
#else
  return cutocl_sub_group_ballot(vote) >> cutocl_warp_start();
#endif
}

// Replaces each vote of 0 or 1 by the ballot of its warp.
static __attribute__((always_inline)) void cutocl_gather_votes(uint *values,
                                                               __local ulong *commons) {
#ifdef CUTOCL_LANES
  CUTOCL_IN_TURN
  for (uint first = 0; first < CUTOCL_COLUMNS; first += CUTOCL_PARTS) {
    uint votes = 0;
#pragma unroll
    for (uint part = 0; part < CUTOCL_PARTS; ++part)
      votes |= cutocl_votes_of_lanes(cutocl_has_column(first) && values[first + part])
               << part * CUTOCL_LANES;
#pragma unroll
    for (uint part = 0; part < CUTOCL_PARTS; ++part)
      values[first + part] = votes;
  }
#else
  CUTOCL_POOL(uint, lanes, values, commons);
  CUTOCL_ONE_BY_ONE
  for (uint first = 32 * cutocl_item(); first < CUTOCL_THREADS; first += 32 * CUTOCL_ITEMS) {
    uint votes = 0, count = popcount(cutocl_lanes_around(first));
    for (uint lane = 0; lane < count; ++lane)
      votes |= lanes[first + lane] << lane;
    for (uint lane = 0; lane < count; ++lane)
      lanes[first + lane] = votes;
  }
  CUTOCL_UNPOOL(lanes, values);
#endif
}
