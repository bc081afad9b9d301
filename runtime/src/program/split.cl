// Stands before a module's source when each block runs as several work-groups, which its threads
// cannot tell unless they meet or share memory.
static size_t cutocl_threads_on(uint axis) {
  return axis == 0 ? CUTOCL_THREADS_X : axis == 1 ? CUTOCL_THREADS_Y : CUTOCL_THREADS_Z;
}
static size_t cutocl_split_local_id(uint axis) {
  return get_global_id(axis) % cutocl_threads_on(axis);
}
static size_t cutocl_split_group_id(uint axis) {
  return get_global_id(axis) / cutocl_threads_on(axis);
}
static size_t cutocl_split_global_id(uint axis) { return get_global_id(axis); }
static size_t cutocl_split_global_size(uint axis) { return get_global_size(axis); }
#undef get_local_size
#undef get_local_id
#undef get_group_id
#undef get_num_groups
#undef get_global_id
#undef get_global_size
#define get_local_size cutocl_threads_on
#define get_local_id cutocl_split_local_id
#define get_group_id cutocl_split_group_id
#define get_num_groups(axis) (cutocl_split_global_size(axis) / cutocl_threads_on(axis))
#define get_global_id cutocl_split_global_id
#define get_global_size cutocl_split_global_size
#line 1
