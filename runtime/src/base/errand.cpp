// Copies each argument's bytes to a word of their own.
#include "base/errand.h"

#include <cstring>

#include "base/multiples.h"

namespace cutocl::runtime {

void Errand::begin(cl_command_queue queue, cl_kernel kernel) {
  queue_ = queue;
  kernel_ = kernel;
  arguments_.clear();
  used_words_ = 0;
  owner.reset();
}

void Errand::add_argument(cl_uint index, size_t size, const void *bytes) {
  const size_t start = used_words_;
  if (bytes) {
    used_words_ += round_up(size, sizeof(std::uint64_t)) / sizeof(std::uint64_t);
    words_.resize(std::max(words_.size(), used_words_));
    std::memcpy(words_.data() + start, bytes, size);
  }
  arguments_.push_back({index, !bytes, nullptr, size, start});
}

void Errand::add_address(cl_uint index, const void *address) {
  arguments_.push_back({.index = index, .address = address});
}

cl_int Errand::run() const {
  if (!kernel_)
    return clFlush(queue_);
  for (const auto &[index, is_local, address, size, start] : arguments_)
    if (const cl_int status = address ? clSetKernelArgSVMPointer(kernel_, index, address)
                                      : clSetKernelArg(kernel_, index, size,
                                                       is_local ? nullptr : words_.data() + start))
      return status;
  return clEnqueueNDRangeKernel(queue_, kernel_, 3, nullptr, global.data(), local.data(), 0,
                                nullptr, nullptr);
}

}  // namespace cutocl::runtime
