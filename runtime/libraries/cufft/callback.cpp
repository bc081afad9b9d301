// Launches the kernels of cutocl/cufft/callbacks.h.
#include "cufft/callback.h"

#include <cuda_runtime_api.h>

namespace cutocl::libraries::fft {

StandIn::StandIn(const Callback &callback, cufftXtCallbackType type, const Plan::Layout &layout,
                 const void *data, cudaStream_t stream)
    : callback_(callback), type_(type), elements_(layout.elements), data_(const_cast<void *>(data)),
      stream_(stream) {
  if (callback.module)
    check_cuda(cudaMallocAsync(&copy_, layout.span * layout.element_bytes, stream));
}

StandIn::~StandIn() {
  if (copy_)
    cudaFreeAsync(copy_, stream_);
}

void StandIn::call() const {
  if (!callback_.module)
    return;
  constexpr unsigned kThreads = 256;
  const auto [width, height, depth, batch] = elements_.counts;
  const std::array<unsigned, 3> grid = {
      static_cast<unsigned>((width * height * depth * batch - 1) / kThreads + 1), 1, 1};
  const std::array<unsigned, 3> block = {kThreads, 1, 1};
  const std::string symbol =
      concat("_Z15cutocl_fft_", type_ < CUFFT_CB_ST_COMPLEX ? "load" : "save", "ILi",
             type_ % CUFFT_CB_ST_COMPLEX, "EEv17cutoclFftElementsmPvS1_S1_");
  std::array<const void *, 5> arguments = {&elements_, &callback_.function, &data_, &copy_,
                                           &callback_.info};
  cutoclPushLaunch(grid.data(), block.data(), callback_.shared_bytes, stream_);
  check_cuda(static_cast<cudaError_t>(
      cutoclLaunch(callback_.module, symbol.c_str(), const_cast<void **>(arguments.data()))));
}

}  // namespace cutocl::libraries::fft
