// Places in the user's source.
#pragma once

#include <memory>
#include <string>

namespace cutocl {

struct SourceFile {
  std::string path;
  std::string text;
  bool is_system = false;   // one of our own headers, or the standard library's
  bool is_library = false;  // such a file, or another library's header; see frontend/libraries.h
  bool has_vetted_waits = false;  // a port's library code, which needed no scheduler as CUDA
};

/// Lines and columns count from 1. A location without a file is unknown.
struct Location {
  std::shared_ptr<const SourceFile> file;
  unsigned line = 0;
  unsigned column = 0;

  [[nodiscard]] bool is_authors() const { return file && !file->is_library; }
};

}  // namespace cutocl
