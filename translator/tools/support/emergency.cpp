// Clang and LLVM are built without exceptions, so nothing can unwind through them.
#include "tools/support/emergency.h"

#include "diagnostics/crash.h"
#include "tools/support/failure.h"
#include "tools/support/temporary.h"

#include <llvm/Support/ErrorHandling.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <new>
#include <sys/mman.h>
#include <unistd.h>

namespace cutocl::tools {
namespace {

constexpr std::array kCrashSignals = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};
constexpr std::size_t kReserveBytes = std::size_t{4} << 20U;
constexpr unsigned kPatienceSeconds = 5;

// A handler can be reached in no other way.
struct EmergencyState {
  const char *program = "cutocl";
  std::atomic<const std::string *> source = nullptr;
  std::atomic<pid_t> ending_thread = 0;
  void *reserve = nullptr;
  int exhausted_status = kFaultyInput;
};
constinit EmergencyState emergency;

void say_now(std::initializer_list<std::string_view> parts) {
  for (const std::string_view part : parts)
    std::ignore = write(STDERR_FILENO, part.data(), part.size());
}

/// Lets one thread through, once.
void begin_to_end(int status) {
  pid_t first = 0;
  if (!emergency.ending_thread.compare_exchange_strong(first, gettid())) {
    while (first != gettid())
      pause();
    _exit(status);
  }
  // What follows allocates. With a damaged heap that may hang, so the alarm ends the process.
  alarm(kPatienceSeconds);
  if (emergency.reserve != nullptr)
    munmap(emergency.reserve, kReserveBytes);
}

[[noreturn]] void end_with(int status) {
  Temporary::remove_all();
  _exit(status);
}

void on_crash(int /*signal*/, siginfo_t *fault, void * /*context*/) {
  // Parts of LLVM use what malloc returns without looking at it.
  if (errno == ENOMEM || has_overrun_short_stack(fault->si_addr))
    end_for_want_of_memory();
  begin_to_end(kFaultyInput);
  const std::string *const source = emergency.source;
  std::string place = place_of_crash();
  if (place.empty())
    place = source != nullptr ? *source : emergency.program;
  say_now({place,
           ": error: the translator crashed [internal-error]\nnote: this is a fault in "
           "cutocl " CUTOCL_VERSION "; please report it, with the source and the command line\n"});
  end_with(kFaultyInput);
}

void install_handlers(int /*argc*/, char ** /*argv*/, char ** /*environment*/) {
  std::set_new_handler(end_for_want_of_memory);
  llvm::install_bad_alloc_error_handler(
      [](void * /*data*/, const char * /*reason*/, bool /*report*/) { end_for_want_of_memory(); });
  struct sigaction action = {};
  action.sa_sigaction = on_crash;
  action.sa_flags = SA_ONSTACK | SA_SIGINFO | SA_NODEFER;
  for (const int signal : kCrashSignals)
    sigaction(signal, &action, nullptr);
  // A write past `ulimit -f` then fails like any other. Unlike SIG_IGN, this is not inherited.
  std::signal(SIGXFSZ, [](int /*signal*/) {});
}

// This runs before the constructors of LLVM's libraries, which allocate.
[[gnu::section(".preinit_array"), gnu::used]] constexpr auto kInstallHandlers = install_handlers;

}  // namespace

void prepare_for_emergencies(const char *program) {
  emergency.program = program;
  void *const reserve =
      mmap(nullptr, kReserveBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (reserve == MAP_FAILED)
    end_for_want_of_memory();
  emergency.reserve = reserve;
}

void become_worker() { emergency.exhausted_status = kWorkerExhausted; }

void end_exhausted(const char *cause) {
  begin_to_end(emergency.exhausted_status);
  say_now({emergency.program, ": error: ", cause, "\n"});
  end_with(emergency.exhausted_status);
}

void end_for_want_of_memory() {
  end_exhausted("out of memory\nnote: raise the limit that 'ulimit -v' or 'ulimit -d' sets, or "
                "translate less at a time");
}

CrashNotice::CrashNotice(std::string source) : source_(std::move(source)) {
  emergency.source = &source_;
}

CrashNotice::~CrashNotice() { emergency.source = nullptr; }

}  // namespace cutocl::tools
