// Memory that other processes of the same user can map, for as long as its maker keeps it.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <cstdint>

namespace cutocl::runtime {

class SharedPages {
public:
  /// What another process needs to find them. It fits in CUDA's handles.
  struct Name {
    pid_t process = 0;
    int file = -1;
    ino_t inode = 0;  // tells them from a later file of the same number
    size_t size = 0;
  };

  /// New ones, of zeros.
  explicit SharedPages(size_t size);
  explicit SharedPages(const Name &name);
  SharedPages(const SharedPages &) = delete;
  ~SharedPages();

  [[nodiscard]] const Name &name() const { return name_; }
  [[nodiscard]] char *address() const { return address_; }
  [[nodiscard]] bool are_foreign() const { return own_file_ < 0; }

private:
  Name name_;
  int own_file_ = -1;
  char *address_ = nullptr;
};

}  // namespace cutocl::runtime
