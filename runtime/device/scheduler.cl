// The scheduler of the resumable form. In each round the work-items run every thread of a block that
// is ready until it must wait, and then settle which threads can go on.
//
// Blocks are started in order, by whichever work-group runs. One that only waits is set aside in a
// ring, and its work-group starts another. So a single work-group can keep a whole grid resident,
// and nothing depends on how many of them the device runs at once.

// A thread's site tells where it goes on. It is odd within a loop that waits for another thread.
#define CUTOCL_ENDED 0
#define CUTOCL_AWAITS_TURN 1
#define CUTOCL_AWAITS_LANES 2
#define CUTOCL_AWAITS_BARRIER 3
#define CUTOCL_PASSES_BARRIER 4
#define CUTOCL_BARRIERS 32  // PTX's sixteen, and one for each group of two warps
#define CUTOCL_GRID_BARRIER CUTOCL_BARRIERS
typedef struct {
  ulong bits;  // to offer, or a vote
  uint site, state;
  uint party;  // the mask of the lanes, where 0 is those at this site; or the barrier
  uint kind;   // of warp operation; or the barrier's count of threads, where 0 is all
  uint members, votes;
} cutocl_thread;
typedef struct {
  uint live, ready;
  uint votes;     // its own at a barrier, and then the whole barrier's
  uint patience;  // the rounds for which lanes have waited for the rest to converge
  uchar is_held, has_arrived, has_advanced;
} cutocl_warp;
typedef struct {
  uint threads, votes, warps;
} cutocl_barrier;
typedef struct {
  uint number, is_fresh, idle_rounds;
  uint slice, previous, next, successor;  // slices of the workspace; 0 is none
  uint is_at_grid, grid_barriers;       // whether it waits for the grid, and how often it has
  uint held, hesitation, spins;         // of the work-group whose first slice this is
  cutocl_barrier barriers[CUTOCL_BARRIERS + 1];
  cutocl_warp warps[CUTOCL_WARPS];
  cutocl_thread threads[32 * CUTOCL_WARPS];
} cutocl_block;
// The workspace starts with this, as zeros.
typedef struct {
  uint started, spare_slices;  // the blocks, and the slices taken besides each work-group's first
  uint waiting, resting;       // the blocks at the grid's barrier; and those, with all that have ended
  uint grid_barriers;          // that are complete
} cutocl_counts;
// A block's state is the offers, this struct, and the frames. The host allows 1024 bytes for the
// block, and 48 for each thread besides its frame.
#define CUTOCL_FRAMES_OFFSET ((256 * CUTOCL_WARPS + sizeof(cutocl_block) + 255) / 256 * 256)
typedef char cutocl_state_fits[CUTOCL_FRAMES_OFFSET <= 1024 + 48 * 32 * CUTOCL_WARPS ? 1 : -1];
#define cutocl_block_in(state) ((__global cutocl_block *)((state) + 256 * CUTOCL_WARPS))
#define cutocl_offers_in(block) ((__global ulong *)(block) - 32 * CUTOCL_WARPS)
#define cutocl_frames_of(state) ((state) + CUTOCL_FRAMES_OFFSET)
#define cutocl_number_of(state) ((ulong)cutocl_block_in(state)->number)
#define cutocl_members_of(state, rank) (cutocl_block_in(state)->threads[rank].members)
// Even of no lanes it is one, since llvmpipe does a loop's loads once more after its last test.
#define cutocl_lowest_lane(lanes) ((31 - clz((uint)((lanes) & -(lanes)))) % 32)

// Mesa makes a load and a store of each number in a struct, and takes many minutes over thousands.
#ifdef CUTOCL_MESA
#define cutocl_copy_frame(to_space, to, from_space, from)                                          \
  do {                                                                                             \
    if (sizeof(*(to)) <= 512 || __alignof__(*(to)) < 4)                                            \
      *(to) = *(from);                                                                             \
    else                                                                                           \
      _Pragma("unroll 1") for (uint cutocl_i = 0; cutocl_i < sizeof(*(to)) / 4; ++cutocl_i)        \
        ((to_space uint *)(to))[cutocl_i] = ((from_space uint *)(from))[cutocl_i];                 \
  } while (0)
