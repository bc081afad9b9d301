// The function objects that libcu++ adds to the standard ones.
#pragma once

#include <cuda/std/functional>
#include <cuda/std/type_traits>

namespace cuda {

#define __CUTOCL_CHOICE(name, takes_second)                                                        \
  template <class T = void> struct name {                                                          \
    __host__ __device__ constexpr T operator()(const T &a, const T &b) const {                     \
      return takes_second ? b : a;                                                                 \
    }                                                                                              \
  };                                                                                               \
  template <> struct name<void> {                                                                  \
    template <class Left, class Right>                                                             \
    __host__ __device__ constexpr typename ::std::common_type<Left, Right>::type                   \
    operator()(const Left &a, const Right &b) const {                                              \
      return takes_second ? b : a;                                                                 \
    }                                                                                              \
  };

// As in CUDA 13.0, these are plain comparisons, which treat NaNs and zeros unlike fmax and fmin.
__CUTOCL_CHOICE(maximum, a < b)
__CUTOCL_CHOICE(minimum, !(a < b))

#undef __CUTOCL_CHOICE

template <class Result, class Function> struct __with_result {
  template <class... Arguments>
  __host__ __device__ Result operator()(Arguments &&...arguments) const {
    return function(static_cast<Arguments &&>(arguments)...);
  }
  mutable Function function;
};

template <class Result, class Function>
__host__ __device__ __with_result<Result, Function> proclaim_return_type(Function function) {
  return {function};
}

}  // namespace cuda
