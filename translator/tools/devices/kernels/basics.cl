// cutocl module 2 111781 04d48ff91c4ae3d7
// {"version":2,"name":"basics.cu","build_options":["-cl-fp32-correctly-rounded-divide-sqrt"],"builds_kernels_apart":true,"has_hooks":true,"math_calls":["exp","pow"],"source_checksum":"762153062026801520","kernels":[{"name":"number_threads","source_name":"number_threads","symbol":"number_threads","parameters":[{"name":"out","type":"pointer","size":8,"alignment":8,"pointee":"uint","pointee_size":4}],"arguments":[{"kind":"pointer"}],"has_fixable_block":true,"forms":[{"name":"nvidia","macros":["CUTOCL_NVIDIA"],"needs":["cutocl_nvidia_ptx"]},{"name":"pocl","needs":["cutocl_pocl"]},{"name":"portable"},{"name":"split","mapping":"split"}]},{"name":"weigh","source_name":"weigh","symbol":"weigh","parameters":[{"name":"data","type":"pointer","size":8,"alignment":8,"pointee":"int","pointee_size":4}],"arguments":[{"kind":"pointer"},{"kind":"variable","variable":3},{"kind":"variable","variable":4}],"has_fixable_block":true,"forms":[{"name":"nvidia","macros":["CUTOCL_NVIDIA"],"needs":["cutocl_nvidia_ptx"]},{"name":"pocl","needs":["cutocl_pocl"]},{"name":"portable"},{"name":"split","mapping":"split"}]},{"name":"fibonacci","source_name":"fibonacci","symbol":"fibonacci","parameters":[{"name":"out","type":"pointer","size":8,"alignment":8,"pointee":"int","pointee_size":4},{"name":"pair","type":"struct","size":8,"alignment":4}],"arguments":[{"kind":"pointer"},{"kind":"value","parameter":1}],"has_fixable_block":true,"reassigns_structs":true,"forms":[{"name":"nvidia","macros":["CUTOCL_NVIDIA"],"needs":["cutocl_nvidia_ptx"]},{"name":"pocl","needs":["cutocl_pocl"]},{"name":"portable"},{"name":"split","mapping":"split"}]},{"name":"reverse","source_name":"reverse","symbol":"reverse","parameters":[{"name":"data","type":"pointer","size":8,"alignment":8,"pointee":"int","pointee_size":4}],"arguments":[{"kind":"pointer"}],"static_shared_bytes":4096,"has_fixable_block":true,"forms":[{"name":"nvidia","macros":["CUTOCL_NVIDIA"],"needs":["cutocl_nvidia_ptx"]},{"name":"pocl","needs":["cutocl_pocl"]},{"name":"portable"},{"name":"looped","mapping":"looped","source":1,"shared_bytes":4096}]},{"name":"reverse_many","source_name":"reverse_many","symbol":"reverse_many","parameters":[{"name":"data","type":"pointer","size":8,"alignment":8,"pointee":"int","pointee_size":4},{"name":"count","type":"int","size":4,"alignment":4}],"arguments":[{"kind":"pointer"},{"kind":"value","parameter":1,"is_mode":true,"is_size":true},{"kind":"dynamic_shared"}],"has_fixable_block":true,"forms":[{"name":"nvidia","macros":["CUTOCL_NVIDIA"],"needs":["cutocl_nvidia_ptx"]},{"name":"pocl","needs":["cutocl_pocl"]},{"name":"portable"},{"name":"looped","mapping":"looped","source":2}]},{"name":"read_views","source_name":"read_views","symbol":"read_views","parameters":[{"name":"data","type":"pointer","size":8,"alignment":8,"pointee":"int","pointee_size":4}],"arguments":[{"kind":"pointer"}],"static_shared_bytes":304,"has_fixable_block":true,"forms":[{"name":"nvidia","macros":["CUTOCL_NVIDIA"],"needs":["cutocl_nvidia_ptx"]},{"name":"pocl","needs":["cutocl_pocl"]},{"name":"portable"},{"name":"looped","mapping":"looped","source":3,"shared_bytes":384}]},{"name":"shuffle_","source_name":"shuffle","symbol":"shuffle","parameters":[{"name":"out","type":"pointer","size":8,"alignment":8,"pointee":"long","pointee_size":8}],"arguments":[{"kind":"pointer"},{"kind":"warp_scratch","bytes_per_thread":8}],"has_fixable_block":true,"forms":[{"name":"nvidia","macros":["CUTOCL_NVIDIA"],"needs":["cutocl_nvidia_ptx"]},{"name":"sub_groups","macros":["CUTOCL_SUB_GROUPS"],"needs":["cutocl_warps_in_sub_groups"]},{"name":"pocl","needs":["cutocl_pocl"]},{"name":"portable"},{"name":"looped","mapping":"looped","source":4}]},{"name":"vote","source_name":"vote","symbol":"vote","parameters":[{"name":"out","type":"pointer","size":8,"alignment":8,"pointee":"uint","pointee_size":4}],"arguments":[{"kind":"pointer"},{"kind":"warp_scratch","bytes_per_thread":8}],"has_fixable_block":true,"forms":[{"name":"nvidia","macros":["CUTOCL_NVIDIA"],"needs":["cutocl_nvidia_ptx"]},{"name":"sub_groups","macros":["CUTOCL_SUB_GROUPS"],"needs":["cutocl_warps_in_sub_groups"]},{"name":"pocl","needs":["cutocl_pocl"]},{"name":"portable"},{"name":"looped","mapping":"looped","source":5}]},{"name":"diverge","source_name":"diverge","symbol":"diverge","parameters":[{"name":"out","type":"pointer","size":8,"alignment":8,"pointee":"int","pointee_size":4}],"arguments":[{"kind":"pointer"},{"kind":"warp_scratch","bytes_per_thread":8}],"has_fixable_block":true,"forms":[{"name":"nvidia","macros":["CUTOCL_NVIDIA"],"needs":["cutocl_nvidia_ptx"]},{"name":"sub_groups","macros":["CUTOCL_SUB_GROUPS"],"needs":["cutocl_warps_in_sub_groups"]},{"name":"pocl","needs":["cutocl_pocl"]},{"name":"portable"},{"name":"looped","mapping":"looped","source":6}]},{"name":"gather","source_name":"gather","symbol":"gather","parameters":[{"name":"data","type":"pointer","size":8,"alignment":8,"pointee":"uint","pointee_size":4},{"name":"finished","type":"pointer","size":8,"alignment":8,"pointee":"uint","pointee_size":4}],"arguments":[{"kind":"pointer"},{"kind":"pointer","parameter":1}],"has_fixable_block":true,"forms":[{"name":"nvidia","macros":["CUTOCL_NVIDIA"],"needs":["cutocl_nvidia_ptx"]},{"name":"pocl","needs":["cutocl_pocl"]},{"name":"portable"},{"name":"split","mapping":"split"}]},{"name":"count","source_name":"count","symbol":"count","parameters":[{"name":"out","type":"pointer","size":8,"alignment":8,"pointee":"uint","pointee_size":4}],"arguments":[{"kind":"pointer"}],"static_shared_bytes":4,"has_fixable_block":true,"forms":[{"name":"nvidia","macros":["CUTOCL_NVIDIA"],"needs":["cutocl_nvidia_ptx"]},{"name":"pocl","needs":["cutocl_pocl"]},{"name":"portable"},{"name":"looped","mapping":"looped","source":7,"shared_bytes":128}]},{"name":"count_floats","source_name":"count_floats","symbol":"count_floats","parameters":[{"name":"out","type":"pointer","size":8,"alignment":8,"pointee":"float","pointee_size":4}],"arguments":[{"kind":"pointer"}],"has_fixable_block":true,"forms":[{"name":"nvidia","macros":["CUTOCL_NVIDIA"],"needs":["cutocl_nvidia_ptx"]},{"name":"pocl","needs":["cutocl_pocl"]},{"name":"portable"},{"name":"split","mapping":"split"}]},{"name":"count_longs","source_name":"count_longs","symbol":"count_longs","parameters":[{"name":"out","type":"pointer","size":8,"alignment":8,"pointee":"ulong","pointee_size":8}],"arguments":[{"kind":"pointer"}],"has_fixable_block":true,"forms":[{"name":"nvidia","macros":["CUTOCL_NVIDIA"],"needs":["cl_khr_int64_base_atomics","cl_khr_int64_extended_atomics","cutocl_nvidia_ptx"]},{"name":"pocl","needs":["cl_khr_int64_base_atomics","cl_khr_int64_extended_atomics","cutocl_pocl"]},{"name":"portable","needs":["cl_khr_int64_base_atomics","cl_khr_int64_extended_atomics"]},{"name":"split","needs":["cl_khr_int64_base_atomics","cl_khr_int64_extended_atomics"],"mapping":"split"},{"name":"pocl, locking","needs":["cutocl_pocl","cutocl_lock_table"],"source":8},{"name":"portable, locking","needs":["cutocl_lock_table"],"source":8},{"name":"split, locking","needs":["cutocl_lock_table"],"mapping":"split","source":8}]},{"name":"calculate_doubles","source_name":"calculate_doubles","symbol":"calculate_doubles","parameters":[{"name":"data","type":"pointer","size":8,"alignment":8,"pointee":"double","pointee_size":8}],"arguments":[{"kind":"pointer"}],"has_fixable_block":true,"forms":[{"name":"nvidia","macros":["CUTOCL_NVIDIA"],"needs":["cl_khr_fp64","cutocl_nvidia_ptx"]},{"name":"pocl","needs":["cl_khr_fp64","cutocl_pocl"]},{"name":"portable","needs":["cl_khr_fp64"]},{"name":"split","needs":["cl_khr_fp64"],"mapping":"split"},{"name":"pocl, soft","needs":["cutocl_pocl","cutocl_software_doubles"],"source":10},{"name":"portable, soft","needs":["cutocl_software_doubles"],"source":10},{"name":"split, soft","needs":["cutocl_software_doubles"],"mapping":"split","source":10}]},{"name":"divide","source_name":"divide","symbol":"divide","parameters":[{"name":"data","type":"pointer","size":8,"alignment":8,"pointee":"float","pointee_size":4}],"arguments":[{"kind":"pointer"}],"has_fixable_block":true,"forms":[{"name":"pocl, corrected","needs":["cutocl_pocl","cutocl_rough_division"],"source":9},{"name":"portable, corrected","needs":["cutocl_rough_division"],"source":9},{"name":"split, corrected","needs":["cutocl_rough_division"],"mapping":"split","source":9},{"name":"nvidia","macros":["CUTOCL_NVIDIA"],"needs":["cutocl_nvidia_ptx"]},{"name":"pocl","needs":["cutocl_pocl"]},{"name":"portable"},{"name":"split","mapping":"split"}]},{"name":"multiply","source_name":"multiply","symbol":"multiply","parameters":[{"name":"data","type":"pointer","size":8,"alignment":8,"pointee":"float","pointee_size":4},{"name":"factor","type":"float","size":4,"alignment":4}],"arguments":[{"kind":"pointer"},{"kind":"value","parameter":1}],"has_fixable_block":true,"forms":[{"name":"nvidia","macros":["CUTOCL_NVIDIA"],"needs":["cutocl_nvidia_ptx"]},{"name":"pocl","needs":["cutocl_pocl"]},{"name":"portable"},{"name":"split","mapping":"split"}]},{"name":"calculate_functions","source_name":"calculate_functions","symbol":"calculate_functions","parameters":[{"name":"data","type":"pointer","size":8,"alignment":8,"pointee":"float","pointee_size":4}],"arguments":[{"kind":"pointer"}],"has_fixable_block":true,"forms":[{"name":"nvidia","macros":["CUTOCL_NVIDIA"],"needs":["cutocl_nvidia_ptx"]},{"name":"pocl","needs":["cutocl_pocl"]},{"name":"portable"},{"name":"split","mapping":"split"}]},{"name":"watch_clock","source_name":"watch_clock","symbol":"watch_clock","parameters":[{"name":"out","type":"pointer","size":8,"alignment":8,"pointee":"long","pointee_size":8},{"name":"period","type":"long","size":8,"alignment":8}],"arguments":[{"kind":"pointer"},{"kind":"value","parameter":1},{"kind":"variable","variable":1}],"has_fixable_block":true,"forms":[{"name":"nvidia","macros":["CUTOCL_NVIDIA"],"needs":["cutocl_nvidia_ptx"]},{"name":"pocl","needs":["cutocl_pocl"]},{"name":"portable"},{"name":"split","mapping":"split"}]},{"name":"print","source_name":"print","symbol":"print","parameters":[{"name":"number","type":"int","size":4,"alignment":4}],"arguments":[{"kind":"value"},{"kind":"variable","variable":5}],"has_fixable_block":true,"forms":[{"name":"nvidia","macros":["CUTOCL_NVIDIA"],"needs":["cutocl_print_log","cutocl_nvidia_ptx"]},{"name":"pocl","needs":["cutocl_print_log","cutocl_pocl"]},{"name":"portable","needs":["cutocl_print_log"]},{"name":"split","needs":["cutocl_print_log"],"mapping":"split"}]},{"name":"insist","source_name":"insist","symbol":"insist","parameters":[{"name":"number","type":"int","size":4,"alignment":4}],"arguments":[{"kind":"value","is_mode":true},{"kind":"variable"}],"has_fixable_block":true,"forms":[{"name":"nvidia","macros":["CUTOCL_NVIDIA"],"needs":["cutocl_nvidia_ptx"]},{"name":"pocl","needs":["cutocl_pocl"]},{"name":"portable"},{"name":"split","mapping":"split"}]}],"variables":[{"name":"cutocl_fault","symbol":"__cutocl_fault","size":800},{"name":"cutocl_clock_reads","symbol":"_ZL18cutocl_clock_reads","size":4},{"name":"textures","symbol":"__cutocl_textures","size":16},{"name":"weights","symbol":"weights","size":16,"is_constant":true,"initial_bytes":"0300000005000000070000000b"},{"name":"bias","symbol":"bias","size":4,"initial_bytes":"64"},{"name":"print_log","symbol":"__cutocl_print_log","size":16}],"sources":[["// The runtime defines these when it rebuilds a kernel for the arguments that it gets.\n#ifndef CUTOCL_FIX\n#define CUTOCL_FIX(position, integer)\n#define CUTOCL_RESTRICT(position)\n#endif\n// And these for a driver that must not know which addresses all threads share.\n#ifndef CUTOCL_VARY\n#define CUTOCL_VARY(address)\n#define CUTOCL_VARIED(variable) variable\n#endif\n// And this for one that overlooks what a pointer shares with a private variable.\n#ifndef CUTOCL_ALIASED\n#define CUTOCL_ALIASED(variable) variable\n#endif\n\n","// OpenCL cannot pass a pointer into the middle of a buffer. With CUTOCL_OFFSETS defined, a kernel\n// takes one more argument for each pointer, after all others: its offset in bytes.\n#ifdef CUTOCL_OFFSETS\n#define CUTOCL_OFFSET(p) , long cutocl_offset_##p\n#ifndef CUTOCL_ADVANCE\n#define CUTOCL_ADVANCE(p) p = (__global void *)((__global char *)p + cutocl_offset_##p)\n#endif\n#else\n#define CUTOCL_OFFSET(p)\n#define CUTOCL_ADVANCE(p)\n#endif\n\n","#if defined(CUTOCL_LANES) && defined(cl_intel_required_subgroup_size)\n#define CUTOCL_DERIVED_KERNEL \\\n  __attribute__((reqd_work_group_size(CUTOCL_ITEMS, 1, 1), intel_reqd_sub_group_size(CUTOCL_LANES)))\n#else\n#define CUTOCL_DERIVED_KERNEL __attribute__((reqd_work_group_size(CUTOCL_ITEMS, 1, 1)))\n#endif\n\n","// With CUTOCL_SPILLED, __local means __global, and a block's shared memory is in its slice.\n#define cutocl_spilled(slice, offset) ((__global void *)((slice) + (offset)))\n\n","#define CUTOCL_THREADS ((uint)CUTOCL_THREADS_X * CUTOCL_THREADS_Y * CUTOCL_THREADS_Z)\n\n","// How many threads of one warp a work-item has, in adjacent columns.\n#define CUTOCL_PARTS (32u / CUTOCL_LANES)\n\n","#if CUTOCL_ITEMS == 1\n#define CUTOCL_ROWS (CUTOCL_THREADS / CUTOCL_THREADS_X)\n#define CUTOCL_COLUMNS CUTOCL_THREADS_X\n#define cutocl_item() 0u\n#else\n#define CUTOCL_ROWS 1u\n#ifdef CUTOCL_LANES\n#define CUTOCL_COLUMNS (((CUTOCL_THREADS / CUTOCL_PARTS - 1) / CUTOCL_ITEMS + 1) * CUTOCL_PARTS)\n#else\n#define CUTOCL_COLUMNS ((CUTOCL_THREADS - 1) / CUTOCL_ITEMS + 1)\n#endif\n#define cutocl_item() ((uint)get_local_id(0))\n#endif\n#define CUTOCL_SHARE (CUTOCL_ROWS * CUTOCL_COLUMNS)\n\n","// These precede a loop over the columns. Unrolled, it lets a GPU keep a small share in registers.\n#define CUTOCL_ONE_BY_ONE _Pragma(\"unroll 1\")\n#if CUTOCL_ITEMS == 1\n#define CUTOCL_IN_TURN\n#if CUTOCL_THREADS_X % 16 == 0\n#define CUTOCL_SIDE_BY_SIDE \\\n  _Pragma(\"clang loop vectorize(assume_safety) vectorize_width(16) interleave_count(1)\")\n#else\n#define CUTOCL_SIDE_BY_SIDE _Pragma(\"clang loop vectorize(assume_safety) interleave_count(1)\")\n#endif\n#elif CUTOCL_THREADS_X * CUTOCL_THREADS_Y * CUTOCL_THREADS_Z <= 4 * CUTOCL_ITEMS\n#define CUTOCL_IN_TURN _Pragma(\"unroll\")\n#define CUTOCL_SIDE_BY_SIDE _Pragma(\"unroll\")\n#else\n#define CUTOCL_IN_TURN CUTOCL_ONE_BY_ONE\n#define CUTOCL_SIDE_BY_SIDE CUTOCL_ONE_BY_ONE\n#endif\n\n","// blockIdx, of the block with this number in the grid.\nstatic uint cutocl_block_at(int axis, ulong number, uint grid_x, uint grid_y, uint grid_z) {\n  if (grid_y == 1 && grid_z == 1)\n    return axis == 0 ? number : 0;\n  uint line = number >> 32 == 0 ? (uint)number / grid_x : number / grid_x;\n  return axis == 0 ? number - (ulong)line * grid_x : axis == 1 ? line % grid_y : line / grid_y;\n}\n\n","#ifndef CUTOCL_SPILLED\n// PoCL makes arguments of a kernel's __local variables, and crashes where the address of one has\n// become part of a constant, such as a vector with a copy for each thread.\nstatic __attribute__((always_inline)) __local void *cutocl_opaque(__local void *memory) {\n#if CUTOCL_ITEMS == 1\n  __local void *volatile unknown = memory;\n  memory = unknown;\n#endif\n  return memory;\n}\n#endif\n\n","static uint cutocl_rank_at(uint row, uint column) {\n#if CUTOCL_ITEMS == 1\n  return row * CUTOCL_COLUMNS + column;\n#elif defined(CUTOCL_LANES) && CUTOCL_LANES < 32\n  uint warp = column / CUTOCL_PARTS * (CUTOCL_ITEMS / CUTOCL_LANES) + cutocl_item() / CUTOCL_LANES;\n  return 32 * warp + column % CUTOCL_PARTS * CUTOCL_LANES + cutocl_item() % CUTOCL_LANES;\n#else\n  return column * CUTOCL_ITEMS + cutocl_item();\n#endif\n}\n\n","static bool cutocl_has_column(uint column) {\n  bool is_full = CUTOCL_SHARE * CUTOCL_ITEMS == CUTOCL_THREADS;  // in place, Oclgrind warns of it\n  return column < CUTOCL_COLUMNS && (is_full || cutocl_rank_at(0, column) < CUTOCL_THREADS);\n}\n\n","// threadIdx.\nstatic uint cutocl_index_at(int axis, uint row, uint column) {\n  if (CUTOCL_ITEMS > 1) {\n    uint rank = cutocl_rank_at(0, column);\n    row = CUTOCL_THREADS_X == CUTOCL_THREADS ? 0 : rank / CUTOCL_THREADS_X;\n    column = rank - row * CUTOCL_THREADS_X;\n  }\n  if (axis == 0)\n    return column;\n  if (CUTOCL_THREADS_Z == 1)\n    return axis == 1 ? row : 0;\n  return axis == 1 ? row % CUTOCL_THREADS_Y : row / CUTOCL_THREADS_Y;\n}\n\n","static void cutocl_meet_items(void) {\n#if CUTOCL_ITEMS > 1\n  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);\n#endif\n}\n\n","typedef struct __attribute__((aligned(16))) {\n  int value[1024];\n} cache_box;\n\n","typedef struct {\n  cache_box cache;\n} SharedMemory;\n\n","static uint rank(uint row, uint column) {\n  return cutocl_index_at(1, row, column) * CUTOCL_THREADS_X + cutocl_index_at(0, row, column);\n}\n\n","CUTOCL_DERIVED_KERNEL\n__kernel void reverse(__global int *data, __global uchar *workspace, ulong slice_bytes,\n                      ulong state_offset, ulong first_block, uint slice_count, uint grid_x,\n                      uint grid_y, uint grid_z CUTOCL_OFFSET(data)) {\n  CUTOCL_VARY(data);\n  CUTOCL_VARY(workspace);\n  CUTOCL_ADVANCE(data);\n  uint block_x = cutocl_block_at(0, first_block + (ulong)get_group_id(0), grid_x, grid_y, grid_z);\n  uint block_y = cutocl_block_at(1, first_block + (ulong)get_group_id(0), grid_x, grid_y, grid_z);\n  uint block_z = cutocl_block_at(2, first_block + (ulong)get_group_id(0), grid_x, grid_y, grid_z);\n#ifdef CUTOCL_SPILLED\n  __local SharedMemory *shared =\n      cutocl_spilled(workspace + slice_bytes * (ulong)get_group_id(0), 0UL);\n#else\n  __local SharedMemory memory;\n  __local SharedMemory *shared = cutocl_opaque(&CUTOCL_VARIED(memory));\n#endif\n  int tally = 0;\n  int exit = 0;\n  uint ready = 0;\n  int opposite[CUTOCL_SHARE];\n#pragma unroll 1\n  for (uint row = 0; row < CUTOCL_ROWS; ++row) {\n    CUTOCL_SIDE_BY_SIDE\n    for (uint column = 0; cutocl_has_column(column); ++column) {\n      shared->cache.value[rank(row, column)] = data[rank(row, column)];\n    next_thread_0:;\n    }\n  }\n  cutocl_meet_items();\n#pragma unroll 1\n  for (uint row = 0; row < CUTOCL_ROWS; ++row) {\n    CUTOCL_SIDE_BY_SIDE\n    for (uint column = 0; cutocl_has_column(column); ++column) {\n      uint turn = row * CUTOCL_COLUMNS + column;\n      opposite[turn] = shared->cache.value[CUTOCL_THREADS_X - 1 - rank(row, column)];\n    next_thread_1:;\n    }\n  }\n  cutocl_meet_items();\n#pragma unroll 1\n  for (uint row = 0; row < CUTOCL_ROWS; ++row) {\n    CUTOCL_SIDE_BY_SIDE\n    for (uint column = 0; cutocl_has_column(column); ++column) {\n      uint turn = row * CUTOCL_COLUMNS + column;\n      shared->cache.value[rank(row, column)] = opposite[turn];\n    next_thread_2:;\n    }\n  }\n  cutocl_meet_items();\n#pragma unroll 1\n  for (uint row = 0; row < CUTOCL_ROWS; ++row) {\n    CUTOCL_SIDE_BY_SIDE\n    for (uint column = 0; cutocl_has_column(column); ++column) {\n      data[rank(row, column)] = shared->cache.value[rank(row, column)];\n    end_1:\n    next_thread_3:;\n    }\n  }\n}\n"],[0,1,2,3,4,5,6,7,"// Whether a work-item's threads go through a counting loop round by round. A lone one can then be\n// vectorised, and a small share has a load in flight for each thread. With narrow sub-groups that\n// was slower on llvmpipe.\n#if defined(CUTOCL_LANES) && CUTOCL_LANES < 32\n#define CUTOCL_HAS_ROUNDS 0\n#else\n#define CUTOCL_HAS_ROUNDS (CUTOCL_ITEMS == 1 || (CUTOCL_SHARE > 1 && CUTOCL_SHARE <= 4))\n#endif\n\n",8,10,11,12,13,16,"CUTOCL_DERIVED_KERNEL\n__kernel void reverse_many(__global int *data, int count, __local uint4 *dynamic_shared,\n                           __global uchar *workspace, ulong slice_bytes, ulong state_offset,\n                           ulong first_block, uint slice_count, uint grid_x, uint grid_y,\n                           uint grid_z CUTOCL_OFFSET(data)) {\n  CUTOCL_VARY(data);\n  CUTOCL_FIX(1, count);\n  CUTOCL_VARY(dynamic_shared);\n  CUTOCL_VARY(workspace);\n  CUTOCL_ADVANCE(data);\n  uint block_x = cutocl_block_at(0, first_block + (ulong)get_group_id(0), grid_x, grid_y, grid_z);\n  uint block_y = cutocl_block_at(1, first_block + (ulong)get_group_id(0), grid_x, grid_y, grid_z);\n  uint block_z = cutocl_block_at(2, first_block + (ulong)get_group_id(0), grid_x, grid_y, grid_z);\n#ifdef CUTOCL_SPILLED\n  dynamic_shared = cutocl_spilled(workspace + slice_bytes * (ulong)get_group_id(0), 0UL);\n#endif\n  int tally = 0;\n  int exit = 0;\n  uint ready = 0;\n  int first[CUTOCL_SHARE];\n  int first_2[CUTOCL_SHARE];\n#pragma unroll 1\n  for (uint row = 0; row < CUTOCL_ROWS; ++row) {\n    CUTOCL_SIDE_BY_SIDE\n    for (uint column = 0; cutocl_has_column(column); ++column) {\n      uint turn = row * CUTOCL_COLUMNS + column;\n      first[turn] = (int)rank(row, column);\n      ready += (uint)(first[turn] < count);\n    next_thread_0:;\n    }\n  }\n  int gone = 0;\n  int next = 0;\nround_0:\n  if (!(CUTOCL_HAS_ROUNDS && ready == CUTOCL_SHARE))\n    goto round_0_over;\n  ready = 0;\n  next += CUTOCL_THREADS_X;\n#pragma unroll 1\n  for (uint row = 0; row < CUTOCL_ROWS; ++row) {\n    CUTOCL_SIDE_BY_SIDE\n    for (uint column = 0; cutocl_has_column(column); ++column) {\n      uint turn = row * CUTOCL_COLUMNS + column;\n      {\n        int i = first[turn] + gone;\n        ((__local int *)dynamic_shared)[i] = data[i];\n      }\n      ready += (uint)(first[turn] + next < count);\n    }\n  }\n  gone = next;\n  goto round_0;\nround_0_over:\n  ready = 0;\n#pragma unroll 1\n  for (uint row = 0; row < CUTOCL_ROWS; ++row) {\n    CUTOCL_SIDE_BY_SIDE\n    for (uint column = 0; cutocl_has_column(column); ++column) {\n      uint turn = row * CUTOCL_COLUMNS + column;\n      for (int i = first[turn] + gone; i < count; i += CUTOCL_THREADS_X)\n        ((__local int *)dynamic_shared)[i] = data[i];\n    next_thread_1:;\n    }\n  }\n  cutocl_meet_items();\n#pragma unroll 1\n  for (uint row = 0; row < CUTOCL_ROWS; ++row) {\n    CUTOCL_SIDE_BY_SIDE\n    for (uint column = 0; cutocl_has_column(column); ++column) {\n      uint turn = row * CUTOCL_COLUMNS + column;\n      first_2[turn] = (int)rank(row, column);\n      ready += (uint)(first_2[turn] < count);\n    next_thread_2:;\n    }\n  }\n  int gone_2 = 0;\n  int next_2 = 0;\nround_2:\n  if (!(CUTOCL_HAS_ROUNDS && ready == CUTOCL_SHARE))\n    goto round_2_over;\n  ready = 0;\n  next_2 += CUTOCL_THREADS_X;\n#pragma unroll 1\n  for (uint row = 0; row < CUTOCL_ROWS; ++row) {\n    CUTOCL_SIDE_BY_SIDE\n    for (uint column = 0; cutocl_has_column(column); ++column) {\n      uint turn = row * CUTOCL_COLUMNS + column;\n      {\n        int i_2 = first_2[turn] + gone_2;\n        data[i_2] = ((__local int *)dynamic_shared)[count - 1 - i_2];\n      }\n      ready += (uint)(first_2[turn] + next_2 < count);\n    }\n  }\n  gone_2 = next_2;\n  goto round_2;\nround_2_over:\n  ready = 0;\n#pragma unroll 1\n  for (uint row = 0; row < CUTOCL_ROWS; ++row) {\n    CUTOCL_SIDE_BY_SIDE\n    for (uint column = 0; cutocl_has_column(column); ++column) {\n      uint turn = row * CUTOCL_COLUMNS + column;\n      for (int i_2 = first_2[turn] + gone_2; i_2 < count; i_2 += CUTOCL_THREADS_X)\n        data[i_2] = ((__local int *)dynamic_shared)[count - 1 - i_2];\n    end_1:\n    next_thread_3:;\n    }\n  }\n}\n"],[0,1,2,3,4,5,6,7,8,9,10,11,12,13,"typedef struct __attribute__((aligned(16))) {\n  int value[64];\n} cache_box;\n\n","typedef struct {\n  char tag;\n  uchar cutocl_gap_1[7];\n  __local int *data;\n  int size;\n  uint cutocl_gap_3;\n} View;\n\n","typedef struct __attribute__((aligned(16))) {\n  View value[2];\n} views_box;\n\n","typedef struct {\n  cache_box cache;\n  views_box views;\n} SharedMemory;\n\n",16,"CUTOCL_DERIVED_KERNEL\n__kernel void read_views(__global int *data, __global uchar *workspace, ulong slice_bytes,\n                         ulong state_offset, ulong first_block, uint slice_count, uint grid_x,\n                         uint grid_y, uint grid_z CUTOCL_OFFSET(data)) {\n  CUTOCL_VARY(data);\n  CUTOCL_VARY(workspace);\n  CUTOCL_ADVANCE(data);\n  uint block_x = cutocl_block_at(0, first_block + (ulong)get_group_id(0), grid_x, grid_y, grid_z);\n  uint block_y = cutocl_block_at(1, first_block + (ulong)get_group_id(0), grid_x, grid_y, grid_z);\n  uint block_z = cutocl_block_at(2, first_block + (ulong)get_group_id(0), grid_x, grid_y, grid_z);\n#ifdef CUTOCL_SPILLED\n  __local SharedMemory *shared =\n      cutocl_spilled(workspace + slice_bytes * (ulong)get_group_id(0), 0UL);\n#else\n  __local SharedMemory memory;\n  __local SharedMemory *shared = cutocl_opaque(&CUTOCL_VARIED(memory));\n#endif\n  int tally = 0;\n  int exit = 0;\n  uint ready = 0;\n#pragma unroll 1\n  for (uint row = 0; row < CUTOCL_ROWS; ++row) {\n    CUTOCL_SIDE_BY_SIDE\n    for (uint column = 0; cutocl_has_column(column); ++column) {\n      shared->cache.value[rank(row, column)] = data[rank(row, column)];\n      if (rank(row, column) < 2)\n        shared->views.value[rank(row, column)] = (View){\n            .tag = 'v', .data = shared->cache.value + 32 * rank(row, column),\n            .size = 31 - (int)rank(row, column)};\n    next_thread_0:;\n    }\n  }\n  cutocl_meet_items();\n#pragma unroll 1\n  for (uint row = 0; row < CUTOCL_ROWS; ++row) {\n    CUTOCL_SIDE_BY_SIDE\n    for (uint column = 0; cutocl_has_column(column); ++column) {\n      View view = shared->views.value[rank(row, column) % 2];\n      data[rank(row, column)] = view.data[view.size] + view.tag + 24UL;\n    end_1:\n    next_thread_1:;\n    }\n  }\n}\n"],[0,1,2,3,4,5,6,7,"// One shfl.sync for each word of `value`, which it replaces. The device takes a step for each mask\n// that lanes differ in, and a warp that is here as a whole needs none of them.\n#define CUTOCL_PTX_SHUFFLE(mode, type, mask, value, source, bounds)                        \\\n  union { type whole; uint words[2]; } parts = {value};                                    \\\n  const bool is_whole = mask == 0xffffffffu || cutocl_present_lanes() == 0xffffffffu;      \\\n  for (uint i = 0; i < sizeof(type) / 4; ++i)                                              \\\n    if (is_whole)                                                                          \\\n      __asm__ volatile(\"shfl.sync.\" mode \".b32 %0, %1, %2, %3, -1;\"                        \\\n                       : \"=r\"(parts.words[i])                                              \\\n                       : \"r\"(parts.words[i]), \"r\"(source), \"r\"(bounds));                   \\\n    else                                                                                   \\\n      __asm__ volatile(\"shfl.sync.\" mode \".b32 %0, %1, %2, %3, %4;\"                        \\\n                       : \"=r\"(parts.words[i])                                              \\\n                       : \"r\"(parts.words[i]), \"r\"(source), \"r\"(bounds), \"r\"(mask));        \\\n  value = parts.whole\n\n",8,10,11,12,"// The lane that a shuffle reads: by 'i'ndex, 'u'p, 'd'own or by 'x'or.\nstatic uint cutocl_source_lane(int mode, uint rank, int operand, int width) {\n  int lane = rank % 32, first = lane & -width, last = lane | (width - 1);\n  if (mode == 'i')\n    return first | (operand & (width - 1));\n  operand &= 31;\n  int source = mode == 'u' ? lane - operand : mode == 'd' ? lane + operand : lane ^ operand;\n  return source <= last && (mode != 'u' || source >= first) ? source : lane;\n}\n\n","#if !(CUTOCL_ITEMS == 1) && defined(CUTOCL_LANES) && defined(CUTOCL_NVIDIA)\n// A mask that covers the lanes that are here.\nstatic uint cutocl_present_lanes(void) {\n  uint lanes;\n  __asm__ volatile(\"activemask.b32 %0;\" : \"=r\"(lanes));\n  return lanes;\n}\n#endif\n\n","#if !(CUTOCL_ITEMS == 1) && !defined(CUTOCL_NVIDIA) && defined(CUTOCL_LANES)\n// Where this thread's warp starts in its sub-group.\nstatic uint cutocl_warp_start(void) {\n#ifdef __AMDGCN__\n  return __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0)) & 32;\n#else\n  __attribute__((overloadable)) uint get_sub_group_local_id(void);\n  return get_sub_group_local_id() & 32;\n#endif\n}\n\n","// The value of a lane of this thread's warp.\nstatic int cutocl_sub_group_shuffle_int(int value, uint lane) {\n  uint source = cutocl_warp_start() + lane;\n#ifdef __AMDGCN__\n  union { int whole; int words[2]; } parts = {value};\n  for (uint i = 0; i < sizeof(int) / 4; ++i)\n    parts.words[i] = __builtin_amdgcn_ds_bpermute(4 * source, parts.words[i]);\n  return parts.whole;\n#elif defined(cl_intel_subgroups)\n  return intel_sub_group_shuffle(value, source);\n#else\n  return sub_group_shuffle(value, source);\n#endif\n}\n#endif\n\n","#if !(CUTOCL_ITEMS == 1) && defined(CUTOCL_LANES)\n// The value of a lane, from the values that each neighbour has of the warp.\nstatic __attribute__((always_inline)) int cutocl_of_lane_int(const int *values, uint lane) {\n  int found = 0;\n#pragma unroll\n  for (uint part = 0; part < CUTOCL_PARTS; ++part) {\n    int value = values[part];\n#ifdef CUTOCL_NVIDIA\n    CUTOCL_PTX_SHUFFLE(\"idx\", int, 0xffffffffu, value, lane, 31);\n#else\n    value = cutocl_sub_group_shuffle_int(value, lane % CUTOCL_LANES);\n#endif\n    found = CUTOCL_PARTS == 1 || lane / CUTOCL_LANES == part ? value : found;\n  }\n  return found;\n}\n#endif\n\n","#if !(CUTOCL_ITEMS == 1) && !defined(CUTOCL_LANES)\nstatic void cutocl_meet_items(void) {\n#if CUTOCL_ITEMS > 1\n  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);\n#endif\n}\n#endif\n\n","// Gives each thread the value of the lane that it names in `sources`, or 0 if there is no such lane.\nstatic __attribute__((always_inline)) void cutocl_shuffle_warps_int(\n    int example, int *values, __local ulong *commons, const uint *sources) {\n#if CUTOCL_ITEMS == 1\n  CUTOCL_ONE_BY_ONE\n  for (uint first = 0; first < CUTOCL_THREADS; first += 32) {\n    uint count = CUTOCL_THREADS % 32 == 0 ? 32 : min(CUTOCL_THREADS - first, 32u);\n    int before[32];\n    for (uint lane = 0; lane < 32; ++lane)\n      before[lane] = lane < count ? values[first + lane] : 0;\n    for (uint lane = 0; lane < count; ++lane)\n      values[first + lane] = before[sources[first + lane] % 32];\n  }\n#elif defined(CUTOCL_LANES)\n  CUTOCL_IN_TURN\n  for (uint first = 0; first < CUTOCL_COLUMNS; first += CUTOCL_PARTS) {\n    bool exists = cutocl_has_column(first);\n    int before[CUTOCL_PARTS];\n#pragma unroll\n    for (uint part = 0; part < CUTOCL_PARTS; ++part)\n      before[part] = exists ? values[first + part] : 0;\n#pragma unroll\n    for (uint part = 0; part < CUTOCL_PARTS; ++part)\n      values[first + part] = cutocl_of_lane_int(before, exists ? sources[first + part] % 32 : 0);\n  }\n#else\n  __local int *offers = (__local int *)commons;\n  CUTOCL_IN_TURN\n  for (uint column = 0; cutocl_has_column(column); ++column)\n    offers[cutocl_rank_at(0, column)] = values[column];\n  cutocl_meet_items();\n  CUTOCL_IN_TURN\n  for (uint column = 0; cutocl_has_column(column); ++column) {\n    uint source = (cutocl_rank_at(0, column) & ~31u) + sources[column] % 32;\n    values[column] = source < CUTOCL_THREADS ? offers[source] : 0;\n  }\n  cutocl_meet_items();\n#endif\n}\n\n","#if !(CUTOCL_ITEMS == 1) && !defined(CUTOCL_NVIDIA) && defined(CUTOCL_LANES)\n// The value of a lane of this thread's warp.\nstatic long cutocl_sub_group_shuffle_long(long value, uint lane) {\n  uint source = cutocl_warp_start() + lane;\n#ifdef __AMDGCN__\n  union { long whole; int words[2]; } parts = {value};\n  for (uint i = 0; i < sizeof(long) / 4; ++i)\n    parts.words[i] = __builtin_amdgcn_ds_bpermute(4 * source, parts.words[i]);\n  return parts.whole;\n#elif defined(cl_intel_subgroups)\n  return intel_sub_group_shuffle(value, source);\n#else\n  return sub_group_shuffle(value, source);\n#endif\n}\n#endif\n\n","#if !(CUTOCL_ITEMS == 1) && defined(CUTOCL_LANES)\n// The value of a lane, from the values that each neighbour has of the warp.\nstatic __attribute__((always_inline)) long cutocl_of_lane_long(const long *values, uint lane) {\n  long found = 0;\n#pragma unroll\n  for (uint part = 0; part < CUTOCL_PARTS; ++part) {\n    long value = values[part];\n#ifdef CUTOCL_NVIDIA\n    CUTOCL_PTX_SHUFFLE(\"idx\", long, 0xffffffffu, value, lane, 31);\n#else\n    value = cutocl_sub_group_shuffle_long(value, lane % CUTOCL_LANES);\n#endif\n    found = CUTOCL_PARTS == 1 || lane / CUTOCL_LANES == part ? value : found;\n  }\n  return found;\n}\n#endif\n\n","// Gives each thread the value of the lane that it names in `sources`, or 0 if there is no such lane.\nstatic __attribute__((always_inline)) void cutocl_shuffle_warps_long(\n    long example, long *values, __local ulong *commons, const uint *sources) {\n#if CUTOCL_ITEMS == 1\n  CUTOCL_ONE_BY_ONE\n  for (uint first = 0; first < CUTOCL_THREADS; first += 32) {\n    uint count = CUTOCL_THREADS % 32 == 0 ? 32 : min(CUTOCL_THREADS - first, 32u);\n    long before[32];\n    for (uint lane = 0; lane < 32; ++lane)\n      before[lane] = lane < count ? values[first + lane] : 0;\n    for (uint lane = 0; lane < count; ++lane)\n      values[first + lane] = before[sources[first + lane] % 32];\n  }\n#elif defined(CUTOCL_LANES)\n  CUTOCL_IN_TURN\n  for (uint first = 0; first < CUTOCL_COLUMNS; first += CUTOCL_PARTS) {\n    bool exists = cutocl_has_column(first);\n    long before[CUTOCL_PARTS];\n#pragma unroll\n    for (uint part = 0; part < CUTOCL_PARTS; ++part)\n      before[part] = exists ? values[first + part] : 0;\n#pragma unroll\n    for (uint part = 0; part < CUTOCL_PARTS; ++part)\n      values[first + part] = cutocl_of_lane_long(before, exists ? sources[first + part] % 32 : 0);\n  }\n#else\n  __local long *offers = (__local long *)commons;\n  CUTOCL_IN_TURN\n  for (uint column = 0; cutocl_has_column(column); ++column)\n    offers[cutocl_rank_at(0, column)] = values[column];\n  cutocl_meet_items();\n  CUTOCL_IN_TURN\n  for (uint column = 0; cutocl_has_column(column); ++column) {\n    uint source = (cutocl_rank_at(0, column) & ~31u) + sources[column] % 32;\n    values[column] = source < CUTOCL_THREADS ? offers[source] : 0;\n  }\n  cutocl_meet_items();\n#endif\n}\n\n",16,"CUTOCL_DERIVED_KERNEL\n__kernel void shuffle_(__global long *out, __local ulong *warp_scratch, __global uchar *workspace,\n                       ulong slice_bytes, ulong state_offset, ulong first_block, uint slice_count,\n                       uint grid_x, uint grid_y, uint grid_z CUTOCL_OFFSET(out)) {\n  CUTOCL_VARY(out);\n  CUTOCL_VARY(warp_scratch);\n  CUTOCL_VARY(workspace);\n  CUTOCL_ADVANCE(out);\n  uint block_x = cutocl_block_at(0, first_block + (ulong)get_group_id(0), grid_x, grid_y, grid_z);\n  uint block_y = cutocl_block_at(1, first_block + (ulong)get_group_id(0), grid_x, grid_y, grid_z);\n  uint block_z = cutocl_block_at(2, first_block + (ulong)get_group_id(0), grid_x, grid_y, grid_z);\n#ifdef CUTOCL_SPILLED\n  warp_scratch = cutocl_spilled(workspace + slice_bytes * (ulong)get_group_id(0), state_offset);\n#endif\n  int tally = 0;\n  int ints[CUTOCL_SHARE];\n  uint sources[CUTOCL_SHARE];\n  long longs[CUTOCL_SHARE];\n  int exit = 0;\n  uint ready = 0;\n  __global long *out_2[CUTOCL_SHARE];\n  int own[CUTOCL_SHARE];\n#pragma unroll 1\n  for (uint row = 0; row < CUTOCL_ROWS; ++row) {\n    CUTOCL_SIDE_BY_SIDE\n    for (uint column = 0; cutocl_has_column(column); ++column) {\n      uint turn = row * CUTOCL_COLUMNS + column;\n      out_2[turn] = out;\n      own[turn] = rank(row, column);\n      out_2[turn] += 4 * own[turn];\n      ints[turn] = own[turn];\n      sources[turn] = cutocl_source_lane(105, cutocl_rank_at(row, column), 5, 16);\n    next_thread_0:;\n    }\n  }\n  cutocl_shuffle_warps_int(0, ints, warp_scratch, sources);\n#pragma unroll 1\n  for (uint row = 0; row < CUTOCL_ROWS; ++row) {\n    CUTOCL_SIDE_BY_SIDE\n    for (uint column = 0; cutocl_has_column(column); ++column) {\n      uint turn = row * CUTOCL_COLUMNS + column;\n      int received = ints[turn];\n      out_2[turn][0] = received;\n      ints[turn] = own[turn];\n      sources[turn] = cutocl_source_lane(117, cutocl_rank_at(row, column), 3u, 32);\n    next_thread_1:;\n    }\n  }\n  cutocl_shuffle_warps_int(0, ints, warp_scratch, sources);\n#pragma unroll 1\n  for (uint row = 0; row < CUTOCL_ROWS; ++row) {\n    CUTOCL_SIDE_BY_SIDE\n    for (uint column = 0; cutocl_has_column(column); ++column) {\n      uint turn = row * CUTOCL_COLUMNS + column;\n      int received = ints[turn];\n      out_2[turn][1] = received;\n      ints[turn] = own[turn];\n      sources[turn] = cutocl_source_lane(100, cutocl_rank_at(row, column), 2u, 32);\n    next_thread_2:;\n    }\n  }\n  cutocl_shuffle_warps_int(0, ints, warp_scratch, sources);\n#pragma unroll 1\n  for (uint row = 0; row < CUTOCL_ROWS; ++row) {\n    CUTOCL_SIDE_BY_SIDE\n    for (uint column = 0; cutocl_has_column(column); ++column) {\n      uint turn = row * CUTOCL_COLUMNS + column;\n      int received = ints[turn];\n      out_2[turn][2] = received;\n      longs[turn] = own[turn] * 0x100000001L;\n      sources[turn] = cutocl_source_lane(120, cutocl_rank_at(row, column), 17, 32);\n    next_thread_3:;\n    }\n  }\n  cutocl_shuffle_warps_long(0L, longs, warp_scratch, sources);\n#pragma unroll 1\n  for (uint row = 0; row < CUTOCL_ROWS; ++row) {\n    CUTOCL_SIDE_BY_SIDE\n    for (uint column = 0; cutocl_has_column(column); ++column) {\n      uint turn = row * CUTOCL_COLUMNS + column;\n      long received = longs[turn];\n      out_2[turn][3] = received;\n    end_1:\n    next_thread_4:;\n    }\n  }\n}\n"],[0,1,2,3,4,5,6,7,"// Starts and ends a step in which one work-item has the `lanes` of a whole warp at a time.\n#if CUTOCL_ITEMS == 1\n#define CUTOCL_POOL(type, lanes, values, commons) type *lanes = values\n#define CUTOCL_UNPOOL(lanes, values)\n#else\n#define CUTOCL_POOL(type, lanes, values, commons)                             \\\n  __local type *lanes = (__local type *)commons;                              \\\n  CUTOCL_IN_TURN for (uint column = 0; cutocl_has_column(column); ++column)   \\\n    lanes[cutocl_rank_at(0, column)] = values[column];                        \\\n  cutocl_meet_items()\n#define CUTOCL_UNPOOL(lanes, values)                                          \\\n  cutocl_meet_items();                                                        \\\n  CUTOCL_IN_TURN for (uint column = 0; cutocl_has_column(column); ++column)   \\\n    values[column] = lanes[cutocl_rank_at(0, column)];                        \\\n  cutocl_meet_items()\n#endif\n\n",8,10,11,12,"#if !defined(CUTOCL_NVIDIA) && defined(CUTOCL_LANES)\n// One bit for each thread of the sub-group. AMD's older name takes 33 for \"not equal\".\nstatic ulong cutocl_sub_group_ballot(bool vote) {\n#ifdef __AMDGCN__\n#if __has_builtin(__builtin_amdgcn_ballot_w64)\n  return __builtin_amdgcn_ballot_w64(vote);\n#else\n  return __builtin_amdgcn_uicmp(vote, 0, 33);\n#endif\n#elif defined(cl_khr_subgroup_ballot)\n  return as_ulong(sub_group_ballot(vote).xy);\n#else\n  return sub_group_reduce_add((ulong)vote << get_sub_group_local_id());\n#endif\n}\n\n","// Where this thread's warp starts in its sub-group.\nstatic uint cutocl_warp_start(void) {\n#ifdef __AMDGCN__\n  return __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0)) & 32;\n#else\n  __attribute__((overloadable)) uint get_sub_group_local_id(void);\n  return get_sub_group_local_id() & 32;\n#endif\n}\n#endif\n\n","#ifdef CUTOCL_LANES\n// A bit for each of the neighbours.\nstatic uint cutocl_votes_of_lanes(bool vote) {\n#ifdef CUTOCL_NVIDIA\n  uint votes;\n  __asm__ volatile(\"{ .reg .pred p; setp.ne.s32 p, %1, 0; vote.sync.ballot.b32 %0, p, -1; }\"\n                   : \"=r\"(votes) : \"r\"((int)vote));\n  return votes;\n#else\n  return cutocl_sub_group_ballot(vote) >> cutocl_warp_start();\n#endif\n}\n#endif\n\n",13,"// The lanes that exist in the warp of this thread.\nstatic uint cutocl_lanes_around(uint rank) {\n  uint count = CUTOCL_THREADS - (rank & ~31u);\n  return CUTOCL_THREADS % 32 != 0 && count < 32 ? (1u << count) - 1 : 0xffffffffu;\n}\n\n","// Replaces each vote of 0 or 1 by the ballot of its warp.\nstatic __attribute__((always_inline)) void cutocl_gather_votes(uint *values,\n                                                               __local ulong *commons) {\n#ifdef CUTOCL_LANES\n  CUTOCL_IN_TURN\n  for (uint first = 0; first < CUTOCL_COLUMNS; first += CUTOCL_PARTS) {\n    uint votes = 0;\n#pragma unroll\n    for (uint part = 0; part < CUTOCL_PARTS; ++part)\n      votes |= cutocl_votes_of_lanes(cutocl_has_column(first) && values[first + part])\n               << part * CUTOCL_LANES;\n#pragma unroll\n    for (uint part = 0; part < CUTOCL_PARTS; ++part)\n      values[first + part] = votes;\n  }\n#else\n  CUTOCL_POOL(uint, lanes, values, commons);\n  CUTOCL_ONE_BY_ONE\n  for (uint first = 32 * cutocl_item(); first < CUTOCL_THREADS; first += 32 * CUTOCL_ITEMS) {\n    uint votes = 0, count = popcount(cutocl_lanes_around(first));\n    for (uint lane = 0; lane < count; ++lane)\n      votes |= lanes[first + lane] << lane;\n    for (uint lane = 0; lane < count; ++lane)\n      lanes[first + lane] = votes;\n  }\n  CUTOCL_UNPOOL(lanes, values);\n#endif\n}\n\n","static ulong cutocl_bits_of_uint(uint value) {\n  union { ulong bits; uint value; } both = {0};\n  both.value = value;\n  return both.bits;\n}\n\n","#if !defined(CUTOCL_NVIDIA) && defined(CUTOCL_LANES)\nstatic void cutocl_sub_group_barrier(void) {\n#ifdef __AMDGCN__\n  __builtin_amdgcn_fence(__ATOMIC_RELEASE, \"wavefront\");\n  __builtin_amdgcn_wave_barrier();\n  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, \"wavefront\");\n#else\n  __attribute__((overloadable, convergent)) void sub_group_barrier(cl_mem_fence_flags);\n  sub_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);\n#endif\n}\n#endif\n\n","// Waits for the work-items that share a warp with this one.\nstatic void cutocl_meet_lanes(void) {\n#ifndef CUTOCL_LANES\n  cutocl_meet_items();\n#elif defined(CUTOCL_NVIDIA)\n  __asm__ volatile(\"bar.warp.sync 0xffffffff;\" : : : \"memory\");\n#else\n  cutocl_sub_group_barrier();\n#endif\n}\n\n","// The members whose offer equals this thread's. With `wants_all`, none unless they all do.\nstatic uint cutocl_match_offers(const __local ulong *offers, uint rank, uint members,\n                                bool wants_all) {\n  uint lanes = 0;\n  for (uint lane = 0; lane < 32; ++lane)\n    lanes |= (uint)(offers[(rank & ~31u) + lane] == offers[rank]) << lane;\n  lanes &= members;\n  return wants_all && lanes != members ? 0 : lanes;\n}\n\n","// The sum over the work-items, which must meet before they use `commons` again.\nstatic int cutocl_sum_items(int part, __local ulong *commons) {\n#if CUTOCL_ITEMS == 1\n  return part;\n#else\n  volatile __local int *total = (volatile __local int *)commons;\n  if (cutocl_item() == 0)\n    *total = 0;\n  cutocl_meet_items();\n  if (part != 0)\n    atomic_add(total, part);\n  cutocl_meet_items();\n  return *total;\n#endif\n}\n\n",16,"CUTOCL_DERIVED_KERNEL\n__kernel void vote(__global uint *out, __local ulong *warp_scratch, __global uchar *workspace,\n                   ulong slice_bytes, ulong state_offset, ulong first_block, uint slice_count,\n                   uint grid_x, uint grid_y, uint grid_z CUTOCL_OFFSET(out)) {\n  CUTOCL_VARY(out);\n  CUTOCL_VARY(warp_scratch);\n  CUTOCL_VARY(workspace);\n  CUTOCL_ADVANCE(out);\n  uint block_x = cutocl_block_at(0, first_block + (ulong)get_group_id(0), grid_x, grid_y, grid_z);\n  uint block_y = cutocl_block_at(1, first_block + (ulong)get_group_id(0), grid_x, grid_y, grid_z);\n  uint block_z = cutocl_block_at(2, first_block + (ulong)get_group_id(0), grid_x, grid_y, grid_z);\n#ifdef CUTOCL_SPILLED\n  warp_scratch = cutocl_spilled(workspace + slice_bytes * (ulong)get_group_id(0), state_offset);\n#endif\n  int tally = 0;\n  uint votes[CUTOCL_SHARE];\n  int exit = 0;\n  uint ready = 0;\n  __global uint *out_2[CUTOCL_SHARE];\n  uint own[CUTOCL_SHARE];\n  int received[CUTOCL_SHARE];\n  uint received_2[CUTOCL_SHARE];\n#pragma unroll 1\n  for (uint row = 0; row < CUTOCL_ROWS; ++row) {\n    CUTOCL_SIDE_BY_SIDE\n    for (uint column = 0; cutocl_has_column(column); ++column) {\n      uint turn = row * CUTOCL_COLUMNS + column;\n      out_2[turn] = out;\n      own[turn] = rank(row, column);\n      out_2[turn] += 4 * own[turn];\n      votes[turn] = (uint)(own[turn] % 3 == 0);\n    next_thread_0:;\n    }\n  }\n  cutocl_gather_votes(votes, warp_scratch);\n#pragma unroll 1\n  for (uint row = 0; row < CUTOCL_ROWS; ++row) {\n    CUTOCL_SIDE_BY_SIDE\n    for (uint column = 0; cutocl_has_column(column); ++column) {\n      uint turn = row * CUTOCL_COLUMNS + column;\n      uint received_3 = votes[turn] & (cutocl_lanes_around(cutocl_rank_at(row, column)) & ~0u);\n      out_2[turn][0] = received_3;\n      votes[turn] = (uint)(own[turn] == 40);\n    next_thread_1:;\n    }\n  }\n  cutocl_gather_votes(votes, warp_scratch);\n#pragma unroll 1\n  for (uint row = 0; row < CUTOCL_ROWS; ++row) {\n    CUTOCL_SIDE_BY_SIDE\n    for (uint column = 0; cutocl_has_column(column); ++column) {\n      uint turn = row * CUTOCL_COLUMNS + column;\n      received[turn] =\n          (votes[turn] & (cutocl_lanes_around(cutocl_rank_at(row, column)) & ~0u)) != 0u;\n      votes[turn] = (uint)(own[turn] != 40);\n    next_thread_2:;\n    }\n  }\n  cutocl_gather_votes(votes, warp_scratch);\n#pragma unroll 1\n  for (uint row = 0; row < CUTOCL_ROWS; ++row) {\n    CUTOCL_SIDE_BY_SIDE\n    for (uint column = 0; cutocl_has_column(column); ++column) {\n      uint turn = row * CUTOCL_COLUMNS + column;\n      int received_3 = (votes[turn] & (cutocl_lanes_around(cutocl_rank_at(row, column)) & ~0u)) ==\n                       (cutocl_lanes_around(cutocl_rank_at(row, column)) & ~0u);\n      out_2[turn][1] = received[turn] + 2 * received_3;\n      warp_scratch[cutocl_rank_at(row, column)] = cutocl_bits_of_uint(own[turn] / 8);\n    next_thread_3:;\n    }\n  }\n  cutocl_meet_lanes();\n#pragma unroll 1\n  for (uint row = 0; row < CUTOCL_ROWS; ++row) {\n    CUTOCL_IN_TURN\n    for (uint column = 0; cutocl_has_column(column); ++column) {\n      uint turn = row * CUTOCL_COLUMNS + column;\n      received_2[turn] = cutocl_match_offers(warp_scratch, cutocl_rank_at(row, column),\n                                             cutocl_lanes_around(cutocl_rank_at(row, column)) & ~0u,\n                                             false);\n    next_thread_4:;\n    }\n  }\n  cutocl_meet_lanes();\n#pragma unroll 1\n  for (uint row = 0; row < CUTOCL_ROWS; ++row) {\n    CUTOCL_SIDE_BY_SIDE\n    for (uint column = 0; cutocl_has_column(column); ++column) {\n      uint turn = row * CUTOCL_COLUMNS + column;\n      out_2[turn][2] = received_2[turn];\n      tally += own[turn] % 5 == 0;\n    next_thread_5:;\n    }\n  }\n  int total = cutocl_sum_items(tally, warp_scratch);\n  tally = 0, cutocl_meet_items();\n  int received_3 = total;\n#pragma unroll 1\n  for (uint row = 0; row < CUTOCL_ROWS; ++row) {\n    CUTOCL_SIDE_BY_SIDE\n    for (uint column = 0; cutocl_has_column(column); ++column) {\n      uint turn = row * CUTOCL_COLUMNS + column;\n      out_2[turn][3] = received_3;\n    end_1:\n    next_thread_6:;\n    }\n  }\n}\n"],[0,1,2,3,4,5,6,7,25,8,10,11,12,"// x << count, where a count of the whole width or more shifts every bit out.\nstatic int cutocl_shl_int(int x, uint count) { return count < 8 * sizeof x ? x << count : 0; }\n\n",26,27,28,29,30,13,32,47,16,"CUTOCL_DERIVED_KERNEL\n__kernel void diverge(__global int *out, __local ulong *warp_scratch, __global uchar *workspace,\n                      ulong slice_bytes, ulong state_offset, ulong first_block, uint slice_count,\n                      uint grid_x, uint grid_y, uint grid_z CUTOCL_OFFSET(out)) {\n  CUTOCL_VARY(out);\n  CUTOCL_VARY(warp_scratch);\n  CUTOCL_VARY(workspace);\n  CUTOCL_ADVANCE(out);\n  uint block_x = cutocl_block_at(0, first_block + (ulong)get_group_id(0), grid_x, grid_y, grid_z);\n  uint block_y = cutocl_block_at(1, first_block + (ulong)get_group_id(0), grid_x, grid_y, grid_z);\n  uint block_z = cutocl_block_at(2, first_block + (ulong)get_group_id(0), grid_x, grid_y, grid_z);\n#ifdef CUTOCL_SPILLED\n  warp_scratch = cutocl_spilled(workspace + slice_bytes * (ulong)get_group_id(0), state_offset);\n#endif\n  int tally = 0;\n  int ints[CUTOCL_SHARE];\n  uint sources[CUTOCL_SHARE];\n  int exit = 0;\n  uint ready = 0;\n  int sum[CUTOCL_SHARE];\n  bool looping[CUTOCL_SHARE];\n  uint turn = 0;\n#pragma unroll 1\n  for (uint row = 0; row < CUTOCL_ROWS; ++row) {\n    CUTOCL_SIDE_BY_SIDE\n    for (uint column = 0; cutocl_has_column(column); ++column) {\n      uint turn_2 = row * CUTOCL_COLUMNS + column;\n      sum[turn_2] = rank(row, column);\n      bool taken = rank(row, column) % 32 < 16;\n      looping[turn_2] = taken && turn <= rank(row, column) / 32;\n    loop_2_near:\n    next_thread_0:;\n    }\n  }\nloop_2:\n#pragma unroll 1\n  for (uint row = 0; row < CUTOCL_ROWS; ++row) {\n    CUTOCL_SIDE_BY_SIDE\n    for (uint column = 0; cutocl_has_column(column); ++column) {\n      uint turn_2 = row * CUTOCL_COLUMNS + column;\n      ints[turn_2] = looping[turn_2] ? sum[turn_2] : 0;\n      sources[turn_2] =\n          cutocl_source_lane(120, cutocl_rank_at(row, column), cutocl_shl_int(1, turn), 32);\n    next_thread_1:;\n    }\n  }\n  cutocl_shuffle_warps_int(0, ints, warp_scratch, sources);\n  ++turn;\n#pragma unroll 1\n  for (uint row = 0; row < CUTOCL_ROWS; ++row) {\n    CUTOCL_SIDE_BY_SIDE\n    for (uint column = 0; cutocl_has_column(column); ++column) {\n      uint turn_2 = row * CUTOCL_COLUMNS + column;\n      int received = ints[turn_2];\n      int received_2 = received;\n      if (looping[turn_2])\n        sum[turn_2] += received_2;\n      looping[turn_2] = looping[turn_2] && turn <= rank(row, column) / 32;\n    step_3:\n      tally += looping[turn_2];\n    next_thread_2:;\n    }\n  }\n  int total = cutocl_sum_items(tally, warp_scratch);\n  tally = 0, cutocl_meet_items();\n  bool received = total != 0;\n  if (!received)\n    goto after_4;\n  goto loop_2;\nafter_4:\n#pragma unroll 1\n  for (uint row = 0; row < CUTOCL_ROWS; ++row) {\n    CUTOCL_SIDE_BY_SIDE\n    for (uint column = 0; cutocl_has_column(column); ++column) {\n      uint turn_2 = row * CUTOCL_COLUMNS + column;\n      out[rank(row, column)] = sum[turn_2];\n    end_1:\n    next_thread_4:;\n    }\n  }\n}\n"],[0,1,2,3,4,5,6,7,"#define cutocl_asm_space_global \".global\"\n\n",8,9,10,11,12,13,"// Counts up, and from `limit` back to 0.\nstatic uint cutocl_atomic_inc_global(volatile __global uint *address, uint limit) {\n  uint old;\n#ifdef CUTOCL_NVIDIA\n  __asm__ volatile(\"atom\" cutocl_asm_space_global \".inc.u32 %0, [%1], %2;\"\n                   : \"=r\"(old)\n                   : \"l\"(address), \"r\"(limit)\n                   : \"memory\");\n#else\n  do\n    old = *address;\n  while (atomic_cmpxchg(address, old, old >= limit ? 0 : old + 1) != old);\n#endif\n  return old;\n}\n\n","typedef struct {\n  uint in_block;\n} SharedMemory;\n\n",16,"CUTOCL_DERIVED_KERNEL\n__kernel void count(__global uint *out, __global uchar *workspace, ulong slice_bytes,\n                    ulong state_offset, ulong first_block, uint slice_count, uint grid_x,\n                    uint grid_y, uint grid_z CUTOCL_OFFSET(out)) {\n  CUTOCL_VARY(out);\n  CUTOCL_VARY(workspace);\n  CUTOCL_ADVANCE(out);\n  uint block_x = cutocl_block_at(0, first_block + (ulong)get_group_id(0), grid_x, grid_y, grid_z);\n  uint block_y = cutocl_block_at(1, first_block + (ulong)get_group_id(0), grid_x, grid_y, grid_z);\n  uint block_z = cutocl_block_at(2, first_block + (ulong)get_group_id(0), grid_x, grid_y, grid_z);\n#ifdef CUTOCL_SPILLED\n  __local SharedMemory *shared =\n      cutocl_spilled(workspace + slice_bytes * (ulong)get_group_id(0), 0UL);\n#else\n  __local SharedMemory memory;\n  __local SharedMemory *shared = cutocl_opaque(&CUTOCL_VARIED(memory));\n#endif\n  int tally = 0;\n  int exit = 0;\n  uint ready = 0;\n#pragma unroll 1\n  for (uint row = 0; row < CUTOCL_ROWS; ++row) {\n    CUTOCL_SIDE_BY_SIDE\n    for (uint column = 0; cutocl_has_column(column); ++column) {\n      if (rank(row, column) == 0)\n        shared->in_block = 0;\n    next_thread_0:;\n    }\n  }\n  cutocl_meet_items();\n#pragma unroll 1\n  for (uint row = 0; row < CUTOCL_ROWS; ++row) {\n    CUTOCL_IN_TURN\n    for (uint column = 0; cutocl_has_column(column); ++column) {\n      atomic_add(&shared->in_block, 3u);\n      atomic_max(out + 1, block_x * CUTOCL_THREADS_X + rank(row, column));\n      cutocl_atomic_inc_global(out + 2, 999u);\n    next_thread_1:;\n    }\n  }\n  cutocl_meet_items();\n#pragma unroll 1\n  for (uint row = 0; row < CUTOCL_ROWS; ++row) {\n    CUTOCL_IN_TURN\n    for (uint column = 0; cutocl_has_column(column); ++column) {\n      if (rank(row, column) == 0)\n        atomic_add(out, shared->in_block);\n    end_1:\n    next_thread_2:;\n    }\n  }\n}\n"],["#ifdef cl_khr_int64_base_atomics\n#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable\n#endif\n\n",0,1,"// Mesa's rusticl, on any of its devices.\n#if defined(__SPIRV64__) && !defined(POCL_DEVICE_ADDRESS_BITS)\n#define CUTOCL_MESA\n#endif\n\n","// Mesa's fences leave stale lines in an AMD GPU's first cache, which only volatile loads go past.\n#ifdef CUTOCL_MESA\n#define __global volatile __global\n#endif\n#define CUTOCL_LOADS_AFRESH\n\n","// Intel's compiler for GPUs. The one for CPUs lacks the last extension.\n#if defined(__SPIR64__) && defined(cl_intel_required_subgroup_size) && \\\n    defined(cl_khr_spirv_no_integer_wrap_decoration)\n#define CUTOCL_INTEL_GPU\n#endif\n\n","#define cutocl_threadfence_block() mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)\n\n","// Reads *address into `old` and stores `updated` there, as one step. Threads that run in lock-step\n// would hang if the owner waited for the others to leave the loop before it freed the lock. So every\n// thread takes the freeing step in each round, where it is idle for all but the owner, and leaves by\n// that step's result, which no compiler can foresee.\n#ifdef cl_khr_int64_base_atomics\n#define CUTOCL_UPDATE64(address, lock, old, updated)                                               \\\n  do                                                                                               \\\n    old = *address;                                                                                \\\n  while (atom_cmpxchg(address, old, updated) != old)\n#else\n#define CUTOCL_UPDATE64(address, lock, old, updated)                                               \\\n  uint was_taken;                                                                                  \\\n  do {                                                                                             \\\n    was_taken = atomic_or(lock, 1);                                                                \\\n    if (!was_taken) {                                                                              \\\n      cutocl_threadfence();                                                                        \\\n      old = *address;                                                                              \\\n      *address = updated;                                                                          \\\n      cutocl_threadfence();                                                                        \\\n    }                                                                                              \\\n  } while (atomic_and(lock, was_taken) <= was_taken)\n#endif\n\n","#define cutocl_lock_salt_global 0\n\n","// The runtime makes a table of this size.\n#define cutocl_lock_for_global(address, locks)                                                      \\\n  (locks + ((size_t)address / 8 + cutocl_lock_salt_global) % 4096)\n\n","// PoCL gives a static function that is not inlined other memory than its kernel's __local array.\n#ifdef POCL_DEVICE_ADDRESS_BITS\n#define CUTOCL_NO_STATIC\n#define static\n#endif\n\n","// Where nothing but a branch follows a barrier that may be skipped, PoCL can send all threads one\n// way. A second barrier prevents that, and leaves no code.\n#ifdef POCL_DEVICE_ADDRESS_BITS\n#define CUTOCL_PAIRED_BARRIERS\n#define barrier(flags) (barrier(flags), barrier(flags))\n#endif\n\n","#if !defined(CUTOCL_NVIDIA) && !defined(cl_khr_int64_base_atomics)\n// mem_fence promises an order within the block only, and OpenCL C 1.2 has no other fence. The\n// numbers are SPIR-V's: the whole device; acquire and release, for local and global memory.\nstatic void cutocl_device_fence(void) {\n#ifdef __AMDGCN__\n  __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, \"agent\");\n#elif defined(CUTOCL_MESA) || defined(CUTOCL_INTEL_GPU)\n  __attribute__((overloadable)) void __spirv_MemoryBarrier(int scope, int semantics);\n  __spirv_MemoryBarrier(1, 0x308);\n#elif __OPENCL_C_VERSION__ >= 200 && defined(__opencl_c_atomic_scope_device)\n  atomic_work_item_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE, memory_order_acq_rel,\n                         memory_scope_device);\n#else\n  cutocl_threadfence_block();\n#endif\n}\n#endif\n\n","#ifndef cl_khr_int64_base_atomics\nstatic void cutocl_threadfence(void) {\n  CUTOCL_LOADS_AFRESH\n#ifdef CUTOCL_NVIDIA\n  __asm__ volatile(\"membar.gl;\" ::: \"memory\");\n#else\n  cutocl_device_fence();\n#endif\n}\n#endif\n\n","// '<' and '>' are the minimum and maximum, and '?' is compare-and-swap.\nstatic ulong cutocl_combine64_ulong(ulong old, ulong expected, ulong value, char operation) {\n  switch (operation) {\n  case '+': return (ulong)old + value;\n  case '&': return old & value;\n  case '|': return old | value;\n  case '^': return old ^ value;\n  case '<': return min(old, value);\n  case '>': return max(old, value);\n  case '?': return old == expected ? value : old;\n  default: return value;\n  }\n}\n\n","static ulong cutocl_locked_update_ulong_global(volatile __global ulong *address, ulong expected,\n                                            ulong value, char operation, __global uint *locks) {\n#ifdef cl_khr_int64_base_atomics\n  if (operation == '+')\n    return atom_add(address, value);\n#endif\n  ulong old = 0;\n  CUTOCL_UPDATE64(address, cutocl_lock_for_global(address, locks), old,\n                  cutocl_combine64_ulong(old, expected, value, operation));\n  return old;\n}\n\n","static uint rank(void) {\n  return (uint)get_local_id(1) * (uint)get_local_size(0) + (uint)get_local_id(0);\n}\n\n","__kernel void count_longs(__global ulong *out, __global uint *locks CUTOCL_OFFSET(out)) {\n  CUTOCL_VARY(out);\n  CUTOCL_VARY(locks);\n  CUTOCL_ADVANCE(out);\n  cutocl_locked_update_ulong_global(out, 0UL, 0xffffffffUL, '+', locks);\n  cutocl_locked_update_ulong_global(out + 1, 0UL,\n                                    (ulong)((uint)get_group_id(0) * (uint)get_local_size(0) +\n                                            rank()) << 32, '>', locks);\n}\n"],[0,1,"#ifdef CUTOCL_ROUGH_DIVISION\n#define cutocl_rounded_divide cutocl_corrected_divide\n#else\n#define cutocl_rounded_divide(a, b) ((a) / (b))\n#endif\n\n","#ifdef CUTOCL_ROUGH_DIVISION\n#define cutocl_rounded_sqrt cutocl_corrected_sqrt\n#else\n#define cutocl_rounded_sqrt sqrt\n#endif\n\n",63,64,"#ifdef CUTOCL_ROUGH_DIVISION\n// Neither zero, infinite nor NaN.\nstatic bool cutocl_is_ordinary(float value) { return (as_uint(value) << 1) - 1 < 0xfeffffff; }\n\n","// Gives the same special results as `value`, and cannot be flushed.\nstatic float cutocl_float_class(float value) {\n  return cutocl_is_ordinary(value) ? as_float((as_int(value) & INT_MIN) | 0x3f800000) : value;\n}\n\n","// A float's magnitude as x * 2^(y - 150), where x has 24 digits or is 0.\nstatic int2 cutocl_float_parts(float value) {\n  int bits = as_int(value) & INT_MAX, field = max(bits >> 23, 1);\n  int digits = bits - ((field - 1) << 23), zeros = clz(digits) - 8;\n  return (int2)(digits << zeros, field - zeros);\n}\n\n","static int cutocl_small_nearest(float value) { return (int)(value + 256.5f) - 256; }\n\n","// Rounds `digits`, of which there are 25, to a float with the biased exponent. The exact value has\n// the sign of `rest` more, and less than one in size.\nstatic float cutocl_round_to_float(uint digits, int rest, int exponent) {\n  uint odd = (digits - (rest < 0)) << 1 | (rest != 0);\n  int lost = min(max(3 - exponent, 2), 31);\n  uint kept = (odd + (1u << (lost - 1)) - 1 + (odd >> lost & 1)) >> lost;\n  return as_float(exponent > 254 ? 0x7f800000 : ((max(exponent, 1) - 1) << 23) + kept);\n}\n\n","static float cutocl_corrected_divide(float a, float b) {\n  if (as_uint(b) << 1 == 0)  // llvmpipe drops a division by what it knows to be zero\n    return cutocl_float_class(a) * as_float(as_uint(b) | 0x7f800000);\n  if (!cutocl_is_ordinary(a) || !cutocl_is_ordinary(b))\n    return cutocl_float_class(a) / cutocl_float_class(b);\n  int2 over = cutocl_float_parts(a), under = cutocl_float_parts(b);\n  bool is_short = over.x < under.x;\n  int dividend = over.x << is_short;\n  uint divisor = under.x, scaled = (uint)dividend << 24;\n  float reciprocal = 1.0f / under.x;\n  int quotient = dividend * reciprocal * 0x1p24f;\n  quotient += cutocl_small_nearest((int)(scaled - quotient * divisor) * reciprocal);\n  float result = cutocl_round_to_float(quotient, scaled - quotient * divisor,\n                                       over.y - under.y - is_short + 127);\n  return as_float(as_int(result) | ((as_int(a) ^ as_int(b)) & INT_MIN));\n}\n\n","static float cutocl_corrected_sqrt(float x) {\n  if (as_uint(x) - 1 >= 0x7f7fffff)\n    return sqrt(cutocl_float_class(x));\n  int2 parts = cutocl_float_parts(x);\n  int square = parts.x << (~parts.y & 1);\n  float estimate = sqrt(square * 0x1p25f);\n  uint root = (int)estimate, scaled = (uint)square << 25;\n  root += cutocl_small_nearest((int)(scaled - root * root) * (0.5f / estimate));\n  return cutocl_round_to_float(root, scaled - root * root, (parts.y + 127) >> 1);\n}\n#endif\n\n",69,"__kernel void divide(__global float *data CUTOCL_OFFSET(data)) {\n  CUTOCL_VARY(data);\n  CUTOCL_ADVANCE(data);\n  data += 2 * ((uint)get_group_id(0) * (uint)get_local_size(0) + rank());\n  float x = data[0];\n  float y = data[1];\n  data[0] = cutocl_rounded_divide(x, y);\n  data[1] = cutocl_rounded_sqrt(x);\n}\n"],[0,1,"// Drivers take minutes to build a kernel in which every operation is expanded.\n#define CUTOCL_ROUTINE __attribute__((noinline))\n\n","#define CUTOCL_TOP_BIT 0x8000000000000000UL\n\n","#define CUTOCL_SOFT_INFINITY 0x7ff0000000000000UL\n\n","// What an invalid operation gives on NVIDIA's hardware.\n#define CUTOCL_SOFT_NAN 0xfff8000000000000UL\n\n",63,64,"static ulong cutocl_soft_fabs(ulong x) { return x & ~CUTOCL_TOP_BIT; }\n\n","static bool cutocl_soft_isfinite(ulong x) { return cutocl_soft_fabs(x) < CUTOCL_SOFT_INFINITY; }\n\n","static bool cutocl_soft_isnan(ulong x) { return cutocl_soft_fabs(x) > CUTOCL_SOFT_INFINITY; }\n\n","static bool cutocl_soft_isunordered(ulong a, ulong b) {\n  return cutocl_soft_isnan(a) || cutocl_soft_isnan(b);\n}\n\n","static ulong cutocl_soft_negate(ulong x) { return x ^ CUTOCL_TOP_BIT; }\n\n","// The first operand that is NaN, made quiet, or else a new NaN.\nstatic ulong cutocl_soft_nan(ulong a, ulong b) {\n  return (cutocl_soft_isnan(a) ? a : cutocl_soft_isnan(b) ? b : CUTOCL_SOFT_NAN) | 1UL << 51;\n}\n\n","static bool cutocl_soft_isinf(ulong x) { return cutocl_soft_fabs(x) == CUTOCL_SOFT_INFINITY; }\n\n","// a + b, where one of them is not finite.\nstatic ulong cutocl_soft_infinite_sum(ulong a, ulong b) {\n  if (cutocl_soft_isunordered(a, b) || a == cutocl_soft_negate(b))\n    return cutocl_soft_nan(a, b);\n  return cutocl_soft_isinf(a) ? a : b;\n}\n\n","static bool cutocl_soft_iszero(ulong x) { return x << 1 == 0; }\n\n","static ulong cutocl_soft_copysign(ulong x, ulong sign) {\n  return cutocl_soft_fabs(x) | (sign & CUTOCL_TOP_BIT);\n}\n\n","// a b, where one of them is not finite.\nstatic ulong cutocl_soft_infinite_product(ulong a, ulong b) {\n  if (cutocl_soft_isunordered(a, b) || cutocl_soft_iszero(a) || cutocl_soft_iszero(b))\n    return cutocl_soft_nan(a, b);\n  return cutocl_soft_copysign(CUTOCL_SOFT_INFINITY, a ^ b);\n}\n\n","// For the functions that leave an infinity as it is.\nstatic ulong cutocl_soft_quiet(ulong x) { return cutocl_soft_isnan(x) ? cutocl_soft_nan(x, x) : x; }\n\n","// digits * 2^(exponent - 63), where the top digit is set. Zero has the lowest exponent.\ntypedef struct {\n  ulong digits;\n  int exponent;\n  int is_negative;\n} cutocl_real;\n\n","// digits / 2^count, rounded: 'n' to nearest even, 'a' to nearest and away from zero, 'z' towards\n// zero, 'u' up, 'd' down, or 'o' to odd.\nstatic ulong cutocl_round_off(ulong digits, int count, bool is_negative, char direction) {\n  ulong kept = count < 64 ? digits >> count : 0;\n  ulong lost = count > 64 ? digits != 0 : count > 0 ? digits << (64 - count) : 0;\n  if (direction == 'n')\n    return kept + ((lost | (kept & 1)) > CUTOCL_TOP_BIT);\n  if (direction == 'a')\n    return kept + (lost >> 63);\n  if (direction == 'o')\n    return kept | (lost != 0);\n  return kept + (lost != 0 && direction == (is_negative ? 'd' : 'u'));\n}\n\n","// The bits of |x| as a float or a double. A carry out of the fraction raises the exponent, up to\n// infinity.\nstatic ulong cutocl_real_encode(cutocl_real x, int fraction_bits, int bias, char direction) {\n  int exponent = min(max(x.exponent, 1 - bias), bias);\n  ulong kept = cutocl_round_off(x.exponent > bias ? ULONG_MAX : x.digits,\n                                63 - fraction_bits + max(exponent - x.exponent, 0), x.is_negative,\n                                direction);\n  return ((ulong)(exponent + bias - 1) << fraction_bits) + kept;\n}\n\n","static ulong cutocl_soft_close(cutocl_real x, char direction) {\n  return (ulong)x.is_negative << 63 | cutocl_real_encode(x, 52, 1023, direction);\n}\n\n","// For a sum of terms with the signs of a and b. One that cancels is -0 when rounded down.\nstatic ulong cutocl_soft_close_sum(cutocl_real sum, ulong a, ulong b, char direction) {\n  ulong zero = (direction == 'd' ? a | b : a & b) & CUTOCL_TOP_BIT;\n  return sum.digits == 0 ? zero : cutocl_soft_close(sum, direction);\n}\n\n","static ulong2 cutocl_full_product(ulong a, ulong b) { return (ulong2)(a * b, mul_hi(a, b)); }\n\n","// Two steps keep the shift of the bits that change halves below 64.\nstatic ulong2 cutocl_wide_shl(ulong2 a, uint count) {\n  if (count >= 64)\n    return (ulong2)(0, count < 128 ? a.x << (count - 64) : 0);\n  return (ulong2)(a.x << count, a.y << count | a.x >> 1 >> (63 - count));\n}\n\n","static bool cutocl_wide_less(ulong2 a, ulong2 b) { return a.y != b.y ? a.y < b.y : a.x < b.x; }\n\n","static ulong2 cutocl_wide_shr(ulong2 a, uint count) {\n  if (count >= 64)\n    return (ulong2)(count < 128 ? a.y >> (count - 64) : 0, 0);\n  return (ulong2)(a.x >> count | a.y << 1 << (63 - count), a.y >> count);\n}\n\n","static bool cutocl_wide_equal(ulong2 a, ulong2 b) { return a.x == b.x && a.y == b.y; }\n\n","static int cutocl_wide_length(ulong2 a) { return a.y != 0 ? 128 - clz(a.y) : 64 - clz(a.x); }\n\n","// digits * 2^scale\nstatic cutocl_real cutocl_real_make(ulong digits, int scale, bool is_negative) {\n  int zeros = clz(digits | 1);\n  cutocl_real x = {digits << zeros, digits != 0 ? scale + 63 - zeros : -0x100000, is_negative};\n  return x;\n}\n\n","// digits * 2^scale\nstatic cutocl_real cutocl_real_from_wide(ulong2 digits, int scale, bool is_negative) {\n  int zeros = 128 - cutocl_wide_length(digits);\n  ulong2 top = cutocl_wide_shl(digits, zeros);\n  return cutocl_real_make(top.y | (top.x != 0), scale + 64 - zeros, is_negative);\n}\n\n","static ulong2 cutocl_wide_add(ulong2 a, ulong2 b) {\n  return (ulong2)(a.x + b.x, a.y + b.y + (a.x + b.x < a.x));\n}\n\n","static ulong2 cutocl_wide_sub(ulong2 a, ulong2 b) {\n  return (ulong2)(a.x - b.x, a.y - b.y - (a.x < b.x));\n}\n\n","// a b + c with one rounding, for operands of at most 62 digits.\nstatic cutocl_real cutocl_real_fma(cutocl_real a, cutocl_real b, cutocl_real c) {\n  // Both terms get their top digit at bit 126, which leaves room for a carry.\n  ulong2 product = cutocl_full_product(a.digits, b.digits >> 1);\n  bool is_short = product.y >> 62 == 0, is_negative = a.is_negative != b.is_negative;\n  product = cutocl_wide_shl(product, is_short);\n  ulong2 addend = (ulong2)(0, c.digits >> 1);\n  int exponent = a.exponent + b.exponent + !is_short;\n  bool is_swapped =\n      exponent != c.exponent ? exponent < c.exponent : cutocl_wide_less(product, addend);\n  ulong2 large = is_swapped ? addend : product, small = is_swapped ? product : addend;\n  uint gap = abs(exponent - c.exponent);\n  ulong2 aligned = cutocl_wide_shr(small, gap);\n  aligned.x |= !cutocl_wide_equal(cutocl_wide_shl(aligned, gap), small);\n  return cutocl_real_from_wide(is_negative == c.is_negative ? cutocl_wide_add(large, aligned)\n                                                            : cutocl_wide_sub(large, aligned),\n                               max(exponent, c.exponent) - 126,\n                               is_swapped ? c.is_negative : is_negative);\n}\n\n","// Reads the bits of a float or a double, without their sign. Infinity is the next power of two.\nstatic cutocl_real cutocl_real_decode(ulong bits, bool is_negative, int fraction_bits, int bias) {\n  int field = max((int)(bits >> fraction_bits), 1);\n  return cutocl_real_make(bits - ((ulong)(field - 1) << fraction_bits),\n                          field - bias - fraction_bits, is_negative);\n}\n\n","static cutocl_real cutocl_soft_open(ulong x) {\n  return cutocl_real_decode(cutocl_soft_fabs(x), x >> 63, 52, 1023);\n}\n\n","static CUTOCL_ROUTINE ulong cutocl_soft_fma(ulong a, ulong b, ulong c, char direction) {\n  if (!cutocl_soft_isfinite(a) || !cutocl_soft_isfinite(b))\n    return cutocl_soft_infinite_sum(cutocl_soft_infinite_product(a, b), c);\n  if (!cutocl_soft_isfinite(c))\n    return cutocl_soft_quiet(c);\n  return cutocl_soft_close_sum(\n      cutocl_real_fma(cutocl_soft_open(a), cutocl_soft_open(b), cutocl_soft_open(c)), a ^ b, c,\n      direction);\n}\n\n","// Every estimate stays below the truth, so no remainder is negative; the first leaves a margin for\n// any device's float division. `reciprocal` is 2^127 / divisor. b is not zero.\nstatic CUTOCL_ROUTINE cutocl_real cutocl_real_div(cutocl_real a, cutocl_real b) {\n  ulong divisor = b.digits;\n  ulong reciprocal = (ulong)(uint)(0x1.ffffep62f / (float)(uint)(divisor >> 32)) << 32;\n  reciprocal += mul_hi(reciprocal, (CUTOCL_TOP_BIT - 1 - mul_hi(divisor, reciprocal)) << 1);\n  bool is_long = a.digits >= divisor;\n  ulong2 dividend = cutocl_wide_shr((ulong2)(0, a.digits), is_long);\n  ulong quotient = mul_hi(dividend.y, reciprocal) << 1;\n  ulong2 rest = cutocl_wide_sub(dividend, cutocl_full_product(quotient, divisor));\n  ulong step = mul_hi(cutocl_wide_shr(rest, 32).x, reciprocal) >> 31;\n  rest = cutocl_wide_sub(rest, cutocl_full_product(step, divisor));\n  bool is_behind = rest.y != 0 || rest.x >= divisor;\n  return cutocl_real_make((quotient + step + is_behind) | (rest.x != (is_behind ? divisor : 0)),\n                          a.exponent - b.exponent - 64 + is_long, a.is_negative != b.is_negative);\n}\n\n","static CUTOCL_ROUTINE ulong cutocl_soft_div(ulong a, ulong b, char direction) {\n  if (cutocl_soft_isfinite(a) && cutocl_soft_isfinite(b) && !cutocl_soft_iszero(b))\n    return cutocl_soft_close(cutocl_real_div(cutocl_soft_open(a), cutocl_soft_open(b)), direction);\n  if (cutocl_soft_isunordered(a, b) || cutocl_soft_iszero(a ^ b))\n    return cutocl_soft_nan(a, b);\n  return cutocl_soft_copysign(cutocl_soft_isinf(b) ? 0 : CUTOCL_SOFT_INFINITY, a ^ b);\n}\n\n","static ulong2 cutocl_square_rest(ulong2 square, ulong root) {\n  return cutocl_wide_sub(square, cutocl_full_product(root, root));\n}\n\n","// The root of |x|, by Newton's steps from below.\nstatic CUTOCL_ROUTINE cutocl_real cutocl_real_sqrt(cutocl_real x) {\n  if (x.digits == 0)\n    return x;\n  ulong2 square = cutocl_wide_shr((ulong2)(0, x.digits), ~x.exponent & 1);\n  float estimate = sqrt((float)(uint)(square.y >> 32));\n  ulong root = (ulong)(uint)(estimate * 0x1.ffffep15f) << 32;\n  ulong reciprocal = (ulong)(uint)(0x1.ffffep46f / estimate) << 32;\n  root += mul_hi(cutocl_square_rest(square, root).y, reciprocal);\n  root += mul_hi(cutocl_square_rest(square, root).y, reciprocal);\n  root += mul_hi(cutocl_wide_shr(cutocl_square_rest(square, root), 32).x, reciprocal) >> 32;\n  root += cutocl_wide_less((ulong2)(root << 1, root >> 63), cutocl_square_rest(square, root));\n  return cutocl_real_make(root | (root * root != square.x), (x.exponent >> 1) - 63, false);\n}\n\n","static CUTOCL_ROUTINE ulong cutocl_soft_sqrt(ulong x, char direction) {\n  if (x >= CUTOCL_SOFT_INFINITY)\n    return x == CUTOCL_SOFT_INFINITY || x == CUTOCL_TOP_BIT ? x : cutocl_soft_nan(x, x);\n  return cutocl_soft_close(cutocl_real_sqrt(cutocl_soft_open(x)), direction);\n}\n\n","// Whether |a| < |b|.\nstatic bool cutocl_real_below(cutocl_real a, cutocl_real b) {\n  return a.exponent != b.exponent ? a.exponent < b.exponent : a.digits < b.digits;\n}\n\n","static cutocl_real cutocl_real_sum(cutocl_real a, cutocl_real b) {\n  bool is_swapped = cutocl_real_below(a, b);\n  int exponent = max(a.exponent, b.exponent);\n  ulong large = is_swapped ? b.digits : a.digits;\n  ulong small = cutocl_round_off(is_swapped ? a.digits : b.digits,\n                                 exponent - min(a.exponent, b.exponent), false, 'o');\n  bool is_difference = a.is_negative != b.is_negative;\n  ulong sum = is_difference ? large - small : large + small;\n  bool carries = !is_difference && sum < large;\n  return cutocl_real_make(carries ? CUTOCL_TOP_BIT | sum >> 1 | (sum & 1) : sum,\n                          exponent - 63 + carries, is_swapped ? b.is_negative : a.is_negative);\n}\n\n","static CUTOCL_ROUTINE ulong cutocl_soft_add(ulong a, ulong b, char direction) {\n  if (!cutocl_soft_isfinite(a) || !cutocl_soft_isfinite(b))\n    return cutocl_soft_infinite_sum(a, b);\n  return cutocl_soft_close_sum(cutocl_real_sum(cutocl_soft_open(a), cutocl_soft_open(b)), a, b,\n                               direction);\n}\n\n","static float cutocl_soft_convert_float(ulong x, char direction) {\n  uint bits = cutocl_soft_isfinite(x) ? cutocl_real_encode(cutocl_soft_open(x), 23, 127, direction)\n                                      : cutocl_soft_quiet(x) >> 29 & 0x7fffffff;\n  return as_float((uint)(x >> 63) << 31 | bits);\n}\n\n","static ulong cutocl_soft_from_float(float x) {\n  ulong bits = as_uint(x) & 0x7fffffff, sign = (ulong)(as_uint(x) >> 31) << 63;\n  if (bits >= 0x7f800000)\n    return cutocl_soft_quiet(sign | CUTOCL_SOFT_INFINITY | bits << 29);\n  return cutocl_soft_close(cutocl_real_decode(bits, sign != 0, 23, 127), 'z');\n}\n\n",69,"__kernel void calculate_doubles(__global ulong *data CUTOCL_OFFSET(data)) {\n  CUTOCL_VARY(data);\n  CUTOCL_ADVANCE(data);\n  data += 4 * rank();\n  ulong x = data[0];\n  ulong y = data[1];\n  data[0] = cutocl_soft_fma(x, y, x, 'n');\n  data[1] = cutocl_soft_div(x, y, 'n');\n  data[2] = cutocl_soft_add(cutocl_soft_sqrt(x, 'n'), y, 'n');\n  data[3] = cutocl_soft_from_float(cutocl_soft_convert_float(x, 'u'));\n}\n"]]}
// The kernels of `cutocl devices --test`; checks.cpp has what each must give. The .cl file beside
// this is its translation, kept because a build of the runtime alone has no translator.

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#ifdef cl_khr_int64_base_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif
#ifdef cl_khr_int64_extended_atomics
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#endif