#else
#define cutocl_copy_frame(to_space, to, from_space, from) (*(to) = *(from))
#endif

#define cutocl_load_frame(own, saved) cutocl_copy_frame(__private, own, __global, saved)
#define cutocl_save_frame(own, saved) cutocl_copy_frame(__global, saved, __private, own)

static uint cutocl_votes_of(__global uchar *state, uint rank) {
  __global cutocl_block *block = cutocl_block_in(state);
  return block->threads[rank].state == CUTOCL_AWAITS_LANES ? block->threads[rank].votes
                                                           : block->warps[rank / 32].votes;
}

static bool cutocl_is_ready(__global uchar *state, uint rank) {
  return cutocl_block_in(state)->warps[rank / 32].ready >> rank % 32 & 1;
}

static uint cutocl_site_of(__global uchar *state, uint rank) {
  return cutocl_block_in(state)->is_fresh ? 0 : cutocl_block_in(state)->threads[rank].site;
}

static void cutocl_suspend(__global uchar *state, uint rank, uint site, uint what, uint party,
                           uint kind, ulong bits) {
  __global cutocl_thread *thread = &cutocl_block_in(state)->threads[rank];
  thread->site = site;
  thread->state = what;
  thread->party = party;
  thread->kind = kind;
  thread->bits = bits;
}

static void cutocl_end_thread(__global uchar *state, uint rank) {
  cutocl_suspend(state, rank, 0, CUTOCL_ENDED, 0, 0, 0);
}

static void cutocl_await_turn(__global uchar *state, uint rank, uint site) {
  cutocl_suspend(state, rank, site, CUTOCL_AWAITS_TURN, 0, 0, 0);
}

static void cutocl_await_lanes(__global uchar *state, uint rank, uint site, uint mask, uint kind,
                               ulong bits) {
  cutocl_suspend(state, rank, site, CUTOCL_AWAITS_LANES, mask, kind, bits);
}

static void cutocl_await_barrier(__global uchar *state, uint rank, uint site, uint barrier_id,
                                 uint count, bool vote, bool passes) {
  cutocl_suspend(state, rank, site, passes ? CUTOCL_PASSES_BARRIER : CUTOCL_AWAITS_BARRIER,
                 barrier_id % CUTOCL_BARRIERS, count, vote);
}

// As cutocl_sync_group.
static void cutocl_await_group(__global uchar *state, uint rank, uint site, uint mask, uint size) {
  if (mask != 0)
    cutocl_await_lanes(state, rank, site, mask, 0, 0);
  else if (size >= CUTOCL_THREADS)
    cutocl_await_barrier(state, rank, site, 0, 0, false, false);
  else
    cutocl_await_barrier(state, rank, site, 16 + rank / size,
                         min(size, CUTOCL_THREADS - rank / size * size), false, false);
}

// As cutocl_sync_grid.
static void cutocl_await_grid(__global uchar *state, uint rank, uint site, __global uint *grid,
                              volatile __global int *error) {
  CUTOCL_LOADS_AFRESH
  bool may_sync = cutocl_may_sync_grid(*grid, error);
  cutocl_suspend(state, rank, site, may_sync ? CUTOCL_AWAITS_BARRIER : CUTOCL_ENDED,
                 CUTOCL_GRID_BARRIER, 0, 0);
}

// Publishes the offers of lanes that have met.
static void cutocl_release_lanes(__global cutocl_block *block, uint first, uint lanes) {
  uint votes = 0;
  for (uint rest = lanes; rest != 0; rest &= rest - 1) {
    uint lane = cutocl_lowest_lane(rest);
    ulong bits = block->threads[first + lane].bits;
    cutocl_offers_in(block)[first + lane] = bits;
    votes |= (uint)(bits & 1) << lane;
  }
  for (uint rest = lanes; rest != 0; rest &= rest - 1) {
    __global cutocl_thread *thread = &block->threads[first + cutocl_lowest_lane(rest)];
    thread->members = lanes;
    thread->votes = votes;
  }
}

