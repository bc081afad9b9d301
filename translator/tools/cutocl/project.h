// The sources that a command works on, each with its own options.
#pragma once

#include "driver/translate.h"
#include "tools/cutocl/arguments.h"

namespace cutocl::tools {

struct ProjectFile {
  nvcc::Input input;
  nvcc::Request options;

  [[nodiscard]] bool is_cuda() const { return input.language == nvcc::Language::Cuda; }
  [[nodiscard]] Source source() const;
};

/// The files that `arguments` name, and the .cu files under the folders that they name. With a
/// compilation database, its files instead, or those of them that are named.
std::vector<ProjectFile> read_project(const Arguments &arguments,
                                      const std::optional<std::string> &database);

/// Counts finished files on standard error, if there are several.
class Progress {
public:
  explicit Progress(std::size_t total) : total_(total) {}
  void finished(const std::string &path);

private:
  std::size_t total_;
  std::size_t done_ = 0;
};

}  // namespace cutocl::tools
