// Finds the buffers, the form of the kernel and the facts for a launch. Most launches repeat their
// kernel's last one in shape and pointers, and take these from it.
#pragma once

#include <cstring>

#include "launch/images.h"
#include "program/programs.h"

namespace cutocl::runtime {

/// An argument that is no Value, as the kernel will get it.
struct Binding {
  cl_mem buffer = nullptr;
  const void *address = nullptr;  // in place of the buffer
  cl_long offset = 0;
  cl_long place = 0;  // where the pointer leads in the buffer, even if the kernel gets an address
  cl_ulong buffer_address = 0;  // as in Location
  bool is_unknown = false;      // an address that is in no allocation, and so may lead into any
  bool writes_host = false;     // it is the host's own memory, and the kernel may write to it
  Mirror *mirror = nullptr;
  bool is_unchecked = false;              // that mirror may lack the host's changes
  const void *variable = nullptr;         // its address, if it is one of the program's
  const std::string *contents = nullptr;  // of a constant, if they are known
  bool is_lasting = true;     // it holds, with no more to do, until an allocation comes or goes
  bool is_transient = false;  // it is no allocation, and a later buffer may get its handle

  size_t position = 0;            // among the kernel's arguments
  const void *pointer = nullptr;  // as the program gave it, for a Pointer
  bool is_written = false;        // the kernel may write through it

  /// Whether it is a place in a buffer that stays, and that the host need not look after.
  bool can_wait() const {
    return !is_unknown && (!mirror || is_unchecked) && !writes_host && !is_transient;
  }
};

struct Preparation {
  std::vector<Binding> bindings;  // in the order of their arguments
  bool has_offsets = false, has_addresses = false;
  KernelForm *form = nullptr;
  Facts facts;
  std::vector<cl_mem> images;
  std::vector<Allocation *> unchecked;  // whose mirrors are yet to be brought up to date

  // What those were found for, and whether they can serve again.
  bool is_lasting = false;
  std::uint64_t memory_epoch = 0;
  Shape shape;
};

/// Serves the streams of one device.
class Preparer {
public:
  Preparer(Heap &heap, Memory &memory, Programs &programs, Variables &variables,
           const Textures &textures)
      : images(heap, memory, variables, textures), heap_(heap), memory_(memory),
        programs_(programs), variables_(variables) {}

  /// Whether the kernel's last launch had this shape, which is therefore valid.
  bool repeats_shape(const Kernel &kernel, const Shape &shape) const {
    return with_shape(kernel, shape) != nullptr;
  }
  bool has_launched(const Kernel &kernel) const {
    return kernel.number < last_.size() && last_[kernel.number];
  }
  bool needs_address_table(const Kernel &kernel);
  /// Lends the launch's memory to the device. The result holds for as long as the mutex is held.
  /// Only if `may_be_held` can it leave mirrors unchecked.
  const Preparation &prepare(Stream &stream, Kernel &kernel, const Shape &shape,
                             void *const *values, LaunchTextures &textures, bool may_be_held);
  /// Makes and lends the kernel's variables, as for a launch of it in the stream.
  void lend_variables(Stream &stream, Kernel &kernel);
  /// Builds the kernel if need be. Fails, naming the cause, if the device cannot build or run it.
  KernelForm &form_of(const Kernel &kernel, const Request &request);
  /// The same for a launch of one thread, but null in place of a form that is built for each block.
  KernelForm *direct_form_of(const Kernel &kernel);
  /// The kernel's limits have changed, or it is going away.
  void forget(const Kernel &kernel);

  Images images;

private:
  /// The kernel's last preparation, if it has this shape and can serve again.
  Preparation *with_shape(const Kernel &kernel, const Shape &shape) const {
    Preparation *last = kernel.number < last_.size() ? last_[kernel.number].get() : nullptr;
    const bool holds =
        last && last->is_lasting && last->memory_epoch == memory_.epoch() && last->shape == shape;
    return holds ? last : nullptr;
  }
  Request completed(const Kernel &kernel, Request request);
  /// `unchecked` is as for Lending::lend.
  Binding bind_pointer(Stream &stream, const void *pointer, Access access, bool by_address,
                       std::vector<Allocation *> *unchecked);
  Binding bind_variable(Stream &stream, Variable &variable, const Shape &shape);
  /// The same for any variable, also one that leads to textures.
  Binding bind_variable(Stream &stream, Variable &variable, const Shape &shape,
                        LaunchTextures &textures);
  void prepare_anew(Preparation &found, Stream &stream, Kernel &kernel, const Shape &shape,
                    void *const *values, LaunchTextures &textures, bool may_be_held);
  void update_references(Stream &stream, Kernel &kernel, LaunchTextures &textures);

  Heap &heap_;
  Memory &memory_;
  Programs &programs_;
  Variables &variables_;
  ClBuffer cooperative_grid_;                       // see cutocl/grid.h
  std::vector<std::unique_ptr<Preparation>> last_;  // by the number of the kernel
};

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