// The runtime defines these when it rebuilds a kernel for the arguments that it gets.
#ifndef CUTOCL_FIX
#define CUTOCL_FIX(position, integer)
#define CUTOCL_RESTRICT(position)
#endif
// And these for a driver that must not know which addresses all threads share.
#ifndef CUTOCL_VARY
#define CUTOCL_VARY(address)
#define CUTOCL_VARIED(variable) variable
#endif
// And this for one that overlooks what a pointer shares with a private variable.
#ifndef CUTOCL_ALIASED
#define CUTOCL_ALIASED(variable) variable
#endif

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

// On kernels with warp operations.
#if defined(CUTOCL_SUB_GROUPS) && defined(cl_intel_required_subgroup_size)
#define CUTOCL_WARP_KERNEL __attribute__((intel_reqd_sub_group_size(32)))
#else
#define CUTOCL_WARP_KERNEL
#endif

// One shfl.sync for each word of `value`, which it replaces. The device takes a step for each mask
// that lanes differ in, and a warp that is here as a whole needs none of them.
#define CUTOCL_PTX_SHUFFLE(mode, type, mask, value, source, bounds)                        \
  union { type whole; uint words[2]; } parts = {value};                                    \
  const bool is_whole = mask == 0xffffffffu || cutocl_present_lanes() == 0xffffffffu;      \
  for (uint i = 0; i < sizeof(type) / 4; ++i)                                              \
    if (is_whole)                                                                          \
      __asm__ volatile("shfl.sync." mode ".b32 %0, %1, %2, %3, -1;"                        \
                       : "=r"(parts.words[i])                                              \
                       : "r"(parts.words[i]), "r"(source), "r"(bounds));                   \
    else                                                                                   \
      __asm__ volatile("shfl.sync." mode ".b32 %0, %1, %2, %3, %4;"                        \
                       : "=r"(parts.words[i])                                              \
                       : "r"(parts.words[i]), "r"(source), "r"(bounds), "r"(mask));        \
  value = parts.whole

