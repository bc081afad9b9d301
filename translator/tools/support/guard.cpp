// Exceptions, stack size, crash handlers and worker processes.
#include "tools/support/guard.h"

#include "tools/support/failure.h"
#include "tools/support/files.h"

#include <llvm/Support/raw_ostream.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstring>
#include <map>
#include <pthread.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace cutocl::tools {
namespace {

// Address space only: a page costs memory once it is touched.
constexpr std::size_t kStackBytes = std::size_t{512} << 20;
constexpr std::size_t kSignalStackBytes = std::size_t{128} << 10;
constexpr std::array kCrashSignals = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};

// A signal handler can be reached in no other way.
std::atomic<const std::string *> crash_message;

void on_crash(int /*signal*/) {
  const std::string &message = *crash_message;
  [[maybe_unused]] const auto written = write(STDERR_FILENO, message.data(), message.size());
  _exit(kFaultyInput);
}

void handle_crashes(void (*handler)(int)) {
  struct sigaction action = {};
  action.sa_handler = handler;
  action.sa_flags = SA_ONSTACK;
  for (const int signal : kCrashSignals)
    sigaction(signal, &action, nullptr);
}

/// For all later threads, the translator's own among them.
void set_stack_size(std::size_t bytes) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, bytes);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
}

pid_t start_worker(const std::function<std::string()> &work, const std::string &result_file) {
  llvm::outs().flush();
  const pid_t child = fork();
  if (child < 0)
    throw Failure(std::string("cannot start a worker: ") + std::strerror(errno));
  if (child > 0)
    return child;
  // _exit, because the objects that this process inherited are its parent's to destroy.
  _exit(report_failures("cutocl", [&] {
    write_file(result_file, work());
    return kDone;
  }));
}

}  // namespace

int report_failures(const char *program, const std::function<int()> &body) {
  try {
    return body();
  } catch (const UsageError &error) {
    llvm::errs() << program << ": error: " << error.what() << "\nnote: see '" << program
                 << " --help'\n";
    return kWrongCall;
  } catch (const std::exception &error) {
    if (*error.what() != '\0')
      llvm::errs() << program << ": error: " << error.what() << '\n';
    return kFaultyInput;
  }
}

int guarded_main(const char *program, int argc, char **argv,
                 const std::function<int(const Command &)> &command) {
  int status = kDone;
  const auto body = [&] {
    std::vector<char> signal_stack(kSignalStackBytes);  // so that an overflow is reported too
    stack_t stack = {.ss_sp = signal_stack.data(), .ss_flags = 0, .ss_size = signal_stack.size()};
    sigaltstack(&stack, nullptr);
    status = report_failures(program, [&] { return command(Command(argv + 1, argv + argc)); });
    stack.ss_flags = SS_DISABLE;
    sigaltstack(&stack, nullptr);
  };
  // Under a limit on address space, settle for what there is.
  for (std::size_t bytes = kStackBytes; bytes >= kSignalStackBytes; bytes /= 8) {
    set_stack_size(bytes);
    try {
      std::thread(body).join();
      return status;
    } catch (const std::system_error &) {
      continue;
    }
  }
  body();
  return status;
}

CrashNotice::CrashNotice(const std::string &source)
    : message_(source + ": error: the translator crashed [internal-error]\n" +
               "note: this is a fault in cutocl " CUTOCL_VERSION
               "; please report it, with the source and the command line\n") {
  crash_message = &message_;
  handle_crashes(on_crash);
}

CrashNotice::~CrashNotice() {
  handle_crashes(SIG_DFL);
  crash_message = nullptr;
}

void for_each_isolated(
    std::size_t count, unsigned jobs, const std::function<std::string(std::size_t)> &work,
    const std::function<void(std::size_t, const std::optional<std::string> &)> &done) {
  const ScratchFolder scratch;
  const auto result_file = [&](std::size_t i) { return join(scratch.path(), std::to_string(i)); };
  std::map<pid_t, std::size_t> running;
  for (std::size_t next = 0; next < count || !running.empty();) {
    for (; next < count && running.size() < jobs; ++next)
      running[start_worker([&] { return work(next); }, result_file(next))] = next;
    const pid_t child = wait(nullptr);
    if (child < 0 && errno != EINTR)
      throw Failure(std::string("lost track of a worker: ") + std::strerror(errno));
    if (const auto finished = running.extract(child)) {
      const std::string file = result_file(finished.mapped());
      done(finished.mapped(), exists(file) ? std::optional(read_file(file)) : std::nullopt);
    }
  }
}

}  // namespace cutocl::tools
