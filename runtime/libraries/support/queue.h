// What a library over OpenCL needs from a CUDA stream: its queue, buffers, scratch space, kernels.
#pragma once

#include "support/device_facts.h"

#include <cutocl/interop.h>

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <vector>

namespace cutocl::libraries {

using namespace runtime;

/// The scratch buffers of a handle or plan. Each queue has its own, and so may use them again at
/// once.
class Workspace {
  friend class Queue;
  struct Scratch {
    ClBuffer buffer;
    size_t size = 0;
  };
  std::map<cl_command_queue, std::vector<Scratch>> scratch_;
};

struct Kernel {
  const char *prelude, *source;  // the source is known by its address
  std::string options;
  const char *name;
  void (*amend)(std::string &binary) = nullptr;  // before the program is built again from that
};

/// A kernel argument whose size is known only at run time.
struct Bytes {
  std::array<char, 16> data;
  size_t size;
};

/// At least `items` work-items, in groups of `group`.
struct Range {
  std::array<size_t, 3> items, group;
};

/// `count` runs of `width` bytes, which start `pitch` bytes apart.
struct Lines {
  size_t width, count = 1, pitch = width;

  size_t span() const { return width && count ? (count - 1) * pitch + width : 0; }
};

/// A stream's queue, for the length of one call.
class Queue {
public:
  Queue(cutoclTurn_t turn, cl_command_queue queue, Workspace &workspace);
  Queue(const Queue &) = delete;
  ~Queue();

  /// Where `bytes` of elements with this alignment lie. `name` is for messages.
  cutoclLocation locate(const char *name, const void *pointer, size_t bytes, size_t alignment);
  /// A buffer that nothing else uses during this call.
  cl_mem scratch(size_t bytes);
  /// Waits for the queue, and reads the program's memory.
  void read(const char *name, const void *pointer, size_t bytes, void *into);
  /// Queues a write to the program's memory, without waiting or needing `from` any longer.
  void write(const char *name, void *pointer, size_t bytes, const void *from);
  /// The same for lines, which have no gaps on the host and may be empty. The program's gaps are
  /// not written, since another stream may be using them.
  std::vector<char> read(const char *name, const void *pointer, Lines lines);
  void write(const char *name, const void *pointer, Lines lines, const void *from);
  /// A power of two, halved until a work-group of the device holds it.
  size_t fit_group(size_t wanted) const;
  void require_doubles() const;
  void note_software_doubles() const;
  /// Builds the kernel, and says nothing if the device's compiler refuses it.
  bool can_build(const Kernel &kernel);
  /// Does work that waits for its results on a queue of its own, since this one may be held up.
  void apart(const std::function<void(Queue &)> &work) const;

  template <class... Arguments>
  void run(const Kernel &kernel, Range range, const Arguments &...arguments) {
    cl_kernel built = build(kernel);
    cl_uint index = 0;
    (set(built, index++, arguments), ...);
    launch(built, range);
  }

  cl_command_queue handle;
  cl_context context;
  cl_device_id device;
  const DeviceFacts &facts;

private:
  template <class T> static void set(cl_kernel kernel, cl_uint index, const T &value) {
    CUTOCL_CALL(clSetKernelArg, kernel, index, sizeof(T), &value);
  }
  static void set(cl_kernel kernel, cl_uint index, const Bytes &value) {
    CUTOCL_CALL(clSetKernelArg, kernel, index, value.size, value.data.data());
  }
  cl_kernel build(const Kernel &kernel);
  void launch(cl_kernel kernel, Range range) const;

  cutoclTurn_t turn_;
  std::vector<Workspace::Scratch> &scratch_;
  size_t scratch_used_ = 0;
};

/// Does the work in the stream's order, or records it if the stream is being captured. `call` names
/// the library's function in messages.
void submit(const char *call, cudaStream_t stream, std::shared_ptr<Workspace> workspace,
            std::function<void(Queue &)> work);

/// The same for work that gives the host a result, and so cannot be captured.
void submit_now(const char *call, cudaStream_t stream, std::shared_ptr<Workspace> workspace,
                std::function<void(Queue &)> work);

/// Does the work now, on a queue of the current device that is in no capture.
void run_aside(const char *call, std::function<void(Queue &)> work);

/// Lets go of something that holds OpenCL objects, unless the process is ending and the driver may
/// be gone.
void release_unless_unloading(std::shared_ptr<void> owner);

/// Within a catch block: prints the exception's message, if it has one, and returns its code.
cudaError_t report_exception(const char *call) noexcept;

/// Fails if a CUDA call did, which has then said why.
inline void check_cuda(cudaError_t error) { require(error == cudaSuccess, error); }

}  // namespace cutocl::libraries
