// Finds the modes of the textures that come with a launch's arguments, and an image for each that
// the device's texture units can read as CUDA would.
#pragma once

#include <set>

#include "launch/variables.h"
#include "program/known_textures.h"
#include "program/limits.h"

namespace cutocl::runtime {

/// One entry for each of the kernel's `textures`, or none if it is to find their modes itself.
struct KnownTextures {
  std::vector<TextureModes> modes;
  std::vector<cl_mem> images;
};

/// Serves the streams of one device.
class Images {
public:
  Images(Heap &heap, Memory &memory, Variables &variables, const Textures &textures);

  /// Queues the copies that bring the images up to date.
  KnownTextures find(Stream &stream, const Kernel &kernel, const Shape &shape, void *const *values);
  /// Makes an array's image for a stream that is likely to sample it, which would delay a launch.
  void anticipate(Stream &stream, const cutoclTexture &texture);
  /// Call for each launch, after find(). The test tells whether it may write to a buffer.
  template <class Test> void note_launch(Stream &stream, const Test &may_write_to) {
    for (const auto &[buffer, images] : followed_)
      if (const std::shared_ptr<ArrayImages> all = images.lock(); all && may_write_to(buffer))
        all->note_write(&stream);
  }
  void forget(const Kernel &kernel) { built_.erase(kernel.number); }

private:
  std::optional<cutoclTexture> descriptor_of(const Kernel &kernel, const module::Texture &texture,
                                             void *const *values);
  /// Sets `modes.image_axes` if it returns one.
  cl_mem image_of(Stream &stream, const cutoclTexture &texture, size_t threads,
                  TextureModes &modes);
  bool is_sampled_rightly(const TextureModes &modes);
  void follow(const Allocation &pitched);

  Heap &heap_;
  Memory &memory_;
  Variables &variables_;
  const Textures &textures_;
  const bool is_wanted_;
  Tally bytes_;
  std::vector<ClBuffer> held_;  // those of the last launch
  std::vector<std::pair<cl_mem, std::weak_ptr<ArrayImages>>> followed_;
  std::map<TextureModes, bool> verdicts_;
  std::map<size_t, std::set<std::vector<TextureModes>>> built_;  // by the number of the kernel
};

}  // namespace cutocl::runtime
