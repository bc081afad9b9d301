// Collects the translator's errors and warnings, and renders them in Clang's format.
#pragma once

#include "diagnostics/location.h"

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

namespace cutocl {

enum class Severity : std::uint8_t { Warning, Error };

struct Note {
  Location location;
  std::string message;
};

struct Diagnostic {
  Severity severity = Severity::Error;
  std::string name;  // stable, such as "host-call"; each has an entry in docs/diagnostics.md
  Location location;
  std::string message;
  std::vector<Note> notes;  // the path from the kernel, then what to do
};

class Diagnostics {
public:
  /// Drops a repeat of the same message at the same place, as template instances produce.
  void report(Diagnostic diagnostic);
  void error(std::string name, Location location, std::string message, std::string advice = {});
  void warning(std::string name, Location location, std::string message, std::string advice = {});

  [[nodiscard]] bool has_errors() const;
  [[nodiscard]] const std::vector<Diagnostic> &all() const { return all_; }

private:
  std::vector<Diagnostic> all_;
};

/// The message, its source line with a caret, and its notes; ends in a newline.
std::string render(const Diagnostic &diagnostic);

/// A broken invariant of the translator itself, never a fault in the input.
class InternalError : public std::logic_error {
public:
  InternalError(Location where, const std::string &message)
      : std::logic_error(message), location(std::move(where)) {}
  Location location;
};

}  // namespace cutocl
