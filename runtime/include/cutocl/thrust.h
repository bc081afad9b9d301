// Precedes the host code of a unit that uses Thrust, so that it launches the kernels Clang saw,
// and on any device.
#pragma once

// Thrust 1.x takes every GCC from x.0 to x.2 for one before 4.3. It then thinks fewer types
// trivial than under Clang, and constructs and copies them with other kernels.
#if defined(__GNUC__) && !defined(__clang__) && __GNUC_MINOR__ < 3
#undef __GNUC_MINOR__
#define __GNUC_MINOR__ 3
#endif

#include "module.h"

// Thrust aborts on a device that reports less shared memory than all of NVIDIA's.
__attribute__((constructor(101))) static void cutocl_expect_thrust() {
  cutoclExpectDefaultSharedMemory();
}
