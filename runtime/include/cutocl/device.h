// Everything that device code may use without including a header. It must come before any header
// of the C++ library, so that namespace std picks up the device overloads.
#pragma once
// Clang lets only a system header overload the library's constexpr functions.
#pragma GCC system_header

// In this order: the first two declare overloads ahead of the system headers that they include.
// Clang allows that only for functions that host code cannot see.
#pragma push_macro("__device__")
#ifdef __CUTOCL_TRANSLATOR__
#undef __device__
#define __device__ __attribute__((device))
#endif
// clang-format off
#include "device/math_library.h"
#include "device/c_library.h"
// clang-format on
#pragma pop_macro("__device__")

#include "../device_launch_parameters.h"
#include "../vector_functions.h"
#include "device/atomics.h"
#include "device/bessel.h"
#include "device/compiler_builtins.h"
#include "device/conversions.h"
#include "device/error_functions.h"
#include "device/float_intrinsics.h"
#include "device/integer_intrinsics.h"
#include "device/legacy.h"
#include "device/math_extensions.h"
#include "device/memory.h"
#include "device/ordered_atomics.h"
#include "device/packed_intrinsics.h"
#include "device/ptx_routines.h"
#include "device/refused.h"
#include "device/runtime_calls.h"
#include "device/system.h"
#include "warp.h"
