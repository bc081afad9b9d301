// The function objects for reductions and scans.
#pragma once

#include "../../cuda_runtime.h"

namespace cooperative_groups {

template <class T> struct plus {
  __CUTOCL_FORWARD T operator()(T a, T b) const { return a + b; }
};
template <class T> struct bit_and {
  __CUTOCL_FORWARD T operator()(T a, T b) const { return a & b; }
};
template <class T> struct bit_or {
  __CUTOCL_FORWARD T operator()(T a, T b) const { return a | b; }
};
template <class T> struct bit_xor {
  __CUTOCL_FORWARD T operator()(T a, T b) const { return a ^ b; }
};

// Unlike the standard library's, these two yield the lesser and the greater value.
template <class T> struct less {
  __device__ T operator()(T a, T b) const { return b < a ? b : a; }
};
template <class T> struct greater {
  __device__ T operator()(T a, T b) const { return a < b ? b : a; }
};

}  // namespace cooperative_groups
