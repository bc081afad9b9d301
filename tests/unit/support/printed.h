// Takes CUDA source through chosen passes, and shows the result as OpenCL C.
#pragma once

#include "passes/context.h"

#include <gtest/gtest.h>

namespace cutocl::test {

/// Throws the first error.
ir::Module lowered(const std::string &source, Diagnostics &diagnostics);

using Pass = void (*)(ir::Module &, passes::Context &);

struct Passes {
  std::vector<Pass> early;  // run before address spaces are inferred, which printing needs
  std::vector<Pass> late;
};

class Printed {
public:
  /// The verifier checks the work of each pass.
  explicit Printed(const std::string &source, const Passes &chosen = {});

  /// The function's statements, with each run of white space as one blank.
  [[nodiscard]] std::string body(const std::string &function = "k") const;
  [[nodiscard]] testing::AssertionResult has(const std::string &part) const;

  Diagnostics diagnostics;
  std::string text;
};

}  // namespace cutocl::test
