// One piece of memory from OpenCL or the system, with the address by which the program knows it.
#pragma once

#include <cstdint>
#include <vector>

#include "base/opencl.h"

namespace cutocl::runtime {

class Context;
struct Device;

enum class Backing : std::uint8_t {
  Buffer,     // a buffer, behind addresses that are reserved and fault if the host touches them
  CoarseSvm,  // real device addresses, at which the host may have other memory
  FineSvm,    // real addresses that host and device share at all times
  Pinned,     // host memory that the driver can copy from directly
  Host,       // plain host memory, with no buffer
};

inline constexpr size_t kBackings = 5;

/// Whether the driver can be asked for buffers that stay in the host's memory.
bool has_buffers_on_host(const Device &device);

class Block {
public:
  Block(const Context &context, Backing backing, size_t size);
  Block(const Block &) = delete;
  ~Block() { release(); }

  bool is_svm() const { return backing == Backing::CoarseSvm || backing == Backing::FineSvm; }
  /// Whether a pointer can only have been made from this block's address, as `array - 1` is.
  bool is_near(const char *pointer) const;

  const Backing backing;
  const size_t size;
  char *address = nullptr;
  /// All copies go through it, SVM too, since the SVM calls cannot copy rectangles.
  ClBuffer buffer;

private:
  void acquire(const Device &device);
  void release();

  ClContext context_;
  ClQueue queue_;
};

/// Changes whenever a block comes or goes, after which a kernel's remembered arguments may be
/// stale.
std::uint64_t block_epoch();

/// The addresses of the context's SVM blocks.
std::vector<void *> svm_addresses(cl_context context);

}  // namespace cutocl::runtime