// On the warps' scratch memory: PoCL 7 moves other loads from local memory past barriers.
#ifdef POCL_DEVICE_ADDRESS_BITS
#define CUTOCL_VOLATILE volatile
#else
#define CUTOCL_VOLATILE
#endif

// One reducing barrier, where p is the predicate and %0 the result.
#define CUTOCL_PTX_BLOCK_VOTE(code, result, predicate)                       \
  __asm__ volatile("{ .reg .pred p; setp.ne.s32 p, %1, 0; " code " }"        \
                   : "=r"(result) : "r"(predicate) : "memory")

// Mesa's rusticl, on any of its devices.
#if defined(__SPIRV64__) && !defined(POCL_DEVICE_ADDRESS_BITS)
#define CUTOCL_MESA
#endif

// Intel's compiler for GPUs. The one for CPUs lacks the last extension.
#if defined(__SPIR64__) && defined(cl_intel_required_subgroup_size) && \
    defined(cl_khr_spirv_no_integer_wrap_decoration)
#define CUTOCL_INTEL_GPU
#endif

#define cutocl_threadfence_block() mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

// Stands before a volatile load and after a volatile store. Intel's GPUs keep both in a cache that
// other blocks do not share, and Mesa deletes a loop that does nothing but load.
#if defined(CUTOCL_MESA) || defined(CUTOCL_INTEL_GPU)
#define cutocl_refresh() cutocl_device_fence()
#else
#define cutocl_refresh()
#endif

