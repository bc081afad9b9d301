// CUDA's atomic functions. OpenCL 1.2 has one scope, the device, which serves all three of CUDA's.
#pragma once

#include "opencl.h"

#define __CUTOCL_EACH_SCOPE(form, name, ...)                                                       \
  form(name, __VA_ARGS__) form(name##_block, __VA_ARGS__) form(name##_system, __VA_ARGS__)

#define __CUTOCL_UPDATE(name, opencl, T) __CUTOCL_ROW(opencl, T name(T *, T))
#define __CUTOCL_SWAP(name, opencl, T) __CUTOCL_ROW(opencl, T name(T *, T, T))

// A template gives way to the definition that programs written before CUDA had one carry along.
#define __CUTOCL_LATE_UPDATE(name, opencl, T)                                                      \
  template <class = void> __CUTOCL_UPDATE(name, opencl, T)

#define __CUTOCL_ATOMIC(name, opencl, T) __CUTOCL_EACH_SCOPE(__CUTOCL_UPDATE, name, opencl, T)
#define __CUTOCL_LATE_ATOMIC(name, opencl, T)                                                      \
  __CUTOCL_EACH_SCOPE(__CUTOCL_LATE_UPDATE, name, opencl, T)

#define __CUTOCL_INTEGER_ATOMICS(name, operation)                                                  \
  __CUTOCL_ATOMIC(name, "atomic_" operation, int)                                                  \
  __CUTOCL_ATOMIC(name, "atomic_" operation, unsigned)                                             \
  __CUTOCL_ATOMIC(name, "atom_" operation, unsigned long long)

#define __CUTOCL_EXTENDED_ATOMICS(name, operation)                                                 \
  __CUTOCL_INTEGER_ATOMICS(name, operation)                                                        \
  __CUTOCL_LATE_ATOMIC(name, "atom_" operation, long long)

__CUTOCL_INTEGER_ATOMICS(atomicAdd, "add")
__CUTOCL_INTEGER_ATOMICS(atomicExch, "xchg")
__CUTOCL_EXTENDED_ATOMICS(atomicMin, "min")
__CUTOCL_EXTENDED_ATOMICS(atomicMax, "max")
__CUTOCL_EXTENDED_ATOMICS(atomicAnd, "and")
__CUTOCL_EXTENDED_ATOMICS(atomicOr, "or")
__CUTOCL_EXTENDED_ATOMICS(atomicXor, "xor")

__CUTOCL_ATOMIC(atomicSub, "atomic_sub", int)
__CUTOCL_ATOMIC(atomicSub, "atomic_sub", unsigned)
__CUTOCL_ATOMIC(atomicExch, "atomic_xchg", float)
__CUTOCL_ATOMIC(atomicInc, "cutocl_atomic_inc_{space}", unsigned)
__CUTOCL_ATOMIC(atomicDec, "cutocl_atomic_dec_{space}", unsigned)
__CUTOCL_LATE_ATOMIC(atomicAdd, "cutocl_atomic_add_{type}_{space}", float)
__CUTOCL_LATE_ATOMIC(atomicAdd, "cutocl_atomic_add_{type}_{space}", double)

__CUTOCL_EACH_SCOPE(__CUTOCL_SWAP, atomicCAS, "atomic_cmpxchg", int)
__CUTOCL_EACH_SCOPE(__CUTOCL_SWAP, atomicCAS, "atomic_cmpxchg", unsigned)
__CUTOCL_EACH_SCOPE(__CUTOCL_SWAP, atomicCAS, "atom_cmpxchg", unsigned long long)
__CUTOCL_EACH_SCOPE(__CUTOCL_SWAP, atomicCAS, "cutocl_atomic_cmpxchg_ushort_{space}",
                    unsigned short)

// As in CUDA, each component is added atomically, but not the vector as a whole.
#define __CUTOCL_VECTOR_ADD(name, V, ...)                                                          \
  template <class = void> __device__ V name(V *address, V value) {                                 \
    float *const parts = (float *)address;                                                         \
    return V{atomicAdd(parts, value.x), atomicAdd(parts + 1, value.y), __VA_ARGS__};               \
  }

__CUTOCL_EACH_SCOPE(__CUTOCL_VECTOR_ADD, atomicAdd, float2, )
__CUTOCL_EACH_SCOPE(__CUTOCL_VECTOR_ADD, atomicAdd, float4, atomicAdd(parts + 2, value.z),
                    atomicAdd(parts + 3, value.w))
