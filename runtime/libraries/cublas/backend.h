// Puts cuBLAS's terms into CLBlast's.
#pragma once

#include "cublas/routines.h"

#include <clblast.h>

/// A view as the three arguments that CLBlast takes for a vector or a matrix.
#define CUTOCL_VECTOR(view) (view).buffer, (view).offset, (view).row_step
#define CUTOCL_MATRIX(view) (view).buffer, (view).offset, (view).column_step

namespace cutocl::libraries::blas {

inline constexpr clblast::Layout kColumns = clblast::Layout::kColMajor;

template <class T> constexpr bool kIsComplex = !std::is_floating_point_v<T>;
template <class T> using RealOf = decltype(std::real(T()));

template <class T> T as(Number number) {
  if constexpr (kIsComplex<T>)
    return T(number);
  else
    return static_cast<T>(number.real());
}

/// Readies CLBlast for the queue's device.
void prepare_clblast(const Queue &queue);
void check_clblast(clblast::StatusCode status);

/// Calls `routine<T>(queue)` with the type of the work's arithmetic.
template <class Routine> void run_clblast(Work &work, const Routine &routine) {
  if (work.is_soft)
    work.queue.require_doubles();
  prepare_clblast(work.queue);
  cl_command_queue *queue = &work.queue.handle;
  if (work.type == CUDA_R_32F)
    check_clblast(routine.template operator()<float>(queue));
  else if (work.type == CUDA_R_64F)
    check_clblast(routine.template operator()<double>(queue));
  else if (work.type == CUDA_C_32F)
    check_clblast(routine.template operator()<std::complex<float>>(queue));
  else
    check_clblast(routine.template operator()<std::complex<double>>(queue));
}

// These fail for a value that is none of the enumeration's.
clblast::Transpose to_clblast(cublasOperation_t operation, Type type);
clblast::Triangle to_clblast(cublasFillMode_t half);
clblast::Diagonal to_clblast(cublasDiagType_t diagonal);
clblast::Side to_clblast(cublasSideMode_t side);

struct ClblastTriangle {
  ClblastTriangle(Triangle triangle, Type type)
      : half(to_clblast(triangle.half)), operation(to_clblast(triangle.operation, type)),
        diagonal(to_clblast(triangle.diagonal)) {}

  clblast::Triangle half;
  clblast::Transpose operation;
  clblast::Diagonal diagonal;
};

/// The square matrix on one side of an m by n one.
Operand square_beside(clblast::Side side, Data a, Int m, Int n, Int lda, Int count = 1);

/// The factors and operands of C = alpha A B + beta C, or its like.
struct Product {
  Number alpha, beta;
  View a, b, c;
};

/// The batch of products, each with an inner size of `k`.
void multiply(Work &work, clblast::Transpose on_a, clblast::Transpose on_b, Int k,
              const Product &p);

}  // namespace cutocl::libraries::blas