// Mesa's fences leave stale lines in an AMD GPU's first cache, which only volatile loads go past.
#ifdef CUTOCL_MESA
#define __global volatile __global
#endif
#define CUTOCL_LOADS_AFRESH

#define cutocl_asm_space_global ".global"

// Stops the build unless the type has the size and alignment that it has on the host.
#define CUTOCL_ASSERT_LAYOUT(T, size, alignment) \
  typedef char cutocl_layout_##T[sizeof(T) == size && __alignof__(T) == alignment ? 1 : -1]

// PoCL gives a static function that is not inlined other memory than its kernel's __local array.
#ifdef POCL_DEVICE_ADDRESS_BITS
#define CUTOCL_NO_STATIC
#define static
#endif

// Where nothing but a branch follows a barrier that may be skipped, PoCL can send all threads one
// way. A second barrier prevents that, and leaves no code.
#ifdef POCL_DEVICE_ADDRESS_BITS
#define CUTOCL_PAIRED_BARRIERS
#define barrier(flags) (barrier(flags), barrier(flags))
#endif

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

#ifdef CUTOCL_NVIDIA
// A mask that covers the lanes that are here.
static uint cutocl_present_lanes(void) {
  uint lanes;
  __asm__ volatile("activemask.b32 %0;" : "=r"(lanes));
  return lanes;
}
#endif

