// Copies a twin's contents, at once or from the handler of the host's first write.
#include "core/twin.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstdint>
#include <cstring>
#include <utility>

namespace cutocl::runtime {

/// Read-only pages. The signal handler reads these, so they never move.
struct Watch {
  char *address = nullptr;  // null while it is free
  size_t size = 0;
  char *contents = nullptr;
  std::atomic<bool> is_written = false;
};

namespace {

std::array<Watch, 256> watches;
struct sigaction earlier_handler;

/// Guards the watches. A signal handler cannot take a mutex.
class WatchLock {
public:
  WatchLock() {
    while (is_held_.test_and_set(std::memory_order_acquire))
      sched_yield();
  }
  WatchLock(const WatchLock &) = delete;
  ~WatchLock() { is_held_.clear(std::memory_order_release); }

private:
  static inline std::atomic_flag is_held_;
};

bool protect(char *address, size_t size, int access) {
  const size_t lead = reinterpret_cast<std::uintptr_t>(address) % getpagesize();
  return mprotect(address - lead, lead + size, access) == 0;
}

/// Whether the write may be tried again.
bool admit_write(const char *place) {
  const WatchLock lock;
  const auto page = [](const char *byte) {
    return reinterpret_cast<std::uintptr_t>(byte) / getpagesize();
  };
  for (Watch &watch : watches)
    if (watch.address && !watch.is_written && page(place) >= page(watch.address) &&
        page(place) <= page(watch.address + watch.size - 1)) {
      std::memcpy(watch.contents, watch.address, watch.size);
      watch.is_written = true;
      return protect(watch.address, watch.size, PROT_READ | PROT_WRITE);
    }
  return false;
}

void handle_fault(int signal, siginfo_t *info, void *context) {
  // Another thread may have made the page writable since the fault, so each gets a second try.
  [[gnu::tls_model("initial-exec")]] static thread_local void *retried = nullptr;
  if (info->si_code == SEGV_ACCERR) {
    const bool is_admitted = admit_write(static_cast<const char *>(info->si_addr));
    if (is_admitted || std::exchange(retried, info->si_addr) != info->si_addr)
      return;
  }
  if (earlier_handler.sa_flags & SA_SIGINFO) {
    earlier_handler.sa_sigaction(signal, info, context);
  } else {
    sigaction(signal, &earlier_handler, nullptr);
    raise(signal);
  }
}

/// Whether the handler is in place. A program that has since set its own keeps that.
bool is_handling_faults() {
  static const bool is_installed = [] {
    struct sigaction action = {};
    action.sa_sigaction = handle_fault;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    return sigaction(SIGSEGV, &action, &earlier_handler) == 0;
  }();
  struct sigaction current = {};
  return is_installed && sigaction(SIGSEGV, nullptr, &current) == 0 &&
         current.sa_sigaction == handle_fault;
}

/// Null if the pages cannot be watched.
Watch *start_watching(char *address, size_t size, char *contents) {
  if (!is_handling_faults())
    return nullptr;
  const WatchLock lock;
  const auto free = std::ranges::find(watches, nullptr, &Watch::address);
  if (free == watches.end() || !protect(address, size, PROT_READ))
    return nullptr;
  free->address = address;
  free->size = size;
  free->contents = contents;
  free->is_written = false;
  return &*free;
}

}  // namespace

Twin::Twin(char *address, size_t size, bool is_lazy)
    : address_(address), size_(size), contents_(std::make_unique_for_overwrite<char[]>(size)),
      watch_(is_lazy ? start_watching(address, size, contents_.get()) : nullptr),
      has_contents_(!watch_) {
  if (has_contents_)
    std::memcpy(contents_.get(), address, size);
}

bool Twin::has_host_written() const {
  if (watch_)
    return watch_->is_written;
  return has_contents_ && std::memcmp(contents_.get(), address_, size_) != 0;
}

const char *Twin::unwatch() {
  if (Watch *watch = std::exchange(watch_, nullptr)) {
    const WatchLock lock;
    protect(address_, size_, PROT_READ | PROT_WRITE);
    has_contents_ = watch->is_written;
    watch->address = nullptr;
  }
  return has_contents_ ? contents_.get() : nullptr;
}

}  // namespace cutocl::runtime
