#include "tools/check/log_pipe.h"

#include "tools/support/files.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/FileSystem.h>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace cutocl::tools {

LogPipe::LogPipe(const std::string &path) {
  const auto checked = [&](int result) {
    if (result < 0)
      fail_on_file(llvm::errnoAsErrorCode(), "create", path);
    return result;
  };
  checked(mkfifo(path.c_str(), S_IRUSR | S_IWUSR));
  // Opened both ways, a pipe does not wait for its other end.
  write_end_ = checked(open(path.c_str(), O_RDWR | O_CLOEXEC));
  read_end_ = checked(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  reader_ = std::thread([this] {
    llvm::SmallString<0> bytes;
    llvm::cantFail(llvm::sys::fs::readNativeFileToEOF(read_end_, bytes));
    text_ = bytes.str();
  });
}

LogPipe::~LogPipe() { finish(); }

const std::string &LogPipe::finish() {
  if (reader_.joinable()) {
    close(write_end_);
    reader_.join();
    close(read_end_);
  }
  return text_;
}

}  // namespace cutocl::tools
