// Each check runs in a process of its own, so that a driver's crash or hang costs one line.
#include "report.h"

#include <cutocl/devices.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <functional>
#include <system_error>
#include <thread>

#include "launching.h"

namespace cutocl::self_test {
namespace {

/// A child's exit status. A driver that gives up is unlikely to choose one of these.
enum Verdict { kNative = 80, kEmulated, kAbsent, kWrong };
constexpr const char *kVerdictNames[] = {"native", "emulated", "absent", "wrong"};

struct Finding {
  Verdict verdict = kWrong;
  std::vector<std::string> lines;  // what the child printed, and then how it ended if that was odd
};

int checked(int result, const char *call) {
  if (result < 0)
    throw std::system_error(errno, std::generic_category(), call);
  return result;
}

/// Empty if the child gave a verdict.
std::string await(pid_t child, std::chrono::seconds time_limit, Verdict &verdict) {
  const auto deadline = std::chrono::steady_clock::now() + time_limit;
  int status = 0;
  while (checked(waitpid(child, &status, WNOHANG), "waitpid") == 0) {
    if (std::chrono::steady_clock::now() > deadline) {
      kill(child, SIGKILL);  // and no wait, since a GPU's driver may never let go of it
      return "it did not end within " + std::to_string(time_limit.count()) + " s";
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  if (WIFSIGNALED(status))
    return std::string("it crashed: ") + strsignal(WTERMSIG(status));
  if (WEXITSTATUS(status) < kNative || WEXITSTATUS(status) > kWrong)
    return "it exited with status " + std::to_string(WEXITSTATUS(status));
  verdict = static_cast<Verdict>(WEXITSTATUS(status));
  return "";
}

Finding in_child(const std::function<Verdict()> &work, std::chrono::seconds time_limit) {
  const int output = checked(memfd_create("output", 0), "memfd_create");
  std::fflush(stdout);
  const pid_t child = checked(fork(), "fork");
  if (child == 0) {
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    const Verdict verdict = work();
    std::fflush(stdout);
    _exit(verdict);
  }
  Finding finding;
  const std::string ending = await(child, time_limit, finding.verdict);
  std::ifstream printed("/proc/self/fd/" + std::to_string(output));
  for (std::string line; std::getline(printed, line);)
    finding.lines.push_back(line);
  close(output);
  if (!ending.empty())
    finding.lines.push_back(ending);
  return finding;
}

Verdict verdict_of(const Check &check) try {
  load_kernels(check.module_file);
  return check.run() == Means::Native ? kNative : kEmulated;
} catch (const Absent &absent) {
  std::fprintf(stderr, "%s\n", absent.reason.c_str());
  return kAbsent;
} catch (const Wrong &wrong) {
  std::fprintf(stderr, "%s\n", wrong.reason.c_str());
  return kWrong;
}

/// The last line is the reason. Before it come the runtime's message and any build log.
void print_finding(const char *name, const Finding &finding) {
  constexpr size_t kMostDetails = 8;
  const char *verdict = kVerdictNames[finding.verdict - kNative];
  if (finding.verdict < kAbsent || finding.lines.empty()) {
    std::printf("%-17s %s\n", name, verdict);
    return;
  }
  std::printf("%-17s %-8s  %s\n", name, verdict, finding.lines.back().c_str());
  for (size_t i = 0; i < std::min(finding.lines.size() - 1, kMostDetails); ++i)
    std::printf("    %s\n", finding.lines[i].c_str());
}

}  // namespace

bool report(const std::vector<Check> &checks, std::chrono::seconds time_limit) {
  std::signal(SIGCHLD, SIG_DFL);  // if it came ignored, no child would leave its status
  std::printf("cutocl %s, testing the default device\n", CUTOCL_VERSION);
  const Finding listing =
      in_child([] { return cutoclPrintDevices(stdout) == 0 ? kNative : kWrong; }, time_limit);
  for (const std::string &line : listing.lines)
    std::puts(line.c_str());
  if (listing.verdict == kWrong)
    return false;
  std::puts("");
  size_t wrong = 0;
  for (const Check &check : checks) {
    const Finding finding = in_child([&] { return verdict_of(check); }, time_limit);
    print_finding(check.name, finding);
    wrong += finding.verdict == kWrong;
  }
  std::printf("\n%zu of %zu wrong\n", wrong, checks.size());
  return wrong == 0;
}

}  // namespace cutocl::self_test