#ifndef CUTOCL_NVIDIA
static uint cutocl_thread_rank(void) {
  return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) +
         get_local_id(0);
}
#endif

#if !defined(CUTOCL_NVIDIA) && defined(CUTOCL_SUB_GROUPS)
// Where this thread's warp starts in its sub-group.
static uint cutocl_warp_start(void) {
#ifdef __AMDGCN__
  return __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0)) & 32;
#else
  __attribute__((overloadable)) uint get_sub_group_local_id(void);
  return get_sub_group_local_id() & 32;
#endif
}

// The value of a lane of this thread's warp.
static int cutocl_sub_group_shuffle_int(int value, uint lane) {
  uint source = cutocl_warp_start() + lane;
#ifdef __AMDGCN__
  union { int whole; int words[2]; } parts = {value};
  for (uint i = 0; i < sizeof(int) / 4; ++i)
    parts.words[i] = __builtin_amdgcn_ds_bpermute(4 * source, parts.words[i]);
  return parts.whole;
#elif defined(cl_intel_subgroups)
  return intel_sub_group_shuffle(value, source);
#else
  return sub_group_shuffle(value, source);
#endif
}
#endif

#ifndef CUTOCL_NVIDIA
static uint cutocl_block_size(void) {
  return get_local_size(0) * get_local_size(1) * get_local_size(2);
}

