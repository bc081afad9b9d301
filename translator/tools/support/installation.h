// Where cutocl's own files are. The build tree and the installed tree have the same shape.
#pragma once

#include <string>

namespace cutocl::tools {

struct Installation {
  std::string prefix;
  std::string programs;   // cutocl and cutocl-nvcc
  std::string libraries;  // libcutocl.so and its companions, under their own names
  std::string toolkit;    // laid out as a CUDA toolkit is
  std::string headers;    // the toolkit's include
  std::string aliases;    // the toolkit's lib64: the libraries under CUDA's names
  std::string absent;     // stand-ins for the headers and libraries that cutocl lacks
};

/// Found from the running program's path, so that the tree can be moved.
Installation find_installation();

}  // namespace cutocl::tools
