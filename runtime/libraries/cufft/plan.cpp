// Runs a plan. Data that VkFFT cannot take as they lie pass through a dense complex copy.
#include "cufft/plan.h"

#include <algorithm>

#include "layouts.cl.h"

namespace cutocl::libraries::fft {

Plan::Plan(Queue &queue, const Description &description) : description_(description) {
  const cufftType type = description.type;
  if (description.is_double())
    queue.require_doubles();
  if (type == CUFFT_R2C || type == CUFFT_D2Z)
    std::tie(in_form_, out_form_) = std::pair(Form::RealSignal, Form::HalfSpectrum);
  if (type == CUFFT_C2R || type == CUFFT_Z2D)
    std::tie(in_form_, out_form_) = std::pair(Form::HalfSpectrum, Form::RealSignal);
  if (description.elements() > description.batch)
    transform(queue, has_real_transform() ? Signals::Real : Signals::Complex);
}

bool Plan::has_real_transform() const {
  // VkFFT has other algorithms for longer sides and for primes above 7, which are left to the
  // complex transform.
  constexpr Int kLongestSide = 4096;
  constexpr Int kSmoothFactors = Int{4096} * 2187 * 3125 * 2401;
  return in_form_ != Form::ComplexSignal && description_.sizes[0] % 4 == 0 &&
         std::ranges::all_of(description_.sizes, [&](Int size) {
           return size <= kLongestSide / (description_.is_double() ? 2 : 1) &&
                  kSmoothFactors % size == 0;
         });
}

Transform &Plan::transform(const Queue &queue, Signals signals) {
  return transforms_
      .try_emplace(signals, queue, description_.sizes, description_.batch, description_.is_double(),
                   out_form_ != Form::RealSignal, in_form_ != Form::RealSignal, signals)
      .first->second;
}

cufftXtCallbackType Plan::callback_type(bool is_output) const {
  const bool is_real = (is_output ? out_form_ : in_form_) == Form::RealSignal;
  return static_cast<cufftXtCallbackType>((is_output ? CUFFT_CB_ST_COMPLEX : 0) +
                                          (is_real ? CUFFT_CB_LD_REAL : 0) +
                                          description_.is_double());
}

Plan::Layout Plan::layout_of(bool is_output, bool is_in_place) const {
  const Form form = is_output ? out_form_ : in_form_;
  const std::optional<Embedding> &embedding = is_output ? description_.out : description_.in;
  const auto [width, height, depth] = description_.sizes;
  const Int half = width / 2 + 1, used = form == Form::HalfSpectrum ? half : width;
  // In place, a real row leaves room for its spectrum.
  const Int row = form == Form::RealSignal && is_in_place ? 2 * half : used;
  const auto [extents, stride, distance] =
      embedding.value_or(Embedding{{row, height, depth}, 1, row * height * depth});
  const Int y_step = stride * extents[0], z_step = y_step * extents[1];
  const Int span = 1 + (used - 1) * stride + (height - 1) * y_step + (depth - 1) * z_step +
                   (description_.batch - 1) * distance;
  const size_t size = (description_.is_double() ? 8 : 4) * (form == Form::RealSignal ? 1 : 2);
  return {
      {{used, height, depth, description_.batch}, {stride, y_step, z_step, distance}}, span, size};
}

Plan::Side Plan::locate(Queue &queue, const void *pointer, bool is_output, bool is_in_place) const {
  const Form form = is_output ? out_form_ : in_form_;
  const char *name = is_output ? "the output" : "the input";
  const auto [width, height, depth] = description_.sizes;
  const auto [elements, span, size] = layout_of(is_output, is_in_place);
  const auto [stride, y_step, z_step, distance] = elements.steps;
  const cutoclLocation at = queue.locate(name, pointer, span * size, size);
  const bool has_no_gaps = (width == 1 || stride == 1) && (height == 1 || y_step == width) &&
                           (depth == 1 || z_step == width * height) &&
                           span == description_.elements();
  const Int half = width / 2 + 1;
  const Int row = form == Form::HalfSpectrum ? half : is_in_place ? 2 * half : width;
  const bool is_basic = at.offset == 0 && stride == 1 && (height == 1 || y_step == row) &&
                        (depth == 1 || z_step == row * height) &&
                        (description_.batch == 1 || distance == row * height * depth);
  return {form,
          at.buffer,
          static_cast<cl_long>(at.offset / size),
          {{stride, y_step, z_step, distance}},
          form == Form::ComplexSignal && at.offset == 0 && has_no_gaps,
          is_basic};
}

void Plan::move(Queue &queue, const char *kernel, cl_mem dense, const Side &side) const {
  const auto narrow = [](Int size) { return static_cast<cl_int>(size); };
  const auto [width, height, depth] = description_.sizes;
  queue.run(
      {"\n", layouts_source, description_.is_double() ? "-DREAL=double" : "-DREAL=float", kernel},
      {{static_cast<size_t>(description_.elements()), 1, 1}, {queue.fit_group(256), 1, 1}},
      cl_int4{{narrow(width), narrow(height), narrow(depth), narrow(description_.batch)}},
      side.form, dense, side.buffer, side.first, side.steps);
}

void Plan::run_real(Queue &queue, const Side &from, const Side &to, bool is_in_place) {
  const bool is_inverse = out_form_ == Form::RealSignal;
  cl_mem input = from.buffer;
  if (is_inverse && !is_in_place) {
    const Layout spectra = layout_of(/*is_output=*/false, is_in_place);
    const size_t bytes = spectra.span * spectra.element_bytes;
    input = queue.scratch(bytes);
    CUTOCL_CALL(clEnqueueCopyBuffer, queue.handle, from.buffer, input, 0, 0, bytes, 0, nullptr,
                nullptr);
  }
  transform(queue, is_in_place ? Signals::PaddedReal : Signals::Real)
      .run(queue, input, to.buffer, is_inverse);
}

void Plan::run(Queue &queue, const void *in, void *out, bool is_inverse, bool is_in_place) {
  if (in_form_ != Form::ComplexSignal)
    is_inverse = out_form_ == Form::RealSignal;
  const Side from = locate(queue, in, /*is_output=*/false, is_in_place);
  const Side to = locate(queue, out, /*is_output=*/true, is_in_place);
  if (has_real_transform() && from.is_basic && to.is_basic &&
      is_in_place == (from.buffer == to.buffer))
    return run_real(queue, from, to, is_in_place);
  const bool is_one_point = description_.elements() == description_.batch;
  const bool reads_in_place = from.is_dense && !is_one_point;
  const bool writes_in_place = to.is_dense && (reads_in_place || to.buffer != from.buffer);
  const size_t bytes = description_.elements() * (description_.is_double() ? 16 : 8);
  cl_mem dense = writes_in_place ? to.buffer : queue.scratch(bytes);
  if (!reads_in_place)
    move(queue, "gather", dense, from);
  if (!is_one_point)
    transform(queue, Signals::Complex)
        .run(queue, reads_in_place ? from.buffer : dense, dense, is_inverse);
  if (!writes_in_place)
    move(queue, "scatter", dense, to);
}

}  // namespace cutocl::libraries::fft
