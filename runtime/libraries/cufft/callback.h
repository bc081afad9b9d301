// A program's function that gives a transform its input, or takes its output.
#pragma once

#include "cufft/plan.h"

namespace cutocl::libraries::fft {

struct Callback {
  cutoclModule_t module = nullptr;  // null if there is no callback
  void *function = nullptr, *info = nullptr;
  size_t shared_bytes = 0;
};

/// What stands in for one side's data during a transform, in a stream's order.
class StandIn {
public:
  /// Without a callback it is the data themselves.
  StandIn(const Callback &callback, cufftXtCallbackType type, const Plan::Layout &layout,
          const void *data, cudaStream_t stream);
  StandIn(const StandIn &) = delete;
  ~StandIn();

  /// Calls the callback for each element.
  void call() const;
  void *address() const { return callback_.module ? copy_ : data_; }

private:
  Callback callback_;
  cufftXtCallbackType type_;
  cutoclFftElements elements_;
  void *data_, *copy_ = nullptr;
  cudaStream_t stream_;
};

}  // namespace cutocl::libraries::fft
