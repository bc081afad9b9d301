// Knows the temporary files and folders, so that none is left however the process ends.
#pragma once

#include <string>

namespace cutocl::tools {

/// A file, or a folder with all in it, that goes away when this object does, unless it is kept.
class Temporary {
public:
  explicit Temporary(std::string path);
  ~Temporary();
  Temporary(const Temporary &) = delete;
  Temporary &operator=(const Temporary &) = delete;

  [[nodiscard]] const std::string &path() const { return path_; }
  void keep() { is_kept_ = true; }

  /// Removes those that this process made, when it must end without running destructors.
  static void remove_all();

private:
  void remove() const;

  std::string path_;
  int owner_;  // a worker process inherits its parent's
  bool is_kept_ = false;
};

}  // namespace cutocl::tools
