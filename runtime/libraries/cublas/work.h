// One run of a routine: finds its operands on the device, and gives them the form that CLBlast and
// the kernels need.
#pragma once

#include "cublas/operands.h"

namespace cutocl::libraries::blas {

/// A batch of matrices in a buffer.
struct View : Shape {
  cl_mem buffer = nullptr;
  Int offset = 0;  // of the first element
  Type type = CUDA_R_32F;

  /// As numbers.cl takes it.
  cl_long4 layout() const { return {{offset, row_step, column_step, batch_step}}; }
  View transposed() const;
  View upside_down() const;
  /// A part of each matrix.
  View block(Int row, Int column, Int height, Int width) const;
  /// Some matrices of the batch.
  View slice(Int first, Int matrices) const;
};

enum class Packing : std::uint8_t {
  IfNeeded,
  Always,  // for the CLBlast routines that copy, or write back, all of a buffer up to its operand
};

class Work : public Arithmetic {
public:
  using Arithmetic::Arithmetic;

  /// The operand as it lies. It must not be a list.
  View locate(const Operand &operand);
  /// A list's matrices, with those that follow each other at one distance joined into a batch.
  std::vector<View> find_runs(const Operand &operand);
  View scratch(const Shape &shape, Type of);
  View zeros(const Shape &shape);

  // These give the operand in the arithmetic's type, with positive steps: in place if it has that
  // form, and otherwise as a copy. finish() writes back the copies of the last two.
  View read(const Operand &operand, Packing packing = Packing::IfNeeded);
  View update(const Operand &operand, Packing packing = Packing::IfNeeded);
  View overwrite(const Operand &operand);
  void finish();

  void convert(const View &to, const View &from);
  /// c = alpha a + beta b, with a or b conjugated if asked.
  void combine(const View &c, Number alpha, const View &a, Number beta, const View &b,
               cl_int2 conjugates = {});
  void clear(const View &view) { combine(view, 0, view, 0, view); }

  /// Runs a kernel of elementwise.cl over `first`. Views and numbers take the kernels' form.
  template <class... Arguments>
  void each_element(const char *name, Type in, const View &first, const Arguments &...arguments) {
    run(kernel(elementwise_kernels(), name, in, first.type), range_over(first),
        cl_long2{{first.rows, first.columns}}, first, arguments...);
  }

  template <class... Arguments>
  void run(const Kernel &kernel, const Range &range, const Arguments &...arguments) {
    const auto launch = [&](const auto &...flat) { queue.run(kernel, range, flat...); };
    std::apply(launch, std::tuple_cat(flatten(arguments)...));
  }

private:
  struct WriteBack {
    View copy;
    std::vector<View> runs;
  };

  template <class T> static auto flatten(const T &value) { return std::tuple(value); }
  static auto flatten(const View &view) { return std::tuple(view.buffer, view.layout()); }
  auto flatten(const Number &number) const { return std::tuple(bytes_of(number)); }

  static const char *elementwise_kernels();
  Range range_over(const Shape &shape) const;
  View prepare(const Operand &operand, Packing packing, bool is_read, bool is_written);

  std::vector<WriteBack> write_backs_;
};

/// A call from the program.
struct Call {
  Factor factor(Data data) const {
    return {handle.pointer_mode == CUBLAS_POINTER_MODE_DEVICE, data};
  }
  /// Queues a routine's work, with arithmetic that holds the values of `type`.
  void submit(Type type, std::function<void(Work &)> routine) const;

  const char *name;
  cublasContext &handle;
};

}  // namespace cutocl::libraries::blas
