// Shuffles of any trivially copyable type, a word at a time where the intrinsics do not take it.
#pragma once

#include "../../cuda_runtime.h"

#include <type_traits>

namespace __cutocl {

template <class T> using IfNumber = typename std::enable_if<std::is_arithmetic<T>::value, T>::type;
template <class T> using IfObject = typename std::enable_if<!std::is_arithmetic<T>::value, T>::type;

#define __CUTOCL_ANY_SHUFFLE(form)                                                                 \
  template <class T>                                                                               \
  __CUTOCL_FORWARD IfNumber<T> form(unsigned mask, T value, unsigned lane, int width) {            \
    return __##form##_sync(mask, value, lane, width);                                              \
  }                                                                                                \
  template <class T>                                                                               \
  __device__ IfObject<T> form(unsigned mask, T value, unsigned lane, int width) {                  \
    unsigned words[(sizeof(T) + 3) / 4] = {};                                                      \
    __builtin_memcpy(words, static_cast<const void *>(&value), sizeof(T));                         \
    for (unsigned i = 0; i < (sizeof(T) + 3) / 4; ++i)                                             \
      words[i] = __##form##_sync(mask, words[i], lane, width);                                     \
    __builtin_memcpy(static_cast<void *>(&value), words, sizeof(T));                               \
    return value;                                                                                  \
  }

__CUTOCL_ANY_SHUFFLE(shfl)
__CUTOCL_ANY_SHUFFLE(shfl_up)
__CUTOCL_ANY_SHUFFLE(shfl_down)
__CUTOCL_ANY_SHUFFLE(shfl_xor)

#undef __CUTOCL_ANY_SHUFFLE

}  // namespace __cutocl
