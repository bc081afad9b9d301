// Stands before a derived form whose work-group is one work-item. Nothing else can then reach its
// local memory, and an atomic there is a plain update.
#define CUTOCL_ALONE(type, name, next)                                                          \
  static __attribute__((overloadable)) type cutocl_lone_##name(volatile __global type *address, \
                                                               type value) {                    \
    return atomic_##name(address, value);                                                       \
  }                                                                                             \
  static __attribute__((overloadable)) type cutocl_lone_##name(volatile __local type *address,  \
                                                               type value) {                    \
    type old = *address;                                                                        \
    *address = next;                                                                            \
    return old;                                                                                 \
  }
#define CUTOCL_ALL_ALONE(type)                                               \
  CUTOCL_ALONE(type, add, (uint)old + value)                                 \
  CUTOCL_ALONE(type, sub, (uint)old - value)                                 \
  CUTOCL_ALONE(type, and, old & value)                                       \
  CUTOCL_ALONE(type, or, old | value)                                        \
  CUTOCL_ALONE(type, xor, old ^ value)                                       \
  CUTOCL_ALONE(type, min, value < old ? value : old)                         \
  CUTOCL_ALONE(type, max, value > old ? value : old)                         \
  static __attribute__((overloadable)) type cutocl_lone_cmpxchg(             \
      volatile __global type *address, type expected, type value) {          \
    return atomic_cmpxchg(address, expected, value);                         \
  }                                                                          \
  static __attribute__((overloadable)) type cutocl_lone_cmpxchg(             \
      volatile __local type *address, type expected, type value) {           \
    type old = *address;                                                     \
    *address = old == expected ? value : old;                                \
    return old;                                                              \
  }
CUTOCL_ALL_ALONE(int)
CUTOCL_ALL_ALONE(uint)
#undef atomic_add
#undef atomic_sub
#undef atomic_and
#undef atomic_or
#undef atomic_xor
#undef atomic_min
#undef atomic_max
#undef atomic_cmpxchg
#define atomic_add cutocl_lone_add
#define atomic_sub cutocl_lone_sub
#define atomic_and cutocl_lone_and
#define atomic_or cutocl_lone_or
#define atomic_xor cutocl_lone_xor
#define atomic_min cutocl_lone_min
#define atomic_max cutocl_lone_max
#define atomic_cmpxchg cutocl_lone_cmpxchg
#line 1
