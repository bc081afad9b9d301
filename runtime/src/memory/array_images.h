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

  /// Call as a copy into the allocation is queued. A null stream has finished it already.
  void note_write(Stream *stream) {
    for (auto &[key, image] : images)
      image.is_current = false;
    if (stream && sees_all_writes)
      writers.add(*stream);
  }

  bool sees_all_writes = false;  // it is an array that no surface leads to
  std::map<Key, Image> images;
  Users writers;
};

}  // namespace cutocl::runtime