// The value that `lane` gives; 0 if the warp is too short to have that lane.
static int cutocl_exchange_int(int value, uint lane, __local ulong *scratch) {
  uint source = (cutocl_thread_rank() & ~31u) + lane % 32;
#ifdef CUTOCL_SUB_GROUPS
  value = cutocl_sub_group_shuffle_int(value, lane % 32);
#else
  CUTOCL_VOLATILE __local int *offers = (CUTOCL_VOLATILE __local int *)scratch;
  offers[cutocl_thread_rank()] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  value = offers[source];
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
  return source < cutocl_block_size() ? value : 0;
}

static uint cutocl_lane(void) { return cutocl_thread_rank() % 32; }
#endif

static int cutocl_shfl_int(uint mask, int value, int source, int width,
                             __local ulong *scratch) {
#ifdef CUTOCL_NVIDIA
  CUTOCL_PTX_SHUFFLE("idx", int, mask, value, source, (32 - width) << 8 | 31);
  return value;
#else
  return cutocl_exchange_int(value, (cutocl_lane() & -width) | (source & (width - 1)), scratch);
#endif
}

static int cutocl_shfl_up_int(uint mask, int value, uint delta, int width,
                                __local ulong *scratch) {
#ifdef CUTOCL_NVIDIA
  CUTOCL_PTX_SHUFFLE("up", int, mask, value, delta, (32 - width) << 8);
  return value;
#else
  int lane = cutocl_lane(), source = lane - (int)(delta & 31);
  return cutocl_exchange_int(value, source >= (lane & -width) ? source : lane, scratch);
#endif
}

