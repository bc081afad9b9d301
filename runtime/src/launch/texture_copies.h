// Lets a kernel read textures where it can reach no buffer but its arguments.
//
// The argument is then a copy of all descriptors and texels, made for each launch: CUDA too shows a
// kernel's texture reads none of its own writes.
#pragma once

#include "launch/textures.h"
#include "memory/memory.h"

namespace cutocl::runtime {

class TextureCopies {
public:
  TextureCopies(Memory &memory, Heap &heap, const Textures &textures, Stream &stream)
      : memory_(memory), heap_(heap), textures_(textures), stream_(stream) {}
  TextureCopies(const TextureCopies &) = delete;
  ~TextureCopies();

  /// The descriptor as the kernel must see it. Its texels become part of the copy.
  cutoclTexture include(cutoclTexture texture, size_t bytes_of_later_levels = 0);
  /// Queues the copying of all that is included, and of every object. Returns the argument.
  cl_mem fill();
  /// Waits for the kernel, and keeps what it wrote to surfaces.
  void write_back();

private:
  struct Range {
    size_t size = 0, offset = 0;
  };

  void copy(const char *texels, const Range &range, bool is_back);

  Memory &memory_;
  Heap &heap_;
  const Textures &textures_;
  Stream &stream_;
  std::map<std::pair<std::uintptr_t, size_t>, Range> ranges_;  // by address and size
  size_t size_ = (kMaxTextureObjects + 1) * kTextureSlotBytes;
  Allocation *copy_ = nullptr;
};

}  // namespace cutocl::runtime
