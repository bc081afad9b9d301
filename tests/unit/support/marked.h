// Compares a pass's diagnostics with comments in its input.
#pragma once

#include "support/printed.h"

#include <map>
#include <sstream>

namespace cutocl::test {

/// Runs the pass. Exactly the lines that end in a comment such as `// warning: lock-step` must get
/// that diagnostic.
inline Printed expect_marked(const std::string &source, Pass pass) {
  std::map<unsigned, std::string> expected;
  std::istringstream lines(source);
  unsigned number = 1;
  for (std::string line; std::getline(lines, line); ++number)
    if (const size_t mark = line.find("// "); mark != std::string::npos)
      expected[number] = line.substr(mark + 3);
  Printed code(source, {.late = {pass}});
  std::map<unsigned, std::string> found;
  for (const Diagnostic &diagnostic : code.diagnostics.all())
    found[diagnostic.location.line] =
        (diagnostic.severity == Severity::Error ? "error: " : "warning: ") + diagnostic.name;
  EXPECT_EQ(found, expected);
  return code;
}

}  // namespace cutocl::test
