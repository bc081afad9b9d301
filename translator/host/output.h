// What a translation gives to be written.
#pragma once

#include <string>
#include <vector>

namespace cutocl {

struct GeneratedFile {
  std::string path;  // relative to the folder that receives all files of the same result
  std::string text;
};

/// The build of a port compiles `host_path`, and the forms that belong to `kernels_path`.
struct PortedUnit {
  std::string name;  // an identifier, unique in the port
  std::string host_path;
  std::string kernels_path;
  std::vector<std::string> include_folders;  // in order; relative ones lie in the port
  std::vector<std::string> patches;          // of libraries' headers, for cutocl_patch_headers
  bool defines_main = false;
};

}  // namespace cutocl
