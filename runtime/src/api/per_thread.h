// Defines the symbol that a call has in a file compiled for the per-thread default stream.
#pragma once

#include <tuple>
#include <utility>

#include "state/runtime.h"

namespace cutocl::runtime {

/// Makes the call with stream 0 standing for this thread's own.
template <class Call, class... Arguments> auto call_per_thread(Call *call, Arguments... arguments) {
  cudaStream_t outer = std::exchange(this_thread().default_stream, cudaStreamPerThread);
  const auto result = call(arguments...);
  this_thread().default_stream = outer;
  return result;
}

template <size_t kIndex, class Result, class... Parameters>
std::tuple_element_t<kIndex, std::tuple<Parameters...>> parameter_of(Result (*)(Parameters...));

}  // namespace cutocl::runtime

#define CUTOCL_EACH_1(item, call) item(call, 0)
#define CUTOCL_EACH_2(item, call) CUTOCL_EACH_1(item, call), item(call, 1)
#define CUTOCL_EACH_3(item, call) CUTOCL_EACH_2(item, call), item(call, 2)
#define CUTOCL_EACH_4(item, call) CUTOCL_EACH_3(item, call), item(call, 3)
#define CUTOCL_EACH_5(item, call) CUTOCL_EACH_4(item, call), item(call, 4)
#define CUTOCL_EACH_6(item, call) CUTOCL_EACH_5(item, call), item(call, 5)
#define CUTOCL_EACH_7(item, call) CUTOCL_EACH_6(item, call), item(call, 6)
#define CUTOCL_EACH_8(item, call) CUTOCL_EACH_7(item, call), item(call, 7)
#define CUTOCL_EACH_9(item, call) CUTOCL_EACH_8(item, call), item(call, 8)
#define CUTOCL_EACH_10(item, call) CUTOCL_EACH_9(item, call), item(call, 9)
#define CUTOCL_EACH_11(item, call) CUTOCL_EACH_10(item, call), item(call, 10)

#define CUTOCL_ARGUMENT(call, index) argument_##index
#define CUTOCL_PARAMETER(call, index)                                                              \
  decltype(cutocl::runtime::parameter_of<index>(call)) argument_##index

/// `count` is the number of the call's parameters.
#define CUTOCL_STREAMED(call, count)                                                               \
  extern "C" auto cutocl_per_thread_##call(CUTOCL_EACH_##count(CUTOCL_PARAMETER, call)) {          \
    return cutocl::runtime::call_per_thread(call, CUTOCL_EACH_##count(CUTOCL_ARGUMENT, call));     \
  }
