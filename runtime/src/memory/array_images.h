// Copies of a CUDA array in OpenCL images, which follow the copies into the array.
#pragma once

#include <map>

#include "memory/tally.h"
#include "queue/users.h"

namespace cutocl::runtime {

struct ArrayImages {
  struct Image {
    ClBuffer texels;
    std::shared_ptr<void> tally;
    bool is_current = false;
  };
  /// The number of the stream, since each brings its own up to date; the address of the level; and
  /// the channels, their kind and whether they are scaled, which views differ in.
  using Key = std::tuple<unsigned, std::uint64_t, int, int, bool>;

  /// Call as a copy into the array is queued. A null stream has finished it already.
  void note_write(Stream *stream) {
    for (auto &[key, image] : images)
      image.is_current = false;
    if (stream)
      writers.add(*stream);
  }

  std::map<Key, Image> images;
  Users writers;
};

}  // namespace cutocl::runtime
