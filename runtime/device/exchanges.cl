// The warp operations and votes of the derived forms. Each thread has left a ulong in `offers`, and
// `members` are the lanes of its warp that took part.

static ulong cutocl_bits_of_TYPE(TYPE value) {
  union { ulong bits; TYPE value; } both = {0};
  both.value = value;
  return both.bits;
}

// A lane that took no part gives 0.
static TYPE cutocl_offered_TYPE(const __local ulong *offers, uint rank, uint members, uint lane) {
  union { ulong bits; TYPE value; } both = {offers[(rank & ~31u) + lane % 32]};
  if ((members >> lane & 1) == 0)
    both.bits = 0;
  return both.value;
}

// The lane that a shuffle reads: by 'i'ndex, 'u'p, 'd'own or by 'x'or.
static uint cutocl_source_lane(int mode, uint rank, int operand, int width) {
  int lane = rank % 32, first = lane & -width, last = lane | (width - 1);
  if (mode == 'i')
    return first | (operand & (width - 1));
  operand &= 31;
  int source = mode == 'u' ? lane - operand : mode == 'd' ? lane + operand : lane ^ operand;
  return source <= last && (mode != 'u' || source >= first) ? source : lane;
}

// The members whose offer equals this thread's. With `wants_all`, none unless they all do.
static uint cutocl_match_offers(const __local ulong *offers, uint rank, uint members,
                                bool wants_all) {
  uint lanes = 0;
  for (uint lane = 0; lane < 32; ++lane)
    lanes |= (uint)(offers[(rank & ~31u) + lane] == offers[rank]) << lane;
  lanes &= members;
  return wants_all && lanes != members ? 0 : lanes;
}

// Joins the members' offers by one of + < > & | ^, where < is the minimum.
static long cutocl_fold_offers(const __local ulong *offers, uint rank, uint members, int how) {
  long total = how == '<' ? LONG_MAX : how == '>' ? LONG_MIN : how == '&' ? -1 : 0;
  for (uint lane = 0; lane < 32; ++lane) {
    long other = offers[(rank & ~31u) + lane];
    if (members >> lane & 1)
      total = how == '+'   ? (long)((ulong)total + other)
              : how == '<' ? min(total, other)
              : how == '>' ? max(total, other)
              : how == '&' ? total & other
              : how == '|' ? total | other
                           : total ^ other;
  }
  return total;
}

// What a shuffle reduction gives this thread.
static TYPE cutocl_reduce_offers_TYPE(const __local ulong *offers, uint rank, uint members,
                                      int operation, bool down, int first_offset, int width) {
  TYPE values[32];
  for (uint lane = 0; lane < 32; ++lane)
    values[lane] = cutocl_offered_TYPE(offers, rank, members, lane);
  cutocl_reduce_lanes_TYPE(values, operation, down, first_offset, width);
  return values[rank % 32];
}

// The next three are called by all work-items of the looped form, once. This one replaces each offer
// by what a shuffle reduction gives that thread.
static void cutocl_reduce_warps_TYPE(TYPE example, __local ulong *offers, int operation, bool down,
                                     int first_offset, int width) {
  for (uint first = 32 * cutocl_item(); first < CUTOCL_THREADS; first += 32 * CUTOCL_ITEMS) {
    TYPE values[32];
    for (uint lane = 0; lane < 32; ++lane)
      values[lane] = cutocl_offered_TYPE(offers, first, cutocl_lanes_around(first), lane);
    cutocl_reduce_lanes_TYPE(values, operation, down, first_offset, width);
    for (uint lane = 0; lane < 32; ++lane)
      offers[first + lane] = cutocl_bits_of_TYPE(values[lane]);
  }
  cutocl_meet_items();
}

// Replaces the offer of each warp's first lane by the warp's ballot.
static void cutocl_gather_votes(__local ulong *offers) {
  for (uint first = 32 * cutocl_item(); first < CUTOCL_THREADS; first += 32 * CUTOCL_ITEMS) {
    ulong votes = 0;
    for (uint lane = 0; lane < 32; ++lane)
      votes |= (offers[first + lane] & 1) << lane;
    offers[first] = votes;
  }
  cutocl_meet_items();
}

// The sum over the work-items, which must meet before they use `offers` again.
static int cutocl_sum_items(int part, __local ulong *offers) {
#if CUTOCL_ITEMS == 1
  return part;
#else
  volatile __local int *total = (volatile __local int *)offers;
  if (cutocl_item() == 0)
    *total = 0;
  cutocl_meet_items();
  if (part != 0)
    atomic_add(total, part);
  cutocl_meet_items();
  return *total;
#endif
}
