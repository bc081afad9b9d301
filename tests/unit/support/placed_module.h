// Takes CUDA source through the passes that decide where things live, and nothing else.
#pragma once

#include "passes/context.h"

#include <gtest/gtest.h>

#include <set>

namespace cutocl::test {

using Names = std::set<std::string>;

class PlacedModule {
public:
  enum class Stage : std::uint8_t { Placed, Inferred, Hoisted, Legalised };

  explicit PlacedModule(const std::string &source, Stage last = Stage::Legalised);

  /// Of the functions that kernels reach, the kernels left out.
  [[nodiscard]] Names helpers() const;
  [[nodiscard]] ir::Function &function(const std::string &name) const;
  [[nodiscard]] const ir::Variable &variable(const std::string &name) const;
  /// Such as "global float* out, int n".
  [[nodiscard]] std::string parameters(const std::string &function) const;
  /// The type of a variable that the function declares.
  [[nodiscard]] std::string local(const std::string &function, const std::string &name) const;
  [[nodiscard]] bool follows_stored_pointers(const std::string &kernel) const {
    return function(kernel).interface.follows_stored_pointers;
  }

  Diagnostics diagnostics;
  ir::Module module;
};

}  // namespace cutocl::test