// Returns those of the `waiting` lanes that go on. Where no meeting is complete, the lanes at the
// earliest site do: first those that take whoever has converged, then those whose mask names lanes
// that will not come.
static uint cutocl_settle_lanes(__global cutocl_block *block, uint first, uint waiting,
                                bool has_running) {
  __global cutocl_warp *warp = &block->warps[first / 32];
  uint released = 0, earliest = 0, least = 0xffffffffu;
  while (waiting != 0) {
    __global cutocl_thread *one = &block->threads[first + cutocl_lowest_lane(waiting)];
    uint party = 0;
    for (uint rest = waiting; rest != 0; rest &= rest - 1) {
      __global cutocl_thread *other = &block->threads[first + cutocl_lowest_lane(rest)];
      if (other->party == one->party && other->kind == one->kind &&
          (one->party != 0 || other->site == one->site))
        party |= rest & -rest;
    }
    waiting &= ~party;
    uint order = one->site | (uint)(one->party != 0) << 31;
    if (one->party != 0 && (one->party & warp->live & ~party) == 0) {
      cutocl_release_lanes(block, first, party);
      released |= party;
    } else if (order < least) {
      least = order;
      earliest = party;
    }
  }
  // Lanes that are still running may be waiting for the ones that wait for them.
  if ((released == 0 && !has_running) || (least >> 31 == 0 && ++warp->patience > 64)) {
    cutocl_release_lanes(block, first, earliest);
    released |= earliest;
    warp->patience = 0;
  }
  return released;
}

// As in NVIDIA's hardware, a warp arrives at a barrier as a whole.
static void cutocl_settle_warp(__global cutocl_block *block, uint first) {
  __global cutocl_warp *warp = &block->warps[first / 32];
  warp->has_advanced = false;
  if (warp->is_held || warp->live == 0)
    return;
  uint live = warp->live, ready = warp->ready, running = 0, meeting = 0, advanced = 0, votes = 0;
  for (uint rest = live; rest != 0; rest &= rest - 1) {
    uint lane = rest & -rest;
    __global cutocl_thread *thread = &block->threads[first + cutocl_lowest_lane(rest)];
    advanced |= thread->site % 2 == 0 ? lane : 0;
    live &= thread->state == CUTOCL_ENDED ? ~lane : ~0u;
    votes += thread->bits;
    running |= thread->state == CUTOCL_AWAITS_TURN ? lane : 0;
    meeting |= thread->state == CUTOCL_AWAITS_LANES ? lane : 0;
  }
  warp->live = live;
  warp->votes = votes;
  warp->has_advanced = (advanced & ready) != 0;
  warp->ready = running | cutocl_settle_lanes(block, first, meeting, running != 0);
  warp->has_arrived = warp->live != 0 && (running | meeting) == 0;
}

static void cutocl_open_barrier(__global cutocl_block *block, __global cutocl_barrier *gate) {
  for (uint rest = gate->warps; rest != 0; rest &= rest - 1) {
    uint number = cutocl_lowest_lane(rest);
    block->warps[number].is_held = false;
    block->warps[number].ready = block->warps[number].live;
    block->warps[number].votes = gate->votes;
  }
  gate->threads = gate->votes = gate->warps = 0;
}

static void cutocl_arrive(__global cutocl_block *block, uint number) {
  __global cutocl_warp *warp = &block->warps[number];
  __global cutocl_thread *one = &block->threads[32 * number + cutocl_lowest_lane(warp->live)];
  __global cutocl_barrier *gate = &block->barriers[one->party];
  gate->votes += warp->votes;
  gate->threads += 32;
  warp->has_arrived = false;
  warp->is_held = one->state == CUTOCL_AWAITS_BARRIER;
  warp->ready = warp->is_held ? 0 : warp->live;
  gate->warps |= (uint)warp->is_held << number;
  if (one->kind != 0 && gate->threads >= one->kind)
    cutocl_open_barrier(block, gate);
}