static int cutocl_shfl_down_int(uint mask, int value, uint delta, int width,
                                  __local ulong *scratch) {
#ifdef CUTOCL_NVIDIA
  CUTOCL_PTX_SHUFFLE("down", int, mask, value, delta, (32 - width) << 8 | 31);
  return value;
#else
  uint lane = cutocl_lane(), source = lane + (delta & 31);
  return cutocl_exchange_int(value, source <= (lane | (width - 1)) ? source : lane, scratch);
#endif
}

#if !defined(CUTOCL_NVIDIA) && defined(CUTOCL_SUB_GROUPS)
// The value of a lane of this thread's warp.
static long cutocl_sub_group_shuffle_long(long value, uint lane) {
  uint source = cutocl_warp_start() + lane;
#ifdef __AMDGCN__
  union { long whole; int words[2]; } parts = {value};
  for (uint i = 0; i < sizeof(long) / 4; ++i)
    parts.words[i] = __builtin_amdgcn_ds_bpermute(4 * source, parts.words[i]);
  return parts.whole;
#elif defined(cl_intel_subgroups)
  return intel_sub_group_shuffle(value, source);
#else
  return sub_group_shuffle(value, source);
#endif
}
#endif

#ifndef CUTOCL_NVIDIA
// The value that `lane` gives; 0 if the warp is too short to have that lane.
static long cutocl_exchange_long(long value, uint lane, __local ulong *scratch) {
  uint source = (cutocl_thread_rank() & ~31u) + lane % 32;
#ifdef CUTOCL_SUB_GROUPS
  value = cutocl_sub_group_shuffle_long(value, lane % 32);
#else
  CUTOCL_VOLATILE __local long *offers = (CUTOCL_VOLATILE __local long *)scratch;
  offers[cutocl_thread_rank()] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  value = offers[source];
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
  return source < cutocl_block_size() ? value : 0;
}
#endif

// A lane may read from an earlier group of `width` lanes, but not from a later one.
static long cutocl_shfl_xor_long(uint mask, long value, int flipped, int width,
                                 __local ulong *scratch) {
#ifdef CUTOCL_NVIDIA
  CUTOCL_PTX_SHUFFLE("bfly", long, mask, value, flipped, (32 - width) << 8 | 31);
  return value;
#else
  uint lane = cutocl_lane(), source = lane ^ (flipped & 31);
  return cutocl_exchange_long(value, source <= (lane | (width - 1)) ? source : lane, scratch);
#endif
}

#if !defined(CUTOCL_NVIDIA) && defined(CUTOCL_SUB_GROUPS)
// One bit for each thread of the sub-group. AMD's older name takes 33 for "not equal".
static ulong cutocl_sub_group_ballot(bool vote) {
#ifdef __AMDGCN__
#if __has_builtin(__builtin_amdgcn_ballot_w64)
  return __builtin_amdgcn_ballot_w64(vote);
#else
  return __builtin_amdgcn_uicmp(vote, 0, 33);
#endif
#elif defined(cl_khr_subgroup_ballot)
  return as_ulong(sub_group_ballot(vote).xy);
#else
  return sub_group_reduce_add((ulong)vote << get_sub_group_local_id());
#endif
}
#endif

#ifndef CUTOCL_NVIDIA
// The last warp of a block may be short.
static uint cutocl_existing_lanes(void) {
  uint count = cutocl_block_size() - (cutocl_thread_rank() & ~31u);
  return count < 32 ? (1u << count) - 1 : 0xffffffffu;
}
#endif

#if !defined(CUTOCL_NVIDIA) && !defined(CUTOCL_SUB_GROUPS)
// The lowest bits of eight bytes, side by side.
static uint cutocl_pack_votes(ulong bytes) {
  return (bytes & 0x0101010101010101ul) * 0x0102040810204080ul >> 56;
}
#endif

static uint cutocl_ballot(uint mask, int predicate, __local ulong *scratch) {
  uint votes = 0;
#ifdef CUTOCL_NVIDIA
  // Given 0 or 1, the compiler would shift a tested bit into place, where it can keep a predicate.
  __asm__ volatile("{ .reg .pred p; setp.eq.s32 p, %1, 0; vote.sync.ballot.b32 %0, p, %2; }"
                   : "=r"(votes) : "r"(predicate ? 0 : -1), "r"(mask));
  return votes;
#elif defined(CUTOCL_SUB_GROUPS)
  votes = cutocl_sub_group_ballot(predicate) >> cutocl_warp_start();
  return votes & mask & cutocl_existing_lanes();
#else
  ((CUTOCL_VOLATILE __local uchar *)scratch)[cutocl_thread_rank()] = predicate != 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  CUTOCL_VOLATILE __local ulong *bytes = scratch + cutocl_thread_rank() / 32 * 4;
  votes = cutocl_pack_votes(bytes[0]) | cutocl_pack_votes(bytes[1]) << 8 |
          cutocl_pack_votes(bytes[2]) << 16 | cutocl_pack_votes(bytes[3]) << 24;
  barrier(CLK_LOCAL_MEM_FENCE);
  return votes & mask & cutocl_existing_lanes();
#endif
}

static int cutocl_any(uint mask, int predicate, __local ulong *scratch) {
  return cutocl_ballot(mask, predicate, scratch) != 0;
}

static int cutocl_all(uint mask, int predicate, __local ulong *scratch) {
  return cutocl_ballot(mask, !predicate, scratch) == 0;
}

#if !(CUTOCL_NVIDIA_ARCH >= 70)
// Begins an exchange in which a thread takes the values of several lanes.
static void cutocl_offer_ulong(ulong value, __local ulong *scratch) {
#if !defined(CUTOCL_NVIDIA) && !defined(CUTOCL_SUB_GROUPS)
  ((CUTOCL_VOLATILE __local ulong *)scratch)[cutocl_thread_rank()] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
}
#endif

#if !(CUTOCL_NVIDIA_ARCH >= 70) && !defined(CUTOCL_NVIDIA) && defined(CUTOCL_SUB_GROUPS)
// The value of a lane of this thread's warp.
static ulong cutocl_sub_group_shuffle_ulong(ulong value, uint lane) {
  uint source = cutocl_warp_start() + lane;
#ifdef __AMDGCN__
  union { ulong whole; int words[2]; } parts = {value};
  for (uint i = 0; i < sizeof(ulong) / 4; ++i)
    parts.words[i] = __builtin_amdgcn_ds_bpermute(4 * source, parts.words[i]);
  return parts.whole;
#elif defined(cl_intel_subgroups)
  return intel_sub_group_shuffle(value, source);
#else
  return sub_group_shuffle(value, source);
#endif
}
#endif

#if !(CUTOCL_NVIDIA_ARCH >= 70)
// What `lane` offered, if the warp has it.
static ulong cutocl_take_ulong(uint mask, ulong value, uint lane, __local ulong *scratch) {
#ifdef CUTOCL_NVIDIA
  CUTOCL_PTX_SHUFFLE("idx", ulong, mask, value, lane, 31);
  return value;
#elif defined(CUTOCL_SUB_GROUPS)
  return cutocl_sub_group_shuffle_ulong(value, lane);
#else
  return ((CUTOCL_VOLATILE __local ulong *)scratch)[(cutocl_thread_rank() & ~31u) + lane];
#endif
}

// Ends such an exchange, or a loop of exchanges: the scratch memory may then be written again.
static void cutocl_regroup(void) {
#if !defined(CUTOCL_NVIDIA) && !defined(CUTOCL_SUB_GROUPS)
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
}

static uint cutocl_activemask(void) {
#ifdef CUTOCL_NVIDIA
  return cutocl_present_lanes();
#else
  return cutocl_existing_lanes();
#endif
}
#endif

// The lanes in `mask` whose value has the same bits as this one's.
static uint cutocl_match_any_uint(uint mask, uint value, __local ulong *scratch) {
  union { ulong bits; uint value; } key = {0};
  key.value = value;
  uint lanes = 0;
#if CUTOCL_NVIDIA_ARCH >= 70
  __asm__ volatile("match.any.sync.b64 %0, %1, %2;" : "=r"(lanes) : "l"(key.bits), "r"(mask));
#else
  cutocl_offer_ulong(key.bits, scratch);
  for (uint lane = 0; lane < 32; ++lane)
    lanes |= (uint)(cutocl_take_ulong(mask, key.bits, lane, scratch) == key.bits) << lane;
  cutocl_regroup();
  lanes &= mask & cutocl_activemask();
#endif
  return lanes;
}

static int cutocl_syncthreads_count(int predicate, __local ulong *scratch) {
  int count;
#ifdef CUTOCL_NVIDIA
  CUTOCL_PTX_BLOCK_VOTE("bar.red.popc.u32 %0, 0, p;", count, predicate);
#else
  CUTOCL_VOLATILE __local int *total = (CUTOCL_VOLATILE __local int *)scratch;
  if (cutocl_thread_rank() == 0)
    *total = 0;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  if (predicate)
    atomic_inc(total);
  barrier(CLK_LOCAL_MEM_FENCE);
  count = *total;
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
  return count;
}

// x << count, where a count of the whole width or more shifts every bit out.
static int cutocl_shl_int(int x, uint count) { return count < 8 * sizeof x ? x << count : 0; }

// A lane may read from an earlier group of `width` lanes, but not from a later one.
static int cutocl_shfl_xor_int(uint mask, int value, int flipped, int width,
                                 __local ulong *scratch) {
#ifdef CUTOCL_NVIDIA
  CUTOCL_PTX_SHUFFLE("bfly", int, mask, value, flipped, (32 - width) << 8 | 31);
  return value;
#else
  uint lane = cutocl_lane(), source = lane ^ (flipped & 31);
  return cutocl_exchange_int(value, source <= (lane | (width - 1)) ? source : lane, scratch);
#endif
}

#if (!defined(CUTOCL_NVIDIA) && defined(POCL_DEVICE_ADDRESS_BITS)) || (defined(POCL_DEVICE_ADDRESS_BITS) && defined(_CLANG_OPENCL_H))
// PoCL keeps one copy of a value that it takes to be the same in all threads, and overlooks some
// that differ by the path taken. It stops looking for such values at a branch with two arms.
static void cutocl_keep_threads_apart(void) {
#if !defined(__SPIR__) && !defined(__SPIRV__)
  int unknown = 0;
  __asm__("" : "+r"(unknown));
  if (unknown)
    __asm__ volatile(" ");
  else
    __asm__ volatile("");
#endif
}
#endif

#if !defined(CUTOCL_NVIDIA) && !defined(CUTOCL_SUB_GROUPS)
static int cutocl_syncthreads_or(int predicate, __local ulong *scratch) {
  int any;
  CUTOCL_VOLATILE __local ulong *vote = scratch;
  if (cutocl_thread_rank() == 0)
    *vote = 0;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  if (predicate)
    *vote = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  any = *vote;
  barrier(CLK_LOCAL_MEM_FENCE);
  return any;
}
#endif

#ifndef CUTOCL_NVIDIA
// The same for a loop with only warp operations, which sub-groups may leave one by one.
static bool cutocl_anyone(bool has_work, __local ulong *scratch) {
#ifdef CUTOCL_SUB_GROUPS
  return cutocl_sub_group_ballot(has_work) != 0;
#else
  return cutocl_syncthreads_or(has_work, scratch);
#endif
}
#endif

#if !defined(CUTOCL_NVIDIA) || defined(CUTOCL_INTEL_GPU) || defined(CUTOCL_MESA)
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

static void cutocl_threadfence(void) {
  CUTOCL_LOADS_AFRESH
#ifdef CUTOCL_NVIDIA
  __asm__ volatile("membar.gl;" ::: "memory");
#else
  cutocl_device_fence();
#endif
}

// Counts up, and from `limit` back to 0.
static uint cutocl_atomic_inc_global(volatile __global uint *address, uint limit) {
  uint old;
#ifdef CUTOCL_NVIDIA
  __asm__ volatile("atom" cutocl_asm_space_global ".inc.u32 %0, [%1], %2;"
                   : "=r"(old)
                   : "l"(address), "r"(limit)
                   : "memory");
#else
  do
    old = *address;
  while (atomic_cmpxchg(address, old, old >= limit ? 0 : old + 1) != old);
#endif
  return old;
}

static float cutocl_atomic_add_float_global(volatile __global float *address, float value) {
  float old;
#ifdef CUTOCL_NVIDIA
  __asm__ volatile("atom" cutocl_asm_space_global ".add.f32 %0, [%1], %2;"
                   : "=f"(old)
                   : "l"(address), "f"(value)
                   : "memory");
#else
  do
    old = *address;
  while (atomic_cmpxchg((volatile __global uint *)address, as_uint(old), as_uint(old + value)) !=
         as_uint(old));
#endif
  return old;
}

#if (!(defined(__clang__) && (defined(__x86_64__) || defined(__AMDGCN__))) && !defined(CUTOCL_NVIDIA) && !defined(__AMDGCN__) && defined(CUTOCL_TICK_NS) && defined(__opencl_c_kernel_clock_scope_device)) || (!(defined(__clang__) && (defined(__x86_64__) || defined(__AMDGCN__))) && !defined(CUTOCL_NVIDIA) && !defined(__GFX11__) && defined(CUTOCL_TICK_NS) && defined(__opencl_c_kernel_clock_scope_device)) || (!defined(CUTOCL_NVIDIA) && defined(__AMDGCN__) && defined(__GFX11__))
// The cycles in so many ticks of a timer. The host defines CUTOCL_CLOCK_KHZ as the rate that it
// reports to the program.
static long cutocl_cycles_in(ulong ticks, ulong tick_nanoseconds) {
#ifdef CUTOCL_CLOCK_KHZ
  ulong in_1024 = 1024 * tick_nanoseconds * CUTOCL_CLOCK_KHZ / 1000000;
  return ticks / 1024 * in_1024 + ticks % 1024 * in_1024 / 1024;
#else
  return ticks * tick_nanoseconds;
#endif
}
#endif

// Processor cycles where they can be read, or else a timer. RDNA 3 counts cycles in 20 bits, so
// message 0x83 asks for its timer of 100 MHz. With neither, each read advances a counter, so that a
// loop that waits for time to pass still ends.
static long cutocl_clock(volatile __global uint *reads) {
#ifdef CUTOCL_MESA
  cutocl_threadfence_block();  // or it deletes a loop that only reads the clock
#endif
#ifdef CUTOCL_NVIDIA
  long cycles;
  __asm__ volatile("mov.u64 %0, %%clock64;" : "=l"(cycles) : : "memory");
  return cycles;
#elif defined(__AMDGCN__) && defined(__GFX11__)
  return cutocl_cycles_in(__builtin_amdgcn_s_sendmsg_rtnl(0x83), 10);
#elif defined(__clang__) && (defined(__x86_64__) || defined(__AMDGCN__))
  return __builtin_readcyclecounter();
#elif defined(__opencl_c_kernel_clock_scope_device) && defined(CUTOCL_TICK_NS)
  return cutocl_cycles_in(clock_read_device(), CUTOCL_TICK_NS);
#elif defined(__opencl_c_kernel_clock_scope_device)
  return clock_read_device();
#elif defined(CUTOCL_INTEL_GPU)
  __attribute__((overloadable)) ulong intel_get_cycle_counter(void);
  return intel_get_cycle_counter();
#else
  return (long)atomic_inc(reads) * 1024;
#endif
}

// The bytes of a text that printf reads, given a precision or -1. A null pointer gives -1.
static int cutocl_text_length_constant(__constant const char *text, int precision) {
  if (!text)
    return -1;
  int length = 0;
  while (length != precision && text[length] != 0)
    ++length;
  return length;
}

// The words that a text of this length takes in the log.
static uint cutocl_text_words(int length) {
  return length < 0 ? 3 : (length + 7) / 4;
}

// Makes room for a record whose items take `size` words. Returns where they start, or 0.
static uint cutocl_log_open(__global uint *log, uint size) {
  uint start = atomic_add(&log[0], size + 2);
  if (start + size + 2 > log[1]) {
    atomic_min(&log[0], log[1]);
    atomic_inc(&log[3]);
    return 0;
  }
  log[start + 1] = size + 2;
  return start + 2;
}

// Writes an item, and returns the place of the next.
static uint cutocl_log_number(__global uint *log, uint at, uint kind, ulong bits) {
  log[at] = kind;
  log[at + 1] = bits;
  log[at + 2] = bits >> 32;
  return at + 3;
}

