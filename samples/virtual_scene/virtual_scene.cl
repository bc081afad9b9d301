// A ray tracer's scene: one kernel makes objects with new, a second draws them through virtual
// calls, and a third deletes them.
// expected from: nvcc 13.0 on an NVIDIA GPU

// Declarations for the support code, which is at the end.
#if defined(__SPIRV64__) && !defined(POCL_DEVICE_ADDRESS_BITS)
#define CUTOCL_MESA
#endif
#ifdef CUTOCL_MESA
#define __global volatile __global
#endif
#define CUTOCL_LOADS_AFRESH
#define CUTOCL_ASSERT_LAYOUT(T, size, alignment) \
  typedef char cutocl_layout_##T[sizeof(T) == size && __alignof__(T) == alignment ? 1 : -1]
#ifdef POCL_DEVICE_ADDRESS_BITS
static void cutocl_keep_loaded_values(void);
#endif
#ifdef CUTOCL_OFFSETS
#define build cutocl_wrapped_build
#define draw cutocl_wrapped_draw
#define release cutocl_wrapped_release
#endif

#define Shape_class 0x5de1a1cdd34fUL
#define Floor_class 0x9ba90a34f973UL
#define Ball_class 0x55c7c9aac0dUL
#define count 3
#define width 48

// Every ray starts at the origin, and passes through (x, y, 1).
typedef struct __attribute__((may_alias)) {
  ulong class_number;  // in place of CUDA's pointer to a table
} Shape;
CUTOCL_ASSERT_LAYOUT(Shape, 8, 8);

typedef struct __attribute__((may_alias)) {
  Shape base;
  float depth;
} Floor;
CUTOCL_ASSERT_LAYOUT(Floor, 16, 8);

typedef union {
  __global Shape *pointer;
} pointer_slot;
CUTOCL_ASSERT_LAYOUT(pointer_slot, 8, 8);

typedef struct {
  float x;
  float y;
  float z;
} float3_;
CUTOCL_ASSERT_LAYOUT(float3_, 12, 4);

typedef struct __attribute__((may_alias)) {
  Shape base;
  float3_ centre;
  float radius;
} Ball;
CUTOCL_ASSERT_LAYOUT(Ball, 24, 8);

typedef struct __attribute__((may_alias)) {
  int error;
  uint line;
  uint block[3];
  uint thread[3];
  char file[256];
  char function[256];
  char text[256];
} cutoclFault;
CUTOCL_ASSERT_LAYOUT(cutoclFault, 800, 4);

// The nearest thing that a ray has met so far.
typedef struct {
  float distance;
  char shade;
} Hit;

static __global void *device_malloc(ulong size, __global uint *device_heap);
static void report_no_target(__global cutoclFault *cutocl_fault);
static void device_free(__global void *memory, __global uint *device_heap);

static void Shape_init(__global Shape *self) {
  self->class_number = Shape_class;
}

static void Floor_init(__global Floor *self, float depth) {
  Shape_init(&self->base);
  self->base.class_number = Floor_class;
  self->depth = depth;
}

static void Ball_init(__global Ball *self, float3_ centre, float radius) {
  Shape_init(&self->base);
  self->base.class_number = Ball_class;
  self->centre = centre;
  self->radius = radius;
}

__kernel void build(__global void *scene_argument, __global uint *device_heap) {
  __global Shape *__global *scene = (__global Shape *__global *)scene_argument;
  __global Floor *object = (__global Floor *)device_malloc(16, device_heap);
  if (object)
    Floor_init(object, 1);
  ((__global pointer_slot *)&scene[0])->pointer = &object->base;
  __global Ball *object_2 = (__global Ball *)device_malloc(24, device_heap);
  if (object_2)
    Ball_init(object_2, (float3_){(float)-1, 0.25f, 4.0f}, 1.25f);
  ((__global pointer_slot *)&scene[1])->pointer = &object_2->base;
  __global Ball *object_3 = (__global Ball *)device_malloc(24, device_heap);
  if (object_3)
    Ball_init(object_3, (float3_){1.5f, -0.25f, 3.5f}, 0.75f);
  ((__global pointer_slot *)&scene[2])->pointer = &object_3->base;
}