// Counts a block that has ended, or waits at the grid's barrier. That is complete with the last.
static void cutocl_rest(volatile __global cutocl_counts *counts, uint blocks) {
  if (atomic_inc(&counts->resting) + 1 != blocks)
    return;
  cutocl_device_fence();
  atomic_sub(&counts->resting, atomic_xchg(&counts->waiting, 0));
  cutocl_device_fence();
  atomic_inc(&counts->grid_barriers);
}

static void cutocl_arrive_at_grid(__global cutocl_block *block,
                                  volatile __global cutocl_counts *counts, uint blocks) {
  block->is_at_grid = true;
  atomic_inc(&counts->waiting);
  cutocl_device_fence();
  cutocl_rest(counts, blocks);
}

// Lets the block go on if it waits at the grid's barrier, and that is complete.
static void cutocl_look_at_grid(__global cutocl_block *block,
                                volatile __global cutocl_counts *counts) {
  if (!block->is_at_grid)
    return;
  cutocl_refresh();
  if (counts->grid_barriers == block->grid_barriers)
    return;
  cutocl_device_fence();
  block->is_at_grid = false;
  ++block->grid_barriers;
  cutocl_open_barrier(block, &block->barriers[CUTOCL_GRID_BARRIER]);
}

// Returns whether the block has threads left. A barrier of the whole block is complete when no warp
// can move. So is one that counts threads that have ended.
static bool cutocl_settle_block(__global cutocl_block *block,
                                volatile __global cutocl_counts *counts, uint blocks) {
  uint live = 0, ready = 0;
  ++block->idle_rounds;
  if (block->is_at_grid)
    return true;
  block->is_fresh = false;
  for (uint number = 0; number < CUTOCL_WARPS; ++number)
    if (block->warps[number].has_arrived)
      cutocl_arrive(block, number);
  for (uint number = 0; number < CUTOCL_WARPS; ++number) {
    live |= block->warps[number].live;
    ready |= block->warps[number].ready;
    if (block->warps[number].has_advanced)
      block->idle_rounds = 0;
  }
  for (uint i = CUTOCL_BARRIERS; i-- > 0 && ready == 0 && live != 0;) {
    __global cutocl_barrier *gate = &block->barriers[i % CUTOCL_BARRIERS];  // for llvmpipe
    ready = gate->warps;
    if (ready != 0)
      cutocl_open_barrier(block, gate);
  }
  if (live == 0)
    cutocl_rest(counts, blocks);
  else if (ready == 0)
    cutocl_arrive_at_grid(block, counts, blocks);
  return live != 0;
}

// Returns false if no block is left.
static bool cutocl_start_block(__global cutocl_block *block, volatile __global cutocl_counts *counts,
                               uint blocks) {
  block->number = counts->started < blocks ? atomic_inc(&counts->started) : blocks;
  block->is_fresh = true;
  block->idle_rounds = block->is_at_grid = block->grid_barriers = 0;
  for (uint i = 0; i <= CUTOCL_GRID_BARRIER; ++i)
    block->barriers[i].threads = block->barriers[i].votes = block->barriers[i].warps = 0;
  for (uint number = 0; number < CUTOCL_WARPS; ++number) {
    __global cutocl_warp *warp = &block->warps[number];
    warp->live = warp->ready = cutocl_lanes_around(32 * number);
    warp->patience = warp->is_held = warp->has_arrived = 0;
  }
  return block->number < blocks;
}

// A block stays with the work-group that starts it. So one that holds its share of them leaves the
// rest to the others for so many idle rounds, in which a CPU's threads can wake up.
static bool cutocl_may_hold_more(__global cutocl_block *own, uint idle_rounds, uint blocks) {
  return own->held * get_num_groups(0) < blocks ||
         (own->hesitation += idle_rounds) > (CUTOCL_ITEMS == 1 ? 4096 : 64);
}

