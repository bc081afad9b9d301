// What drivers do differently from OpenCL's specification, or from one another. Each field names a
// fault or a need; only quirks.cpp knows which driver has it.
#pragma once

namespace cutocl::runtime {

struct Device;

struct Quirks {
  // What the driver reports.

  /// It claims shared virtual memory, and implements none of its calls.
  bool only_claims_svm = false;
  /// What it keeps of the local memory that it reports.
  unsigned reserved_local_bytes = 0;

  // Building programs.

  /// Its compiler takes inline PTX and the -cl-nv options, so warps need no scratch memory.
  bool takes_ptx = false;
  /// It loads a value again rather than keep it for each thread, even if memory has changed since.
  bool repeats_loads = false;
  /// LLVM replaces a static function's parameter by the kernel's __local array if every call passes
  /// that. The driver then moves the array in the kernel alone, and the function uses other memory.
  bool loses_local_arrays_in_static_functions = false;
  /// It accepts a required sub-group size, but runs sub-groups as loops, which gains nothing.
  bool emulates_sub_groups = false;
  /// Asking for a program's binary costs more than our cache would save.
  bool has_costly_binaries = false;
  /// Its compiler keeps to the registers that a required block size allows, and only a launch tells
  /// whether a kernel needs that: the limit that it reports is lower than the one it keeps to.
  bool fits_registers_to_required_size = false;
  /// Its compiler makes better code when it knows that a grid is small.
  bool gains_from_grid_bounds = false;

  // Running commands.

  /// One host thread runs a whole block, and keeps all its private memory on its stack.
  bool runs_blocks_on_host_stacks = false;
  /// It starts a kernel or a fill as that is queued, unless it waits for another queue.
  bool starts_without_flush = false;
  /// A fill is a kernel, whereas a short write travels in the command itself.
  bool fills_by_kernel = false;
  /// A fault ends all work on the device, as it does under CUDA.
  bool has_real_traps = false;

  // Memory.

  /// It reports a quarter of its memory as the largest buffer, and allows all of it.
  bool understates_largest_buffer = false;
  /// It finds a buffer's memory at the first use, and so would delay, or fail, a launch.
  bool allocates_at_first_use = false;
  /// A kernel can follow the host's address of memory that a buffer pins.
  bool reaches_pinned_addresses = false;
  /// It copies a buffer over host memory to the device, unless its own extension made the buffer.
  bool copies_host_buffers = false;
  /// It simulates the device in host memory, checks each access against the buffer's bounds, and
  /// keeps many bytes about each byte.
  bool simulates_memory = false;
};

/// Reads the device's names, versions, type and extensions.
Quirks quirks_of(const Device &device);

}  // namespace cutocl::runtime
