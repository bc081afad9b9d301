// cuFFT's calls that exist only so that programs that may call them link.
#include "support/queue.h"

#include <cufftXt.h>

namespace {

cufftResult refuse_fft_call(const char *call, const char *reason) {
  cutocl::runtime::say(cutocl::runtime::concat(call, " is not supported: ", reason));
  return CUFFT_NOT_SUPPORTED;
}

}  // namespace

#define CUTOCL_REFUSED(name, ...)                                                                  \
  cufftResult name(__VA_ARGS__) { return refuse_fft_call(#name, "a transform runs on one device"); }
#include <cutocl/cufft/several_devices.def>
#undef CUTOCL_REFUSED

cufftResult cufftXtSetJITCallback(cufftHandle, const char *, const void *, size_t,
                                  cufftXtCallbackType, void **) {
  return refuse_fft_call(__func__, "there is no LTO code; use cufftXtSetCallback");
}

cufftResult cufftXtSetCallback(cufftHandle, void **, cufftXtCallbackType, void **) {
  return refuse_fft_call("cufftXtSetCallback in a file that is not CUDA",
                         "compile that with -x cu");
}
