// Atomic objects for both sides: the __nv_atomic functions on the device, and the compiler's own
// on the host. OpenCL 1.2 has one scope, the device, which serves all of CUDA's.
#pragma once

#include "std.h"

#include <atomic>

#ifdef __CUDA_ARCH__
#define __CUTOCL_BY_SIDE(name) __nv_atomic_##name
#else
#define __CUTOCL_BY_SIDE(name) __atomic_##name
#endif
#define __CUTOCL_ORDERED ::std::memory_order order = ::std::memory_order_seq_cst

namespace __cutocl {

/// The operations, on the T that `Owner::address()` points to.
template <class T, class Owner> class Atomic {
public:
  typedef T value_type;

  __host__ __device__ T load(__CUTOCL_ORDERED) const {
    T value;
    __CUTOCL_BY_SIDE(load)(place(), &value, int(order));
    return value;
  }
  __host__ __device__ void store(T value, __CUTOCL_ORDERED) const {
    __CUTOCL_BY_SIDE(store)(place(), &value, int(order));
  }
  __host__ __device__ T exchange(T value, __CUTOCL_ORDERED) const {
    T old;
    __CUTOCL_BY_SIDE(exchange)(place(), &value, &old, int(order));
    return old;
  }
  /// A failure is ordered as strongly as a success, which serves whatever the caller asks for.
  __host__ __device__ bool
  compare_exchange_strong(T &expected, T value, __CUTOCL_ORDERED,
                          ::std::memory_order on_failure = ::std::memory_order_relaxed) const {
    const bool is_relaxed = order == ::std::memory_order_relaxed && on_failure == order;
    const int both = is_relaxed ? __ATOMIC_RELAXED : __ATOMIC_SEQ_CST;
    return __CUTOCL_BY_SIDE(compare_exchange)(place(), &expected, &value, false, both, both);
  }
  template <class... Orders>
  __host__ __device__ bool compare_exchange_weak(T &expected, T value, Orders... orders) const {
    return compare_exchange_strong(expected, value, orders...);
  }

#ifdef __CUDA_ARCH__
#define __CUTOCL_FETCH(name, result)                                                               \
  __host__ __device__ T fetch_##name(T value, __CUTOCL_ORDERED) const {                            \
    return __nv_atomic_fetch_##name(place(), value, int(order));                                   \
  }
#else
#define __CUTOCL_FETCH(name, result) __CUTOCL_RETRIED_FETCH(name, result)
#endif
#define __CUTOCL_RETRIED_FETCH(name, result)                                                       \
  __host__ __device__ T fetch_##name(T value, __CUTOCL_ORDERED) const {                            \
    T old = load(::std::memory_order_relaxed);                                                     \
    while (!compare_exchange_strong(old, result, order)) {                                         \
    }                                                                                              \
    return old;                                                                                    \
  }
#define __CUTOCL_FETCH_AND_OPERATOR(name, op)                                                      \
  __CUTOCL_FETCH(name, old op value)                                                               \
  __host__ __device__ T operator op##=(T value) const { return fetch_##name(value) op value; }

  __CUTOCL_FETCH_AND_OPERATOR(add, +)
  __CUTOCL_FETCH_AND_OPERATOR(sub, -)
  __CUTOCL_FETCH_AND_OPERATOR(and, &)
  __CUTOCL_FETCH_AND_OPERATOR(or, |)
  __CUTOCL_FETCH_AND_OPERATOR(xor, ^)
  // The device has no atomic minimum of real numbers.
  __CUTOCL_RETRIED_FETCH(min, value < old ? value : old)
  __CUTOCL_RETRIED_FETCH(max, old < value ? value : old)

#undef __CUTOCL_FETCH
#undef __CUTOCL_RETRIED_FETCH
#undef __CUTOCL_FETCH_AND_OPERATOR

  __host__ __device__ operator T() const { return load(); }
  __host__ __device__ T operator++() const { return *this += 1; }
  __host__ __device__ T operator--() const { return *this -= 1; }
  __host__ __device__ T operator++(int) const { return fetch_add(1); }
  __host__ __device__ T operator--(int) const { return fetch_sub(1); }
  __host__ __device__ bool is_lock_free() const { return true; }

private:
  __host__ __device__ T *place() const { return static_cast<const Owner *>(this)->address(); }
};

}  // namespace __cutocl

namespace cuda {

using ::std::memory_order;
using ::std::memory_order_acq_rel;
using ::std::memory_order_acquire;
using ::std::memory_order_consume;
using ::std::memory_order_relaxed;
using ::std::memory_order_release;
using ::std::memory_order_seq_cst;

template <class T, thread_scope Scope = thread_scope_system>
class atomic : public __cutocl::Atomic<T, atomic<T, Scope>> {
public:
  atomic() = default;
  __host__ __device__ constexpr atomic(T value) : value_(value) {}
  atomic(const atomic &) = delete;
  atomic &operator=(const atomic &) = delete;
  __host__ __device__ T operator=(T value) { return this->store(value), value; }

private:
  friend class __cutocl::Atomic<T, atomic>;
  __host__ __device__ T *address() const { return &value_; }
  alignas(sizeof(T)) mutable T value_;
};

template <class T, thread_scope Scope = thread_scope_system>
class atomic_ref : public __cutocl::Atomic<T, atomic_ref<T, Scope>> {
public:
  __host__ __device__ explicit atomic_ref(T &object) : object_(&object) {}
  atomic_ref(const atomic_ref &) = default;
  atomic_ref &operator=(const atomic_ref &) = delete;
  __host__ __device__ T operator=(T value) const { return this->store(value), value; }

private:
  friend class __cutocl::Atomic<T, atomic_ref>;
  __host__ __device__ T *address() const { return object_; }
  T *object_;
};

__host__ __device__ inline void atomic_thread_fence(memory_order order,
                                                    thread_scope = thread_scope_system) {
  __CUTOCL_BY_SIDE(thread_fence)(int(order));
}

namespace std {
using ::cuda::atomic;
using ::cuda::atomic_ref;
using ::cuda::atomic_thread_fence;
}  // namespace std

}  // namespace cuda

#undef __CUTOCL_BY_SIDE
#undef __CUTOCL_ORDERED
