// The driver's calls for one launch, written down so that another thread can make them.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "base/opencl.h"

namespace cutocl::runtime {

/// It keeps its memory from one use to the next. Its objects must outlive its run.
class alignas(128) Errand {
public:
  /// Without a kernel, it flushes the queue.
  void begin(cl_command_queue queue, cl_kernel kernel);
  /// As clSetKernelArg takes it.
  void add_argument(cl_uint index, size_t size, const void *bytes);
  /// As clSetKernelArgSVMPointer does.
  void add_address(cl_uint index, const void *address);
  /// Returns the first failure.
  [[nodiscard]] cl_int run() const;

  std::array<size_t, 3> global = {}, local = {};
  std::shared_ptr<void> owner;  // of the kernel, if that could go first

private:
  struct Argument {
    cl_uint index;
    bool is_local;
    const void *address;
    size_t size;
    size_t start;  // in words
  };

  cl_command_queue queue_ = nullptr;
  cl_kernel kernel_ = nullptr;
  std::vector<Argument> arguments_;
  std::vector<std::uint64_t> words_;
  size_t used_words_ = 0;
};

/// Sets a kernel's arguments now, or else has an errand do so.
struct ArgumentSetter {
  cl_kernel kernel = nullptr;
  Errand *errand = nullptr;

  void operator()(cl_uint index, size_t size, const void *bytes) const {
    if (errand)
      errand->add_argument(index, size, bytes);
    else
      CUTOCL_CALL(clSetKernelArg, kernel, index, size, bytes);
  }
  void set_address(cl_uint index, const void *address) const {
    if (errand)
      errand->add_address(index, address);
    else
      CUTOCL_CALL(clSetKernelArgSVMPointer, kernel, index, address);
  }
  void operator()(cl_uint index, cl_mem buffer) const {
    (*this)(index, sizeof(cl_mem), static_cast<const void *>(&buffer));
  }
};

}  // namespace cutocl::runtime
