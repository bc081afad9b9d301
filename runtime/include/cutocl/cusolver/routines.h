// The tables of cuSOLVER's dense functions, from which they are both declared and defined. A row is
// X(name, what the library does, the parameters). Those of a routine follow its handle.
#pragma once

// clang-format off
#define __CUTOCL_SOLVER_JACOBI(X, Name, name)                                                      \
  X(cusolverDnCreate##Name##Info, create(params), name##Info_t *params)                            \
  X(cusolverDnDestroy##Name##Info, delete params, name##Info_t params)                             \
  X(cusolverDnX##name##SetTolerance, deref(params), name##Info_t params, double tolerance)         \
  X(cusolverDnX##name##SetMaxSweeps, deref(params), name##Info_t params, int sweeps)               \
  X(cusolverDnX##name##SetSortEig, deref(params), name##Info_t params, int sorts)                  \
  X(cusolverDnX##name##GetResidual, deref(residual) = 0,                                           \
    cusolverDnHandle_t handle, name##Info_t params, double *residual)                              \
  X(cusolverDnX##name##GetSweeps, deref(sweeps) = 0,                                               \
    cusolverDnHandle_t handle, name##Info_t params, int *sweeps)

#define __CUTOCL_SOLVER_OBJECTS(X)                                                                 \
  X(cusolverDnCreate, (check_cuda(cudaFree(nullptr)), create(handle)), cusolverDnHandle_t *handle) \
  X(cusolverDnDestroy, delete &deref(handle), cusolverDnHandle_t handle)                           \
  X(cusolverDnCreateParams, create(params), cusolverDnParams_t *params)                            \
  X(cusolverDnDestroyParams, delete params, cusolverDnParams_t params)                             \
  X(cusolverDnSetAdvOptions, deref(params),                                                        \
    cusolverDnParams_t params, cusolverDnFunction_t function, cusolverAlgMode_t algorithm)         \
  __CUTOCL_SOLVER_JACOBI(X, Syevj, syevj)                                                          \
  __CUTOCL_SOLVER_JACOBI(X, Gesvdj, gesvdj)

// T is the element type, R its real part, P the start of its names, and Q const or nothing.
#define __CUTOCL_SOLVER_HALF(T) cublasFillMode_t uplo, int n, T *a, int lda
#define __CUTOCL_SOLVER_WORK(T) T *work, int lwork, int *info
#define __CUTOCL_SOLVER_REFLECT(T, Q)                                                              \
  cublasSideMode_t side, cublasOperation_t trans, int m, int n, int k, const T *a, int lda,        \
  const T *tau, Q T *c, int ldc
#define __CUTOCL_SOLVER_PAIR(T, Q) cublasFillMode_t uplo, int n, Q T *a, int lda, Q T *b, int ldb
#define __CUTOCL_SOLVER_RANGE(R) R vl, R vu, int il, int iu, int *found
#define __CUTOCL_SOLVER_SVD(T, R, Q)                                                               \
  int m, int n, Q T *a, int lda, Q R *s, Q T *u, int ldu, Q T *v, int ldv

#define __CUTOCL_SOLVER_FACTORS(X, P, T, orm, org)                                                 \
  X(P##getrf_bufferSize, ask(lwork), int m, int n, T *a, int lda, int *lwork)                      \
  X(P##getrf, getrf(call, {"A", a, m, n, lda}, pivots, info),                                      \
    int m, int n, T *a, int lda, T *work, int *pivots, int *info)                                  \
  X(P##getrs, getrs(call, trans, {"A", a, n, n, lda}, pivots, {"B", b, n, nrhs, ldb}, info),       \
    cublasOperation_t trans, int n, int nrhs, const T *a, int lda, const int *pivots, T *b,        \
    int ldb, int *info)                                                                            \
  X(P##potrf_bufferSize, ask(lwork), __CUTOCL_SOLVER_HALF(T), int *lwork)                          \
  X(P##potrf, potrf(call, uplo, {"A", a, n, n, lda}, info),                                        \
    __CUTOCL_SOLVER_HALF(T), __CUTOCL_SOLVER_WORK(T))                                              \
  X(P##potrfBatched, potrf(call, uplo, {"A", a, n, n, lda}, info, count),                          \
    cublasFillMode_t uplo, int n, T *a[], int lda, int *info, int count)                           \
  X(P##potrs, potrs(call, uplo, {"A", a, n, n, lda}, {"B", b, n, nrhs, ldb}, info),                \
    cublasFillMode_t uplo, int n, int nrhs, const T *a, int lda, T *b, int ldb, int *info)         \
  X(P##potrsBatched, potrs(call, uplo, {"A", a, n, n, lda}, {"B", b, n, nrhs, ldb}, info, count),  \
    cublasFillMode_t uplo, int n, int nrhs, T *a[], int lda, T *b[], int ldb, int *info, int count)\
  X(P##potri_bufferSize, ask(lwork), __CUTOCL_SOLVER_HALF(T), int *lwork)                          \
  X(P##potri, potri(call, uplo, {"A", a, n, n, lda}, info),                                        \
    __CUTOCL_SOLVER_HALF(T), __CUTOCL_SOLVER_WORK(T))                                              \
  X(P##geqrf_bufferSize, ask(lwork), int m, int n, T *a, int lda, int *lwork)                      \
  X(P##geqrf, geqrf(call, {"A", a, m, n, lda}, tau, info),                                         \
    int m, int n, T *a, int lda, T *tau, __CUTOCL_SOLVER_WORK(T))                                  \
  X(P##orm##_bufferSize, ask(lwork), __CUTOCL_SOLVER_REFLECT(T, const), int *lwork)                \
  X(P##orm, ormqr(call, side, trans, {"A", a, side == CUBLAS_SIDE_LEFT ? m : n, k, lda}, tau,      \
                  {"C", c, m, n, ldc}, info),                                                      \
    __CUTOCL_SOLVER_REFLECT(T, ), __CUTOCL_SOLVER_WORK(T))                                         \
  X(P##org##_bufferSize, ask(lwork),                                                               \
    int m, int n, int k, const T *a, int lda, const T *tau, int *lwork)                            \
  X(P##org, orgqr(call, {"A", a, m, n, lda}, {"tau", tau, k}, info),                               \
    int m, int n, int k, T *a, int lda, const T *tau, __CUTOCL_SOLVER_WORK(T))

// E ends in sy or he.
#define __CUTOCL_SOLVER_EIGENVALUES(X, E, T, R)                                                    \
  X(E##evd_bufferSize, ask(lwork),                                                                 \
    cusolverEigMode_t job, __CUTOCL_SOLVER_HALF(const T), const R *w, int *lwork)                  \
  X(E##evd, eigen(call, {job, uplo, {"A", a, n, n, lda}, w, info}),                                \
    cusolverEigMode_t job, __CUTOCL_SOLVER_HALF(T), R *w, __CUTOCL_SOLVER_WORK(T))                 \
  X(E##evj_bufferSize, ask(lwork), cusolverEigMode_t job, __CUTOCL_SOLVER_HALF(const T),           \
    const R *w, int *lwork, syevjInfo_t params)                                                    \
  X(E##evj, eigen(call, {job, uplo, {"A", a, n, n, lda}, w, info}), cusolverEigMode_t job,         \
    __CUTOCL_SOLVER_HALF(T), R *w, __CUTOCL_SOLVER_WORK(T), syevjInfo_t params)                    \
  X(E##evjBatched_bufferSize, ask(lwork), cusolverEigMode_t job, __CUTOCL_SOLVER_HALF(const T),    \
    const R *w, int *lwork, syevjInfo_t params, int count)                                         \
  X(E##evjBatched, eigen(call, {job, uplo, {"A", a, n, n, lda}, w, info}, count),                  \
    cusolverEigMode_t job, __CUTOCL_SOLVER_HALF(T), R *w, __CUTOCL_SOLVER_WORK(T),                 \
    syevjInfo_t params, int count)                                                                 \
  X(E##evdx_bufferSize, ask(lwork), cusolverEigMode_t job, cusolverEigRange_t range,               \
    __CUTOCL_SOLVER_HALF(const T), __CUTOCL_SOLVER_RANGE(R), const R *w, int *lwork)               \
  X(E##evdx,                                                                                       \
    deref(found) = select(call, {job, uplo, {"A", a, n, n, lda}, w, info},                         \
                          {range, vl, vu, il, iu}),                                                \
    cusolverEigMode_t job, cusolverEigRange_t range, __CUTOCL_SOLVER_HALF(T),                      \
    __CUTOCL_SOLVER_RANGE(R), R *w, __CUTOCL_SOLVER_WORK(T))                                       \
  X(E##gvd_bufferSize, ask(lwork), cusolverEigType_t form, cusolverEigMode_t job,                  \
    __CUTOCL_SOLVER_PAIR(T, const), const R *w, int *lwork)                                        \
  X(E##gvd, eigen(call, __CUTOCL_SOLVER_GENERALISED), cusolverEigType_t form,                      \
    cusolverEigMode_t job, __CUTOCL_SOLVER_PAIR(T, ), R *w, __CUTOCL_SOLVER_WORK(T))               \
  X(E##gvj_bufferSize, ask(lwork), cusolverEigType_t form, cusolverEigMode_t job,                  \
    __CUTOCL_SOLVER_PAIR(T, const), const R *w, int *lwork, syevjInfo_t params)                    \
  X(E##gvj, eigen(call, __CUTOCL_SOLVER_GENERALISED), cusolverEigType_t form,                      \
    cusolverEigMode_t job, __CUTOCL_SOLVER_PAIR(T, ), R *w, __CUTOCL_SOLVER_WORK(T),               \
    syevjInfo_t params)                                                                            \
  X(E##gvdx_bufferSize, ask(lwork), cusolverEigType_t form, cusolverEigMode_t job,                 \
    cusolverEigRange_t range, __CUTOCL_SOLVER_PAIR(T, const), __CUTOCL_SOLVER_RANGE(R), const R *w,\
    int *lwork)                                                                                    \
  X(E##gvdx, deref(found) = select(call, __CUTOCL_SOLVER_GENERALISED, {range, vl, vu, il, iu}),    \
    cusolverEigType_t form, cusolverEigMode_t job, cusolverEigRange_t range,                       \
    __CUTOCL_SOLVER_PAIR(T, ), __CUTOCL_SOLVER_RANGE(R), R *w, __CUTOCL_SOLVER_WORK(T))
#define __CUTOCL_SOLVER_GENERALISED                                                                \
  {job, uplo, {"A", a, n, n, lda}, w, info, Operand("B", b, n, n, ldb), form}

#define __CUTOCL_SOLVER_SINGULAR_VALUES(X, P, T, R)                                                \
  X(P##gesvd_bufferSize, ask(lwork), int m, int n, int *lwork)                                     \
  X(P##gesvd, svd(call, {"A", a, m, n, lda}, s, {job_u, u, ldu}, {job_v, v, ldv}, info),           \
    signed char job_u, signed char job_v, __CUTOCL_SOLVER_SVD(T, R, ), T *work, int lwork,         \
    R *real_work, int *info)                                                                       \
  X(P##gesvdj_bufferSize, ask(lwork), cusolverEigMode_t job, int thin,                             \
    __CUTOCL_SOLVER_SVD(T, R, const), int *lwork, gesvdjInfo_t params)                             \
  X(P##gesvdj, svd(call, {"A", a, m, n, lda}, s, {svd_job(job, thin), u, ldu},                     \
                   {svd_job(job, thin), v, ldv, true}, info),                                      \
    cusolverEigMode_t job, int thin, __CUTOCL_SOLVER_SVD(T, R, ), __CUTOCL_SOLVER_WORK(T),         \
    gesvdjInfo_t params)                                                                           \
  X(P##gesvdjBatched_bufferSize, ask(lwork), cusolverEigMode_t job,                                \
    __CUTOCL_SOLVER_SVD(T, R, const), int *lwork, gesvdjInfo_t params, int count)                  \
  X(P##gesvdjBatched, svd(call, {"A", a, m, n, lda}, s, {svd_job(job, false), u, ldu},             \
                          {svd_job(job, false), v, ldv, true}, info, count),                       \
    cusolverEigMode_t job, __CUTOCL_SOLVER_SVD(T, R, ), __CUTOCL_SOLVER_WORK(T),                   \
    gesvdjInfo_t params, int count)

#define __CUTOCL_SOLVER_TYPED(X, P, T, R, sy, orm, org)                                            \
  __CUTOCL_SOLVER_FACTORS(X, P, T, orm, org)                                                       \
  __CUTOCL_SOLVER_EIGENVALUES(X, P##sy, T, R)                                                      \
  __CUTOCL_SOLVER_SINGULAR_VALUES(X, P, T, R)

// The routines with 64-bit sizes, which take their types as arguments.
#define __CUTOCL_SOLVER_ANY(name, Q) cudaDataType name##_type, Q void *name
#define __CUTOCL_SOLVER_MATRIX(name, Q) __CUTOCL_SOLVER_ANY(name, Q), int64_t ld##name
#define __CUTOCL_SOLVER_SIZES size_t *device_bytes, size_t *host_bytes
#define __CUTOCL_SOLVER_BUFFERS                                                                    \
  void *device_buffer, size_t device_bytes, void *host_buffer, size_t host_bytes, int *info
#define __CUTOCL_SOLVER_BUFFERED(X, name, action, PARAMETERS)                                      \
  X(name##_bufferSize, ask(device_bytes, host_bytes),                                              \
    cusolverDnParams_t params, PARAMETERS(const), cudaDataType type, __CUTOCL_SOLVER_SIZES)        \
  X(name, action, cusolverDnParams_t params, PARAMETERS(), cudaDataType type,                      \
    __CUTOCL_SOLVER_BUFFERS)
#define __CUTOCL_SOLVER_A(rows) {"A", {a, a_type}, rows, n, lda}
#define __CUTOCL_SOLVER_EIGENPROBLEM {job, uplo, __CUTOCL_SOLVER_A(n), {w, w_type}, info}

#define __CUTOCL_XGETRF(Q) int64_t m, int64_t n, __CUTOCL_SOLVER_MATRIX(a, Q)
#define __CUTOCL_XPOTRF(Q) cublasFillMode_t uplo, int64_t n, __CUTOCL_SOLVER_MATRIX(a, Q)
#define __CUTOCL_XGEQRF(Q) __CUTOCL_XGETRF(Q), __CUTOCL_SOLVER_ANY(tau, Q)
#define __CUTOCL_XSYEVD(Q) cusolverEigMode_t job, __CUTOCL_XPOTRF(Q), __CUTOCL_SOLVER_ANY(w, Q)
#define __CUTOCL_XSYEVDX(Q)                                                                        \
  cusolverEigMode_t job, cusolverEigRange_t range, __CUTOCL_XPOTRF(Q), void *vl, void *vu,         \
  int64_t il, int64_t iu, int64_t *found, __CUTOCL_SOLVER_ANY(w, Q)
#define __CUTOCL_XSVD(Q)                                                                           \
  __CUTOCL_XGETRF(Q), __CUTOCL_SOLVER_ANY(s, Q), __CUTOCL_SOLVER_MATRIX(u, Q),                     \
  __CUTOCL_SOLVER_MATRIX(v, Q)
#define __CUTOCL_XGESVD(Q) signed char job_u, signed char job_v, __CUTOCL_XSVD(Q)
#define __CUTOCL_XTRTRI                                                                            \
  cublasFillMode_t uplo, cublasDiagType_t diag, int64_t n, __CUTOCL_SOLVER_MATRIX(a, )

#define __CUTOCL_SOLVER_UNTYPED(X)                                                                 \
  X(cusolverDnXgetrf_bufferSize, ask(device_bytes, host_bytes),                                    \
    cusolverDnParams_t params, __CUTOCL_XGETRF(const), cudaDataType type, __CUTOCL_SOLVER_SIZES)   \
  X(cusolverDnXgetrf, getrf(call, __CUTOCL_SOLVER_A(m), pivots, info), cusolverDnParams_t params,  \
    __CUTOCL_XGETRF(), int64_t *pivots, cudaDataType type, __CUTOCL_SOLVER_BUFFERS)                \
  X(cusolverDnXgetrs,                                                                              \
    getrs(call, trans, __CUTOCL_SOLVER_A(n), pivots, {"B", {b, b_type}, n, nrhs, ldb}, info),      \
    cusolverDnParams_t params, cublasOperation_t trans, int64_t n, int64_t nrhs,                   \
    __CUTOCL_SOLVER_MATRIX(a, const), const int64_t *pivots, __CUTOCL_SOLVER_MATRIX(b, ),          \
    int *info)                                                                                     \
  __CUTOCL_SOLVER_BUFFERED(X, cusolverDnXpotrf, potrf(call, uplo, __CUTOCL_SOLVER_A(n), info),     \
                           __CUTOCL_XPOTRF)                                                        \
  X(cusolverDnXpotrs,                                                                              \
    potrs(call, uplo, __CUTOCL_SOLVER_A(n), {"B", {b, b_type}, n, nrhs, ldb}, info),               \
    cusolverDnParams_t params, cublasFillMode_t uplo, int64_t n, int64_t nrhs,                     \
    __CUTOCL_SOLVER_MATRIX(a, const), __CUTOCL_SOLVER_MATRIX(b, ), int *info)                      \
  X(cusolverDnXtrtri_bufferSize, ask(device_bytes, host_bytes),                                    \
    __CUTOCL_XTRTRI, __CUTOCL_SOLVER_SIZES)                                                        \
  X(cusolverDnXtrtri, trtri(call, uplo, diag, __CUTOCL_SOLVER_A(n), info),                         \
    __CUTOCL_XTRTRI, __CUTOCL_SOLVER_BUFFERS)                                                      \
  __CUTOCL_SOLVER_BUFFERED(X, cusolverDnXgeqrf,                                                    \
    geqrf(call, __CUTOCL_SOLVER_A(m), {tau, tau_type}, info), __CUTOCL_XGEQRF)                     \
  __CUTOCL_SOLVER_BUFFERED(X, cusolverDnXsyevd, eigen(call, __CUTOCL_SOLVER_EIGENPROBLEM),         \
                           __CUTOCL_XSYEVD)                                                        \
  __CUTOCL_SOLVER_BUFFERED(X, cusolverDnXsyevdx,                                                   \
    deref(found) = select(call, __CUTOCL_SOLVER_EIGENPROBLEM,                                      \
                          {range, bound(vl, w_type), bound(vu, w_type), il, iu}),                  \
    __CUTOCL_XSYEVDX)                                                                              \
  X(cusolverDnXsyevBatched_bufferSize, ask(device_bytes, host_bytes), cusolverDnParams_t params,   \
    __CUTOCL_XSYEVD(const), cudaDataType type, __CUTOCL_SOLVER_SIZES, int64_t count)               \
  X(cusolverDnXsyevBatched, eigen(call, __CUTOCL_SOLVER_EIGENPROBLEM, count),                      \
    cusolverDnParams_t params, __CUTOCL_XSYEVD(), cudaDataType type, __CUTOCL_SOLVER_BUFFERS,      \
    int64_t count)                                                                                 \
  __CUTOCL_SOLVER_BUFFERED(X, cusolverDnXgesvd,                                                    \
    svd(call, __CUTOCL_SOLVER_A(m), {s, s_type}, {job_u, {u, u_type}, ldu},                        \
        {job_v, {v, v_type}, ldv}, info),                                                          \
    __CUTOCL_XGESVD)                                                                               \
  X(cusolverDnXgesvdp_bufferSize, ask(device_bytes, host_bytes), cusolverDnParams_t params,        \
    cusolverEigMode_t job, int thin, __CUTOCL_XSVD(const), cudaDataType type,                      \
    __CUTOCL_SOLVER_SIZES)                                                                         \
  X(cusolverDnXgesvdp,                                                                             \
    (deref(perturbation) = 0,                                                                      \
     svd(call, __CUTOCL_SOLVER_A(m), {s, s_type}, {svd_job(job, thin), {u, u_type}, ldu},          \
         {svd_job(job, thin), {v, v_type}, ldv, true}, info)),                                     \
    cusolverDnParams_t params, cusolverEigMode_t job, int thin, __CUTOCL_XSVD(), cudaDataType type,\
    __CUTOCL_SOLVER_BUFFERS, double *perturbation)

#define __CUTOCL_SOLVER_ROUTINES(X)                                                                \
  X(cusolverDnSetStream, handle->stream = stream, cudaStream_t stream)                             \
  X(cusolverDnGetStream, deref(stream) = handle->stream, cudaStream_t *stream)                     \
  X(cusolverDnSetDeterministicMode, handle->mode = mode, cusolverDeterministicMode_t mode)         \
  X(cusolverDnGetDeterministicMode, deref(mode) = handle->mode, cusolverDeterministicMode_t *mode) \
  __CUTOCL_SOLVER_TYPED(X, cusolverDnS, float, float, sy, ormqr, orgqr)                            \
  __CUTOCL_SOLVER_TYPED(X, cusolverDnD, double, double, sy, ormqr, orgqr)                          \
  __CUTOCL_SOLVER_TYPED(X, cusolverDnC, cuComplex, float, he, unmqr, ungqr)                        \
  __CUTOCL_SOLVER_TYPED(X, cusolverDnZ, cuDoubleComplex, double, he, unmqr, ungqr)                 \
  __CUTOCL_SOLVER_UNTYPED(X)
// clang-format on
