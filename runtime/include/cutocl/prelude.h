// What nvcc puts before every CUDA source. The translator and the host compiler both read it, so
// that they take the same branches.
#pragma once

#ifndef __CUDACC__
#define __CUDACC__ 1
#endif
#ifndef __NVCC__
#define __NVCC__ 1
#endif
#ifndef __CUDA_ARCH_LIST__
#define __CUDA_ARCH_LIST__ 900
#endif
#ifndef __CUDACC_VER_MAJOR__
#define __CUDACC_VER_MAJOR__ 13
#define __CUDACC_VER_MINOR__ 0
#define __CUDACC_VER_BUILD__ 88
#endif
#ifndef __CUDACC_EXTENDED_LAMBDA__
#define __CUDACC_EXTENDED_LAMBDA__ 1
#endif
#ifndef __CUDACC_RELAXED_CONSTEXPR__
#define __CUDACC_RELAXED_CONSTEXPR__ 1
#endif
#define __CUTOCL__ 1

#include <cuda_runtime.h>

#ifdef __CUTOCL_TRANSLATOR__
// Libraries take this to mean Clang's own CUDA dialect, which the host compiler would not see.
#undef __CUDA__
#endif

// Stands for __shared__ on an object with a constructor, which Clang refuses and nvcc never runs.
#define __CUTOCL_RAW_SHARED __CUTOCL_MARK("raw_shared=")
// Opens the lambda as which Clang parses the body of a kernel that names a kernel.
#define __CUTOCL_KERNEL_BODY [&]() __CUTOCL_MARK("kernel_body=")
// Stands for alignas after a specifier such as __shared__, where only nvcc takes it.
#ifdef __CUTOCL_TRANSLATOR__
#define __CUTOCL_ALIGNAS _Alignas
#else
#define __CUTOCL_ALIGNAS(...)
#endif
// Ports may hold this before the name of a __device__ function.
#define __CUTOCL_NAMED_BY_HOST
// Stands for extern on a device variable that nvcc defines, as it does without relocatable code.
#define __CUTOCL_WAS_EXTERN __CUTOCL_MARK("was_extern=")
