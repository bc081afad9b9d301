// Sizes and measures the stacks of PoCL's threads.
#include "device/stacks.h"

#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <limits>

namespace cutocl::runtime {
namespace {

/// Four times CUDA's limit for a full block. A page costs memory only once it is touched.
constexpr size_t kLargestStack = size_t{2} << 30;
/// Stacks that no known kernel needs take at most one part in so many of the address space.
constexpr size_t kSpareShare = 8, kNeededShare = 2;

std::mutex default_attributes;

size_t default_stack_size() {
  pthread_attr_t attributes;
  size_t bytes = 0;
  if (pthread_getattr_default_np(&attributes) == 0) {
    pthread_attr_getstacksize(&attributes, &bytes);
    pthread_attr_destroy(&attributes);
  }
  return bytes;
}

void set_default_stack_size(size_t bytes) {
  pthread_attr_t attributes;
  if (pthread_getattr_default_np(&attributes) != 0)
    return;
  if (pthread_attr_setstacksize(&attributes, bytes) == 0)
    pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
}

/// PoCL's workers, and one thread for its callbacks.
size_t most_threads() {
  long workers = sysconf(_SC_NPROCESSORS_ONLN);
  for (const char *name : {"POCL_MAX_PTHREAD_COUNT", "POCL_CPU_MAX_CU_COUNT",
                           "POCL_PTHREAD_MIN_THREADS", "POCL_CPU_MIN_CU_COUNT"})
    workers = std::max<long>(workers, std::atoi(std::string(environment(name)).c_str()));
  return std::max(workers, 1L) + 1;
}

bool can_map(size_t bytes, int flags) {
  void *start =
      mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
  return start != MAP_FAILED && munmap(start, bytes) == 0;
}

/// PoCL aborts if it cannot start a thread. Linux judges each stack by the machine's memory, and
/// all together by the process's limits.
bool can_afford(size_t stack_bytes, size_t share) {
  return can_map(stack_bytes, 0) && can_map(stack_bytes * most_threads() * share, MAP_NORESERVE);
}

void note_own_stack(void *arguments) {
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0)
    return;
  pthread_attr_getstacksize(&attributes, *static_cast<size_t **>(arguments));
  pthread_attr_destroy(&attributes);
}

}  // namespace

LargeStacks::LargeStacks(size_t needed)
    : lock_(default_attributes), previous_(default_stack_size()) {
  size_t bytes = kLargestStack;
  while (bytes > previous_ && !can_afford(bytes, kSpareShare))
    bytes /= 2;
  needed = std::min(needed, kLargestStack);
  while (needed > bytes && !can_afford(needed, kNeededShare))
    needed /= 2;
  set_default_stack_size(std::max({bytes, needed, previous_}));
}

LargeStacks::~LargeStacks() { set_default_stack_size(previous_); }

size_t stack_bytes_for(const module::Kernel &kernel, size_t threads) {
  // For each thread's scalars, and for the frames around the kernel's.
  constexpr size_t kOtherBytesOfThread = 256, kOtherBytes = 128 << 10;
  const size_t bytes = std::min<size_t>(kernel.private_array_bytes, 2 * kLargestStack);
  return bytes == 0 ? 0 : (bytes + kOtherBytesOfThread) * threads + kOtherBytes;
}

size_t measure_stack(cl_command_queue queue) {
  size_t bytes = std::numeric_limits<size_t>::max();
  size_t *result = &bytes;
  if (clEnqueueNativeKernel(queue, note_own_stack, static_cast<void *>(&result), sizeof result, 0,
                            nullptr, nullptr, 0, nullptr, nullptr) == CL_SUCCESS)
    CUTOCL_CALL(clFinish, queue);
  return bytes;
}

}  // namespace cutocl::runtime
