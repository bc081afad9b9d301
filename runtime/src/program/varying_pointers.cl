// Stands before a module's source, and keeps the compiler from knowing that all threads have the
// same pointers. No offset is the least long, so nothing is added.
#define CUTOCL_ADVANCE(p) \
  p = (__global void *)((__global char *)p + cutocl_offset_##p + \
                        (cutocl_offset_##p == LONG_MIN ? get_local_id(0) : 0))
#line 1
