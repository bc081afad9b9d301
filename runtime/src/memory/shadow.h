// A copy of a mirror's twin on the device. A kernel compares the two there, so that the parts that
// no kernel has changed need not cross the bus.
#pragma once

#include "memory/sharing.h"
#include "memory/span.h"

namespace cutocl::runtime {

class Shadow {
public:
  /// Null if the mirror is too small to gain, or if the device cannot spare the memory. It starts
  /// as the mirror is now. Like take(), that needs a device with no other work.
  static std::unique_ptr<Shadow> of(const std::shared_ptr<Patcher> &patcher, cl_mem mirror,
                                    size_t offset, size_t size);
  Shadow(const Shadow &) = delete;
  ~Shadow();

  /// All in which the mirror may differ from the twin, in order. The twin must then be given those.
  std::vector<Span> take();
  /// The twin has changed there for another reason.
  void note_stale(Span span);

private:
  Shadow(std::shared_ptr<Patcher> patcher, size_t size);

  const std::shared_ptr<Patcher> patcher_;
  const size_t size_;
  ClKernel comparing_;
  ClBuffer copy_, rounds_;
  cl_uint round_ = 0;  // which the kernel enters for each part that differs
  std::vector<bool> is_stale_;
};

}  // namespace cutocl::runtime
