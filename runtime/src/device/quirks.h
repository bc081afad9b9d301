// What drivers do differently from OpenCL's specification, or from one another. Each field names a
// fault or a need; only quirks.cpp knows which driver has it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace cutocl::runtime {

struct Quirks {
  // What the driver reports.

  /// It claims shared virtual memory, and implements none of its calls.
  bool only_claims_svm = false;
  /// What it keeps of the local memory that it reports.
  unsigned reserved_local_bytes = 0;
  /// Its compute units are the execution units, of which 8 or 16 together run a block.
  bool counts_execution_units = false;
  /// The variables of the environment that change its code, but not what it says of itself.
  std::vector<const char *> compiler_settings;
  /// The setting of the environment with which it offers doubles that it otherwise hides.
  std::string_view switch_for_doubles;

  // Building programs.

  /// Its compiler takes inline PTX and the -cl-nv options, so warps need no scratch memory.
  bool takes_ptx = false;
  /// It loads a value again rather than keep it for each thread, even if memory has changed since.
  bool repeats_loads = false;
  /// It adds barriers to loops that all threads run alike, and each can double its compile time.
  bool adds_barriers_to_loops = false;
  /// LLVM replaces a static function's parameter by the kernel's __local array if every call passes
  /// that. The driver then moves the array in the kernel alone, and the function uses other memory.
  bool loses_local_arrays_in_static_functions = false;
  /// Its compiler can crash on a static function that holds a barrier.
  bool crashes_on_static_functions = false;
  /// It makes loops over the threads between barriers, and gets them wrong unless the barriers
  /// stand just so.
  bool miscompiles_barriers = false;
  /// It runs a work-group as loops, which are faster, and built sooner, if the source has them.
  bool is_best_at_loops = false;
  /// It has no shuffle extension, but its compiler takes AMD's built-in functions.
  bool has_wavefront_builtins = false;
  /// A sub-group is consecutive threads whatever the block's shape. OpenCL promises no order, and
  /// Intel's CPU runtime ends a sub-group with its row.
  bool fills_sub_groups_in_order = false;
  /// Unless a block's leading sides are powers of two, its sub-groups may walk y before x.
  bool walks_odd_blocks_by_column = false;
  /// It accepts a required sub-group size, but runs sub-groups as loops, which gains nothing.
  bool emulates_sub_groups = false;
  /// It may lose the value of a struct that a loop assigns to. Clang's -O1 would remove the copy,
  /// but makes code on which the driver aborts.
  bool may_lose_struct_copies = false;
  /// It runs a short branch that no thread takes, and a loop's body after its last test. There it
  /// does the loads whose address all threads share, wherever that leads.
  bool loads_for_no_thread = false;
  /// It keeps what it has read through a private pointer of unknown origin, although the variable
  /// has since been written by name.
  bool overlooks_private_aliases = false;
  /// It rounds a double to the nearest float, whatever mode a conversion names.
  bool ignores_rounding_of_doubles = false;
  /// Its functions for floats flush the subnormal numbers that its arithmetic keeps. Its fma of
  /// doubles rounds twice, and it rounds them to whole numbers as if they were floats.
  bool has_faulty_math = false;
  /// Its compiler aborts where the bits of a scalar constant are taken as a vector.
  bool aborts_on_split_constants = false;
  /// Its erfc and tgamma are far beyond CUDA's bounds.
  bool has_rough_special_functions = false;
  /// Its compiler takes an address that is made from an argument to lie within 4 GiB of it, in the
  /// same buffer, unless a -cl-intel option forbids that.
  bool confines_addresses_to_buffers = false;
  /// Its compiler gives a kernel twice the registers rather than spill, if a -cl-intel option lets
  /// it.
  bool can_double_registers = false;
  /// A kernel's clock may be a timer, whose ticks must be scaled to cycles.
  bool clocks_by_timer = false;
  /// That timer is the one that times commands, whose period the driver reports.
  bool clock_is_profiling_timer = false;
  /// Asking for a program's binary costs more than our cache would save.
  bool has_costly_binaries = false;
  /// Its compiler keeps to the registers that a required block size allows, and only a launch tells
  /// whether a kernel needs that: the limit that it reports is lower than the one it keeps to.
  bool fits_registers_to_required_size = false;
  /// It limits a kernel's blocks for want of knowing them, and a required size lifts the limit.
  bool limits_blocks_unless_required = false;
  /// Its compiler makes better code when it knows that a grid is small.
  bool gains_from_grid_bounds = false;

  // Running commands.

  /// The most threads on one axis of an NDRange.
  size_t max_global_size = SIZE_MAX;
  /// One host thread runs a whole block, and keeps all its private memory on its stack.
  bool runs_blocks_on_host_stacks = false;
  /// It starts a kernel or a fill as that is queued, unless it waits for another queue.
  bool starts_without_flush = false;
  /// A fill is a kernel, whereas a short write travels in the command itself.
  bool fills_by_kernel = false;
  /// The limits of its multiprocessors are known, it fills them up to those, and a -cl-nv option
  /// limits a kernel's registers. So blocks can be known to be resident together.
  bool has_known_residency = false;
  /// A fault ends all work on the device, as it does under CUDA.
  bool has_real_traps = false;
  /// Loading a program, or pinning memory, may wait for every running kernel.
  bool loads_only_when_idle = false;

  // Memory.

  /// It reports a quarter of its memory as the largest buffer, and allows all of it.
  bool understates_largest_buffer = false;
  /// It finds a buffer's memory at the first use, and so would delay, or fail, a launch.
  bool allocates_at_first_use = false;
  /// It refuses a new buffer rather than evict another, and keeps no copy of one that was never
  /// mapped. So a kernel can use a buffer by its address alone.
  bool keeps_buffers_in_place = false;
  /// A kernel can follow the host's address of memory that a buffer pins.
  bool reaches_pinned_addresses = false;
  /// It copies a buffer over host memory to the device, unless its own extension made the buffer.
  bool copies_host_buffers = false;
  /// It simulates the device in host memory, checks each access against the buffer's bounds, and
  /// keeps many bytes about each byte.
  bool simulates_memory = false;
  /// A flush runs all that is queued, so it returns only once the stream's gates have opened.
  bool finishes_when_flushed = false;
  /// An address is a buffer's number in the top 16 bits and an offset, also in local memory.
  bool numbers_its_buffers = false;
};

/// What tells one driver from another.
struct Identity {
  std::string_view platform_name, device_name, driver_version, extensions;
  bool is_cpu = false;
};

Quirks quirks_of(const Identity &device);

/// Whether the driver has nothing better than another's discrete GPU, and starts a thread for each
/// core as soon as it is asked for its devices.
bool is_last_resort(std::string_view platform_name);

}  // namespace cutocl::runtime
