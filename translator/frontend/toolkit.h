// Recognises NVIDIA's toolkit, which is never used, and its libraries that we do not provide.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace cutocl::frontend {

/// Whether `folder` is the include folder of NVIDIA's toolkit, or its CCCL subfolder.
bool is_toolkit_folder(const std::string &folder);

struct Library {
  std::string_view header_prefix;
  std::string_view name;
  std::string_view advice;
};

/// The NVIDIA library to which an #include of this name belongs.
std::optional<Library> library_of_header(std::string_view header);

}  // namespace cutocl::frontend
