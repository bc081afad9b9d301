// The pages are a file with no name, which others open through /proc. Nothing is left if we crash.
#include "base/shared_pages.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>

#include "base/error.h"

namespace cutocl::runtime {
namespace {

/// Closes the file if it cannot be mapped.
char *map_shared_file(int file, size_t size) {
  void *address = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (address == MAP_FAILED) {
    close(file);
    fail(cudaErrorMapBufferObjectFailed);
  }
  return static_cast<char *>(address);
}

}  // namespace

SharedPages::SharedPages(size_t size) : own_file_(memfd_create("cutocl", MFD_CLOEXEC)) {
  struct stat facts = {};
  if (own_file_ < 0 || ftruncate(own_file_, static_cast<off_t>(size)) != 0 ||
      fstat(own_file_, &facts) != 0) {
    const std::string cause = std::strerror(errno);
    close(own_file_);
    fail(cudaErrorOperatingSystem, concat("cannot make memory for other processes: ", cause));
  }
  name_ = {getpid(), own_file_, facts.st_ino, size};
  address_ = map_shared_file(own_file_, size);
}

SharedPages::SharedPages(const Name &name) : name_(name) {
  const std::string path = concat("/proc/", name.process, "/fd/", name.file);
  struct stat facts = {};
  const bool is_same = stat(path.c_str(), &facts) == 0 && S_ISREG(facts.st_mode) &&
                       facts.st_ino == name.inode && std::cmp_equal(facts.st_size, name.size);
  const int file = is_same ? open(path.c_str(), O_RDWR | O_CLOEXEC) : -1;
  if (file < 0)
    fail(cudaErrorInvalidValue, "the handle is not one that a running process of this user holds");
  address_ = map_shared_file(file, name.size);
  close(file);
}

SharedPages::~SharedPages() {
  munmap(address_, name_.size);
  if (!are_foreign())
    close(own_file_);
}

}  // namespace cutocl::runtime
