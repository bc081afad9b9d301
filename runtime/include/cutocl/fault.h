// The record in which device code describes a failed assert or a trap to the runtime.
#pragma once

#define CUTOCL_FAULT_SYMBOL "__cutocl_fault"
/// The `line` of the trap with which grid_group::sync ends a launch that is not cooperative.
#define CUTOCL_FAULT_GRID_SYNC 1
/// That of a virtual call, or one through a pointer, whose number has no case.
#define CUTOCL_FAULT_NO_TARGET 2

/// It starts as zeros. The one thread that changes `error` from 0, by an atomic compare-and-swap,
/// fills in the rest. A text that fills its array needs no terminator.
struct cutoclFault {
  int error;  // a cudaError_t: 710 for an assert, 714 for a full stack, 719 for a trap
  unsigned line;
  unsigned block[3];
  unsigned thread[3];
  char file[256];
  char function[256];
  char text[256];
};
