// The routines that run on the device: those between a sparse and a dense operand.
#include "cusparse/routines.h"

#include <algorithm>
#include <bit>

#include "products.cl.h"

namespace cutocl::libraries::sparse {
namespace {

constexpr Int kGroup = 128;
/// A row is shared among work-items while each still gets about this many entries.
constexpr Int kEntriesPerLane = 4;

struct Array {
  cl_mem buffer = nullptr;
  cl_long first = 0;
};

/// Finds operands on the device, in the form that products.cl takes, and runs its kernels.
class Kernels : public Arithmetic {
public:
  Kernels(Queue &queue, Type computed, Type sparse, Type in, Type out)
      : Arithmetic(queue, info_of(computed).arithmetic),
        kernel_(kernel(products_source, "", in, out)) {
    kernel_.options += concat(" -DSPARSE=", spelled(sparse),
                              " -DSPARSE_IS_REAL=", +!is_complex(sparse), " -DGROUP=", kGroup);
  }

  auto arguments(const Dense &matrix) {
    const Array array =
        locate("a dense operand", matrix.values, matrix.lines().span(), info_of(matrix.type).size);
    const bool by_rows = matrix.order == CUSPARSE_ORDER_ROW;
    return std::tuple(array.buffer,
                      cl_long4{{array.first, by_rows ? matrix.ld : 1, by_rows ? 1 : matrix.ld, 0}});
  }

  auto row_arguments(const Sparse &matrix) {
    const size_t width = matrix.count ? matrix.row_indices().width() : 0;
    const Array array =
        locate("an array of indices", matrix.row_pointer, matrix.row_index_count() * width, width);
    return std::tuple(array.buffer,
                      cl_long4{{array.first, static_cast<Int>(width), matrix.base,
                                matrix.format == CUSPARSE_FORMAT_CSR ? matrix.rows : 0}});
  }

  auto arguments(const Sparse &matrix) {
    const size_t size = info_of(matrix.type).size;
    const Array values = locate("an array of values", matrix.values, matrix.count * size, size);
    return std::tuple_cat(
        std::tuple<cl_int, cl_int, cl_int>(matrix.rows, matrix.columns, matrix.count),
        row_arguments(matrix), row_arguments(matrix.transposed()),
        std::tuple(values.buffer, values.first));
  }

  template <class... Tuples> void run(const char *name, Int items, const Tuples &...tuples) {
    if (items == 0)
      return;
    kernel_.name = name;
    const Range range = {{static_cast<size_t>(items), 1, 1}, {queue.fit_group(kGroup), 1, 1}};
    std::apply([&](const auto &...flat) { queue.run(kernel_, range, flat...); },
               std::tuple_cat(tuples...));
  }

private:
  Array locate(const char *name, const void *pointer, size_t bytes, size_t size) {
    if (bytes == 0)
      return {};
    const cutoclLocation at = queue.locate(name, pointer, bytes, size);
    return {at.buffer, static_cast<Int>(at.offset / size)};
  }

  Kernel kernel_;
};

/// The lists of link_rows, which a matrix needs unless it is stored by rows.
struct Lists {
  Lists(Queue &queue, const Sparse &a)
      : is_needed(a.format != CUSPARSE_FORMAT_CSR && a.row_type && a.count > 0) {
    if (is_needed) {
      heads = queue.scratch((a.rows + 1) * sizeof(cl_int));
      links = queue.scratch(a.count * sizeof(cl_int2));
    }
  }

  void link(Kernels &kernels, const Sparse &a) const {
    const cl_int none = -1;
    CUTOCL_CALL(clEnqueueFillBuffer, kernels.queue.handle, heads, &none, sizeof none, 0,
                (a.rows + 1) * sizeof none, 0, nullptr, nullptr);
    kernels.run("link_rows", a.count, kernels.arguments(a), std::tuple(heads, links));
  }

