// A module as one text: what --cubin, --ptx and --fatbin write and cuModuleLoad reads.
// docs/formats.md specifies it.
#pragma once

#include "module/description.h"

namespace cutocl::module {

inline constexpr int kImageVersion = 2;

struct Image {
  std::string source;       // OpenCL C
  std::string description;  // JSON, on one line
};

/// The message is a predicate, to follow the name of what was read.
class ImageError : public std::runtime_error {
public:
  enum class Cause : std::uint8_t { Foreign, Damaged, Newer };

  ImageError(Cause cause, const std::string &message) : runtime_error(message), cause(cause) {}

  Cause cause;
};

std::string write_image(const Image &image);

/// CUDA passes images without their size, so this reads no further than the header says, than a
/// zero byte, or than `limit`.
Image read_image(const char *bytes, size_t limit = SIZE_MAX);

}  // namespace cutocl::module
