// The buffer in which device code leaves its launches, for the host to start once the grid has
// ended, and in which it finds the answers of the device runtime's queries.
#pragma once

#define CUTOCL_LAUNCH_QUEUE_SYMBOL "__cutocl_launch_queue"
/// Only the translator sees this one, and gives each thread its own.
#define CUTOCL_LAST_ERROR_SYMBOL "__cutocl_last_error"

/// What a grid has asked for. The counts start at 0, and may pass their capacities.
struct cutoclLaunchCounts {
  unsigned launches;
  unsigned parameter_bytes;
  unsigned tail_launches;
  unsigned refused;  // calls for which there was no room
  // These two are for the host to set.
  unsigned long long
      room;  // the limit of pending launches, less those that cannot end before this grid
  unsigned long long mark;  // differs from what earlier launches have left behind
};

/// What the host would say of the device.
struct cutoclDeviceFacts {
  unsigned long long limits[7];  // by cudaLimit
  int attributes[128];           // by cudaDeviceAttr; -1 if there is no such attribute
  int ordinal, count, cache_config, shared_config;
};

/// The start of the buffer. Its cutoclChildKernel records follow at once, and each offset counts
/// bytes from here.
struct cutoclLaunchQueue {
  struct cutoclLaunchCounts used;
  unsigned launches_offset, launch_capacity;
  unsigned parameters_offset, parameter_capacity;
  unsigned kernel_count;
  unsigned spare;
  struct cutoclDeviceFacts device;
};

/// A kernel that device code may launch.
struct cutoclChildKernel {
  unsigned long long number;
  unsigned parameter_bytes, max_threads;
  unsigned static_shared_bytes, max_dynamic_shared_bytes;
  unsigned constant_bytes, private_bytes;
};

/// In place of a kernel's number, which is odd. Their parameters are a cutoclQueuedTransfer.
enum { cutoclQueuedCopy = 2, cutoclQueuedFill = 4 };

struct cutoclQueuedLaunch {
  unsigned long long kernel;
  struct CUstream_st *stream;
  unsigned grid[3], block[3];
  unsigned shared_bytes;
  unsigned parameters;  // from parameters_offset; each lies at the next multiple of its alignment
  unsigned long long mark;  // the queue's, written last
};

/// The place of a box of bytes.
struct cutoclQueuedBox {
  const char *start;
  unsigned long long row_pitch, slice_pitch;
};

struct cutoclQueuedTransfer {
  struct cutoclQueuedBox to, from;
  unsigned long long width, height, depth;
  unsigned long long value;  // of a fill
};
