// Eigenvalues of Hermitian matrices, and singular values. LAPACK may loop or end the process on a
// matrix that is not finite, so such a one gets NaNs and counts as not converging.
#include "cusolver/routines.h"

namespace cutocl::libraries::solver {
namespace {

constexpr int kNotConverged = 1;

int unless_out_of_memory(int info) {
  require(info != LAPACK_WORK_MEMORY_ERROR, cudaErrorMemoryAllocation);
  return info;
}

void check_problem(const Eigenproblem &problem) {
  letter_of(problem.job);
  letter_of(problem.half);
  require(problem.form >= CUSOLVER_EIG_TYPE_1 && problem.form <= CUSOLVER_EIG_TYPE_3);
  problem.a.require_type(problem.a.type);
  Operand("W", problem.values, 0).require_type(real_part(problem.a.type));
}

/// Finds all of the spectrum, and stores the selected part. Returns the info and that part's size.
std::pair<int, int> solve_problem(Queue &queue, const Eigenproblem &problem, Int index,
                                  const Selection &selection) {
  const char job = letter_of(problem.job), uplo = letter_of(problem.half);
  const int n = problem.a.rows;
  Operand vectors = problem.a.item(queue, index),
          values = Operand("W", problem.values, n).item(queue, index);
  HostMatrix a(queue, vectors), w(values.type, 1, n);
  HostMatrix b = problem.b ? HostMatrix(queue, *problem.b) : HostMatrix(a.type, 0, 0);
  int info = kNotConverged;
  if (!a.is_finite(uplo) || !b.is_finite(uplo)) {
    a.fill(NAN);
    w.fill(NAN);
  } else if (problem.b) {
    info = CUTOCL_EITHER(a, sygvd, hegvd, problem.form, job, uplo, n, a, a.ld, b, b.ld, w);
    b.store(queue, *problem.b);
  } else {
    info = CUTOCL_EITHER(a, syevd, heevd, job, uplo, n, a, a.ld, w);
  }
  int begin = 0, end = n;
  if (selection.range == CUSOLVER_EIG_RANGE_I) {
    begin = static_cast<int>(selection.first - 1);
    end = static_cast<int>(selection.last);
  } else if (selection.range == CUSOLVER_EIG_RANGE_V) {
    while (begin < end && w.get(0, begin).real() <= selection.low)
      ++begin;
    while (begin < end && w.get(0, end - 1).real() > selection.high)
      --end;
  }
  values.rows = vectors.columns = end - begin;
  w.store(queue, values, begin);
  if (job == 'V')
    a.store(queue, vectors, begin);
  return {unless_out_of_memory(info), end - begin};
}

/// Where the singular vectors of this length go. It is empty if they have no place of their own.
Operand place_of(const char *name, const Vectors &vectors, const Operand &a, int length,
                 bool are_columns) {
  if (std::string_view("ASON").find(vectors.job) == std::string_view::npos)
    fail(cudaErrorInvalidValue, concat("the job for ", name, " is not A, S, O or N"));
  if (vectors.job == 'O' || vectors.job == 'N')
    return {name, {nullptr, a.type}, 0};
  const int count = vectors.job == 'A' ? length : std::min(a.rows, a.columns);
  const Operand place = are_columns ? Operand(name, vectors.data, length, count, vectors.ld)
                                    : Operand(name, vectors.data, count, length, vectors.ld);
  place.require_type(a.type);
  return place;
}

}  // namespace

void eigen(const Call &call, const Eigenproblem &problem, Int count) {
  check_problem(problem);
  call.submit(problem.infos, count, [=](Queue &queue, Int index) {
    return solve_problem(queue, problem, index, {}).first;
  });
}

int select(const Call &call, const Eigenproblem &problem, const Selection &selection) {
  check_problem(problem);
  const Int n = problem.a.rows;
  const bool is_valid =
      selection.range == CUSOLVER_EIG_RANGE_I ? selection.first >= 1 && selection.last <= n &&
                                                    selection.last >= selection.first - (n == 0)
      : selection.range == CUSOLVER_EIG_RANGE_V ? selection.low < selection.high
                                                : selection.range == CUSOLVER_EIG_RANGE_ALL;
  if (!is_valid)
    fail(cudaErrorInvalidValue, "the range of eigenvalues is invalid");
  std::pair<int, int> result;
  submit_now(call.name, call.handle.stream, std::make_shared<Workspace>(), [&](Queue &queue) {
    result = solve_problem(queue, problem, 0, selection);
    queue.write("info", problem.infos, Lines{sizeof(int)}, &result.first);
  });
  return result.second;
}

signed char svd_job(cusolverEigMode_t job, bool is_thin) {
  return letter_of(job) == 'N' ? 'N' : is_thin ? 'S' : 'A';
}

void svd(const Call &call, const Operand &a, Data values, const Vectors &left, const Vectors &right,
         const int *infos, int count) {
  const Operand s("S", values, std::min(a.rows, a.columns)),
      u = place_of("U", left, a, a.rows, true),
      v = place_of("V", right, a, a.columns, right.are_columns);
  a.require_type(a.type);
  s.require_type(real_part(a.type));
  if (left.job == 'O' && right.job == 'O')
    fail(cudaErrorInvalidValue, "U and V cannot both overwrite A");
  call.submit(infos, count, [=](Queue &queue, Int index) {
    HostMatrix matrix(queue, a.item(queue, index)), sigma(s.type, s.rows, 1),
        rest = sigma, us(a.type, u.rows, u.columns);
    HostMatrix vt = right.are_columns ? HostMatrix(a.type, v.columns, v.rows)
                                      : HostMatrix(a.type, v.rows, v.columns);
    int info = kNotConverged;
    if (matrix.is_finite())
      info = CUTOCL_LAPACK(matrix, gesvd, left.job, right.job, a.rows, a.columns, matrix, matrix.ld,
                           sigma, us, us.ld, vt, vt.ld, rest);
    else
      for (HostMatrix *result : {&matrix, &sigma, &us, &vt})
        result->fill(NAN);
    sigma.store(queue, s.item(queue, index));
    us.store(queue, u.item(queue, index));
    (right.are_columns ? vt.adjoint() : vt).store(queue, v.item(queue, index));
    if (left.job == 'O' || right.job == 'O')
      matrix.store(queue, a);
    return unless_out_of_memory(info);
  });
}

}  // namespace cutocl::libraries::solver
