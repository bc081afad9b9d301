// Recognises NVIDIA's toolkit, which is never used, and its libraries that we do not provide.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace cutocl::frontend {

/// Whether `folder` holds the headers of NVIDIA's toolkit, or is its CCCL subfolder.
bool is_toolkit_folder(const std::string &folder);
/// Whether `folder` is one of the system's own, which may hold a toolkit among much else.
bool is_shared_folder(std::string_view folder);
/// Whether the header that `#include <name>` finds in `folder` is part of NVIDIA's toolkit.
bool is_toolkit_header(const std::string &folder, std::string_view name);

/// A row of cmake/absent_libraries.cmake.
struct Library {
  std::string_view name;
  std::string_view advice;
  std::string_view header_prefix;
  std::string_view link_names;  // between spaces
};

/// The NVIDIA library to which an #include of this name belongs.
std::optional<Library> library_of_header(std::string_view header);
/// The same for the name after -l.
std::optional<Library> library_of_link_name(std::string_view name);

}  // namespace cutocl::frontend
