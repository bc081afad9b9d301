// Loads and stores with cache hints, and questions about addresses.
#pragma once

#include "../warp.h"
#include "c_library.h"

// These hints change no result.

#define __CUTOCL_HINTED_LOAD(name)                                                                 \
  template <class T> __CUTOCL_FORWARD T name(const T *address) { return *address; }

#define __CUTOCL_HINTED_STORE(name)                                                                \
  template <class T>                                                                               \
  __CUTOCL_FORWARD void name(T *address, typename __cutocl::Identity<T>::type value) {             \
    *address = value;                                                                              \
  }

__CUTOCL_HINTED_LOAD(__ldca)
__CUTOCL_HINTED_LOAD(__ldcs)
__CUTOCL_HINTED_LOAD(__ldlu)
__CUTOCL_HINTED_STORE(__stwb)
__CUTOCL_HINTED_STORE(__stcg)
__CUTOCL_HINTED_STORE(__stcs)
__CUTOCL_HINTED_STORE(__stwt)

// The empty pack makes this give way to the fallback that programs for old devices carry along.
template <class T, class... None> __CUTOCL_FORWARD T __ldg(const T *address, None...) {
  return *address;
}

namespace __cutocl {

template <class T>
__CUTOCL_FORWARD typename std::enable_if<std::is_scalar<T>::value, T>::type
load_afresh(const T *address) {
  return *(const volatile T *)address;
}

// C++ cannot copy a volatile struct, and a fence keeps the load from being reused just as well.
template <class T>
__device__ typename std::enable_if<!std::is_scalar<T>::value, T>::type
load_afresh(const T *address) {
  __threadfence();
  return *address;
}

}  // namespace __cutocl

// Programs rely on these two to see what other blocks have written.
template <class T> __CUTOCL_FORWARD T __ldcg(const T *p) { return __cutocl::load_afresh(p); }
template <class T> __CUTOCL_FORWARD T __ldcv(const T *p) { return __cutocl::load_afresh(p); }

#ifdef __CUTOCL_TRANSLATOR__
#define __CUTOCL_ADDRESS_QUERY(...)                                                                \
  __CUTOCL_REFUSE("address-space-query", "use the pointer itself; its address space is inferred")  \
  __device__ __VA_ARGS__;
#else
#define __CUTOCL_ADDRESS_QUERY(...) __CUTOCL_ROW(PURE, "", __VA_ARGS__)
#endif

__CUTOCL_ADDRESS_QUERY(unsigned __isGlobal(const void *))
__CUTOCL_ADDRESS_QUERY(unsigned __isShared(const void *))
__CUTOCL_ADDRESS_QUERY(unsigned __isConstant(const void *))
__CUTOCL_ADDRESS_QUERY(unsigned __isLocal(const void *))
__CUTOCL_ADDRESS_QUERY(size_t __cvta_generic_to_global(const void *))
__CUTOCL_ADDRESS_QUERY(size_t __cvta_generic_to_shared(const void *))
__CUTOCL_ADDRESS_QUERY(void *__cvta_global_to_generic(size_t))
__CUTOCL_ADDRESS_QUERY(void *__cvta_shared_to_generic(size_t))
