// Starts other programs and waits for them.
#include "tools/support/process.h"

#include "tools/support/emergency.h"
#include "tools/support/failure.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/raw_ostream.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <sys/wait.h>

namespace cutocl::tools {
namespace {

std::optional<llvm::StringRef> stream(const std::string &file) {
  return file.empty() ? std::nullopt : std::optional<llvm::StringRef>(file);
}

/// llvm::sys::Wait would lose the signal's number, and take the statuses 126 and 127 for its own.
int wait_for(pid_t child, const std::string &name) {
  int status = 0;
  while (waitpid(child, &status, 0) < 0)
    if (errno != EINTR)
      throw Failure("lost track of '" + name + "': " + std::strerror(errno));
  if (WIFEXITED(status))
    return WEXITSTATUS(status);
  const int signal = WTERMSIG(status);
  if (signal != SIGINT && signal != SIGPIPE)
    llvm::errs() << name << ": " << strsignal(signal) << '\n';
  return 128 + signal;
}

/// Ctrl-C reaches the child as well. Outliving it lets this process remove its temporary files.
class OutliveInterrupt {
public:
  OutliveInterrupt() : previous_(std::signal(SIGINT, SIG_IGN)) {}
  ~OutliveInterrupt() { std::signal(SIGINT, previous_); }
  OutliveInterrupt(const OutliveInterrupt &) = delete;
  OutliveInterrupt &operator=(const OutliveInterrupt &) = delete;

private:
  void (*previous_)(int);
};

}  // namespace

int execute(const Command &command, const Redirections &redirections) {
  const std::string &name = command.front();
  const auto program = llvm::sys::findProgramByName(name);
  if (!program)
    throw Failure("cannot find the program '" + name + "' in PATH");
  const std::vector<llvm::StringRef> arguments(command.begin(), command.end());
  llvm::outs().flush();
  std::string error;
  bool failed = false;
  const llvm::sys::ProcessInfo child = llvm::sys::ExecuteNoWait(
      *program, arguments, std::nullopt,
      {std::nullopt, stream(redirections.output), stream(redirections.errors)}, 0, &error, &failed);
  if (failed && error.ends_with(std::strerror(ENOMEM)))
    end_for_want_of_memory();
  if (failed)
    throw Failure("cannot start '" + name + "': " + error);
  const OutliveInterrupt outlive;
  return wait_for(child.Pid, name);
}

std::string shell_quote(const std::string &word) {
  const auto is_plain = [](char c) {
    return llvm::isAlnum(c) || llvm::StringRef("+,-./:=@_").contains(c);
  };
  if (!word.empty() && llvm::all_of(word, is_plain))
    return word;
  std::string quoted = "'";
  for (const char c : word)
    quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + "'";
}

std::string shell_quote(const Command &command) {
  std::string line;
  for (const std::string &word : command)
    line += (line.empty() ? "" : " ") + shell_quote(word);
  return line;
}

}  // namespace cutocl::tools
