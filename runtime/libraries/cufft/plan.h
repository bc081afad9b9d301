// A cuFFT plan: a dense transform, with the layouts of the data on each side of it.
#pragma once

#include "cufft/transform.h"

#include <cufftXt.h>

#include <optional>

namespace cutocl::libraries::fft {

/// The arguments of cufftPlanMany that describe one side.
struct Embedding {
  Axes extents;
  Int stride, distance;
};

struct Description {
  cufftType type = CUFFT_C2C;
  Axes sizes = {1, 1, 1};
  Int batch = 1;
  std::optional<Embedding> in, out;  // without them, the data have cuFFT's basic layout

  bool is_double() const { return type == CUFFT_Z2Z || type == CUFFT_D2Z || type == CUFFT_Z2D; }
  Int elements() const { return sizes[0] * sizes[1] * sizes[2] * batch; }
};

class Plan {
public:
  Plan(Queue &queue, const Description &description);
  /// A real transform has only one direction, and ignores `is_inverse`.
  /// `is_in_place` decides the layout, even if a side is a copy of the program's data.
  void run(Queue &queue, const void *in, void *out, bool is_inverse, bool is_in_place);

  /// Where a side's elements lie, and how many there are from the first to the last.
  struct Layout {
    cutoclFftElements elements;
    Int span;
    size_t element_bytes;
  };
  Layout layout_of(bool is_output, bool is_in_place) const;
  cufftXtCallbackType callback_type(bool is_output) const;

private:
  enum class Form : cl_int { ComplexSignal, RealSignal, HalfSpectrum };

  /// The program's data on one side.
  struct Side {
    Form form;
    cl_mem buffer;
    cl_long first;
    cl_long4 steps;  // along the three axes and the batch
    bool is_dense;   // complex, without gaps, and at the start of its buffer
    bool is_basic;   // at the start of its buffer, and laid out as without an embedding
  };

  Side locate(Queue &queue, const void *pointer, bool is_output, bool is_in_place) const;
  void move(Queue &queue, const char *kernel, cl_mem dense, const Side &side) const;
  /// Whether VkFFT takes these real signals as they are.
  bool has_real_transform() const;
  Transform &transform(const Queue &queue, Signals signals);
  void run_real(Queue &queue, const Side &from, const Side &to, bool is_in_place);

  const Description description_;
  Form in_form_ = Form::ComplexSignal, out_form_ = Form::ComplexSignal;
  std::map<Signals, Transform> transforms_;
};

}  // namespace cutocl::libraries::fft
