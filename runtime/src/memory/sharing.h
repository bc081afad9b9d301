// Finds which kinds of the host's memory a device works on in place, and patches its copies of the
// rest. OpenCL promises neither, so a kernel shows what is so.
#pragma once

#include <array>
#include <atomic>
#include <mutex>
#include <optional>
#include <span>

#include "device/pinned_buffer.h"
#include "memory/allocator.h"

namespace cutocl::runtime {

/// A buffer over the host's own pages.
struct View {
  ClBuffer buffer;
  size_t lead = 0;  // bytes before the first that was asked for
};

View make_view(const DeviceContext &context, char *address, size_t size);

/// Builds kernels of the runtime's own. Any thread may call it, also after the device has been
/// reset.
using BuildProgram = std::function<ClProgram(std::string_view source)>;

/// Sets the first arguments of such a kernel, and returns their number.
template <class... Arguments>
cl_uint give_arguments(cl_kernel kernel, const Arguments &...arguments) {
  cl_uint index = 0;
  (CUTOCL_CALL(clSetKernelArg, kernel, index++, sizeof arguments,
               static_cast<const void *>(&arguments)),
   ...);
  return index;
}

/// Any thread may call it.
class Patcher {
public:
  Patcher(const DeviceContext &context, BuildProgram build);

  /// Changes the bytes from `start` on in which `now` differs from `before`, and no others.
  void patch(cl_mem mirror, size_t start, const char *now, const char *before, size_t size);
  /// Whether a kernel that is given the buffer reads and writes `host` itself.
  bool works_in_place(cl_mem buffer, volatile int &host);

  ClKernel kernel(const char *name);
  /// `bytes` may be null.
  ClBuffer make_buffer(size_t size, const void *bytes) const;
  void run_and_read(cl_kernel kernel, size_t threads, cl_mem buffer, std::span<cl_uint> words);

  /// In bytes. The program may want nearly all of the device's memory for itself.
  std::atomic<std::int64_t> room_for_shadows;

private:
  void start(cl_kernel kernel, size_t threads);
  void run(cl_kernel kernel, size_t threads);

  const BuildProgram build_;
  const ClContext context_;
  const ClQueue queue_;  // of its own, since its kernels may wait for room on the device
  std::mutex mutex_;
  ClProgram program_;
};

/// Pinned memory through which one thread at a time reads large mirrors.
struct Landing {
  static constexpr size_t kBytes = 4 << 20;

  explicit Landing(const DeviceContext &context) : pinned(context, kBytes) {}

  const PinnedBuffer pinned;
  std::mutex mutex;
};

class Sharing {
public:
  Sharing(const DeviceContext &context, ChosenAllocator &allocator, BuildProgram build)
      : context_(context), allocator_(allocator), build_(std::move(build)) {}

  /// For the buffer of a block of this context's, or with Backing::Host for any view.
  bool is_in_place(Backing backing);
  const std::shared_ptr<Patcher> &patcher();
  const std::shared_ptr<Landing> &landing();

private:
  bool find_out(Backing backing);

  const DeviceContext &context_;
  ChosenAllocator &allocator_;
  const BuildProgram build_;
  std::array<std::optional<bool>, kBackings> answers_;
  std::shared_ptr<Patcher> patcher_;
  std::shared_ptr<Landing> landing_;
};

}  // namespace cutocl::runtime
