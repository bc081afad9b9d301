// Reads CUTOCL_MEMORY, and weighs what each allocator costs.
#include "memory/choose_allocator.h"

#include "memory/buffer_allocator.h"
#include "memory/svm_allocator.h"

namespace cutocl::runtime {

std::unique_ptr<Allocator> choose_allocator(const Device &device, bool wants_real_addresses) {
  const std::string_view wanted = environment("CUTOCL_MEMORY");
  if (!wanted.empty() && wanted != "buffers" && wanted != "svm")
    fail(cudaErrorInitializationError,
         concat("CUTOCL_MEMORY is '", wanted, "', and must be 'buffers' or 'svm'"));
  if (wanted == "svm" && !device.svm)
    fail(cudaErrorNotSupported,
         concat("CUTOCL_MEMORY=svm, but '", device.name, "' has no shared virtual memory"));
  // On a CPU it costs nothing, whereas NVIDIA's is slow to allocate.
  const bool suits_svm = device.svm && (device.is_cpu() || wants_real_addresses);
  const bool is_svm = wanted.empty() ? suits_svm : wanted == "svm";
  if (is_logging())
    say(is_svm ? "memory is SVM" : "memory is buffers");
  return is_svm ? make_svm_allocator() : make_buffer_allocator();
}

}  // namespace cutocl::runtime
