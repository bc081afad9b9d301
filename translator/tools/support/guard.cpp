// Exceptions and worker processes.
#include "tools/support/guard.h"

#include "diagnostics/crash.h"
#include "tools/support/failure.h"
#include "tools/support/files.h"

#include <llvm/Support/raw_ostream.h>

#include <csignal>
#include <cstring>
#include <map>
#include <sys/wait.h>
#include <unistd.h>

namespace cutocl::tools {
namespace {

pid_t start_worker(const std::function<std::string()> &work, const std::string &result_file) {
  llvm::outs().flush();
  const pid_t child = fork();
  if (child < 0 && errno == ENOMEM)
    end_for_want_of_memory();
  if (child < 0)
    throw Failure(std::string("cannot start a worker: ") + std::strerror(errno));
  if (child > 0)
    return child;
  become_worker();
  bool is_exhausted = false;
  const int status = report_failures("cutocl", [&] {
    try {
      write_file(result_file, work());
    } catch (const Exhaustion &) {
      is_exhausted = true;
      throw;
    }
    return kDone;
  });
  // _exit, because the objects that this process inherited are its parent's to destroy.
  _exit(is_exhausted ? kWorkerExhausted : status);
}

/// Whether the worker's end was the machine's doing. If so, the cause has been printed.
bool was_starved(int wait_status) {
  if (WIFSIGNALED(wait_status))
    llvm::errs() << "cutocl: error: a worker was ended by a signal: "
                 << strsignal(WTERMSIG(wait_status))
                 << (WTERMSIG(wait_status) == SIGKILL ? ", as happens when out of memory\n" : "\n");
  return WIFSIGNALED(wait_status) ? WTERMSIG(wait_status) == SIGKILL
                                  : WEXITSTATUS(wait_status) == kWorkerExhausted;
}

}  // namespace

int report_failures(const char *program, const std::function<int()> &body) {
  try {
    return body();
  } catch (const UsageError &error) {
    llvm::errs() << program << ": error: " << error.what() << "\nnote: see '" << program
                 << " --help'\n";
    return kWrongCall;
  } catch (const std::bad_alloc &) {
    end_for_want_of_memory();
  } catch (const std::system_error &error) {
    const bool is_thread = error.code() == std::errc::resource_unavailable_try_again;
    llvm::errs() << program << ": error: "
                 << (is_thread ? "out of memory, or of processes, for a thread" : error.what())
                 << '\n';
    return kFaultyInput;
  } catch (const std::exception &error) {
    if (*error.what() != '\0')
      llvm::errs() << program << ": error: " << error.what() << '\n';
    return kFaultyInput;
  }
}

int guarded_main(const char *program, int argc, char **argv,
                 const std::function<int(const Command &)> &command) {
  prepare_for_emergencies(program);
  int status = kDone;
  run_on_large_stack([&] {
    status = report_failures(program, [&] { return command(Command(argv + 1, argv + argc)); });
  });
  return status;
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
    int status = 0;
    const pid_t child = wait(&status);
    if (child < 0 && errno != EINTR)
      throw Failure(std::string("lost track of a worker: ") + std::strerror(errno));
    if (const auto finished = running.extract(child)) {
      if (was_starved(status)) {
        while (wait(nullptr) > 0) {
        }
        throw Exhaustion();
      }
      const std::string file = result_file(finished.mapped());
      done(finished.mapped(), exists(file) ? std::optional(read_file(file)) : std::nullopt);
    }
  }
}

}  // namespace cutocl::tools