// Writes an item, and returns the place of the next.
static uint cutocl_log_text_constant(__constant const char *text, int length, __global uint *log,
                                  uint at) {
  if (length < 0)
    return cutocl_log_number(log, at, 0, 0);
  log[at++] = length << 2 | 3;
  uint word = 0;
  for (int i = 0; i < length; ++i) {
    word |= (uint)(uchar)text[i] << i % 4 * 8;
    if (i % 4 == 3 || i + 1 == length) {
      log[at++] = word;
      word = 0;
    }
  }
  return at;
}

// The same for the host's view.
static void cutocl_system_fence(void) {
#ifdef CUTOCL_NVIDIA
  __asm__ volatile("membar.sys;" ::: "memory");
#elif defined(__AMDGCN__)
  __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "");
#else
  cutocl_device_fence();
#endif
}

// Lets the host read the record whose items begin at `start`.
static void cutocl_log_close(__global uint *log, uint start) {
  cutocl_system_fence();
  log[start - 2] = log[2];
}

#ifdef POCL_DEVICE_ADDRESS_BITS
// PoCL 7 adds barriers to the loops of any kernel, and so needs the same where there are none. This
// barrier lets it vectorise what follows.
static void cutocl_keep_loops_apart(void) {
#ifdef _CLANG_OPENCL_H
  cutocl_keep_threads_apart();
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
}
#endif

// The fault has been recorded. The caller returns, unless the whole kernel can be ended here.
static void cutocl_stop(void) {
#ifdef CUTOCL_NVIDIA_TRAPS
  __asm__ volatile("membar.sys; trap;" ::: "memory");
#endif
}

// As in CUDA, a pointer to one type may reach an object of another.
typedef long __attribute__((may_alias)) cutocl_any_long;
#define long cutocl_any_long

typedef struct {
  int low;
  int high;
} Pair;
CUTOCL_ASSERT_LAYOUT(Pair, 8, 4);

typedef struct {
  char tag;
  uchar cutocl_gap_1[7];
  __local int *data;
  int size;
} View;

typedef struct {
  int error;
  uint line;
  uint block[3];
  uint thread[3];
  char file[256];
  char function[256];
  char text[256];
} cutoclFault;
CUTOCL_ASSERT_LAYOUT(cutoclFault, 800, 4);

static uint rank(void) {
  return (uint)get_local_id(1) * (uint)get_local_size(0) + (uint)get_local_id(0);
}

#if !defined(CUTOCL_ONLY) || CUTOCL_ONLY == 0
__kernel void number_threads(__global uint *out CUTOCL_OFFSET(out)) {
  CUTOCL_VARY(out);
  CUTOCL_ADVANCE(out);
  uint block = ((uint)get_group_id(2) * (uint)get_num_groups(1) + (uint)get_group_id(1)) *
               (uint)get_num_groups(0) + (uint)get_group_id(0);
  uint i = block * (uint)get_local_size(0) * (uint)get_local_size(1) + rank();
  out[i] = i + 1;
}
#endif

#if !defined(CUTOCL_ONLY) || CUTOCL_ONLY == 1
__kernel void weigh(__global int *data, __constant int *weights, __global int *bias
                    CUTOCL_OFFSET(data)) {
  CUTOCL_VARY(data);
  CUTOCL_VARY(weights);
  CUTOCL_VARY(bias);
  CUTOCL_ADVANCE(data);
  data[rank()] = data[rank()] * weights[rank() % 4] + *bias;
}
#endif

#if !defined(CUTOCL_ONLY) || CUTOCL_ONLY == 2
// Mesa 25 miscompiles a struct parameter that a loop assigns.
__kernel void fibonacci(__global int *out, Pair pair_argument CUTOCL_OFFSET(out)) {
  CUTOCL_VARY(out);
  CUTOCL_ADVANCE(out);
  Pair pair = pair_argument;
  for (uint i = 0; i < rank(); ++i)
    pair = (Pair){pair.high, pair.low + pair.high};
  out[rank()] = pair.low;
}
#endif

#if !defined(CUTOCL_ONLY) || CUTOCL_ONLY == 3
// PoCL 7 moves the load past the second barrier.
__kernel void reverse(__global int *data CUTOCL_OFFSET(data)) {
  CUTOCL_VARY(data);
  CUTOCL_ADVANCE(data);
  __local int cache[1024] __attribute__((aligned(16)));
#ifdef POCL_DEVICE_ADDRESS_BITS
  cutocl_keep_loaded_values();
#endif
  CUTOCL_VARIED(cache)[rank()] = data[rank()];
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  int opposite = CUTOCL_VARIED(cache)[(uint)get_local_size(0) - 1 - rank()];
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  CUTOCL_VARIED(cache)[rank()] = opposite;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  data[rank()] = CUTOCL_VARIED(cache)[rank()];
}
#endif

#if !defined(CUTOCL_ONLY) || CUTOCL_ONLY == 4
__kernel void reverse_many(__global int *data, int count, __local uint4 *dynamic_shared
                           CUTOCL_OFFSET(data)) {
  CUTOCL_VARY(data);
  CUTOCL_FIX(1, count);
  CUTOCL_VARY(dynamic_shared);
  CUTOCL_ADVANCE(data);
  __local int *cache = (__local int *)dynamic_shared;
  for (int i = rank(); i < count; i += (uint)get_local_size(0))
    cache[i] = data[i];
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  for (int i = rank(); i < count; i += (uint)get_local_size(0))
    data[i] = cache[count - 1 - i];
}
#endif

#if !defined(CUTOCL_ONLY) || CUTOCL_ONLY == 5
// AMD's local pointers have four bytes, and CUDA's layout gives them eight.
__kernel void read_views(__global int *data CUTOCL_OFFSET(data)) {
  CUTOCL_VARY(data);
  CUTOCL_ADVANCE(data);
  __local int cache[64] __attribute__((aligned(16)));
  __local View views[2] __attribute__((aligned(16)));
  CUTOCL_VARIED(cache)[rank()] = data[rank()];
  if (rank() < 2)
    CUTOCL_VARIED(views)[rank()] =
        (View){.tag = 'v', .data = CUTOCL_VARIED(cache) + 32 * rank(), .size = 31 - (int)rank()};
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  View view = CUTOCL_VARIED(views)[rank() % 2];
  data[rank()] = view.data[view.size] + view.tag + 24UL;
}
#endif

#if !defined(CUTOCL_ONLY) || CUTOCL_ONLY == 6
CUTOCL_WARP_KERNEL
__kernel void shuffle_(__global long *out, __local ulong *warp_scratch CUTOCL_OFFSET(out)) {
  CUTOCL_VARY(out);
  CUTOCL_VARY(warp_scratch);
  CUTOCL_ADVANCE(out);
  int own = rank();
  out += 4 * own;
  out[0] = cutocl_shfl_int(~0u, own, 5, 16, warp_scratch);
  out[1] = cutocl_shfl_up_int(~0u, own, 3u, 32, warp_scratch);
  out[2] = cutocl_shfl_down_int(~0u, own, 2u, 32, warp_scratch);
  out[3] = cutocl_shfl_xor_long(~0u, own * 0x100000001L, 17, 32, warp_scratch);
}
#endif

#if !defined(CUTOCL_ONLY) || CUTOCL_ONLY == 7
CUTOCL_WARP_KERNEL
__kernel void vote(__global uint *out, __local ulong *warp_scratch CUTOCL_OFFSET(out)) {
  CUTOCL_VARY(out);
  CUTOCL_VARY(warp_scratch);
  CUTOCL_ADVANCE(out);
  uint own = rank();
  out += 4 * own;
  out[0] = cutocl_ballot(~0u, own % 3 == 0, warp_scratch);
  out[1] = cutocl_any(~0u, own == 40, warp_scratch) + 2 * cutocl_all(~0u, own != 40, warp_scratch);
  out[2] = cutocl_match_any_uint(~0u, own / 8, warp_scratch);
  out[3] = cutocl_syncthreads_count(own % 5 == 0, warp_scratch);
}
#endif

#if !defined(CUTOCL_ONLY) || CUTOCL_ONLY == 8
// Each warp takes its own number of turns, and half its lanes take no part.
CUTOCL_WARP_KERNEL
__kernel void diverge(__global int *out, __local ulong *warp_scratch CUTOCL_OFFSET(out)) {
  CUTOCL_VARY(out);
  CUTOCL_VARY(warp_scratch);
  CUTOCL_ADVANCE(out);
#ifdef CUTOCL_NVIDIA
  int sum = rank();
  if (rank() % 32 < 16) {
    for (uint turn = 0; turn <= rank() / 32; ++turn)
      sum += cutocl_shfl_xor_int((uint)0xffff, sum, cutocl_shl_int(1, turn), 32, warp_scratch);
  }
#else
#ifdef POCL_DEVICE_ADDRESS_BITS
  cutocl_keep_threads_apart();
#endif
  int sum = rank();
  // All threads must reach each barrier; flags say which of them take part.
  bool taken = rank() % 32 < 16;
  uint turn = 0;
  bool looping = taken && turn <= rank() / 32;
  do {
    int received = cutocl_shfl_xor_int((uint)0xffff, looping ? sum : 0, cutocl_shl_int(1, turn), 32,
                                       warp_scratch);
    if (looping)
      sum += received;
    ++turn;
    looping = looping && turn <= rank() / 32;
  } while (cutocl_anyone(looping, warp_scratch));
#endif
  out[rank()] = sum;
}
#endif

#if !defined(CUTOCL_ONLY) || CUTOCL_ONLY == 9
// The block that ends last adds up what the others wrote.
__kernel void gather(__global volatile uint *data, __global uint *finished
                     CUTOCL_OFFSET(data) CUTOCL_OFFSET(finished)) {
  CUTOCL_VARY(data);
  CUTOCL_VARY(finished);
  CUTOCL_ADVANCE(data);
  CUTOCL_ADVANCE(finished);
  data[1 + (uint)get_group_id(0)] = (uint)get_group_id(0) + 1;
  cutocl_refresh();
  cutocl_threadfence();
  if (atomic_add(finished, 1u) != (uint)get_num_groups(0) - 1)
    return;
  cutocl_threadfence();
  uint sum = 0;
  for (uint block = 0; block < (uint)get_num_groups(0); ++block) {
    cutocl_refresh();
    sum += data[1 + block];
  }
  data[0] = sum;
  cutocl_refresh();
}
#endif

#if !defined(CUTOCL_ONLY) || CUTOCL_ONLY == 10
__kernel void count(__global uint *out CUTOCL_OFFSET(out)) {
  CUTOCL_VARY(out);
  CUTOCL_ADVANCE(out);
  __local uint in_block;
  if (rank() == 0)
    CUTOCL_VARIED(in_block) = 0;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  atomic_add(&CUTOCL_VARIED(in_block), 3u);
  atomic_max(out + 1, (uint)get_group_id(0) * (uint)get_local_size(0) + rank());
  cutocl_atomic_inc_global(out + 2, 999u);
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  if (rank() == 0)
    atomic_add(out, CUTOCL_VARIED(in_block));
}
#endif

#if !defined(CUTOCL_ONLY) || CUTOCL_ONLY == 11
__kernel void count_floats(__global float *out CUTOCL_OFFSET(out)) {
  CUTOCL_VARY(out);
  CUTOCL_ADVANCE(out);
  cutocl_atomic_add_float_global(out + rank() % 2, 0.5f);
}
#endif

#if defined(cl_khr_int64_base_atomics) && defined(cl_khr_int64_extended_atomics)
#if !defined(CUTOCL_ONLY) || CUTOCL_ONLY == 12
__kernel void count_longs(__global ulong *out CUTOCL_OFFSET(out)) {
  CUTOCL_VARY(out);
  CUTOCL_ADVANCE(out);
  atom_add(out, 0xffffffffUL);
  atom_max(out + 1, (ulong)((uint)get_group_id(0) * (uint)get_local_size(0) + rank()) << 32);
}
#endif
#endif

#ifdef cl_khr_fp64
#if !defined(CUTOCL_ONLY) || CUTOCL_ONLY == 13
__kernel void calculate_doubles(__global double *data CUTOCL_OFFSET(data)) {
  CUTOCL_VARY(data);
  CUTOCL_ADVANCE(data);
  data += 4 * rank();
  double x = data[0];
  double y = data[1];
  data[0] = fma(x, y, x);
  data[1] = x / y;
  data[2] = sqrt(x) + y;
  data[3] = convert_float_rtp(x);
}
#endif
#endif

#if !defined(CUTOCL_ONLY) || CUTOCL_ONLY == 14
__kernel void divide(__global float *data CUTOCL_OFFSET(data)) {
  CUTOCL_VARY(data);
  CUTOCL_ADVANCE(data);
  data += 2 * ((uint)get_group_id(0) * (uint)get_local_size(0) + rank());
  float x = data[0];
  float y = data[1];
  data[0] = x / y;
  data[1] = sqrt(x);
}
#endif

#if !defined(CUTOCL_ONLY) || CUTOCL_ONLY == 15
__kernel void multiply(__global float *data, float factor CUTOCL_OFFSET(data)) {
  CUTOCL_VARY(data);
  CUTOCL_ADVANCE(data);
  data[rank()] *= factor;
}
#endif

#if !defined(CUTOCL_ONLY) || CUTOCL_ONLY == 16
__kernel void calculate_functions(__global float *data CUTOCL_OFFSET(data)) {
  CUTOCL_VARY(data);
  CUTOCL_ADVANCE(data);
  data += 4 * rank();
  float x = data[0];
  data[0] = exp(x);
  data[1] = log(x);
  data[2] = sin(x);
  data[3] = pow(x, 1.5f);
}
#endif

#if !defined(CUTOCL_ONLY) || CUTOCL_ONLY == 17
// RDNA 3's cycle counter starts again after 2^20.
__kernel void watch_clock(__global long *out, long period, __global uint *cutocl_clock_reads
                          CUTOCL_OFFSET(out)) {
  CUTOCL_VARY(out);
  CUTOCL_VARY(cutocl_clock_reads);
  CUTOCL_ADVANCE(out);
  long start = cutocl_clock(cutocl_clock_reads);
  long last = start;
  long backwards = 0;
  long reads = 0;
  for (; last - start < period && backwards == 0; ++reads) {
    long now = cutocl_clock(cutocl_clock_reads);
    backwards += now < last;
    last = now;
  }
  out[0] = last - start;
  out[1] = backwards;
  out[2] = reads;
}
#endif

static void print_int_text_float_int(__constant char *format, long value, __constant char *text,
                                     float value_2, long value_3, __global uint *print_log) {
  int format_length = cutocl_text_length_constant(format, -1);
  int text_length = cutocl_text_length_constant(text, -1);
  uint start = cutocl_log_open(print_log,
                               cutocl_text_words(format_length) + cutocl_text_words(text_length) +
                               9u);
  if (start) {
    uint at = start;
    at = cutocl_log_text_constant(format, format_length, print_log, at);
    at = cutocl_log_number(print_log, at, 0, value);
    at = cutocl_log_text_constant(text, text_length, print_log, at);
    at = cutocl_log_number(print_log, at, 1, as_uint(value_2));
    at = cutocl_log_number(print_log, at, 0, value_3);
    cutocl_log_close(print_log, start);
  }
}

#if !defined(CUTOCL_ONLY) || CUTOCL_ONLY == 18
__kernel void print(int number, __global uint *print_log) {
  CUTOCL_VARY(print_log);
  print_int_text_float_int("%d %s %5.2f %llx\n", number, "text", 2.5f, 1UL << 40, print_log);
}
#endif

static void copy_fault_text(__global char *to, __constant char *from) {
  for (int i = 0; i < 256 && from[i] != 0; ++i)
    to[i] = from[i];
}

static void fail_assertion(__constant char *text, __constant char *file, uint line,
                           __constant char *function, __global cutoclFault *cutocl_fault) {
  const int assertion_failed = 710;
  if (atomic_cmpxchg(&cutocl_fault->error, 0, assertion_failed) != 0)
    return;
  cutocl_fault->line = line;
  cutocl_fault->block[0] = get_group_id(0);
  cutocl_fault->block[1] = get_group_id(1);
  cutocl_fault->block[2] = get_group_id(2);
  cutocl_fault->thread[0] = get_local_id(0);
  cutocl_fault->thread[1] = get_local_id(1);
  cutocl_fault->thread[2] = get_local_id(2);
  copy_fault_text(cutocl_fault->file, file);
  copy_fault_text(cutocl_fault->function, function);
  copy_fault_text(cutocl_fault->text, text);
  cutocl_stop();
}

#if !defined(CUTOCL_ONLY) || CUTOCL_ONLY == 19
__kernel void insist(int number, __global cutoclFault *cutocl_fault) {
  CUTOCL_FIX(0, number);
  CUTOCL_VARY(cutocl_fault);
#ifdef POCL_DEVICE_ADDRESS_BITS
  cutocl_keep_loops_apart();
#endif
  if (number != 0)
    fail_assertion("number == 0", "basics.cu", 173, "void insist(int)", cutocl_fault);
}
#endif
