// The level 1 routines that change vectors.
#include "cublas/backend.h"

namespace cutocl::libraries::blas {

Type arithmetic_for(std::initializer_list<Data> operands, Execution execution) {
  const Type elements = operands.begin()->type;
  const Type type = info_of(execution.value_or(elements)).arithmetic;
  for (const Data &operand : operands)
    if (operand.type != elements || info_of(elements).arithmetic != type)
      fail(cudaErrorNotSupported, "this mixture of types is not supported");
  return type;
}

void axpy(const Call &call, Int n, Data alpha, Data x, Int incx, Data y, Int incy,
          Execution execution) {
  if (n <= 0)
    return;
  call.submit(arithmetic_for({x, y}, execution), [=, factor = call.factor(alpha)](Work &work) {
    const Number by = factor.value(work.queue);
    if (by == 0.0)
      return;
    const View from = work.read(vector("x", x, n, incx)), to = work.update(vector("y", y, n, incy));
    if (work.is_soft)
      return work.combine(to, by, from, 1, to);
    run_clblast(work, [&]<class T>(cl_command_queue *queue) {
      return clblast::Axpy(n, as<T>(by), CUTOCL_VECTOR(from), CUTOCL_VECTOR(to), queue);
    });
  });
}

void scal(const Call &call, Int n, Data alpha, Data x, Int incx, Execution execution) {
  if (n <= 0 || incx <= 0)
    return;
  call.submit(arithmetic_for({x}, execution), [=, factor = call.factor(alpha)](Work &work) {
    const Number by = factor.value(work.queue);
    const View view = work.update(vector("x", x, n, incx));
    if (work.is_soft)
      return work.combine(view, by, view, 0, view);
    run_clblast(work, [&]<class T>(cl_command_queue *queue) {
      return clblast::Scal(n, as<T>(by), CUTOCL_VECTOR(view), queue);
    });
  });
}

void copy(const Call &call, Int n, Data x, Int incx, Data y, Int incy) {
  if (n > 0)
    call.submit(x.type, [=](Work &work) {
      work.convert(work.locate(vector("y", y, n, incy)), work.locate(vector("x", x, n, incx)));
    });
}

void exchange(const Call &call, Int n, Data x, Int incx, Data y, Int incy) {
  if (n <= 0)
    return;
  call.submit(x.type, [=](Work &work) {
    const View a = work.update(vector("x", x, n, incx)), b = work.update(vector("y", y, n, incy));
    if (work.is_soft) {
      const View spare = work.scratch(a, work.type);
      work.convert(spare, a);
      work.convert(a, b);
      return work.convert(b, spare);
    }
    run_clblast(work, [&]<class T>(cl_command_queue *queue) {
      return clblast::Swap<T>(n, CUTOCL_VECTOR(a), CUTOCL_VECTOR(b), queue);
    });
  });
}

void rot(const Call &call, Int n, Data x, Int incx, Data y, Int incy, Data c, Data s) {
  if (n > 0)
    call.submit(x.type, [=, cosine = call.factor(c), sine = call.factor(s)](Work &work) {
      work.each_element("turn", x.type, work.locate(vector("x", x, n, incx)),
                        work.locate(vector("y", y, n, incy)), cosine.value(work.queue),
                        sine.value(work.queue));
    });
}

}  // namespace cutocl::libraries::blas
