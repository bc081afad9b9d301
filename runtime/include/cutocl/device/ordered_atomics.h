// The __nv_atomic functions, which take a memory order and a scope. OpenCL 1.2's atomics are
// relaxed, so fences supply the order.
#pragma once

#include "atomics.h"
#include "memory.h"

enum {
  __NV_ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST
};

enum {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};

#define __CUTOCL_ORDER int order, int scope = __NV_THREAD_SCOPE_SYSTEM

inline __device__ void __nv_atomic_thread_fence(__CUTOCL_ORDER) {
  if (order != __NV_ATOMIC_RELAXED && scope == __NV_THREAD_SCOPE_SYSTEM)
    __threadfence_system();
  else if (order != __NV_ATOMIC_RELAXED)
    __threadfence();
}

namespace __cutocl {

// Only a sequentially consistent load must wait for the stores before it.
inline __device__ void fence_before_load(int order, int scope) {
  if (order == __NV_ATOMIC_SEQ_CST)
    __nv_atomic_thread_fence(order, scope);
}

// The integer that carries a T through the atomic functions.
template <class T>
using AtomicBits = typename std::conditional<
    sizeof(T) == 8, unsigned long long,
    typename std::conditional<sizeof(T) == 4, unsigned, unsigned short>::type>::type;

// What the arithmetic ones take: they have no overloads for long.
template <class T>
using AtomicNumber = typename std::conditional<
    std::is_integral<T>::value && sizeof(T) == 8,
    typename std::conditional<std::is_signed<T>::value, long long, unsigned long long>::type,
    T>::type;

template <class To, class From> __device__ To same_bits(const From &from) {
  static_assert(sizeof(To) == sizeof(From), "this atomic operation takes 2, 4 or 8 bytes");
  To to;
  memcpy(&to, &from, sizeof to);
  return to;
}

}  // namespace __cutocl

template <class T> __device__ T __nv_atomic_load_n(const T *address, __CUTOCL_ORDER) {
  __cutocl::fence_before_load(order, scope);
  const T value = *(const volatile T *)address;
  __nv_atomic_thread_fence(order, scope);
  return value;
}

template <class T>
__device__ void __nv_atomic_store_n(T *address, typename __cutocl::Identity<T>::type value,
                                    __CUTOCL_ORDER) {
  __nv_atomic_thread_fence(order, scope);
  *(volatile T *)address = value;
}

template <class T>
__device__ bool
__nv_atomic_compare_exchange_n(T *address, T *expected, typename __cutocl::Identity<T>::type value,
                               bool, int order, int, int scope = __NV_THREAD_SCOPE_SYSTEM) {
  typedef __cutocl::AtomicBits<T> Bits;
  const Bits wanted = __cutocl::same_bits<Bits>(*expected);
  __nv_atomic_thread_fence(order, scope);
  const Bits found = atomicCAS((Bits *)address, wanted, __cutocl::same_bits<Bits>(value));
  __nv_atomic_thread_fence(order, scope);
  *expected = __cutocl::same_bits<T>(found);
  return found == wanted;
}

#define __CUTOCL_ORDERED_UPDATE(name, operation, Operand, convert, operand)                        \
  template <class T>                                                                               \
  __device__ T __nv_atomic_##name(T *address, typename __cutocl::Identity<T>::type value,          \
                                  __CUTOCL_ORDER) {                                                \
    __nv_atomic_thread_fence(order, scope);                                                        \
    const Operand old = operation((Operand *)address, convert<Operand>(operand));                  \
    __nv_atomic_thread_fence(order, scope);                                                        \
    return convert<T>(old);                                                                        \
  }

#define __CUTOCL_ORDERED_FETCH(name, operation, Operand, operand)                                  \
  __CUTOCL_ORDERED_UPDATE(fetch_##name, operation, Operand, static_cast, operand)                  \
  template <class T>                                                                               \
  __device__ void __nv_atomic_##name(T *address, typename __cutocl::Identity<T>::type value,       \
                                     __CUTOCL_ORDER) {                                             \
    __nv_atomic_fetch_##name(address, value, order, scope);                                        \
  }

namespace __cutocl {
template <class T>
using AtomicSum = typename std::conditional<std::is_integral<T>::value, AtomicBits<T>, T>::type;
}  // namespace __cutocl

__CUTOCL_ORDERED_UPDATE(exchange_n, atomicExch, __cutocl::AtomicBits<T>, __cutocl::same_bits, value)
__CUTOCL_ORDERED_FETCH(add, atomicAdd, __cutocl::AtomicSum<T>, value)
__CUTOCL_ORDERED_FETCH(sub, atomicAdd, __cutocl::AtomicSum<T>, -(__cutocl::AtomicSum<T>)value)
__CUTOCL_ORDERED_FETCH(and, atomicAnd, __cutocl::AtomicBits<T>, value)
__CUTOCL_ORDERED_FETCH(or, atomicOr, __cutocl::AtomicBits<T>, value)
__CUTOCL_ORDERED_FETCH(xor, atomicXor, __cutocl::AtomicBits<T>, value)
__CUTOCL_ORDERED_FETCH(min, atomicMin, __cutocl::AtomicNumber<T>, value)
__CUTOCL_ORDERED_FETCH(max, atomicMax, __cutocl::AtomicNumber<T>, value)

// The forms that pass values through pointers also take structs.

template <class T> __device__ void __nv_atomic_load(const T *address, T *result, __CUTOCL_ORDER) {
  __cutocl::fence_before_load(order, scope);
  *result = __cutocl::load_afresh(address);
  __nv_atomic_thread_fence(order, scope);
}

template <class T> __device__ void __nv_atomic_store(T *address, const T *value, __CUTOCL_ORDER) {
  __nv_atomic_thread_fence(order, scope);
  *address = *value;
  __threadfence_block();  // keeps the store from being merged with a later one
}

template <class T>
__device__ void __nv_atomic_exchange(T *address, const T *value, T *result, __CUTOCL_ORDER) {
  *result = __nv_atomic_exchange_n(address, *value, order, scope);
}

template <class T>
__device__ bool __nv_atomic_compare_exchange(T *address, T *expected, const T *value, bool weak,
                                             int success_order, int failure_order,
                                             int scope = __NV_THREAD_SCOPE_SYSTEM) {
  return __nv_atomic_compare_exchange_n(address, expected, *value, weak, success_order,
                                        failure_order, scope);
}
