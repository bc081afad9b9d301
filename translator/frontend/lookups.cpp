#include "frontend/lookups.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/SHA256.h>
#include <llvm/Support/VirtualFileSystem.h>

namespace cutocl::frontend {
namespace {

/// The digest is of the very bytes that the parser gets, whatever happens to the file meanwhile.
class NotedFile final : public llvm::vfs::File {
public:
  NotedFile(std::unique_ptr<File> file, std::string &found)
      : file_(std::move(file)), found_(found) {}

  llvm::ErrorOr<llvm::vfs::Status> status() override { return file_->status(); }
  std::error_code close() override { return file_->close(); }

  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>
  getBuffer(const llvm::Twine &name, int64_t size, bool needs_null, bool /*volatile*/) override {
    auto buffer = file_->getBuffer(name, size, needs_null, /*IsVolatile=*/true);
    if (buffer && found_ == "file")
      found_ = digest_of((*buffer)->getBuffer());
    return buffer;
  }

private:
  std::unique_ptr<File> file_;
  std::string &found_;
};

class NotingFileSystem final : public llvm::vfs::ProxyFileSystem {
public:
  NotingFileSystem(llvm::IntrusiveRefCntPtr<FileSystem> disk, Lookups &lookups)
      : ProxyFileSystem(std::move(disk)), lookups_(lookups) {}

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &path) override {
    auto status = ProxyFileSystem::status(path);
    note(path, status);
    return status;
  }

  bool exists(const llvm::Twine &path) override { return static_cast<bool>(status(path)); }

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &path) override {
    auto file = ProxyFileSystem::openFileForRead(path);
    std::string &found = note(path, file ? (*file)->status() : file.getError());
    if (!file)
      return file;
    return std::make_unique<NotedFile>(std::move(*file), found);
  }

private:
  /// The first finding stays, so that a change during the parse shows as a change afterwards.
  std::string &note(const llvm::Twine &path, const llvm::ErrorOr<llvm::vfs::Status> &status) {
    const char *const kind = status && status->isDirectory() ? "folder" : "file";
    return lookups_.try_emplace(path.str(), status ? kind : "absent").first->second;
  }

  Lookups &lookups_;
};

}  // namespace

std::string digest_of(std::string_view bytes) {
  return llvm::toHex(llvm::SHA256::hash(llvm::arrayRefFromStringRef(bytes)), /*LowerCase=*/true);
}

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
note_lookups(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> disk, Lookups &lookups) {
  return llvm::makeIntrusiveRefCnt<NotingFileSystem>(std::move(disk), lookups);
}

}  // namespace cutocl::frontend
