// Writes and reads module images, and recognises NVIDIA's.
#include "module/image.h"

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <cstring>

namespace cutocl::module {
namespace {

using enum ImageError::Cause;

constexpr std::string_view kImageMagic = "// cutocl module ";
constexpr std::string_view kComment = "// ";
constexpr size_t kLongestHeader = 80;

std::string_view text_at(const char *bytes, size_t limit) { return {bytes, strnlen(bytes, limit)}; }

[[noreturn]] void refuse_unknown(std::string_view start) {
  const std::string advice = "; build its source again with cutocl-nvcc";
  if (start.starts_with("\177ELF"))
    throw ImageError(Foreign, "is an ELF file, such as an NVIDIA cubin" + advice);
  // The magic numbers of a fat binary, and of the wrapper in which nvcc embeds one.
  if (start.starts_with("\x50\xed\x55\xba") || start.starts_with("\xb1\x43\x62\x46"))
    throw ImageError(Foreign, "is an NVIDIA fat binary" + advice);
  if (start.find(".version") != std::string_view::npos)
    throw ImageError(Foreign, "is NVIDIA PTX" + advice);
  throw ImageError(Damaged, start.empty() ? "is empty" : "is not a cutocl module");
}

}  // namespace

std::string write_image(const Image &image) {
  const std::string body = std::string(kComment) + image.description + '\n' + image.source;
  char numbers[kLongestHeader];
  std::snprintf(numbers, sizeof numbers, "%d %zu %016" PRIx64 "\n", kImageVersion, body.size(),
                hash_of(body));
  return std::string(kImageMagic) + numbers + body;
}

Image read_image(const char *bytes, size_t limit) {
  constexpr size_t kEnoughToRecognise = 4096;
  const std::string_view start = text_at(bytes, std::min(limit, kLongestHeader));
  if (!start.starts_with(kImageMagic))
    refuse_unknown(text_at(bytes, std::min(limit, kEnoughToRecognise)));

  const std::string header(start.substr(0, start.find('\n') + 1));
  int version = 0;
  size_t size = 0;
  std::uint64_t expected = 0;
  const int fields = std::sscanf(header.c_str(), "// cutocl module %9d %19zu %16" SCNx64, &version,
                                 &size, &expected);
  if (version > kImageVersion)
    throw ImageError(Newer, "is a module of version " + std::to_string(version) +
                                ", and this cutocl reads up to " + std::to_string(kImageVersion) +
                                "; upgrade cutocl");
  if (fields != 3 || version < 1)
    throw ImageError(Damaged, "is a damaged module: its first line cannot be read");
  const std::string_view body =
      text_at(bytes + header.size(), std::min(size, limit - header.size()));
  if (body.size() < size)
    throw ImageError(Damaged, "is a damaged module: it ends after " + std::to_string(body.size()) +
                                  " of " + std::to_string(size) + " bytes");
  const size_t line_end = body.find('\n');
  if (hash_of(body) != expected || !body.starts_with(kComment) || line_end >= size)
    throw ImageError(Damaged, "is a damaged module: its contents do not match its checksum");

  Image image = {std::string(body.substr(line_end + 1)),
                 std::string(body.substr(kComment.size(), line_end - kComment.size()))};
  try {
    from_json(image.description, image.source);
  } catch (const FormatError &error) {
    throw ImageError(Damaged, std::string("cannot be used: ") + error.what());
  }
  return image;
}

}  // namespace cutocl::module
