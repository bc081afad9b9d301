// The level 2 routines.
#include "cublas/backend.h"

namespace cutocl::libraries::blas {
namespace {

/// Queues y = alpha A x + beta y, where `product<T>` takes those five and the queue.
template <class Product>
void submit_product(const Call &call, Data alpha, const Operand &a, const Operand &x, Data beta,
                    const Operand &y, const Product &product) {
  if (x.shape.is_empty() || y.shape.is_empty())
    return;
  call.submit(y.data.type, [=, first = call.factor(alpha), second = call.factor(beta)](Work &work) {
    const Number scale = first.value(work.queue), keep = second.value(work.queue);
    const View result = work.update(y);
    if (scale == 0.0 || keep == 0.0)  // CLBlast would multiply by the zero, and so keep a NaN
      work.combine(result, keep, result, 0, result);
    if (scale == 0.0)
      return;
    const View entries = work.read(a), operand = work.read(x);
    run_clblast(work, [&]<class T>(cl_command_queue *queue) {
      return product(as<T>(scale), entries, operand, as<T>(keep), result, queue);
    });
  });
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
  submit_product(
      call, alpha, matrix("A", a, band ? band->below + band->above + 1 : m, n, lda),
      stepping_vector("x", x, is_plain ? n : m, incx), beta,
      stepping_vector("y", y, is_plain ? m : n, incy),
      [=](auto scale, const View &of, const View &by, auto keep, const View &to, auto queue) {
        return band ? clblast::Gbmv(kColumns, on_a, m, n, band->below, band->above, scale,
                                    CUTOCL_MATRIX(of), CUTOCL_VECTOR(by), keep, CUTOCL_VECTOR(to),
                                    queue)
                    : clblast::Gemv(kColumns, on_a, m, n, scale, CUTOCL_MATRIX(of),
                                    CUTOCL_VECTOR(by), keep, CUTOCL_VECTOR(to), queue);
      });
}

void symv(const Call &call, cublasFillMode_t half, Int n, Data alpha, Data a, Int lda, Data x,
          Int incx, Data beta, Data y, Int incy) {
  submit_product(call, alpha, matrix("A", a, n, n, lda), stepping_vector("x", x, n, incx), beta,
                 stepping_vector("y", y, n, incy),
                 [n, stored = to_clblast(half)]<class T>(T scale, const View &of, const View &by,
                                                         T keep, const View &to, auto queue) {
                   if constexpr (kIsComplex<T>)
                     return clblast::Hemv(kColumns, stored, n, scale, CUTOCL_MATRIX(of),
                                          CUTOCL_VECTOR(by), keep, CUTOCL_VECTOR(to), queue);
                   else
                     return clblast::Symv(kColumns, stored, n, scale, CUTOCL_MATRIX(of),
                                          CUTOCL_VECTOR(by), keep, CUTOCL_VECTOR(to), queue);
                 });
}

void trmv(const Call &call, Triangle triangle, Int n, Data a, Int lda, Data x, Int incx) {
  const ClblastTriangle form(triangle, a.type);
  const Operand entries = matrix("A", a, n, n, lda), operand = stepping_vector("x", x, n, incx);
  if (n == 0)
    return;
  call.submit(a.type, [=](Work &work) {
    const View of = work.read(entries), by = work.update(operand, Packing::Always);
    run_clblast(work, [&]<class T>(cl_command_queue *queue) {
      return clblast::Trmv<T>(kColumns, form.half, form.operation, form.diagonal, n,
                              CUTOCL_MATRIX(of), CUTOCL_VECTOR(by), queue);
    });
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
