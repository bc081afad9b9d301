// The routines, for every format and type. cutocl/cusparse/routines.h gives them cuSPARSE's names.
#pragma once

#include "cusparse/entries.h"

#include <optional>

struct cusparseContext {
  cudaStream_t stream = nullptr;
  cusparsePointerMode_t pointer_mode = CUSPARSE_POINTER_MODE_HOST;
  std::shared_ptr<cutocl::libraries::Workspace> workspace =
      std::make_shared<cutocl::libraries::Workspace>();
};

// What routines leave for later ones is shared, because a graph may outlive the descriptor.

struct cusparseSpGEMMDescr {
  std::int64_t products = 0;
  std::shared_ptr<const cutocl::libraries::sparse::Entries> result;
};

namespace cutocl::libraries::sparse {

/// The host's copy of a triangular matrix.
struct Triangle {
  struct Copy {
    Entries as_stored;
    Rows others;  // the entries of the triangle that are not on the diagonal
    Numbers diagonal;
  };
  Sparse matrix;
  std::shared_ptr<Copy> copy;
};

struct Factorisation {
  /// The first row with no diagonal, in the matrix's base, or -1.
  std::shared_ptr<int> zero_pivot = std::make_shared<int>(-1);
};

}  // namespace cutocl::libraries::sparse

struct cusparseSpSVDescr : cutocl::libraries::sparse::Triangle {};
struct cusparseSpSMDescr : cutocl::libraries::sparse::Triangle {};
struct csric02Info : cutocl::libraries::sparse::Factorisation {};
struct csrilu02Info : cutocl::libraries::sparse::Factorisation {
  struct Boost {
    cutocl::libraries::Factor tolerance, value;
  };
  std::optional<Boost> boost;
};

namespace cutocl::libraries::sparse {

/// A call from the program.
struct Call {
  bool has_scalars_on_device() const { return handle.pointer_mode == CUSPARSE_POINTER_MODE_DEVICE; }
  Factor factor(Data data) const { return {has_scalars_on_device(), data}; }
  void submit(std::function<void(Queue &)> work) const {
    libraries::submit(name, handle.stream, handle.workspace, std::move(work));
  }
  void submit_now(std::function<void(Queue &)> work) const {
    libraries::submit_now(name, handle.stream, handle.workspace, std::move(work));
  }
  /// Submits work that finds one number, which goes where the pointer mode says.
  void find(int *result, const std::function<int(Queue &)> &work) const;

  const char *name;
  cusparseContext &handle;
};

// On the device: products.cpp.

enum class Exchange : cl_int { Gather, Scatter, Add, Rotate };

void exchange(const Call &call, Exchange kind, const Sparse &x, const Dense &y,
              const void *first_factor = nullptr, const void *second_factor = nullptr);
void axpby(const Call &call, const void *alpha, const Sparse &x, const void *beta, const Dense &y);
void dot(const Call &call, cusparseOperation_t operation, Sparse x, const Dense &y, Data result);
void multiply(const Call &call, const void *alpha, const Sparse &a, const Dense &b,
              const void *beta, const Dense &c, Type type);
void sample(const Call &call, const void *alpha, const Dense &a, const Dense &b, const void *beta,
            const Sparse &c, Type type);

// The rest work on the host. Conversions and sorts: conversions.cpp.

void convert(const Call &call, const Sparse &from, const Sparse &to, bool with_values);
void to_dense(const Call &call, const Sparse &from, const Dense &to);
void find_entries(const Call &call, const Dense &from, Sparse &to);
void to_sparse(const Call &call, const Dense &from, const Sparse &to);
void count_entries(const Call &call, cusparseDirection_t direction, const Dense &matrix,
                   const int *counts, int *total);
void count_up(const Call &call, int count, const int *order);
void sort_coordinates(const Call &call, int count, const int *major, const int *minor,
                      const int *order);
/// The matrix's values are the permutation.
void sort_rows(const Call &call, const Sparse &matrix);

// Sums and products of two sparse matrices: merges.cpp.

void find_sum(const Call &call, const Sparse &a, const Sparse &b, const Sparse &c, int *count);
void add(const Call &call, Data alpha, const Sparse &a, Data beta, const Sparse &b,
         const Sparse &c);
void count_products(const Call &call, const Sparse &a, const Sparse &b, cusparseSpGEMMDescr &plan);
void find_product(const Call &call, const Sparse &a, const Sparse &b, Sparse &c,
                  cusparseSpGEMMDescr &plan);
void store_pattern(const Call &call, const cusparseSpGEMMDescr &plan, const Sparse &c);
void store_product(const Call &call, Data alpha, const cusparseSpGEMMDescr &plan, Data beta,
                   const Sparse &c);
void repeat_product(const Call &call, Data alpha, const Sparse &a, const Sparse &b, Data beta,
                    const Sparse &c);

// Triangular and tridiagonal systems: systems.cpp.

void analyse(const Call &call, const Sparse &matrix, Triangle &triangle);
void update(const Call &call, const Triangle &triangle, const void *values, bool is_diagonal);
void solve(const Call &call, Data alpha, const Triangle &triangle, const Dense &b, const Dense &c);
/// In a batch, each column of b has its own bands, as far apart as the columns.
void solve_tridiagonal(const Call &call, int size, int count, std::array<Data, 3> bands, Data b,
                       int ld, bool is_batch);

// Incomplete factorisations: incomplete.cpp.

void find_diagonal(const Call &call, const Sparse &matrix, const Factorisation &info);
void set_boost(const Call &call, csrilu02Info &info, bool is_enabled, Data tolerance, Data value);
void factorise(const Call &call, const Sparse &matrix, const csrilu02Info &info);
void factorise(const Call &call, const Sparse &matrix, const csric02Info &info);
cusparseStatus_t zero_pivot(const Call &call, const Factorisation &info, int *position);

}  // namespace cutocl::libraries::sparse
