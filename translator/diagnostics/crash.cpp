#include "diagnostics/crash.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

#include <csignal>
#include <malloc.h>
#include <pthread.h>
#include <sys/mman.h>
#include <vector>

namespace cutocl {
namespace {

// Address space only: a page costs memory once it is touched.
constexpr std::size_t kLargeStackBytes = std::size_t{512} << 20U;
constexpr std::size_t kLeastStackBytes = std::size_t{8} << 20U;
constexpr std::size_t kSignalStackBytes = std::size_t{128} << 10U;

// A frame that overflows a stack may reach this far past its end.
constexpr std::size_t kLargestFrameBytes = std::size_t{1} << 20U;

struct Stack {
  std::uintptr_t top = 0;
  std::size_t bytes = 0;
};

thread_local Stack this_stack;

struct StackedWork {
  llvm::function_ref<void()> work;
  std::size_t stack_bytes;
};

void *run_with_signal_stack(void *argument) {
  const auto &[work, stack_bytes] = *static_cast<const StackedWork *>(argument);
  std::vector<char> memory(kSignalStackBytes);
  stack_t stack = {.ss_sp = memory.data(), .ss_flags = 0, .ss_size = memory.size()};
  sigaltstack(&stack, nullptr);
  this_stack = {reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)), stack_bytes};
  work();
  this_stack = {};
  stack.ss_flags = SS_DISABLE;
  sigaltstack(&stack, nullptr);
  return nullptr;
}

bool run_on_thread(StackedWork work) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, work.stack_bytes);
  pthread_t thread{};
  const bool has_started = pthread_create(&thread, &attributes, run_with_signal_stack, &work) == 0;
  pthread_attr_destroy(&attributes);
  if (has_started)
    pthread_join(thread, nullptr);
  return has_started;
}

bool can_map(std::size_t bytes) {
  void *const pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return pages != MAP_FAILED && munmap(pages, bytes) == 0;
}

}  // namespace

void run_on_large_stack(llvm::function_ref<void()> work) {
  if (this_stack.bytes != 0) {
    work();
    return;
  }
  // Under a limit on address space, the heap needs the greater part of what there is.
  std::size_t bytes = kLargeStackBytes;
  while (bytes > kLeastStackBytes && !can_map(3 * bytes))
    bytes /= 2;
  if (bytes < kLargeStackBytes)
    mallopt(M_ARENA_MAX, 1);  // each further one reserves 64 MiB
  for (; bytes >= kLeastStackBytes; bytes /= 2)
    if (run_on_thread({work, bytes}))
      return;
  StackedWork here = {work, kLeastStackBytes};
  run_with_signal_stack(&here);
}

bool has_overrun_short_stack(const void *address) {
  const std::uintptr_t depth = this_stack.top - reinterpret_cast<std::uintptr_t>(address);
  return this_stack.bytes < kLargeStackBytes && depth < this_stack.bytes + kLargestFrameBytes;
}

void Whereabouts::print(llvm::raw_ostream &stream) const {
  if (place_.file)
    stream << place_.file->path << ':' << place_.line << ':' << place_.column << ": ";
}

std::string place_of_crash() {
  std::string place;
  // The outermost entry with a place is the parser's current token, which is the most exact.
  for (const auto *entry =
           static_cast<const llvm::PrettyStackTraceEntry *>(llvm::SavePrettyStackState());
       entry != nullptr; entry = entry->getNextEntry()) {
    std::string text;
    llvm::raw_string_ostream stream(text);
    entry->print(stream);
    const auto [head, rest] = llvm::StringRef(text).split(": ");
    if (head.size() < text.size() && !head.empty() && llvm::isDigit(head.back()))
      place = head;
  }
  return place;
}

}  // namespace cutocl
