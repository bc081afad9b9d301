// The driver's calls that are the runtime's under another name.
#include "api/per_thread.h"
#include "driver/frame.h"

using namespace cutocl::runtime;

namespace {

/// The two interfaces give their constants the same numbers, and their structs the same layout.
template <class To, class From> To as_runtime_argument(From argument) {
  if constexpr (std::is_convertible_v<From, To>)
    return argument;
  else
    return std::bit_cast<To>(argument);
}

template <Needs kNeeds, class... Parameters, class... Arguments>
CUresult call_twin(const char *name, cudaError_t (*twin)(Parameters...), Arguments... arguments) {
  return driver_api<kNeeds>([&] { return twin(as_runtime_argument<Parameters>(arguments)...); },
                            name);
}

}  // namespace

#define CUTOCL_TENTH(a, b, c, d, e, f, g, h, i, j, ...) j
#define CUTOCL_COUNT(...) CUTOCL_TENTH(__VA_ARGS__, 9, 8, 7, 6, 5, 4, 3, 2, 1)

#define CUTOCL_DEFINE_TWIN(needs, name, twin, count)                                               \
  CUresult name(CUTOCL_EACH_##count(CUTOCL_PARAMETER, name)) {                                     \
    return call_twin<Needs::needs>(#name, twin, CUTOCL_EACH_##count(CUTOCL_ARGUMENT, name));       \
  }
#define CUTOCL_APPLY(macro, ...) macro(__VA_ARGS__)
#define CUTOCL_TWIN(needs, name, twin, ...)                                                        \
  CUTOCL_APPLY(CUTOCL_DEFINE_TWIN, needs, name, twin, CUTOCL_COUNT(__VA_ARGS__))
#define CUTOCL_STREAMED_TWIN(name, twin, ...)                                                      \
  CUTOCL_TWIN(Context, name, twin, __VA_ARGS__)                                                    \
  CUTOCL_APPLY(CUTOCL_STREAMED, name, CUTOCL_COUNT(__VA_ARGS__))
#include <cutocl/driver/twins.def>
