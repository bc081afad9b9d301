// A class with a constructor, methods and operators, used in private and in global memory: balls
// fall for a while and bounce off the floor.
// expected from: nvcc 13.0 on an NVIDIA GPU

// Declarations for the support code, which is at the end.
#define CUTOCL_ASSERT_LAYOUT(T, size, alignment) \
  typedef char cutocl_layout_##T[sizeof(T) == size && __alignof__(T) == alignment ? 1 : -1]
#ifdef CUTOCL_OFFSETS
#define fall cutocl_wrapped_fall
#endif

typedef struct {
  float x;
  float y;
} Vec2;
CUTOCL_ASSERT_LAYOUT(Vec2, 8, 4);

static Vec2 Vec2_make(float x, float y) {
  return (Vec2){x, y};
}

static Vec2 Vec2_mul(const Vec2 self, float factor) {
  return Vec2_make(self.x * factor, self.y * factor);
}

static void Vec2_add_assign_private(Vec2 *self, const Vec2 *other) {
  self->x += other->x;
  self->y += other->y;
}

static void Vec2_add_assign_global(__global Vec2 *self, const Vec2 *other) {
  self->x += other->x;
  self->y += other->y;
}

// Mirrors the vector in the floor.
static void Vec2_flip_global(__global Vec2 *self) {
  self->y = -self->y;
}

// Mirrors the vector in the floor.
static void Vec2_flip_private(Vec2 *self) {
  self->y = -self->y;
}

__kernel void fall(__global Vec2 *positions, Vec2 gravity, float dt, int steps) {
  __global Vec2 *position = &positions[get_local_id(0)];
  Vec2 velocity = Vec2_make(1, 0);
  for (int i = 0; i < steps; ++i) {
    Vec2 other = Vec2_mul(gravity, dt);
    Vec2_add_assign_private(&velocity, &other);
    Vec2 other_2 = Vec2_mul(velocity, dt);
    Vec2_add_assign_global(position, &other_2);
    if (position->y < 0) {
      Vec2_flip_global(position);
      Vec2_flip_private(&velocity);
    }
  }
}

// The rest supports the code above.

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

#ifdef CUTOCL_OFFSETS
#undef fall
__kernel void fall(__global Vec2 *positions, Vec2 gravity, float dt, int steps
                   CUTOCL_OFFSET(positions)) {
  CUTOCL_ADVANCE(positions);
  cutocl_wrapped_fall(positions, gravity, dt, steps);
}
#endif
