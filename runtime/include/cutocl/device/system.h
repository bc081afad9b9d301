// Failed assertions, traps and clocks.
#pragma once

#include "../../device_launch_parameters.h"
#include "../fault.h"
#include "atomics.h"
#include "c_library.h"

__CUTOCL_ROW("cutocl_nanosleep", void __nanosleep(unsigned))

#ifdef __CUTOCL_TRANSLATOR__

static __device__ cutoclFault cutocl_fault __asm__(CUTOCL_FAULT_SYMBOL);
static __device__ unsigned cutocl_clock_reads;

namespace __cutocl {

__CUTOCL_ROW("cutocl_clock", long long read_clock(unsigned *reads))

// The translator makes the thread return after each call of a function that holds this.
__CUTOCL_ROW("cutocl_stop", void stop())

static inline __device__ void copy_fault_text(char *to, const char *from) {
  for (int i = 0; i < (int)sizeof cutocl_fault.text && from[i] != 0; ++i)
    to[i] = from[i];
}

// The runtime reports the first fault.
static inline __device__ void fail_assertion(const char *text, const char *file, unsigned line,
                                             const char *function) {
  const int assertion_failed = 710;
  if (atomicCAS(&cutocl_fault.error, 0, assertion_failed) != 0)
    return;
  cutocl_fault.line = line;
  cutocl_fault.block[0] = blockIdx.x;
  cutocl_fault.block[1] = blockIdx.y;
  cutocl_fault.block[2] = blockIdx.z;
  cutocl_fault.thread[0] = threadIdx.x;
  cutocl_fault.thread[1] = threadIdx.y;
  cutocl_fault.thread[2] = threadIdx.z;
  copy_fault_text(cutocl_fault.file, file);
  copy_fault_text(cutocl_fault.function, function);
  copy_fault_text(cutocl_fault.text, text);
  stop();
}

}  // namespace __cutocl

static __CUTOCL_FORWARD void __assert_fail(const char *text, const char *file, unsigned line,
                                           const char *function) {
  __cutocl::fail_assertion(text, file, line, function);
}

static inline __device__ void __trap() {
  const int launch_failed = 719;
  if (atomicCAS(&cutocl_fault.error, 0, launch_failed) == 0)
    __cutocl::stop();
}

static inline __device__ void __report_no_target() {
  const int launch_failed = 719;
  if (atomicCAS(&cutocl_fault.error, 0, launch_failed) != 0)
    return;
  cutocl_fault.line = CUTOCL_FAULT_NO_TARGET;
  __cutocl::stop();
}

// The runtime names the function, and the setting that would make room.
static inline __device__ void __overflow_stack(const char *function) {
  const int stack_overflowed = 714;
  if (atomicCAS(&cutocl_fault.error, 0, stack_overflowed) != 0)
    return;
  __cutocl::copy_fault_text(cutocl_fault.function, function);
  __cutocl::stop();
}

// The handle is the address of the word that conditional nodes read.
static inline __device__ void cudaGraphSetConditional(unsigned long long handle, unsigned value) {
  *(unsigned *)handle = value;
}

static __CUTOCL_FORWARD long long clock64() { return __cutocl::read_clock(&cutocl_clock_reads); }
static __CUTOCL_FORWARD clock_t clock() { return clock64(); }

#else
__CUTOCL_ROW("", void __trap())
__CUTOCL_ROW("", long long clock64())
#endif

// With no debugger attached, a breakpoint ends the kernel as a trap does.
static __CUTOCL_FORWARD void __brkpt() { __trap(); }
