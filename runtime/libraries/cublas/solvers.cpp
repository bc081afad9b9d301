// The routines that factorise, solve and invert batches of small matrices.
#include "cublas/routines.h"
#include "solvers.cl.h"

namespace cutocl::libraries::blas {
namespace {

constexpr size_t kSolvingGroup = 32;

/// `each` integers for each matrix, which the program may leave out.
struct Integers {
  Integers(Work &work, const char *name, const int *pointer, Int each, Int count)
      : is_given(pointer != nullptr) {
    const Operand operand = matrix(name, pointer, each, 1, each, count, each);
    view = is_given ? work.locate(operand) : work.scratch(operand.shape, CUDA_R_32I);
  }

  cl_int is_given;
  View view;
};

template <class... Arguments>
void run_solver(Work &work, const char *name, size_t items, size_t matrices,
                const Arguments &...arguments) {
  work.run(work.kernel(solvers_source, name, work.type, work.type),
           {{items, matrices, 1}, {kSolvingGroup, 1, 1}}, arguments...);
}

void factorise(Work &work, const View &a, const Integers &pivots, const Integers &infos) {
  run_solver(work, "factorise", a.count * kSolvingGroup, 1, static_cast<cl_int>(a.rows), a,
             pivots.is_given, pivots.view, infos.view);
}

/// With `infos`, it inverts.
void solve(Work &work, cublasOperation_t operation, const View &a, const Integers &pivots,
           const View &b, const Integers *infos) {
  run_solver(work, "solve", b.columns, b.count, static_cast<cl_int>(a.rows),
             static_cast<cl_int>(b.columns), static_cast<cl_int>(operation), a, pivots.is_given,
             pivots.view, b, cl_int{infos != nullptr}, (infos ? *infos : pivots).view);
}

/// Tells the program the position of the first bad argument, as LAPACK does.
void report_arguments(int *info, std::initializer_list<std::pair<int, bool>> checks) {
  deref(info) = 0;
  for (const auto &[position, is_good] : checks)
    if (!is_good) {
      *info = -position;
      fail(cudaErrorInvalidValue, concat("argument ", position, " after the handle is invalid"));
    }
}

}  // namespace

void getrf(const Call &call, int n, Data a, int lda, const int *pivots, const int *infos,
           int count) {
  const Operand operand = matrix("A", a, n, n, lda, count);
  if (!operand.shape.is_empty())
    call.submit(a.type, [=](Work &work) {
      factorise(work, work.update(operand), {work, "pivots", pivots, n, count},
                {work, "infos", infos, 1, count});
    });
}

void getrs(const Call &call, cublasOperation_t operation, int n, int sides, Data a, int lda,
           const int *pivots, Data b, int ldb, int *info, int count) {
  report_arguments(info, {{1, static_cast<unsigned>(operation) <= CUBLAS_OP_C},
                          {2, n >= 0},
                          {3, sides >= 0},
                          {5, lda >= std::max(n, 1)},
                          {8, ldb >= std::max(n, 1)}});
  const Operand result = matrix("B", b, n, sides, ldb, count);
  if (!result.shape.is_empty())
    call.submit(a.type, [=](Work &work) {
      solve(work, operation, work.read(matrix("A", a, n, n, lda, count)),
            {work, "pivots", pivots, n, count}, work.update(result), nullptr);
    });
}

void invert(const Call &call, bool is_factorised, int n, Data a, int lda, const int *pivots, Data c,
            int ldc, const int *infos, int count) {
  const Operand operand = matrix("A", a, n, n, lda, count),
                result = matrix("C", c, n, n, ldc, count);
  if (operand.shape.is_empty())
    return;
  call.submit(a.type, [=](Work &work) {
    const View factors = work.read(operand, is_factorised ? Packing::IfNeeded : Packing::Always);
    const Integers errors(work, "infos", infos, 1, count);
    Integers rows(work, "pivots", pivots, n, count);
    if (!is_factorised) {
      rows.is_given = 1;
      factorise(work, factors, rows, errors);
    }
    solve(work, CUBLAS_OP_N, factors, rows, work.overwrite(result), &errors);
  });
}

void gels(const Call &call, cublasOperation_t operation, int m, int n, int sides, Data a, int lda,
          Data c, int ldc, int *info, const int *infos, int count) {
  report_arguments(info, {{2, m >= 0},
                          {3, n >= 0},
                          {4, sides >= 0},
                          {6, lda >= std::max(m, 1)},
                          {8, ldc >= std::max(m, 1)}});
  if (operation != CUBLAS_OP_N || m < n)
    fail(cudaErrorNotSupported,
         "as in cuBLAS, A must be untransposed and at least as tall as wide");
  const Operand operand = matrix("A", a, m, n, lda, count),
                result = matrix("C", c, m, sides, ldc, count);
  if (!operand.shape.is_empty() && !result.shape.is_empty())
    call.submit(a.type, [=](Work &work) {
      run_solver(work, "fit", count, 1, count, m, n, sides, work.update(operand),
                 work.update(result), Integers(work, "infos", infos, 1, count).view);
    });
}

}  // namespace cutocl::libraries::blas
