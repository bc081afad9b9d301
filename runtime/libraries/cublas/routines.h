// The routines, for elements of any type. cutocl/cublas/routines.h gives them cuBLAS's names.
#pragma once

#include <optional>

#include "cublas/work.h"

namespace cutocl::libraries::blas {

/// The type in which the program asks for the arithmetic; by default, the elements' own.
using Execution = std::optional<Type>;

/// Within a catch block: reports the exception, and returns its status.
cublasStatus_t status_of_exception(const char *call) noexcept;

// Level 1: vectors.cpp and reductions.cpp.

void axpy(const Call &call, Int n, Data alpha, Data x, Int incx, Data y, Int incy, Execution = {});
void scal(const Call &call, Int n, Data alpha, Data x, Int incx, Execution = {});
void copy(const Call &call, Int n, Data x, Int incx, Data y, Int incy);
void exchange(const Call &call, Int n, Data x, Int incx, Data y, Int incy);
void rot(const Call &call, Int n, Data x, Int incx, Data y, Int incy, Data c, Data s);

enum class Reduction : cl_int { Dot, ConjugateDot, Magnitudes, Norm, Peak, Largest, Smallest };

void reduce(const Call &call, Reduction kind, Int n, Data x, Int incx, Data result, Execution = {});
void dot(const Call &call, bool conjugates, Int n, Data x, Int incx, Data y, Int incy, Data result,
         Execution = {});

/// Stores the largest magnitude in a packed batch of matrices.
void store_peak(Work &work, const View &packed, const View &result);

/// The type for the arithmetic of a routine on these operands. Fails if they do not go together.
Type arithmetic_for(std::initializer_list<Data> operands, Execution execution);

// Level 2: matrix_vector.cpp. Without `y`, syr is the update of rank 1.

struct Band {
  Int below, above;
};

struct Triangle {
  cublasFillMode_t half;
  cublasOperation_t operation;
  cublasDiagType_t diagonal;
};

void gemv(const Call &call, cublasOperation_t operation, Int m, Int n, Data alpha, Data a, Int lda,
          Data x, Int incx, Data beta, Data y, Int incy, std::optional<Band> band = {});
void symv(const Call &call, cublasFillMode_t half, Int n, Data alpha, Data a, Int lda, Data x,
          Int incx, Data beta, Data y, Int incy);
void trmv(const Call &call, Triangle triangle, Int n, Data a, Int lda, Data x, Int incx);
void ger(const Call &call, bool conjugates, Int m, Int n, Data alpha, Data x, Int incx, Data y,
         Int incy, Data a, Int lda);
void syr(const Call &call, cublasFillMode_t half, Int n, Data alpha, Data x, Int incx, Data y,
         Int incy, Data a, Int lda);

// Level 3: matrix_matrix.cpp. Without `b`, syrk is the update of rank k.

struct Strides {
  Int a, b, c;
};

/// The factor of a product into `result` that is computed as `compute` says.
Data factor(const void *pointer, int compute, Type result);

void gemm(const Call &call, cublasOperation_t on_a, cublasOperation_t on_b, Int m, Int n, Int k,
          Data alpha, Data a, Int lda, Data b, Int ldb, Data beta, Data c, Int ldc, Int count = 1,
          Strides strides = {});
void symm(const Call &call, bool is_hermitian, cublasSideMode_t side, cublasFillMode_t half, Int m,
          Int n, Data alpha, Data a, Int lda, Data b, Int ldb, Data beta, Data c, Int ldc);
void syrk(const Call &call, bool is_hermitian, cublasFillMode_t half, cublasOperation_t operation,
          Int n, Int k, Data alpha, Data a, Int lda, Data b, Int ldb, Data beta, Data c, Int ldc);
void trmm(const Call &call, cublasSideMode_t side, Triangle triangle, Int m, Int n, Data alpha,
          Data a, Int lda, Data b, Int ldb, Data c, Int ldc);
void geam(const Call &call, cublasOperation_t on_a, cublasOperation_t on_b, Int m, Int n,
          Data alpha, Data a, Int lda, Data beta, Data b, Int ldb, Data c, Int ldc);
void dgmm(const Call &call, cublasSideMode_t side, Int m, Int n, Data a, Int lda, Data x, Int incx,
          Data c, Int ldc);

// Triangular systems: triangles.cpp.

void trsv(const Call &call, Triangle triangle, Int n, Data a, Int lda, Data x, Int incx);
void trsm(const Call &call, cublasSideMode_t side, Triangle triangle, Int m, Int n, Data alpha,
          Data a, Int lda, Data b, Int ldb, Int count = 1);

// Batches of systems: solvers.cpp. `info` is on the host, and `infos` on the device.

void getrf(const Call &call, int n, Data a, int lda, const int *pivots, const int *infos,
           int count);
void getrs(const Call &call, cublasOperation_t operation, int n, int sides, Data a, int lda,
           const int *pivots, Data b, int ldb, int *info, int count);
void invert(const Call &call, bool is_factorised, int n, Data a, int lda, const int *pivots, Data c,
            int ldc, const int *infos, int count);
void gels(const Call &call, cublasOperation_t operation, int m, int n, int sides, Data a, int lda,
          Data c, int ldc, int *info, const int *infos, int count);

}  // namespace cutocl::libraries::blas
