// Stands before a module's source when a grid is launched in parts, and gives each thread its place
// in the whole grid. The global offset is no offset here: x is the part's first block, and y the
// number of blocks along x.
static size_t cutocl_whole_group_id(uint axis) {
  return get_group_id(axis) + (axis == 0 ? get_global_offset(0) : 0);
}

static size_t cutocl_whole_num_groups(uint axis) {
  return axis == 0 ? get_global_offset(1) : get_num_groups(axis);
}

#undef get_group_id
#undef get_num_groups
#undef get_global_id
#undef get_global_size
#define get_group_id cutocl_whole_group_id
#define get_num_groups cutocl_whole_num_groups
#define get_global_id(axis) (get_group_id(axis) * get_local_size(axis) + get_local_id(axis))
#define get_global_size(axis) (get_num_groups(axis) * get_local_size(axis))
#line 1
