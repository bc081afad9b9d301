// The driver calls that cutocl cannot honour. They exist so that programs that may call them link.
#include "api/refusals.h"
#include "driver/frame.h"

using namespace cutocl::runtime;

namespace {

CUresult refuse_driver_call(const char *call, const char *reason) {
  return driver_api<Needs::Nothing>([&] { refusals::refuse(call, reason); }, call);
}

}  // namespace

#define CUTOCL_REFUSED(reason, name, ...)                                                          \
  CUresult name(__VA_ARGS__) { return refuse_driver_call(#name, refusals::reason); }
#include <cutocl/driver/refused.def>
#undef CUTOCL_REFUSED
