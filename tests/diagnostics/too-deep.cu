template <int Outer, int Inner> __device__ int chain(int x) {
  if constexpr (Inner > 0)
    return chain<Outer, Inner - 1>(x);  // error: calls nest more than 1000 deep
  else if constexpr (Outer > 0)
    return chain<Outer - 1, 600>(x);
  else
    return x;
}

// Two steps keep the instances within the compiler's own limit.
template __device__ int chain<0, 600>(int);
__global__ void deep(int *out) { *out = chain<1, 600>(*out); }
