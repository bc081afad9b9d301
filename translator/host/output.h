// What a translation gives to be written.
#pragma once

#include <string>
#include <vector>

namespace cutocl {

struct GeneratedFile {
  std::string path;  // relative to the folder that receives all files of the same result
  std::string text;
};

/// The build of a port compiles `host_path`, and defines the NUL-terminated contents of the other
/// two files as `extern "C" const char cutocl_source_NAME[]` and `cutocl_description_NAME[]`.
struct PortedUnit {
  std::string name;  // an identifier, unique in the port
  std::string host_path;
  std::string kernels_path;
  std::string description_path;
  std::vector<std::string> include_folders;  // in order; relative ones lie in the port
  bool defines_main = false;
};

}  // namespace cutocl
