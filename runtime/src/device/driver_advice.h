// What to install on a machine that has no OpenCL driver.
#pragma once

#include <filesystem>
#include <string>

namespace cutocl::runtime {

/// Names a package for each kind of GPU that Linux lists under `sysfs`, and one for the CPU.
std::string driver_advice(const std::filesystem::path &sysfs);

}  // namespace cutocl::runtime