// On a CPU, a work-group that is late for the grid's barrier may be waiting for a core. So the
// others soon call Linux's nanosleep between their looks.
static void cutocl_count_spin(__global cutocl_block *own, bool is_idle) {
#if defined(POCL_DEVICE_ADDRESS_BITS) && defined(__linux__) && defined(__x86_64__)
  own->spins = is_idle ? own->spins + 1 : 0;
  if (own->spins * (CUTOCL_WARPS + 2) > 4096) {
    long call = 35, time[2] = {0, 1};
    __asm__ volatile("syscall" : "+a"(call) : "D"(time), "S"(0L) : "rcx", "r11", "memory");
  }
#endif
}

// Returns the slice to run after the block's round. `states` is where slice 0 would have its state.
static uint cutocl_choose_slice(__global cutocl_block *block, __global uchar *states,
                                ulong slice_bytes, uint slices,
                                volatile __global cutocl_counts *counts, uint blocks) {
  __global cutocl_block *next = cutocl_block_in(states + block->next * slice_bytes);
  if (!cutocl_settle_block(block, counts, blocks) && !cutocl_start_block(block, counts, blocks)) {
    next->previous = block->previous;
    cutocl_block_in(states + block->previous * slice_bytes)->next = block->next;
    return next == block ? 0 : block->next;
  }
  __global cutocl_block *own = cutocl_block_in(states + (get_group_id(0) + 1) * slice_bytes);
  uint idle_rounds = block->idle_rounds;
  cutocl_count_spin(own, block->is_at_grid && idle_rounds > 0 && counts->started >= blocks);
  if (idle_rounds < 8 && !block->is_at_grid)
    return block->slice;
  block->idle_rounds = 0;
  uint first_spare = get_num_groups(0) + 1;
  if (counts->started >= blocks || first_spare + counts->spare_slices >= slices ||
      !cutocl_may_hold_more(own, idle_rounds, blocks))
    return block->next;
  uint spare = first_spare + atomic_inc(&counts->spare_slices);
  __global cutocl_block *added = cutocl_block_in(states + spare * slice_bytes);
  if (spare < slices && cutocl_start_block(added, counts, blocks)) {
    ++own->held;
    added->previous = block->slice;
    added->next = block->next;
    added->slice = block->next = next->previous = spare;
  }
  return block->next;
}

// Ends the round of the block whose state is `last`, and returns that of the block to run next. The
// state of slice 0 stands for none, since llvmpipe would follow a null pointer after the last round.
static __global uchar *cutocl_schedule(__global uchar *last, __global uchar *workspace,
                                       ulong slice_bytes, ulong state_offset, uint slices,
                                       uint grid_x, uint grid_y, uint grid_z) {
  __global uchar *states = workspace + state_offset;
  volatile __global cutocl_counts *counts = (volatile __global cutocl_counts *)workspace;
  uint blocks = grid_x * grid_y * grid_z, own = get_group_id(0) + 1;
  bool has_run = last != states;
  __global cutocl_block *block = cutocl_block_in(has_run ? last : states + own * slice_bytes);
  cutocl_meet_items();
  for (uint number = cutocl_item(); has_run && number < CUTOCL_WARPS; number += CUTOCL_ITEMS)
    cutocl_settle_warp(block, 32 * number);
  cutocl_meet_items();
  if (cutocl_item() == 0 && has_run) {
    block->successor = cutocl_choose_slice(block, states, slice_bytes, slices, counts, blocks);
    // llvmpipe also loads where a branch is not taken, and `successor` may then be anything.
    uint next = min(block->successor, slices - 1);
    if (next != 0)
      cutocl_look_at_grid(cutocl_block_in(states + next * slice_bytes), counts);
  } else if (cutocl_item() == 0) {
    block->slice = block->previous = block->next = own;
    block->held = 1;
    block->hesitation = block->spins = 0;
    block->successor = cutocl_start_block(block, counts, blocks) ? own : 0;
  }
  cutocl_meet_items();
  return states + block->successor * slice_bytes;
}
