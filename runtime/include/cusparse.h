// The functions of libcusparse. Also valid C.
#pragma once
#define CUSPARSE_H_

#include <stdint.h>
#include <stdio.h>

#include "cuComplex.h"
#include "cuda_fp16.h"
#include "cuda_runtime_api.h"
#include "library_types.h"

#include "cutocl/cusparse/descriptors.h"
#include "cutocl/cusparse/routines.h"
#include "cutocl/cusparse/types.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

const char *cusparseGetErrorName(cusparseStatus_t status);
const char *cusparseGetErrorString(cusparseStatus_t status);

cusparseMatrixType_t cusparseGetMatType(cusparseMatDescr_t descr);
cusparseFillMode_t cusparseGetMatFillMode(cusparseMatDescr_t descr);
cusparseDiagType_t cusparseGetMatDiagType(cusparseMatDescr_t descr);
cusparseIndexBase_t cusparseGetMatIndexBase(cusparseMatDescr_t descr);

#define __CUTOCL_DECLARE(name, action, ...) cusparseStatus_t name(__VA_ARGS__);
__CUTOCL_SPARSE_DESCRIPTORS(__CUTOCL_DECLARE)
#undef __CUTOCL_DECLARE

#define __CUTOCL_DECLARE(name, action, ...)                                                        \
  cusparseStatus_t name(cusparseHandle_t handle, __VA_ARGS__);
__CUTOCL_SPARSE_ROUTINES(__CUTOCL_DECLARE)
#undef __CUTOCL_DECLARE

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
