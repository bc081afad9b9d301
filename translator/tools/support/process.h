// Starts other programs. Arguments go to them as they are, never through a shell.
#pragma once

#include <string>
#include <vector>

namespace cutocl::tools {

/// A program, by its path or by its name in PATH, and then its arguments.
using Command = std::vector<std::string>;

inline void append(Command &command, const Command &more) {
  command.insert(command.end(), more.begin(), more.end());
}

/// Files to use in place of this process's own streams.
struct Redirections {
  std::string output;
  std::string errors;
};

/// Waits for the program. Returns its exit status or, as a shell does, 128 plus the signal that
/// ended it. Throws a Failure if it cannot be started.
int execute(const Command &command, const Redirections &redirections = {});

/// A word, or a command, as it would be typed to a POSIX shell.
std::string shell_quote(const std::string &word);
std::string shell_quote(const Command &command);

}  // namespace cutocl::tools
