// The level 2 routines.
#include "cublas/backend.h"

namespace cutocl::libraries::blas {
namespace {

/// Queues y = alpha A x + beta y.
void submit_product(const Call &call, Data alpha, const Operand &a, const Operand &x, Data beta,
                    const Operand &y, std::function<void(Work &, const Product &)> routine) {
  if (x.shape.is_empty() || y.shape.is_empty())
    return;
  call.submit(y.data.type, [=, first = call.factor(alpha), second = call.factor(beta),
                            routine = std::move(routine)](Work &work) {
    const Number scale = first.value(work.queue), keep = second.value(work.queue);
    const View result = work.update(y);
    if (scale == 0.0 || keep == 0.0)  // CLBlast would multiply by the zero, and so keep a NaN
      work.combine(result, keep, result, 0, result);
    if (scale != 0.0)
      routine(work, {scale, keep, work.read(a), work.read(x), result});
  });
}

/// CLBlast would go through the whole matrix, and multiply by the zeros outside the band.
void multiply_band(Work &work, clblast::Transpose on_a, Band band, bool is_unit, const Product &p) {
  const bool is_plain = on_a == clblast::Transpose::kNo;
  work.each_element(
      "banded_product", work.type, p.c, is_plain ? p.a : p.a.transposed(), p.b, p.b.rows,
      is_plain ? cl_long2{{band.below, band.above}} : cl_long2{{band.above, band.below}}, p.alpha,
      p.beta, cl_int{on_a == clblast::Transpose::kConjugate}, cl_int{is_unit});
}

/// Queues A += alpha x y^T or its like, where `update<T>` takes those four and the queue.
template <class Update>
void submit_update(const Call &call, Data alpha, const Operand &x, const Operand &y,
                   const Operand &a, const Update &update) {
  if (a.shape.is_empty())
    return;
  call.submit(a.data.type, [=, factor = call.factor(alpha)](Work &work) {
    const Number scale = factor.value(work.queue);
    if (scale == 0.0)
      return;
    const View left = work.read(x), right = work.read(y), result = work.update(a);
    run_clblast(work, [&]<class T>(cl_command_queue *queue) {
      return update(as<T>(scale), left, right, result, queue);
    });
  });
}

}  // namespace

void gemv(const Call &call, cublasOperation_t operation, Int m, Int n, Data alpha, Data a, Int lda,
          Data x, Int incx, Data beta, Data y, Int incy, std::optional<Band> band) {
  if (band && (band->below < 0 || band->above < 0))
    fail(cudaErrorInvalidValue, "the band has a negative width");
  const clblast::Transpose on_a = to_clblast(operation, a.type);
  const bool is_plain = operation == CUBLAS_OP_N;
  submit_product(call, alpha, matrix("A", a, band ? band->below + band->above + 1 : m, n, lda),
                 stepping_vector("x", x, is_plain ? n : m, incx), beta,
                 stepping_vector("y", y, is_plain ? m : n, incy), [=](Work &work, Product p) {
                   if (band) {  // each column is stored one row higher than the one before
                     p.a.offset += band->above;
                     --p.a.column_step;
                     return multiply_band(work, on_a, *band, false, p);
                   }
                   if (work.is_soft)
                     return multiply(work, on_a, clblast::Transpose::kNo, p.b.rows, p);
                   run_clblast(work, [&]<class T>(cl_command_queue *queue) {
                     return clblast::Gemv(kColumns, on_a, m, n, as<T>(p.alpha), CUTOCL_MATRIX(p.a),
                                          CUTOCL_VECTOR(p.b), as<T>(p.beta), CUTOCL_VECTOR(p.c),
                                          queue);
                   });
                 });
}

void symv(const Call &call, cublasFillMode_t half, Int n, Data alpha, Data a, Int lda, Data x,
          Int incx, Data beta, Data y, Int incy) {
  submit_product(call, alpha, matrix("A", a, n, n, lda), stepping_vector("x", x, n, incx), beta,
                 stepping_vector("y", y, n, incy),
                 [n, stored = to_clblast(half)](Work &work, const Product &p) {
                   run_clblast(work, [&]<class T>(cl_command_queue *queue) {
                     const auto apply = [&](auto routine) {
                       return routine(kColumns, stored, n, as<T>(p.alpha), CUTOCL_MATRIX(p.a),
                                      CUTOCL_VECTOR(p.b), as<T>(p.beta), CUTOCL_VECTOR(p.c), queue,
                                      nullptr);
                     };
                     if constexpr (kIsComplex<T>)
                       return apply(clblast::Hemv<T>);
                     else
                       return apply(clblast::Symv<T>);
                   });
                 });
}

void trmv(const Call &call, Triangle triangle, Int n, Data a, Int lda, Data x, Int incx) {
  const ClblastTriangle form(triangle, a.type);
  const Operand entries = matrix("A", a, n, n, lda), operand = stepping_vector("x", x, n, incx);
  if (n == 0)
    return;
  call.submit(a.type, [=](Work &work) {
    const Band band = form.half == clblast::Triangle::kLower ? Band{n, 0} : Band{0, n};
    multiply_band(
        work, form.operation, band, form.diagonal == clblast::Diagonal::kUnit,
        {1, 0, work.locate(entries), work.read(operand, Packing::Always), work.locate(operand)});
  });
}

void ger(const Call &call, bool conjugates, Int m, Int n, Data alpha, Data x, Int incx, Data y,
         Int incy, Data a, Int lda) {
  submit_update(
      call, alpha, stepping_vector("x", x, m, incx), stepping_vector("y", y, n, incy),
      matrix("A", a, m, n, lda),
      [=]<class T>(T scale, const View &left, const View &right, const View &to, auto queue) {
        const auto apply = [&](auto routine) {
          return routine(kColumns, m, n, scale, CUTOCL_VECTOR(left), CUTOCL_VECTOR(right),
                         CUTOCL_MATRIX(to), queue, nullptr);
        };
        if constexpr (kIsComplex<T>)
          return conjugates ? apply(clblast::Gerc<T>) : apply(clblast::Geru<T>);
        else
          return apply(clblast::Ger<T>);
      });
}

void syr(const Call &call, cublasFillMode_t half, Int n, Data alpha, Data x, Int incx, Data y,
         Int incy, Data a, Int lda) {
  const Operand first = stepping_vector("x", x, n, incx);
  const clblast::Triangle stored = to_clblast(half);
  submit_update(
      call, alpha, first, y.is_given ? stepping_vector("y", y, n, incy) : first,
      matrix("A", a, n, n, lda),
      [=]<class T>(T scale, const View &left, const View &right, const View &to, auto queue) {
        const auto apply = [&](auto rank_one, auto rank_two) {
          return y.is_given ? rank_two(kColumns, stored, n, scale, CUTOCL_VECTOR(left),
                                       CUTOCL_VECTOR(right), CUTOCL_MATRIX(to), queue, nullptr)
                            : rank_one(kColumns, stored, n, std::real(scale), CUTOCL_VECTOR(left),
                                       CUTOCL_MATRIX(to), queue, nullptr);
        };
        if constexpr (kIsComplex<T>)
          return apply(clblast::Her<RealOf<T>>, clblast::Her2<T>);
        else
          return apply(clblast::Syr<T>, clblast::Syr2<T>);
      });
}

}  // namespace cutocl::libraries::blas
