// Stands between libcutocl and OpenCL: counts objects and fails chosen calls.
#pragma once

#include <string>

namespace shim {

/// Lets `calls` more calls through, and fails the next with `status`. With `is_lasting`, as for a
/// lost device, all after it fail too.
void fail_after(long calls, int status, bool is_lasting);
/// Stops failing calls. Returns the name of the first that was failed, if any.
std::string stop_failing();

/// The references that the library holds to OpenCL objects and SVM.
long live_objects();
long calls_of(const std::string &function);

}  // namespace shim
