// The part of cuFFT's extended interface that libcufft has: plans that are told their types.
// Also valid C.
#pragma once
#define _CUFFTXT_H_

#include "cufft.h"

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

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
