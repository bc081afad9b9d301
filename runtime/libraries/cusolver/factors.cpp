// LU, Cholesky and QR factorisations, and the routines that use their factors. They call LAPACKE's
// _work functions, which let a NaN through.
#include "cusolver/routines.h"

#include <numeric>

namespace cutocl::libraries::solver {
namespace {

/// Room for LAPACK's blocked QR routines, whose blocks have up to 64 columns.
HostMatrix qr_workspace(const HostMatrix &matrix) {
  return {matrix.type, (std::max(matrix.rows, matrix.columns) + 65) * 64, 1};
}

/// LAPACK has no LU factorisation without pivoting.
int factorise_in_order(HostMatrix &a) {
  int info = 0;
  for (int k = 0; k < std::min(a.rows, a.columns); ++k) {
    const Number pivot = a.get(k, k);
    if (pivot == 0.0) {
      info = info ? info : k + 1;
      continue;
    }
    for (int row = k + 1; row < a.rows; ++row)
      a.set(row, k, a.get(row, k) / pivot);
    for (int column = k + 1; column < a.columns; ++column) {
      const Number above = a.get(k, column);
      for (int row = k + 1; row < a.rows; ++row)
        a.set(row, column, a.get(row, column) - a.get(row, k) * above);
    }
  }
  return info;
}

/// The low halves of pivots of either width.
Lines pivot_lines(Data pivots, size_t count) {
  return {sizeof(int), count, info_of(pivots.type).size};
}

/// Queues a routine that changes each matrix in place.
void change(const Call &call, const Operand &a, const int *infos, int count,
            const std::function<int(Queue &, HostMatrix &)> &routine) {
  a.require_type(a.type);
  call.submit(infos, count, [=](Queue &queue, Int index) {
    const Operand item = a.item(queue, index);
    HostMatrix matrix(queue, item);
    const int info = routine(queue, matrix);
    matrix.store(queue, item);
    return info;
  });
}

}  // namespace

void getrf(const Call &call, const Operand &a, Data pivots, const int *info) {
  change(call, a, info, 1, [=](Queue &queue, HostMatrix &lu) {
    if (!pivots.pointer)
      return factorise_in_order(lu);
    std::vector<int> rows(std::min(lu.rows, lu.columns));
    const int result = CUTOCL_LAPACK(lu, getrf_work, lu.rows, lu.columns, lu, lu.ld, rows.data());
    const std::vector<Int> wide(rows.begin(), rows.end());
    queue.write("the array of pivots", pivots.pointer,
                Lines{rows.size() * info_of(pivots.type).size},
                pivots.type == CUDA_R_64I ? static_cast<const void *>(wide.data()) : rows.data());
    return result;
  });
}

void getrs(const Call &call, cublasOperation_t operation, const Operand &a, Data pivots,
           const Operand &b, const int *info) {
  const char letter = letter_of("the operation", operation, "NTC");
  a.require_type(b.type);
  change(call, b, info, 1, [=](Queue &queue, HostMatrix &x) {
    HostMatrix lu(queue, a);
    std::vector<int> rows(a.rows);
    std::iota(rows.begin(), rows.end(), 1);
    if (pivots.pointer) {
      const auto bytes =
          queue.read("the array of pivots", pivots.pointer, pivot_lines(pivots, a.rows));
      std::copy(bytes.begin(), bytes.end(), reinterpret_cast<char *>(rows.data()));
    }
    for (const int row : rows)
      if (row < 1 || row > a.rows)
        fail(cudaErrorInvalidValue, concat("the pivot ", row, " is no row of A"));
    return CUTOCL_LAPACK(x, getrs_work, letter, x.rows, x.columns, lu, lu.ld, rows.data(), x, x.ld);
  });
}

void potrf(const Call &call, cublasFillMode_t half, const Operand &a, const int *infos, int count) {
  change(call, a, infos, count, [uplo = letter_of(half)](Queue &, HostMatrix &factor) {
    return CUTOCL_LAPACK(factor, potrf_work, uplo, factor.rows, factor, factor.ld);
  });
}

void potrs(const Call &call, cublasFillMode_t half, const Operand &a, const Operand &b,
           const int *info, int count) {
  require(count >= 0);
  a.require_type(b.type);
  // The whole batch has one info.
  call.submit(info, 1, [=, uplo = letter_of(half)](Queue &queue, Int) {
    for (int index = 0; index < count; ++index) {
      const Operand sides = b.item(queue, index);
      HostMatrix factor(queue, a.item(queue, index)), x(queue, sides);
      CUTOCL_LAPACK(x, potrs_work, uplo, x.rows, x.columns, factor, factor.ld, x, x.ld);
      x.store(queue, sides);
    }
    return 0;
  });
}

void potri(const Call &call, cublasFillMode_t half, const Operand &a, const int *info) {
  change(call, a, info, 1, [uplo = letter_of(half)](Queue &, HostMatrix &factor) {
    return CUTOCL_LAPACK(factor, potri_work, uplo, factor.rows, factor, factor.ld);
  });
}

void trtri(const Call &call, cublasFillMode_t half, cublasDiagType_t diagonal, const Operand &a,
           const int *info) {
  const char uplo = letter_of(half), unit = letter_of("the kind of diagonal", diagonal, "NU");
  change(call, a, info, 1, [=](Queue &, HostMatrix &triangle) {
    return CUTOCL_LAPACK(triangle, trtri_work, uplo, unit, triangle.rows, triangle, triangle.ld);
  });
}

void geqrf(const Call &call, const Operand &a, Data tau, const int *info) {
  const Operand scales("tau", tau, std::min(a.rows, a.columns));
  scales.require_type(a.type);
  change(call, a, info, 1, [=](Queue &queue, HostMatrix &qr) {
    HostMatrix found(qr.type, scales.rows, 1), work = qr_workspace(qr);
    const int result =
        CUTOCL_LAPACK(qr, geqrf_work, qr.rows, qr.columns, qr, qr.ld, found, work, work.rows);
    found.store(queue, scales);
    return result;
  });
}

void ormqr(const Call &call, cublasSideMode_t side, cublasOperation_t operation, const Operand &a,
           Data tau, const Operand &c, const int *info) {
  const char from = letter_of("the side", side, "LR"),
             letter = letter_of("the operation", operation, is_complex(c.type) ? "NTC" : "NTT");
  if (is_complex(c.type) && letter == 'T')
    fail(cudaErrorInvalidValue, "the operation on a complex Q must be N or C");
  if (a.columns > a.rows)
    fail(cudaErrorInvalidValue, "there are more reflections than Q has rows");
  change(call, c, info, 1, [=](Queue &queue, HostMatrix &x) {
    HostMatrix qr(queue, a), scales(queue, {"tau", tau, a.columns}), work = qr_workspace(x);
    return CUTOCL_EITHER(x, ormqr_work, unmqr_work, from, letter, x.rows, x.columns, qr.columns, qr,
                         qr.ld, scales, x, x.ld, work, work.rows);
  });
}

void orgqr(const Call &call, const Operand &a, const Operand &tau, const int *info) {
  if (a.columns > a.rows || tau.rows > a.columns)
    fail(cudaErrorInvalidValue, "the sizes must satisfy m >= n >= k");
  change(call, a, info, 1, [=](Queue &queue, HostMatrix &q) {
    HostMatrix scales(queue, tau), work = qr_workspace(q);
    return CUTOCL_EITHER(q, orgqr_work, ungqr_work, q.rows, q.columns, scales.rows, q, q.ld, scales,
                         work, work.rows);
  });
}

}  // namespace cutocl::libraries::solver
