// Stands before a module's source on a driver that takes a write to a private variable not to change
// what a pointer reads, unless it knows where that leads. Then it knows that of neither.
// A range has at least one dimension, so this adds 0.
#define CUTOCL_ALIASED(variable) \
  (*(__typeof__(&variable))((size_t)&variable + (get_work_dim() == 0 ? get_local_id(0) : 0)))
#line 1