static void Floor_meet(__global const Floor *self, float x, float y, Hit *hit) {
  float distance = -self->depth / y;
  if (y < 0 && distance < hit->distance)
    *hit = (Hit){distance, x > 0 ? '-' : '='};
}

static void Ball_meet(__global const Ball *self, float x, float y, Hit *hit) {
  float a = x * x + y * y + 1;
  float b = x * self->centre.x + y * self->centre.y + self->centre.z;
  float c = self->centre.x * self->centre.x + self->centre.y * self->centre.y +
            self->centre.z * self->centre.z - self->radius * self->radius;
  if (b * b < a * c)
    return;
  float distance = (b - sqrt(b * b - a * c)) / a;
  bool faces_up = distance * y > self->centre.y;
  if (distance < hit->distance)
    *hit = (Hit){distance, faces_up ? 'O' : '#'};
}

// A virtual call of Shape::meet: the object's class number picks the overrider.
static void Shape_meet_virtual(__global const Shape *self, float x, float y, Hit *hit,
                               bool *has_failed, __global cutoclFault *cutocl_fault) {
  switch (self->class_number) {
  case Floor_class:
    Floor_meet((__global const Floor *)self, x, y, hit);
    return;
  case Ball_class:
    Ball_meet((__global const Ball *)self, x, y, hit);
    return;
  }
  report_no_target(cutocl_fault);
  *has_failed = true;
}

__kernel void draw(__global void *scene_argument, __global char *picture,
                   __global cutoclFault *cutocl_fault) {
  __global Shape *__global *scene = (__global Shape *__global *)scene_argument;
#ifdef POCL_DEVICE_ADDRESS_BITS
  cutocl_keep_loaded_values();
#endif
  bool has_failed = false;
  int column = get_local_id(0);
  int row = get_group_id(0);
  float x = (column - 23.5f) / 32;
  float y = (7.5f - row) / 16;
  Hit hit = {12, '.'};
  for (int i = 0; i < count; ++i) {
    Shape_meet_virtual((__global const Shape *)scene[i], x, y, &hit, &has_failed, cutocl_fault);
    if (has_failed)
      return;
  }
  picture[row * width + column] = hit.shade;
}

// A virtual delete of Shape: the class number tells what the whole object is.
static void Shape_delete_virtual(__global Shape *self, bool *has_failed, __global uint *device_heap,
                                 __global cutoclFault *cutocl_fault) {
  switch (self->class_number) {
  case Floor_class:
    device_free((__global Floor *)self, device_heap);
    return;
  case Ball_class:
    device_free((__global Ball *)self, device_heap);
    return;
  }
  report_no_target(cutocl_fault);
  *has_failed = true;
}

__kernel void release(__global void *scene_argument, __global uint *device_heap,
                      __global cutoclFault *cutocl_fault) {
  __global Shape *__global *scene = (__global Shape *__global *)scene_argument;
  bool has_failed = false;
  __global Shape *object = ((__global pointer_slot *)&scene[get_local_id(0)])->pointer;
  if (object)
    Shape_delete_virtual(object, &has_failed, device_heap, cutocl_fault);
}

// The rest supports the code above.

#undef count

// OpenCL cannot pass a pointer into the middle of a buffer. With CUTOCL_OFFSETS defined, a kernel
// takes one more argument for each pointer, after all others: its offset in bytes.
#ifdef CUTOCL_OFFSETS
#define CUTOCL_OFFSET(p) , long cutocl_offset_##p
#ifndef CUTOCL_ADVANCE
#define CUTOCL_ADVANCE(p) p = (__global void *)((__global char *)p + cutocl_offset_##p)
#endif
#else
#define CUTOCL_OFFSET(p)
#define CUTOCL_ADVANCE(p)
#endif

// Drivers take minutes to build a kernel in which every operation is expanded.
#define CUTOCL_ROUTINE __attribute__((noinline))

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

// Intel's compiler for GPUs. The one for CPUs lacks the last extension.
#if defined(__SPIR64__) && defined(cl_intel_required_subgroup_size) && \
    defined(cl_khr_spirv_no_integer_wrap_decoration)
#define CUTOCL_INTEL_GPU
#endif

#define cutocl_threadfence_block() mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

