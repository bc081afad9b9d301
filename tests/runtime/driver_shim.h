// Stands between libcutocl and OpenCL: counts objects, fails chosen calls, and disguises the
// device.
//
// With CUTOCL_TEST_DISCRETE set, any device claims to be a GPU with its own memory and only
// coarse-grained SVM. With CUTOCL_TEST_NO_DOUBLES set, it lists no extensions.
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
