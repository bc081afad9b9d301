// The integer roundings that libcu++ adds to <cmath>, for operands that are not negative.
#pragma once

#include <cuda/std/cmath>

namespace cuda {

template <class Left, class Right>
__host__ __device__ constexpr auto ceil_div(Left a, Right b) -> decltype(a / b) {
  return a / b + (a % b != 0);
}
template <class Left, class Right>
__host__ __device__ constexpr auto round_up(Left a, Right b) -> decltype(a / b) {
  return cuda::ceil_div(a, b) * b;
}
template <class Left, class Right>
__host__ __device__ constexpr auto round_down(Left a, Right b) -> decltype(a / b) {
  return a / b * b;
}

}  // namespace cuda
