// The level 1 routines that make one number of a vector. They use the library's own kernels, since
// CLBlast's norm overflows, its indices ignore offsets, and it cannot sum halves as floats.
#include <algorithm>

#include "cublas/routines.h"
#include "reductions.cl.h"

namespace cutocl::libraries::blas {
namespace {

constexpr size_t kReducingGroup = 256;  // GROUP in reductions.cl
constexpr size_t kMaxParts = 1024, kPartBytes = 64;

void enqueue_reduction(Work &work, Reduction kind, const View &x, const View &y,
                       const View &result) {
  const Type stored = kind < Reduction::Largest ? result.type : x.type;
  const size_t group = work.queue.fit_group(kReducingGroup);
  const auto run = [&](const char *name, size_t groups, const auto &...arguments) {
    work.run(work.kernel(reductions_source, name, x.type, stored),
             {{groups * group, 1, 1}, {group, 1, 1}}, kind, arguments...);
  };
  const size_t n = x.rows, per_part = 8 * group;
  const size_t count = std::min((n + per_part - 1) / per_part, kMaxParts);
  cl_mem parts = work.queue.scratch(kMaxParts * kPartBytes);
  if (count > 0)
    run("reduce_parts", count, x.rows, x, y, parts);
  run("reduce_whole", 1, static_cast<cl_int>(count), parts, result,
      static_cast<cl_int>(info_of(result.type).size));
}

void submit_reduction(const Call &call, Reduction kind, const Operand &x, const Operand &y,
                      Data result, Execution execution) {
  if (!result.pointer)
    fail(cudaErrorInvalidValue, "the result is null");
  const Type type = arithmetic_for({x.data, y.data}, execution);
  if (kind <= Reduction::ConjugateDot && is_complex(type) != is_complex(result.type))
    fail(cudaErrorNotSupported, "this type of result is not supported");
  const bool is_on_host = call.handle.pointer_mode == CUBLAS_POINTER_MODE_HOST;
  call.submit(type, [=](Work &work) {
    const View view =
        is_on_host ? work.scratch({}, result.type) : work.locate(vector("result", result, 1, 1));
    const auto find = [&](const Operand &operand) {
      return x.shape.is_empty() ? View{operand.shape, nullptr, 0, operand.data.type}
                                : work.locate(operand);
    };
    enqueue_reduction(work, kind, find(x), find(y), view);
    if (is_on_host)
      CUTOCL_CALL(clEnqueueReadBuffer, work.queue.handle, view.buffer, CL_FALSE, 0,
                  info_of(result.type).size, const_cast<void *>(result.pointer), 0, nullptr,
                  nullptr);
  });
  if (is_on_host)
    check_cuda(cudaStreamSynchronize(call.handle.stream));
}

}  // namespace

void store_peak(Work &work, const View &packed, const View &result) {
  const View all = {{.rows = packed.span()}, packed.buffer, packed.offset, packed.type};
  enqueue_reduction(work, Reduction::Peak, all, all, result);
}

void reduce(const Call &call, Reduction kind, Int n, Data x, Int incx, Data result,
            Execution execution) {
  const Operand operand = vector("x", x, incx > 0 ? std::max<Int>(n, 0) : 0, incx);
  submit_reduction(call, kind, operand, operand, result, execution);
}

void dot(const Call &call, bool conjugates, Int n, Data x, Int incx, Data y, Int incy, Data result,
         Execution execution) {
  n = std::max<Int>(n, 0);
  submit_reduction(call, conjugates ? Reduction::ConjugateDot : Reduction::Dot,
                   vector("x", x, n, incx), vector("y", y, n, incy), result, execution);
}

}  // namespace cutocl::libraries::blas
