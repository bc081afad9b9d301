// Copies of the textures in an allocation, as OpenCL images.
#pragma once

#include <map>

#include "memory/tally.h"
#include "queue/users.h"

namespace cutocl::runtime {

struct ArrayImages {
  struct Image {
    ClBuffer texels;
    ClBuffer packed;  // for rows with gaps, which OpenCL cannot copy into an image
    std::shared_ptr<void> tally;
    bool is_current = false;
  };
  /// The number of the stream, since each brings its own up to date; the address of the level; and
  /// what views differ in: the size, the channels, their size and kind, and whether they are
  /// scaled.
  using Key = std::tuple<unsigned, std::uint64_t, std::array<size_t, 3>, int, int, int, bool>;

  /// Call as a write to the allocation is queued. A null stream has finished it already.
  void note_write(Stream *stream) {
    for (auto &[key, image] : images)
      image.is_current = false;
    if (stream && (is_plain_array || is_followed))
      writers.add(*stream);
  }

  bool is_plain_array = false;  // no surface leads to it, so only copies write to it
  bool is_pitched = false;      // not an array: whatever has its address may write to it
  bool is_followed = false;     // each launch that may do so is noted
  std::map<Key, Image> images;
  Users writers;
};

}  // namespace cutocl::runtime
