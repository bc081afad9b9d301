#include "frontend/files.h"

#include "frontend/spelling.h"

#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/VirtualFileSystem.h>

namespace cutocl::frontend {
namespace {

constexpr std::uint64_t kLargestFileMib = 128;
constexpr unsigned kMibShift = 20;

/// A file whose text may differ from the disk's, in size too.
class TextFile final : public llvm::vfs::File {
public:
  TextFile(const llvm::vfs::Status &status, std::string text)
      : status_(llvm::vfs::Status::copyWithNewSize(status, text.size())), text_(std::move(text)) {}

  llvm::ErrorOr<llvm::vfs::Status> status() override { return status_; }
  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>
  getBuffer(const llvm::Twine &name, int64_t /*size*/, bool /*nul*/, bool /*volatile*/) override {
    return llvm::MemoryBuffer::getMemBufferCopy(text_, name);
  }
  std::error_code close() override { return {}; }

private:
  llvm::vfs::Status status_;
  std::string text_;
};

class SourceFileSystem final : public llvm::vfs::ProxyFileSystem {
public:
  SourceFileSystem(llvm::IntrusiveRefCntPtr<FileSystem> base, Diagnostics &diagnostics)
      : ProxyFileSystem(std::move(base)), diagnostics_(diagnostics) {}

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &path) override {
    auto file = ProxyFileSystem::openFileForRead(path);
    if (!file)
      return file;
    auto status = (*file)->status();
    if (!status || status->isDirectory())
      return file;
    if (status->getSize() > kLargestFileMib << kMibShift) {
      diagnostics_.error("limit", {},
                         "'" + path.str() + "' is larger than " + std::to_string(kLargestFileMib) +
                             " MiB, the limit for a source file",
                         "split the file, or load its data at run time");
      return std::make_unique<TextFile>(*status, "");
    }
    if (status->getType() == llvm::sys::fs::file_type::character_file)
      return std::make_unique<TextFile>(*status, "");
    auto buffer = (*file)->getBuffer(path);
    if (!buffer)
      return buffer.getError();
    return std::make_unique<TextFile>(*status, respell(decode(path.str(), (*buffer)->getBuffer())));
  }

private:
  std::string decode(const std::string &path, llvm::StringRef bytes) {
    std::string text;
    const llvm::ArrayRef<char> units(bytes.data(), bytes.size());
    if (!llvm::hasUTF16ByteOrderMark(units))
      text = bytes;
    else if (!llvm::convertUTF16ToUTF8String(units, text))
      text = std::string(1, '\0');
    constexpr size_t kProbedBytes = 64;
    if (text.find('\0') >= kProbedBytes)
      return text;
    diagnostics_.error("source-encoding", {},
                       "'" + path + "' is binary, UTF-32, or UTF-16 that is damaged or has no " +
                           "byte-order mark",
                       "save it as UTF-8");
    return "";
  }

  Diagnostics &diagnostics_;
};

}  // namespace

std::string Files::absolute(const std::string &path) const {
  llvm::SmallString<0> result(path);
  if (working_folder.empty())
    std::ignore = llvm::sys::fs::make_absolute(result);
  else
    llvm::sys::fs::make_absolute(working_folder, result);
  llvm::sys::path::remove_dots(result, /*remove_dot_dot=*/true);
  return result.str().str();
}

bool is_utf16(const std::string &path) {
  const auto file = llvm::MemoryBuffer::getFile(path);
  return file && llvm::hasUTF16ByteOrderMark({(*file)->getBufferStart(), (*file)->getBufferSize()});
}

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> make_file_system(const Files &files,
                                                                 Diagnostics &diagnostics) {
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> disk = llvm::vfs::createPhysicalFileSystem();
  auto layers = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(
      files.lookups != nullptr ? note_lookups(disk, *files.lookups) : disk);
  auto memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  for (const auto &[path, text] : files.texts)
    memory->addFile(path, 0, llvm::MemoryBuffer::getMemBufferCopy(text, path));
  layers->pushOverlay(memory);
  // The folder may be gone when a unit is linked, so each layer is told on its own.
  if (!files.working_folder.empty()) {
    std::ignore = layers->setCurrentWorkingDirectory(files.working_folder);
    std::ignore = memory->setCurrentWorkingDirectory(files.working_folder);
  }
  return llvm::makeIntrusiveRefCnt<SourceFileSystem>(layers, diagnostics);
}

}  // namespace cutocl::frontend
