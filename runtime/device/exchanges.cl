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
