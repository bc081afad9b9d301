// cuda::std is the host's standard library, whose templates translate like any other code.
#pragma once

#include "../../cuda_runtime.h"

#include <cstddef>

namespace cuda {
namespace std {
using namespace ::std;
}  // namespace std

enum thread_scope {
  thread_scope_system = 0,
  thread_scope_device = 1,
  thread_scope_block = 2,
  thread_scope_thread = 10
};
}  // namespace cuda