  cl_int is_needed;
  cl_mem heads = nullptr, links = nullptr;
};

/// `result` is c as the kernel takes it.
void run_multiply(Kernels &kernels, Number alpha, const Sparse &a, const Lists &lists,
                  const Dense &b, Number beta, const std::tuple<cl_mem, cl_long4> &result) {
  // Neighbouring columns that are stored by rows already give neighbouring work-items their work.
  const bool is_shared =
      a.format != CUSPARSE_FORMAT_CSC && (b.columns == 1 || b.order == CUSPARSE_ORDER_COL);
  const auto lanes = static_cast<cl_int>(std::bit_floor<size_t>(
      std::clamp<Int>(is_shared ? a.count / std::max<Int>(a.rows, 1) / kEntriesPerLane : 1, 1,
                      static_cast<Int>(kernels.queue.fit_group(kGroup)))));
  kernels.run("multiply", a.rows * b.columns * lanes, kernels.arguments(a),
              std::tuple(lists.is_needed, lists.heads, lists.links), kernels.arguments(b), result,
              std::tuple(b.columns, lanes, cl_int2{{a.is_conjugated, b.is_conjugated}},
                         kernels.bytes_of(alpha), kernels.bytes_of(beta)));
}

/// Only a sparse operand may be real where the arithmetic is complex.
void require_types(Type computed, Type sparse, Type in, Type out) {
  const bool is_wide = is_double(info_of(computed).arithmetic);
  const auto fits = [&](Type type) {
    return is_complex(type) ? type == computed : is_wide || !is_double(type);
  };
  if (!fits(sparse) || !fits(in) || !fits(out) || is_complex(in) != is_complex(computed) ||
      is_complex(out) != is_complex(computed))
    fail(cudaErrorNotSupported,
         concat("operands of the types ", info_of(sparse).name, ", ", info_of(in).name, " and ",
                info_of(out).name, " cannot be computed in ", info_of(computed).name));
}

void require_vectors(const Sparse &x, const Dense &y) {
  require_size("the dense vector", y, x.columns, 1);
  if (x.type != y.type)
    fail(cudaErrorNotSupported, "the vectors differ in type");
}

}  // namespace

void exchange(const Call &call, Exchange kind, const Sparse &x, const Dense &y,
              const void *first_factor, const void *second_factor) {
  require_vectors(x, y);
  const Type type = info_of(x.type).arithmetic;
  std::vector<Factor> factors;
  if (kind >= Exchange::Add)
    factors.push_back(call.factor({first_factor, type}));
  if (kind == Exchange::Rotate)
    factors.push_back(call.factor({second_factor, type}));
  call.submit([=](Queue &queue) {
    Kernels kernels(queue, type, x.type, x.type, x.type);
    const auto factor = [&](size_t i) {
      return kernels.bytes_of(i < factors.size() ? factors[i].value(queue) : 0);
    };
    kernels.run("exchange", x.count, kernels.arguments(x), kernels.arguments(y),
                std::tuple(kind, factor(0), factor(1)));
  });
}

void axpby(const Call &call, const void *alpha, const Sparse &x, const void *beta, const Dense &y) {
  require_vectors(x, y);
  require(alpha != nullptr);
  // A product with no entries scales y.
  const Sparse nothing =
      csr(CUSPARSE_INDEX_BASE_ZERO, y.rows, y.rows, 0, x.data(), nullptr, nullptr);
  multiply(call, beta, nothing, y, beta, y, info_of(x.type).arithmetic);
  exchange(call, Exchange::Add, x, y, alpha);
}

void dot(const Call &call, cusparseOperation_t operation, Sparse x, const Dense &y, Data result) {
  require_vectors(x, y);
  require_types(result.type, x.type, y.type, result.type);
  require(result.pointer != nullptr);
  x.is_conjugated = operation == CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE;
  const bool stays = call.has_scalars_on_device();
  const auto work = [=](Queue &queue) {
    Kernels kernels(queue, result.type, x.type, y.type, result.type);
    const auto sum = stays ? kernels.arguments(dense_matrix(1, 1, 1, result, CUSPARSE_ORDER_COL))
                           : std::tuple(queue.scratch(sizeof(Number)), cl_long4{});
    run_multiply(kernels, 1, x, Lists(queue, x), y, 0, sum);
    if (!stays)
      CUTOCL_CALL(clEnqueueReadBuffer, queue.handle, std::get<cl_mem>(sum), CL_TRUE, 0,
                  info_of(result.type).size, const_cast<void *>(result.pointer), 0, nullptr,
                  nullptr);
  };
  stays ? call.submit(work) : call.submit_now(work);
}

void multiply(const Call &call, const void *alpha, const Sparse &a, const Dense &b,
              const void *beta, const Dense &c, Type type) {
  require_product(a, b, c);
  require_types(type, a.type, b.type, c.type);
  call.submit(
      [=, scale = call.factor({alpha, type}), keep = call.factor({beta, type})](Queue &queue) {
        Kernels kernels(queue, type, a.type, b.type, c.type);
        const Number scale_value = scale.value(queue), keep_value = keep.value(queue);
        const Lists lists(queue, a);
        for (int i = 0; i < c.batch; ++i) {
          if (lists.is_needed && i < a.batch)
            lists.link(kernels, a.item(i));
          run_multiply(kernels, scale_value, a.item(i), lists, b.item(i), keep_value,
                       kernels.arguments(c.item(i)));
        }
      });
}

void sample(const Call &call, const void *alpha, const Dense &a, const Dense &b, const void *beta,
            const Sparse &c, Type type) {
  require_product(a, b, c);
  require_types(type, c.type, a.type, c.type);
  if (a.type != b.type)
    fail(cudaErrorNotSupported, "the dense matrices differ in type");
  call.submit(
      [=, scale = call.factor({alpha, type}), keep = call.factor({beta, type})](Queue &queue) {
        Kernels kernels(queue, type, c.type, a.type, c.type);
        const std::tuple rest(a.columns, cl_int2{{a.is_conjugated, b.is_conjugated}},
                              kernels.bytes_of(scale.value(queue)),
                              kernels.bytes_of(keep.value(queue)));
        for (int i = 0; i < c.batch; ++i)
          kernels.run("sample", c.count, kernels.arguments(c.item(i)), kernels.arguments(a.item(i)),
                      kernels.arguments(b.item(i)), rest);
      });
}

}  // namespace cutocl::libraries::sparse
