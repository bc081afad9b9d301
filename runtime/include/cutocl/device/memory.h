// Loads and stores with cache hints, and questions about addresses.
#pragma once

#include "../warp.h"
#include "c_library.h"

// These hints change no result.

static __CUTOCL_FORWARD void *__nv_associate_access_property(const void *pointer,
                                                             unsigned long long) {
  return const_cast<void *>(pointer);
}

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

// The translator answers the first with the number of the pointer's space; see docs/pointers.md.
__CUTOCL_ROW("cutocl_space_of", size_t __cutocl_space_of(const void *))
__CUTOCL_ROW("cutocl_own_address", size_t __cutocl_own_address(const void *))
__CUTOCL_ROW("cutocl_shared_number", unsigned __cutocl_shared_number(const void *))
__CUTOCL_ROW("cutocl_shared_pointer", void *__cutocl_shared_pointer(unsigned))

#define __CUTOCL_ADDRESS_SPACE(Name, name, number, address)                                        \
  static __CUTOCL_FORWARD unsigned __is##Name(const void *pointer) {                               \
    return __cutocl_space_of(pointer) == number;                                                   \
  }                                                                                                \
  static __CUTOCL_FORWARD size_t __cvta_generic_to_##name(const void *pointer) {                   \
    return address(pointer);                                                                       \
  }

__CUTOCL_ADDRESS_SPACE(Global, global, 0, (size_t))
__CUTOCL_ADDRESS_SPACE(Local, local, 1, __cutocl_own_address)
__CUTOCL_ADDRESS_SPACE(Shared, shared, 3, __cutocl_shared_number)
__CUTOCL_ADDRESS_SPACE(Constant, constant, 4, __cutocl_own_address)

// A cluster is one block.
static __CUTOCL_FORWARD unsigned __isClusterShared(const void *p) { return __isShared(p); }
static __CUTOCL_FORWARD unsigned __isCtaShared(const void *p) { return __isShared(p); }

static __CUTOCL_FORWARD void *__cvta_global_to_generic(size_t address) { return (void *)address; }
static __CUTOCL_FORWARD void *__cvta_shared_to_generic(size_t address) {
  return __cutocl_shared_pointer(address);
}

// A kernel's parameters lie among the thread's own variables here.
static __CUTOCL_FORWARD unsigned __isGridConstant(const void *pointer) {
  return __isLocal(pointer);
}
static __CUTOCL_FORWARD size_t __cvta_generic_to_grid_constant(const void *pointer) {
  return __cvta_generic_to_local(pointer);
}

template <class = void>
__CUTOCL_FORWARD void *__nv_associate_access_property(const void *pointer, unsigned long long) {
  return (void *)pointer;
}
