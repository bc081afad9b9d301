// Finds the buffers, the form of the kernel and the facts for a launch. Most launches repeat their
// kernel's last one in shape and pointers, and take these from it.
#pragma once

#include <cstring>

#include "launch/launch.h"
#include "memory/mirror.h"
#include "program/specialiser.h"

namespace cutocl::runtime {

class TextureCopies;

/// A Pointer or Variable argument, as the kernel will get it.
struct Binding {
  cl_mem buffer = nullptr;
  const void *address = nullptr;  // in place of the buffer
  cl_long offset = 0;
  bool is_unknown = false;   // an address that is in no allocation, and so may lead into any
  bool writes_host = false;  // it is the host's own memory, and the kernel may write to it
  Mirror *mirror = nullptr;
  bool is_lasting = true;  // it holds, with no more to do, until an allocation comes or goes
};

struct Preparation {
  std::vector<Binding> bindings;  // one for each argument
  bool has_offsets = false;
  KernelForm *form = nullptr;
  Facts facts;

  // What those were found for. The context is null unless they can serve again.
  const Context *context = nullptr;
  std::uint64_t memory_epoch = 0;
  Shape shape;
  std::vector<const void *> pointers;
};

/// Whether the kernel's last launch had this shape on this device, which is therefore valid.
bool repeats_shape(const Kernel &kernel, const Context &context, const Shape &shape);

/// Lends the launch's memory to the device. The result holds for as long as the mutex is held.
const Preparation &prepare(Stream &stream, Kernel &kernel, const Shape &shape, void *const *values,
                           TextureCopies &textures);

/// The first eight bytes of a value, or all of a smaller one.
inline std::uint64_t bits_of(const void *value, size_t size) {
  std::uint64_t bits = 0;
  // The usual sizes are spelled out so that they need no call.
  if (size >= sizeof bits)
    std::memcpy(&bits, value, sizeof bits);
  else if (size == sizeof(int))
    std::memcpy(&bits, value, sizeof(int));
  else
    std::memcpy(&bits, value, size);
  return bits;
}

}  // namespace cutocl::runtime
