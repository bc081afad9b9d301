// The part of a module's description that says how a kernel is called, which the IR holds too.
#pragma once

#include <compare>
#include <cstdint>
#include <string>

namespace cutocl::module {

/// A parameter of the CUDA kernel, as the host passes it.
struct Parameter {
  std::string name;
  std::string type;  // an OpenCL scalar or vector type, "bool", "pointer" or "struct"
  std::uint64_t size = 0;
  std::uint64_t alignment = 1;
  /// What a pointer points to, named as `type` is, or "void". For hosts that check their arrays.
  std::string pointee;
  std::uint64_t pointee_size = 0;
  unsigned layout = 0;
};

enum class ArgumentKind : std::uint8_t {
  Value,          // the bytes of `parameter`
  Pointer,        // the device pointer at `offset` in `parameter`; may be null or interior
  Variable,       // the memory of `variable`, which starts a buffer of its own
  DynamicShared,  // local memory of the size that the launch asks for
  WarpScratch,    // local memory of `bytes_per_thread` for each thread, in whole warps
};

/// An argument of the OpenCL kernel. Built with CUTOCL_OFFSETS defined, the kernel takes one more
/// argument for each Pointer, after all others and in their order: a long, the offset in bytes.
struct Argument {
  ArgumentKind kind = ArgumentKind::Value;
  unsigned parameter = 0;
  std::uint64_t offset = 0;
  unsigned variable = 0;
  unsigned bytes_per_thread = 0;
  bool is_read_only = false;  // a Pointer that the kernel never writes through
  bool is_polled = false;     // memory in which the kernel may wait for another's write
  /// An integer Value that gives the same results as a constant, and only chooses branches and
  /// addresses. One that is a size too bounds or scales an index.
  bool is_mode = false, is_size = false;
  std::string name;  // in the OpenCL C; only a port's description has it
};

/// A texture that comes with a kernel's argument: a handle at `offset` in a Value, or the
/// descriptor there in a Variable that is a texture reference.
struct Texture {
  unsigned argument = 0;
  std::uint64_t offset = 0;

  auto operator<=>(const Texture &) const = default;
};

}  // namespace cutocl::module
