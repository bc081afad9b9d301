// cuFFT's extended interface: plans that are told their types, and callbacks. Also valid C.
#pragma once
#define _CUFFTXT_H_

#include "cudalibxt.h"
#include "cufft.h"
#include "cutocl/module.h"

typedef enum cufftXtSubFormat_t {
  CUFFT_XT_FORMAT_INPUT = 0,
  CUFFT_XT_FORMAT_OUTPUT = 1,
  CUFFT_XT_FORMAT_INPLACE = 2,
  CUFFT_XT_FORMAT_INPLACE_SHUFFLED = 3,
  CUFFT_XT_FORMAT_1D_INPUT_SHUFFLED = 4,
  CUFFT_XT_FORMAT_DISTRIBUTED_INPUT = 5,
  CUFFT_XT_FORMAT_DISTRIBUTED_OUTPUT = 6,
  CUFFT_FORMAT_UNDEFINED = 7
} cufftXtSubFormat;

typedef enum cufftXtCopyType_t {
  CUFFT_COPY_HOST_TO_DEVICE = 0,
  CUFFT_COPY_DEVICE_TO_HOST = 1,
  CUFFT_COPY_DEVICE_TO_DEVICE = 2,
  CUFFT_COPY_UNDEFINED = 3
} cufftXtCopyType;

typedef enum cufftXtWorkAreaPolicy_t {
  CUFFT_WORKAREA_MINIMAL = 0,
  CUFFT_WORKAREA_USER = 1,
  CUFFT_WORKAREA_PERFORMANCE = 2
} cufftXtWorkAreaPolicy;

typedef enum cufftXtCallbackType_t {
  CUFFT_CB_LD_COMPLEX = 0,
  CUFFT_CB_LD_COMPLEX_DOUBLE = 1,
  CUFFT_CB_LD_REAL = 2,
  CUFFT_CB_LD_REAL_DOUBLE = 3,
  CUFFT_CB_ST_COMPLEX = 4,
  CUFFT_CB_ST_COMPLEX_DOUBLE = 5,
  CUFFT_CB_ST_REAL = 6,
  CUFFT_CB_ST_REAL_DOUBLE = 7,
  CUFFT_CB_UNDEFINED = 8
} cufftXtCallbackType;

#define __CUTOCL_FFT_CALLBACKS(letter, T)                                                          \
  typedef T (*cufftCallbackLoad##letter)(void *data, size_t index, void *info, void *shared);      \
  typedef void (*cufftCallbackStore##letter)(void *data, size_t index, T value, void *info,        \
                                             void *shared);                                        \
  typedef T (*cufftJITCallbackLoad##letter)(void *, unsigned long long, void *, void *);           \
  typedef void (*cufftJITCallbackStore##letter)(void *, unsigned long long, T, void *, void *);
__CUTOCL_FFT_CALLBACKS(C, cufftComplex)
__CUTOCL_FFT_CALLBACKS(Z, cufftDoubleComplex)
__CUTOCL_FFT_CALLBACKS(R, cufftReal)
__CUTOCL_FFT_CALLBACKS(D, cufftDoubleReal)

/// Where the elements on one side of a plan lie, along the three axes and the batch.
typedef struct cutoclFftElements {
  long long counts[4], steps[4];
} cutoclFftElements;

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

cufftResult cufftXtMakePlanMany(cufftHandle plan, int rank, long long *n, long long *inembed,
                                long long istride, long long idist, cudaDataType in,
                                long long *onembed, long long ostride, long long odist,
                                cudaDataType out, long long batch, size_t *work,
                                cudaDataType execution);
cufftResult cufftXtExec(cufftHandle plan, void *in, void *out, int direction);
cufftResult cufftXtGetSizeMany(cufftHandle plan, int rank, long long *n, long long *inembed,
                               long long istride, long long idist, cudaDataType in,
                               long long *onembed, long long ostride, long long odist,
                               cudaDataType out, long long batch, size_t *work,
                               cudaDataType execution);
cufftResult cufftXtSetWorkAreaPolicy(cufftHandle plan, cufftXtWorkAreaPolicy policy, size_t *work);

/// `module` has the kernels of cutocl/cufft/callbacks.h.
cufftResult cutoclSetFftCallback(cufftHandle plan, void **callbacks, cufftXtCallbackType type,
                                 void **infos, cutoclModule_t module);
#ifndef __CUDACC__
cufftResult cufftXtSetCallback(cufftHandle plan, void **callbacks, cufftXtCallbackType type,
                               void **infos);
#endif
cufftResult cufftXtClearCallback(cufftHandle plan, cufftXtCallbackType type);
cufftResult cufftXtSetCallbackSharedSize(cufftHandle plan, cufftXtCallbackType type, size_t bytes);

// These return CUFFT_NOT_SUPPORTED and say why.
cufftResult cufftXtSetJITCallback(cufftHandle, const char *, const void *, size_t,
                                  cufftXtCallbackType, void **);
#define CUTOCL_REFUSED(name, ...) cufftResult name(__VA_ARGS__);
#include "cutocl/cufft/several_devices.def"
#undef CUTOCL_REFUSED

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#ifdef __CUDACC__
extern "C++" {
#include "cutocl/cufft/callbacks.h"
}
#endif
