// The dense routines of libcusolver. Also valid C.
#pragma once
#define CUSOLVERDN_H_

#include <stdio.h>

#include "cublas_v2.h"
#include "cusolver_common.h"

#include "cutocl/cusolver/routines.h"

typedef struct cusolverDnContext *cusolverDnHandle_t;
typedef struct cusolverDnParams *cusolverDnParams_t;
typedef struct syevjInfo *syevjInfo_t;
typedef struct gesvdjInfo *gesvdjInfo_t;

typedef enum { CUSOLVERDN_GETRF, CUSOLVERDN_POTRF, CUSOLVERDN_SYEVBATCHED } cusolverDnFunction_t;

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

#define __CUTOCL_DECLARE(name, action, ...) cusolverStatus_t name(__VA_ARGS__);
__CUTOCL_SOLVER_OBJECTS(__CUTOCL_DECLARE)
#undef __CUTOCL_DECLARE

#define __CUTOCL_DECLARE(name, action, ...)                                                        \
  cusolverStatus_t name(cusolverDnHandle_t handle, __VA_ARGS__);
__CUTOCL_SOLVER_ROUTINES(__CUTOCL_DECLARE)
#undef __CUTOCL_DECLARE

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
