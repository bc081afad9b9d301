// A batch of dense transforms, which is all that is asked of VkFFT.
#pragma once

#include "support/queue.h"

namespace cutocl::libraries::fft {

using Int = std::int64_t;
/// One value for each axis. The first is the one whose elements lie closest.
using Axes = std::array<Int, 3>;

/// What the signals are. The spectrum of a real one has half its width, and one more.
enum class Signals : std::uint8_t {
  Complex,
  Real,        // in another buffer than their spectra, which the way back overwrites
  PaddedReal,  // in the rows of their spectra
};

class Transform {
public:
  /// Builds the kernels. At least one size must be above 1.
  Transform(const Queue &queue, const Axes &sizes, Int batch, bool is_double, bool goes_forwards,
            bool goes_backwards, Signals signals);
  ~Transform();

  /// The data start their buffers, which may be the same one.
  void run(Queue &queue, cl_mem from, cl_mem to, bool is_inverse);

private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace cutocl::libraries::fft
