// Picks a command's own options out of its arguments; the rest are compiler options and files.
#pragma once

#include "tools/nvcc/request.h"

namespace cutocl::tools {

class Arguments {
public:
  explicit Arguments(Command words) : words_(std::move(words)) {}

  bool take_flag(const std::string &name);
  /// `NAME VALUE` or `NAME=VALUE`; the last one counts.
  std::optional<std::string> take_value(const std::string &name);
  /// -j; all cores if it is absent.
  unsigned take_jobs();

  /// What is left, read as nvcc's options, with our headers in place of any toolkit's.
  [[nodiscard]] nvcc::Request request() const;
  [[nodiscard]] const Command &rest() const { return words_; }

private:
  Command words_;
};

}  // namespace cutocl::tools
