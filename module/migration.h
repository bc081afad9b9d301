// Brings a stored description of an older version up to the current one.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string_view>

namespace cutocl::module {

/// Version 1 left it to the host to learn some facts from `source`, the OpenCL C. Its text has no
/// hooks, so its kernels are specialised for the shape of a launch but not for its arguments.
void migrate_from_version_1(nlohmann::ordered_json &description, std::string_view source);

}  // namespace cutocl::module
