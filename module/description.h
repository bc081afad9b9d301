// What the translator tells the runtime about one OpenCL C source: its kernels and variables.
// Stored as versioned JSON; docs/formats.md specifies it.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace cutocl::module {

inline constexpr int kFormatVersion = 1;

struct Member {
  std::string name;
  std::uint64_t offset = 0;
  unsigned layout = 0;

  bool operator==(const Member &) const = default;
};

/// A CUDA type, for hosts that check their values. It refers only to layouts listed before it.
struct Layout {
  std::string type;  // a scalar type, "void", "encoded", "pointer", "array", "struct" or "union"
  std::string name;
  std::uint64_t size = 0;
  unsigned element = 0;  // of an array, or what a pointer points to
  bool points_to_const = false;
  std::vector<Member> members;

  bool operator==(const Layout &) const = default;
};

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
};

struct Kernel {
  std::string name;         // in the OpenCL C
  std::string source_name;  // as C++ spells it
  std::string symbol;       // the mangled name
  std::vector<Parameter> parameters;
  std::vector<Argument> arguments;
  std::uint64_t static_shared_bytes = 0;
  std::uint64_t private_array_bytes = 0;  // of one thread, with every call inlined
  unsigned max_block_size = 0;            // from __launch_bounds__, or 0
  bool follows_stored_pointers = false;   // so it needs real addresses
  bool prints = false;                    // with OpenCL's own printf
  bool meets_host = false;                // it may be talking to the host while it runs
  bool has_fixable_block = false;         // its block size gives the same results as a constant
  std::vector<std::string> extensions;    // that a device must have, such as "cl_khr_fp64"
};

struct Relocation {
  std::uint64_t offset = 0;
  unsigned variable = 0;
  std::int64_t addend = 0;
};

struct Variable {
  std::string name;
  std::string symbol;  // the mangled name
  std::uint64_t size = 0;
  bool is_constant = false;
  bool is_managed = false;
  bool is_linked = false;  // separately compiled modules share one object of this symbol
  std::vector<std::uint8_t> initial_bytes;  // the rest is zero
  std::vector<Relocation> relocations;
  unsigned layout = 0;
};

struct Description {
  std::string name;  // the source file's, without its folder
  std::vector<Kernel> kernels;
  std::vector<Variable> variables;
  std::vector<std::string> build_options;  // for clBuildProgram, such as "-cl-denorms-are-zero"
  /// Of the OpenCL C as translated. Once that is edited, what is read-only or fixable is unknown.
  std::string source_checksum;
  std::vector<Layout> layouts;  // what `layout` counts in; the runtime needs none
};

/// The same on every platform, unlike std::hash.
std::string checksum_of(std::string_view source);

/// The text is damaged, or of a newer version; the message says which.
class FormatError : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

std::string to_json(const Description &description);
Description from_json(std::string_view text);

}  // namespace cutocl::module
