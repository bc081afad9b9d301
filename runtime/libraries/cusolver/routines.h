// The routines, for elements of any type. cutocl/cusolver/routines.h gives them cuSOLVER's names.
#pragma once

#include "cusolver/host_matrix.h"

#include <optional>

struct cusolverDnContext {
  cudaStream_t stream = nullptr;
  cusolverDeterministicMode_t mode = CUSOLVER_DETERMINISTIC_RESULTS;
};

namespace cutocl::libraries::solver {

/// A call from the program.
struct Call {
  /// Works on one problem of a batch, and returns LAPACK's info.
  using Work = std::function<int(Queue &, Int index)>;
  /// Queues the work for each problem, and stores its info on the device.
  void submit(const int *infos, Int count, const Work &work) const;

  const char *name;
  cusolverDnContext &handle;
};

// Factorisations: factors.cpp. Without pivots, no rows are exchanged.

void getrf(const Call &call, const Operand &a, Data pivots, const int *info);
void getrs(const Call &call, cublasOperation_t operation, const Operand &a, Data pivots,
           const Operand &b, const int *info);
void potrf(const Call &call, cublasFillMode_t half, const Operand &a, const int *infos,
           int count = 1);
void potrs(const Call &call, cublasFillMode_t half, const Operand &a, const Operand &b,
           const int *info, int count = 1);
void potri(const Call &call, cublasFillMode_t half, const Operand &a, const int *info);
void trtri(const Call &call, cublasFillMode_t half, cublasDiagType_t diagonal, const Operand &a,
           const int *info);
void geqrf(const Call &call, const Operand &a, Data tau, const int *info);
void ormqr(const Call &call, cublasSideMode_t side, cublasOperation_t operation, const Operand &a,
           Data tau, const Operand &c, const int *info);
void orgqr(const Call &call, const Operand &a, const Operand &tau, const int *info);

// Eigenvalues and singular values: spectra.cpp.

struct Eigenproblem {
  cusolverEigMode_t job;
  cublasFillMode_t half;
  Operand a;
  Data values;
  const int *infos;
  std::optional<Operand> b;  // of a generalised problem
  cusolverEigType_t form = CUSOLVER_EIG_TYPE_1;
};

/// The eigenvalues above `low` up to `high`, or from the `first` to the `last`, counting from 1.
struct Selection {
  cusolverEigRange_t range = CUSOLVER_EIG_RANGE_ALL;
  double low = 0, high = 0;
  Int first = 0, last = 0;
};

void eigen(const Call &call, const Eigenproblem &problem, Int count = 1);
/// Returns how many it found.
int select(const Call &call, const Eigenproblem &problem, const Selection &selection);

/// Which left or right singular vectors are wanted, by LAPACK's letter, and where.
struct Vectors {
  signed char job;
  Data data;
  Int ld;
  bool are_columns = false;  // V, and not its adjoint
};

signed char svd_job(cusolverEigMode_t job, bool is_thin);
void svd(const Call &call, const Operand &a, Data values, const Vectors &left, const Vectors &right,
         const int *infos, int count = 1);

}  // namespace cutocl::libraries::solver
