// The command lines of the host's compiler and linker for one request.
#pragma once

#include "driver/translate.h"
#include "tools/nvcc/request.h"
#include "tools/support/installation.h"

namespace cutocl::tools::nvcc {

class HostCompiler {
public:
  HostCompiler(const Request &request, const Installation &installation);

  /// The program and all options but those for the input and output. With Language::Cuda, it is
  /// for C++ that the translator made.
  [[nodiscard]] Command compile(Language language) const;
  [[nodiscard]] Command link(const Command &objects, const std::string &output) const;
  /// Our libraries, as they stand in the link command.
  [[nodiscard]] Command runtime_libraries() const;
  /// The command, if the options only ask the compiler about itself, as for its version.
  [[nodiscard]] std::optional<Command> question() const;
  /// A CUDA source, to be read as this compiler will read its host code.
  [[nodiscard]] Source source(const std::string &path) const;
  /// The static archives that the -l options name.
  [[nodiscard]] std::vector<std::string> archives() const;

private:
  const Request &request_;
  const Installation &installation_;
  std::string program_;
};

}  // namespace cutocl::tools::nvcc