// Searches start again from the first page once enough has been freed to pay for that.
static void cutocl_heap_rewind(__global uint *heap, __global uint *cursor) {
  uint before = cutocl_heap_read(cursor + 1), freed = cutocl_heap_read(cutocl_heap_freed(heap));
  if (freed != before && freed - before > cutocl_heap_read(cutocl_heap_live(heap)) / 4 &&
      atomic_cmpxchg(cursor + 1, before, freed) == before)
    atomic_xchg(cursor, 0);
}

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

#ifdef POCL_DEVICE_ADDRESS_BITS
// PoCL 7 repeats a load rather than keep its value, even after the memory has changed. A barrier
// loop with two exits makes it compile the kernel another way. A host that has set
// POCL_PREGION_VALUE_REMAT=0 in its environment may define CUTOCL_LOADS_ARE_KEPT instead.
static void cutocl_keep_loaded_values(void) {
#if defined(_CLANG_OPENCL_H) && !defined(CUTOCL_LOADS_ARE_KEPT)
  volatile int never = 0;
  while (never) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (never)
      break;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
#endif
}
#endif

// The fault has been recorded. The caller returns, unless the whole kernel can be ended here.
static void cutocl_stop(void) {
#ifdef CUTOCL_NVIDIA_TRAPS
  __asm__ volatile("membar.sys; trap;" ::: "memory");
#endif
}

#ifndef CUTOCL_NVIDIA
// mem_fence promises an order within the block only, and OpenCL C 1.2 has no other fence. The
// numbers are SPIR-V's: the whole device; acquire and release, for local and global memory.
static void cutocl_device_fence(void) {
#ifdef __AMDGCN__
  __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent");
#elif defined(CUTOCL_MESA) || defined(CUTOCL_INTEL_GPU)
  __attribute__((overloadable)) void __spirv_MemoryBarrier(int scope, int semantics);
  __spirv_MemoryBarrier(1, 0x308);
#elif __OPENCL_C_VERSION__ >= 200 && defined(__opencl_c_atomic_scope_device)
  atomic_work_item_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE, memory_order_acq_rel,
                         memory_scope_device);
#else
  cutocl_threadfence_block();
#endif
}
#endif

#ifdef CUTOCL_NVIDIA
static void cutocl_threadfence(void) {
  CUTOCL_LOADS_AFRESH
  __asm__ volatile("membar.gl;" ::: "memory");
}
#endif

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

#define count 3

static __global void *device_malloc(ulong size, __global uint *device_heap) {
  const ulong offset = cutocl_heap_take(device_heap, size);
  return offset != 0 ? (__global char *)device_heap + offset : 0;
}

static void report_no_target(__global cutoclFault *cutocl_fault) {
  const int launch_failed = 719;
  if (atomic_cmpxchg(&cutocl_fault->error, 0, launch_failed) != 0)
    return;
  cutocl_fault->line = 2;
  cutocl_stop();
}

static void device_free(__global void *memory, __global uint *device_heap) {
  if (memory != 0)
    cutocl_heap_give_back(device_heap,
                          (ulong)((__global char *)memory - (__global char *)device_heap));
}

#ifdef CUTOCL_OFFSETS
#undef build
__kernel void build(__global void *scene_argument, __global uint *device_heap
                    CUTOCL_OFFSET(scene_argument)) {
  CUTOCL_ADVANCE(scene_argument);
  cutocl_wrapped_build(scene_argument, device_heap);
}

#undef draw
__kernel void draw(__global void *scene_argument, __global char *picture,
                   __global cutoclFault *cutocl_fault
                   CUTOCL_OFFSET(scene_argument) CUTOCL_OFFSET(picture)) {
  CUTOCL_ADVANCE(scene_argument);
  CUTOCL_ADVANCE(picture);
  cutocl_wrapped_draw(scene_argument, picture, cutocl_fault);
}

#undef release
__kernel void release(__global void *scene_argument, __global uint *device_heap,
                      __global cutoclFault *cutocl_fault CUTOCL_OFFSET(scene_argument)) {
  CUTOCL_ADVANCE(scene_argument);
  cutocl_wrapped_release(scene_argument, device_heap, cutocl_fault);
}
#endif
