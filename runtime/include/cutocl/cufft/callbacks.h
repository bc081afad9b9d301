// The kernels that run cuFFT's callbacks. A pointer to a device function means something only in
// the module that has the function, so they become part of each source that sets a callback.
#pragma once

#ifdef __CUTOCL_TRANSLATOR__

namespace __cutocl {

/// -1 for a thread beyond the last element.
__device__ inline long long fft_element(const cutoclFftElements &elements) {
  unsigned long long rest = (unsigned long long)blockIdx.x * blockDim.x + threadIdx.x;
  long long index = 0;
  for (int axis = 0; axis < 4; ++axis) {
    index += rest % elements.counts[axis] * elements.steps[axis];
    rest /= elements.counts[axis];
  }
  return rest == 0 ? index : -1;
}

template <class T> __device__ T fft_plain_load(void *data, size_t index, void *, void *) {
  return ((T *)data)[index];
}

template <class T>
__device__ void fft_plain_store(void *data, size_t index, T value, void *, void *) {
  ((T *)data)[index] = value;
}

template <int Kind> struct FftValue;
template <> struct FftValue<CUFFT_CB_LD_COMPLEX> : Identity<cufftComplex> {};
template <> struct FftValue<CUFFT_CB_LD_COMPLEX_DOUBLE> : Identity<cufftDoubleComplex> {};
template <> struct FftValue<CUFFT_CB_LD_REAL> : Identity<cufftReal> {};
template <> struct FftValue<CUFFT_CB_LD_REAL_DOUBLE> : Identity<cufftDoubleReal> {};

}  // namespace __cutocl

// The transform works on `copy`, which has the layout of `data`. libcufft knows these symbols.

template <int Kind>
__global__ void cutocl_fft_load(cutoclFftElements elements, size_t callback, void *data, void *copy,
                                void *info) {
  typedef typename __cutocl::FftValue<Kind>::type T;
  typedef T (*Load)(void *, size_t, void *, void *);
  extern __shared__ __align__(16) char cutocl_fft_shared[];
  const Load load = callback ? (Load)callback : __cutocl::fft_plain_load<T>;
  const long long index = __cutocl::fft_element(elements);
  if (index >= 0)
    ((T *)copy)[index] = load(data, index, info, cutocl_fft_shared);
}

template <int Kind>
__global__ void cutocl_fft_save(cutoclFftElements elements, size_t callback, void *data, void *copy,
                                void *info) {
  typedef typename __cutocl::FftValue<Kind>::type T;
  typedef void (*Store)(void *, size_t, T, void *, void *);
  extern __shared__ __align__(16) char cutocl_fft_shared[];
  const Store store = callback ? (Store)callback : __cutocl::fft_plain_store<T>;
  const long long index = __cutocl::fft_element(elements);
  if (index >= 0)
    store(data, index, ((T *)copy)[index], info, cutocl_fft_shared);
}

/// A template, so that only a source that calls it gets the kernels.
template <int First = 0>
static cufftResult cufftXtSetCallback(cufftHandle, void **, cufftXtCallbackType, void **) {
  void *kernels[] = {(void *)cutocl_fft_load<First>,     (void *)cutocl_fft_save<First>,
                     (void *)cutocl_fft_load<First + 1>, (void *)cutocl_fft_save<First + 1>,
                     (void *)cutocl_fft_load<First + 2>, (void *)cutocl_fft_save<First + 2>,
                     (void *)cutocl_fft_load<First + 3>, (void *)cutocl_fft_save<First + 3>};
  return CUFFT_SUCCESS;
}

#else

static cutoclModule_t cutocl_module();

template <int First = 0>
static cufftResult cufftXtSetCallback(cufftHandle plan, void **callbacks, cufftXtCallbackType type,
                                      void **infos) {
  return cutoclSetFftCallback(plan, callbacks, type, infos, cutocl_module());
}

#endif
