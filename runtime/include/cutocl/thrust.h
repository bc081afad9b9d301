// Precedes the host code of a unit that uses Thrust, so that it launches the kernels Clang saw.
#pragma once

// Thrust 1.x takes every GCC from x.0 to x.2 for one before 4.3. It then thinks fewer types
// trivial than under Clang, and constructs and copies them with other kernels.
#if defined(__GNUC__) && !defined(__clang__) && __GNUC_MINOR__ < 3
#undef __GNUC_MINOR__
#define __GNUC_MINOR__ 3
#endif
