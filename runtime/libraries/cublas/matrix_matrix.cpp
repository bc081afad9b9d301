// The level 3 routines, and cuBLAS's additions to them.
#include "cublas/backend.h"
#include "cublas/tiles.h"

namespace cutocl::libraries::blas {
namespace {

/// The others are flags.
constexpr int kMathModeBits = 15;

/// Sets all of C. BLAS reads neither A nor B if alpha is zero, and not C if beta is.
void set_product(Work &work, Number alpha, const Operand &a, const Operand &b, Number beta,
                 const Operand &c, const std::function<void(Work &, const Product &)> &routine) {
  const View result = beta == 0.0 ? work.overwrite(c) : work.update(c);
  if (alpha == 0.0 || a.shape.is_empty())
    work.combine(result, beta, result, 0, result);
  else
    routine(work, {alpha, beta, work.read(a), work.read(b), result});
}

void submit_matrix_product(const Call &call, Data alpha, const Operand &a, const Operand &b,
                           Data beta, const Operand &c,
                           std::function<void(Work &, const Product &)> routine) {
  if (c.shape.is_empty())
    return;
  call.submit(alpha.type, [=, first = call.factor(alpha), second = call.factor(beta),
                           routine = std::move(routine)](Work &work) {
    set_product(work, first.value(work.queue), a, b, second.value(work.queue), c, routine);
  });
}

void require_product_types(Type factor, Type a, Type b, Type c) {
  const Type arithmetic = info_of(factor).arithmetic;
  const bool is_integral = factor == CUDA_R_32I;
  if (a != b || (is_integral ? a != CUDA_R_8I || c != CUDA_R_32I
                             : info_of(a).arithmetic != arithmetic || c == CUDA_R_8I ||
                                   info_of(c).arithmetic != arithmetic))
    fail(cudaErrorNotSupported,
         concat("cannot multiply ", info_of(a).name, " by ", info_of(b).name, " into ",
                info_of(c).name, " with arithmetic in ", info_of(factor).name));
}

/// Whether CLBlast multiplies in place. Its other way with a batch, for large matrices, can ignore
/// offsets and strides.
bool is_small_product(const Work &work, Int m, Int n, Int k) {
  using enum clblast::Precision;
  const clblast::Precision real = is_double(work.type) ? kDouble : kSingle;
  const clblast::Precision complex = is_double(work.type) ? kComplexDouble : kComplexSingle;
  std::unordered_map<std::string, size_t> settings;
  check_clblast(clblast::RetrieveParameters(work.queue.device, "GemmRoutine",
                                            is_complex(work.type) ? complex : real, settings));
  const Int side = settings.at("XGEMM_MIN_INDIRECT_SIZE");
  return m * n * k < side * side * side;
}

template <class T>
clblast::StatusCode multiply_each(Work &work, clblast::Transpose on_a, clblast::Transpose on_b,
                                  Int k, const Product &p) {
  cl_command_queue *queue = &work.queue.handle;
  // With a buffer from here, CLBlast does not allocate one for each call. The last matrices have
  // offsets if any do, and so need the most.
  const auto last = [&](const View &view) { return view.slice(p.c.count - 1, 1).offset; };
  size_t bytes = 0;
  clblast::StatusCode status = clblast::GemmTempBufferSize<T>(
      kColumns, on_a, on_b, p.c.rows, p.c.columns, k, last(p.a), p.a.column_step, last(p.b),
      p.b.column_step, last(p.c), p.c.column_step, queue, bytes);
  cl_mem scratch = bytes > 0 ? work.queue.scratch(bytes) : nullptr;
  for (Int i = 0; i < p.c.count && status == clblast::StatusCode::kSuccess; ++i) {
    const View a = p.a.slice(i, 1), b = p.b.slice(i, 1), c = p.c.slice(i, 1);
    status =
        clblast::Gemm(kColumns, on_a, on_b, c.rows, c.columns, k, as<T>(p.alpha), CUTOCL_MATRIX(a),
                      CUTOCL_MATRIX(b), as<T>(p.beta), CUTOCL_MATRIX(c), queue, nullptr, scratch);
  }
  return status;
}

}  // namespace

Data factor(const void *pointer, int compute, Type result) {
  switch (compute) {
  case CUBLAS_COMPUTE_16F:
  case CUBLAS_COMPUTE_16F_PEDANTIC:
    return {pointer, CUDA_R_16F};
  case CUBLAS_COMPUTE_32F:
  case CUBLAS_COMPUTE_32F_PEDANTIC:
  case CUBLAS_COMPUTE_32F_FAST_16F:
  case CUBLAS_COMPUTE_32F_FAST_16BF:
  case CUBLAS_COMPUTE_32F_FAST_TF32: {
    Data single(pointer, is_complex(result) ? CUDA_C_32F : CUDA_R_32F);
    single.allows_tf32 = compute >= CUBLAS_COMPUTE_32F_FAST_16F;
    return single;
  }
  case CUBLAS_COMPUTE_64F:
  case CUBLAS_COMPUTE_64F_PEDANTIC:
    return {pointer, is_complex(result) ? CUDA_C_64F : CUDA_R_64F};
  case CUBLAS_COMPUTE_32I:
  case CUBLAS_COMPUTE_32I_PEDANTIC:
    return {pointer, CUDA_R_32I};
  default:
    if (compute < 0 || compute > CUDA_R_8F_E5M2)
      fail(cudaErrorNotSupported, concat("compute type ", compute, " is not supported"));
    return {pointer, static_cast<Type>(compute)};
  }
}

void multiply(Work &work, clblast::Transpose on_a, clblast::Transpose on_b, Int k,
              const Product &p) {
  using enum clblast::Transpose;
  constexpr Int kThin = 4, kManyMatrices = 32;
  if (work.is_soft || (p.c.columns <= kThin && p.c.count >= kManyMatrices))
    return work.each_element("thin_product", work.type, p.c, on_a == kNo ? p.a : p.a.transposed(),
                             on_b == kNo ? p.b : p.b.transposed(), k, p.alpha, p.beta,
                             cl_int2{{on_a == kConjugate, on_b == kConjugate}});
  run_clblast(work, [&]<class T>(cl_command_queue *queue) {
    if (p.c.count == 1 || !is_small_product(work, p.c.rows, p.c.columns, k))
      return multiply_each<T>(work, on_a, on_b, k, p);
    return clblast::GemmStridedBatched(kColumns, on_a, on_b, p.c.rows, p.c.columns, k,
                                       as<T>(p.alpha), CUTOCL_MATRIX(p.a), p.a.batch_step,
                                       CUTOCL_MATRIX(p.b), p.b.batch_step, as<T>(p.beta),
                                       CUTOCL_MATRIX(p.c), p.c.batch_step, p.c.count, queue);
  });
}

void gemm(const Call &call, cublasOperation_t on_a, cublasOperation_t on_b, Int m, Int n, Int k,
          Data alpha, Data a, Int lda, Data b, Int ldb, Data beta, Data c, Int ldc, Int count,
          Strides strides) {
  require_product_types(alpha.type, a.type, b.type, c.type);
  const clblast::Transpose first = to_clblast(on_a, a.type), second = to_clblast(on_b, b.type);
  const Operand left = matrix("A", on_a, a, m, k, lda, count, strides.a),
                right = matrix("B", on_b, b, k, n, ldb, count, strides.b),
                result = matrix("C", c, m, n, ldc, count, strides.c);
  if (result.shape.is_empty())
    return;
  const bool allows_tf32 =
      alpha.allows_tf32 || (call.handle.math_mode & kMathModeBits) == CUBLAS_TF32_TENSOR_OP_MATH;
  const auto routine = [=, scale = call.factor(alpha), keep = call.factor(beta)](Queue &queue) {
    const Number by = scale.value(queue), kept = keep.value(queue);
    const bool is_tiled = is_for_tiles(queue, a.type, c.type, result.shape, k);
    Work work(queue, is_tiled ? CUDA_R_32F : info_of(alpha.type).arithmetic);
    if (is_tiled)
      multiply_in_tiles(
          work, {by, kept, {left, on_a != CUBLAS_OP_N}, {right, on_b != CUBLAS_OP_N}, allows_tf32},
          result);
    else
      set_product(work, by, left, right, kept, result,
                  [&](Work &, const Product &p) { multiply(work, first, second, k, p); });
    work.finish();
  };
  submit(call.name, call.handle.stream, call.handle.workspace, routine);
}

void symm(const Call &call, bool is_hermitian, cublasSideMode_t side, cublasFillMode_t half, Int m,
          Int n, Data alpha, Data a, Int lda, Data b, Int ldb, Data beta, Data c, Int ldc) {
  const clblast::Side where = to_clblast(side);
  const clblast::Triangle stored = to_clblast(half);
  submit_matrix_product(call, alpha, square_beside(where, a, m, n, lda), matrix("B", b, m, n, ldb),
                        beta, matrix("C", c, m, n, ldc), [=](Work &work, const Product &p) {
                          run_clblast(work, [&]<class T>(cl_command_queue *queue) {
                            auto *routine = clblast::Symm<T>;
                            if constexpr (kIsComplex<T>)
                              routine = is_hermitian ? clblast::Hemm<T> : routine;
                            return routine(kColumns, where, stored, m, n, as<T>(p.alpha),
                                           CUTOCL_MATRIX(p.a), CUTOCL_MATRIX(p.b), as<T>(p.beta),
                                           CUTOCL_MATRIX(p.c), queue, nullptr);
                          });
                        });
}

void syrk(const Call &call, bool is_hermitian, cublasFillMode_t half, cublasOperation_t operation,
          Int n, Int k, Data alpha, Data a, Int lda, Data b, Int ldb, Data beta, Data c, Int ldc) {
  const clblast::Triangle stored = to_clblast(half);
  if (is_complex(a.type) && operation == (is_hermitian ? CUBLAS_OP_T : CUBLAS_OP_C))
    fail(cudaErrorInvalidValue, "this routine does not take that operation");
  const clblast::Transpose on_a = to_clblast(operation, a.type);
  const Operand left = matrix("A", operation, a, n, k, lda), result = matrix("C", c, n, n, ldc);
  const Operand right = b.is_given ? matrix("B", operation, b, n, k, ldb) : left;
  if (n == 0)
    return;
  call.submit(a.type, [=, first = call.factor(alpha), second = call.factor(beta)](Work &work) {
    const Number scale = first.value(work.queue), keep = second.value(work.queue);
    // Only one triangle may change, so where there is nothing to add, a product of zeros is added.
    const bool is_void = scale == 0.0 || k == 0;
    if (is_void && keep == 1.0)
      return;
    const Int depth = is_void ? 1 : k;
    const View x = is_void ? work.zeros(matrix("A", operation, a, n, 1, n).shape) : work.read(left);
    const View y = is_void || !b.is_given ? x : work.read(right), to = work.update(result);
    run_clblast(work, [&]<class T>(cl_command_queue *queue) {
      const auto apply = [&]<class S>(S kept, auto rank_k, auto rank_2k) {
        return b.is_given
                   ? rank_2k(kColumns, stored, on_a, n, depth, as<T>(scale), CUTOCL_MATRIX(x),
                             CUTOCL_MATRIX(y), kept, CUTOCL_MATRIX(to), queue, nullptr)
                   : rank_k(kColumns, stored, on_a, n, depth, as<S>(scale), CUTOCL_MATRIX(x), kept,
                            CUTOCL_MATRIX(to), queue, nullptr);
      };
      if constexpr (kIsComplex<T>)
        if (is_hermitian)
          return apply(as<RealOf<T>>(keep), clblast::Herk<RealOf<T>>, clblast::Her2k<T, RealOf<T>>);
      return apply(as<T>(keep), clblast::Syrk<T>, clblast::Syr2k<T>);
    });
  });
}

void trmm(const Call &call, cublasSideMode_t side, Triangle triangle, Int m, Int n, Data alpha,
          Data a, Int lda, Data b, Int ldb, Data c, Int ldc) {
  const clblast::Side where = to_clblast(side);
  const ClblastTriangle form(triangle, a.type);
  const Operand square = square_beside(where, a, m, n, lda), operand = matrix("B", b, m, n, ldb),
                result = matrix("C", c, m, n, ldc);
  if (result.shape.is_empty())
    return;
  call.submit(a.type, [=, factor = call.factor(alpha)](Work &work) {
    const Number scale = factor.value(work.queue);
    if (scale == 0.0)
      return work.clear(work.locate(result));
    const View of = work.read(square), product = work.read(operand, Packing::Always);
    run_clblast(work, [&]<class T>(cl_command_queue *queue) {
      return clblast::Trmm(kColumns, where, form.half, form.operation, form.diagonal, m, n,
                           as<T>(scale), CUTOCL_MATRIX(of), CUTOCL_MATRIX(product), queue);
    });
    work.convert(work.locate(result), product);
  });
}

void geam(const Call &call, cublasOperation_t on_a, cublasOperation_t on_b, Int m, Int n,
          Data alpha, Data a, Int lda, Data beta, Data b, Int ldb, Data c, Int ldc) {
  const Operand left = matrix("A", on_a, a, m, n, lda), right = matrix("B", on_b, b, m, n, ldb),
                result = matrix("C", c, m, n, ldc);
  if (result.shape.is_empty())
    return;
  call.submit(a.type, [=, first = call.factor(alpha), second = call.factor(beta)](Work &work) {
    const View sum = work.locate(result);
    const auto term = [&](Number by, const Operand &operand, cublasOperation_t operation) {
      if (by == 0.0)
        return sum;
      const bool is_plain = operation == CUBLAS_OP_N;
      if (operand.data.pointer == c.pointer && (!is_plain || operand.shape.column_step != ldc))
        fail(cudaErrorInvalidValue, concat("C is ", operand.name, ", but in another layout"));
      return is_plain ? work.locate(operand) : work.locate(operand).transposed();
    };
    const Number x = first.value(work.queue), y = second.value(work.queue);
    work.combine(sum, x, term(x, left, on_a), y, term(y, right, on_b),
                 {{on_a == CUBLAS_OP_C, on_b == CUBLAS_OP_C}});
  });
}

void dgmm(const Call &call, cublasSideMode_t side, Int m, Int n, Data a, Int lda, Data x, Int incx,
          Data c, Int ldc) {
  const bool is_left = to_clblast(side) == clblast::Side::kLeft;
  const Operand operand = matrix("A", a, m, n, lda), result = matrix("C", c, m, n, ldc);
  if (result.shape.is_empty())
    return;
  call.submit(a.type, [=](Work &work) {
    View diagonal = work.locate(vector("x", x, is_left ? m : n, incx));
    diagonal.column_step = 0;
    work.each_element("multiply", a.type, work.locate(result), work.locate(operand),
                      is_left ? diagonal : diagonal.transposed());
  });
}

}  // namespace cutocl::libraries::blas
