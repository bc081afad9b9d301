// Exceptions, crash handlers and worker processes.
#include "tools/support/guard.h"

#include "diagnostics/crash.h"
#include "tools/support/failure.h"
#include "tools/support/files.h"

#include <llvm/Support/raw_ostream.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstring>
#include <map>
#include <sys/wait.h>
#include <unistd.h>

namespace cutocl::tools {
namespace {

constexpr std::array kCrashSignals = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};

// A signal handler can be reached in no other way.
std::atomic<const std::string *> crash_source;

void on_crash(int /*signal*/) {
  // Finding the place allocates. With a damaged heap that may hang, so the alarm ends the process.
  constexpr unsigned kPatienceSeconds = 5;
  alarm(kPatienceSeconds);
  const std::string place = place_of_crash();
  for (const std::string_view part : std::initializer_list<std::string_view>{
           place.empty() ? *crash_source : place,
           ": error: the translator crashed [internal-error]\nnote: this is a fault in "
           "cutocl " CUTOCL_VERSION "; please report it, with the source and the command line\n"})
    std::ignore = write(STDERR_FILENO, part.data(), part.size());
  _exit(kFaultyInput);
}

void handle_crashes(void (*handler)(int)) {
  struct sigaction action = {};
  action.sa_handler = handler;
  action.sa_flags = SA_ONSTACK;
  for (const int signal : kCrashSignals)
    sigaction(signal, &action, nullptr);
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
  run_on_large_stack([&] {
    status = report_failures(program, [&] { return command(Command(argv + 1, argv + argc)); });
  });
  return status;
}

CrashNotice::CrashNotice(std::string source) : source_(std::move(source)) {
  crash_source = &source_;
  handle_crashes(on_crash);
}

CrashNotice::~CrashNotice() {
  handle_crashes(SIG_DFL);
  crash_source = nullptr;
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
