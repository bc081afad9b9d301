// Lets Oclgrind look for races in large buffers. Its detector has a vector with a record of 48
// bytes for each byte of a buffer, and fills it anew after each kernel. Preloaded, this gives such
// a vector pages that cost nothing until they are touched. An Oclgrind that does not call these
// three functions through its symbol table works as it would without them.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <dlfcn.h>
#include <map>
#include <mutex>
#include <new>
#include <optional>
#include <sys/mman.h>

// RaceDetector::memoryAllocated and memoryDeallocated, and what vector<AccessRecord>::resize calls.
#define CUTOCL_ALLOCATED "_ZN8oclgrind12RaceDetector15memoryAllocatedEPKNS_6MemoryEmmmPKh"
#define CUTOCL_DEALLOCATED "_ZN8oclgrind12RaceDetector17memoryDeallocatedEPKNS_6MemoryEm"
#define CUTOCL_APPEND                                                                              \
  "_ZNSt6vectorIN8oclgrind12RaceDetector12AccessRecordESaIS2_EE17_M_default_appendEm"

namespace cutocl::shadow {

/// A vector, as libstdc++ lays it out.
struct Records {
  char *begin = nullptr;
  char *end = nullptr;
  char *limit = nullptr;
};

void allocated(void *detector, const void *memory, std::size_t address, std::size_t size,
               std::uint64_t flags, const void *contents) __asm__(CUTOCL_ALLOCATED);
void deallocated(void *detector, const void *memory,
                 std::size_t address) __asm__(CUTOCL_DEALLOCATED);
void append(Records *records, std::size_t count) __asm__(CUTOCL_APPEND);

namespace {

// The system allows a process only so many mappings, so small buffers get none.
constexpr std::size_t kLeastSparseBuffer = std::size_t{128} << 10U;

using Buffer = std::pair<const void *, std::size_t>;  // its memory and address

struct Shadows {
  std::mutex mutex;
  std::map<Buffer, Records *> sparse;
};

/// Never destroyed, since buffers are released during exit.
Shadows &shadows() {
  static Shadows &instance = *new Shadows;
  return instance;
}

thread_local std::optional<Buffer> arriving;

template <class Function> Function *original(const char *symbol) {
  return reinterpret_cast<Function *>(dlsym(RTLD_NEXT, symbol));
}

void append_densely(Records *records, std::size_t count) {
  static auto *const real = original<decltype(append)>(CUTOCL_APPEND);
  real(records, count);
}

/// The size of a new record; 0 unless it is all zeros, as a fresh page is.
std::size_t measure_record() {
  constexpr std::size_t kRoom = 1024;
  alignas(std::max_align_t) std::array<char, kRoom> room = {};
  Records records = {room.data(), room.data(), room.data() + room.size()};
  append_densely(&records, 1);
  return std::ranges::count(room, 0) == std::ssize(room) ? records.end - records.begin : 0;
}

Records map_pages(std::size_t bytes) {
  void *const pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (pages == MAP_FAILED)
    throw std::bad_alloc();
  madvise(pages, bytes, MADV_NOHUGEPAGE);
  char *const begin = static_cast<char *>(pages);
  return {begin, begin + bytes, begin + bytes};
}

}  // namespace

void allocated(void *detector, const void *memory, std::size_t address, std::size_t size,
               std::uint64_t flags, const void *contents) {
  static auto *const real = original<decltype(allocated)>(CUTOCL_ALLOCATED);
  arriving = Buffer(memory, address);
  real(detector, memory, address, size, flags, contents);
  arriving.reset();
}

void deallocated(void *detector, const void *memory, std::size_t address) {
  static auto *const real = original<decltype(deallocated)>(CUTOCL_DEALLOCATED);
  const std::scoped_lock lock(shadows().mutex);
  if (const auto found = shadows().sparse.extract({memory, address})) {
    Records &records = *found.mapped();
    munmap(records.begin, records.limit - records.begin);
    records = {};
  }
  real(detector, memory, address);
}

void append(Records *records, std::size_t count) {
  static const std::size_t record_size = measure_record();
  if (count < kLeastSparseBuffer || record_size == 0) {
    append_densely(records, count);
    return;
  }
  const std::scoped_lock lock(shadows().mutex);
  const auto is_this = [&](const auto &entry) { return entry.second == records; };
  if (arriving && records->begin == nullptr) {
    *records = map_pages(count * record_size);
    shadows().sparse[*arriving] = records;
  } else if (std::ranges::any_of(shadows().sparse, is_this)) {  // it was cleared, after a kernel
    madvise(records->begin, records->limit - records->begin, MADV_DONTNEED);
    records->end = records->limit;
  } else {
    append_densely(records, count);
  }
}

}  // namespace cutocl::shadow
