#include "diagnostics/crash.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

#include <csignal>
#include <pthread.h>
#include <vector>

namespace cutocl {
namespace {

// Address space only: a page costs memory once it is touched.
constexpr std::size_t kLargeStackBytes = std::size_t{512} << 20U;
constexpr std::size_t kLeastStackBytes = std::size_t{8} << 20U;
constexpr std::size_t kSignalStackBytes = std::size_t{128} << 10U;

thread_local bool has_large_stack = false;

void *run_with_signal_stack(void *work) {
  std::vector<char> memory(kSignalStackBytes);
  stack_t stack = {.ss_sp = memory.data(), .ss_flags = 0, .ss_size = memory.size()};
  sigaltstack(&stack, nullptr);
  has_large_stack = true;
  (*static_cast<llvm::function_ref<void()> *>(work))();
  stack.ss_flags = SS_DISABLE;
  sigaltstack(&stack, nullptr);
  return nullptr;
}

bool run_on_thread(std::size_t stack_bytes, llvm::function_ref<void()> work) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_bytes);
  pthread_t thread{};
  const bool has_started = pthread_create(&thread, &attributes, run_with_signal_stack, &work) == 0;
  pthread_attr_destroy(&attributes);
  if (has_started)
    pthread_join(thread, nullptr);
  return has_started;
}

}  // namespace

void run_on_large_stack(llvm::function_ref<void()> work) {
  // Under a limit on address space, settle for what there is.
  for (std::size_t bytes = kLargeStackBytes; !has_large_stack && bytes >= kLeastStackBytes;
       bytes /= 4)
    if (run_on_thread(bytes, work))
      return;
  work();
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
