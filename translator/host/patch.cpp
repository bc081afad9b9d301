#include "host/patch.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/SHA256.h>

namespace cutocl::host {
namespace {

using llvm::StringRef;

/// A shorter run of equal lines would take more room to name than to repeat.
constexpr size_t kLeastKeptBytes = 48;

/// Without their ends, as CMake reads them.
std::vector<StringRef> lines_of(StringRef text) {
  std::vector<StringRef> lines;
  for (StringRef line : llvm::split(text, '\n')) {
    line.consume_back("\r");
    lines.push_back(line);
  }
  lines.pop_back();  // what follows the last end of a line
  return lines;
}

/// Any text as one argument of a command. CMake drops the first line break.
std::string bracket_argument(StringRef text) {
  std::string fence;
  while ((text.str() + "]").find("]" + fence + "]") != std::string::npos)
    fence += '=';
  return "[" + fence + "[" + (text.contains('\n') ? "\n" : "") + text.str() + "]" + fence + "]";
}

class Originals {
public:
  struct Run {
    size_t file = 0, offset = 0, bytes = 0, lines = 0;
  };

  /// Returns the command that makes the file known, or nothing if it cannot be read.
  std::string add(const std::string &path) {
    auto file = llvm::MemoryBuffer::getFile(path);
    if (!file)
      return "";
    const StringRef text = files_.emplace_back(std::move(*file))->getBuffer();
    size_t offset = 0;
    for (const StringRef line : lines_of(text)) {
      places_[line].push_back(lines_.size());
      lines_.push_back({line, files_.size() - 1, offset});
      offset += line.size() + 1;
    }
    return llvm::formatv("cutocl_original({0} {1} {2})\n", files_.size() - 1,
                         llvm::toHex(llvm::SHA256::hash(llvm::arrayRefFromStringRef(text)), true),
                         bracket_argument(path));
  }

  /// The longest run in one file with which `wanted` starts.
  [[nodiscard]] Run longest(llvm::ArrayRef<StringRef> wanted) const {
    Run best;
    for (const size_t start : places_.lookup(wanted.front())) {
      Run run = {lines_[start].file, lines_[start].offset};
      for (const auto &[line, text] : llvm::zip(llvm::drop_begin(lines_, start), wanted)) {
        if (line.file != run.file || line.text != text)
          break;
        run.bytes += text.size() + 1;
        ++run.lines;
      }
      best = run.bytes > best.bytes ? run : best;
    }
    return best;
  }

private:
  struct Line {
    StringRef text;
    size_t file = 0, offset = 0;
  };

  std::vector<std::unique_ptr<llvm::MemoryBuffer>> files_;
  std::vector<Line> lines_;
  llvm::StringMap<std::vector<size_t>> places_;
};

}  // namespace

std::string make_patch(std::string_view text, const std::vector<std::string> &paths) {
  std::string script =
      "# How cutocl_patch_headers gives a library's kernels and launches to the runtime.\n";
  Originals originals;
  for (const std::string &path : paths)
    script += originals.add(path);
  std::string added;
  const auto flush = [&] {
    if (!added.empty())
      script += "cutocl_add(" + bracket_argument(std::exchange(added, {})) + ")\n";
  };
  const std::string whole = std::string(text) + "\n";
  const std::vector<StringRef> lines = lines_of(whole);
  for (llvm::ArrayRef<StringRef> rest = lines; !rest.empty();) {
    const Originals::Run run = originals.longest(rest);
    const bool is_kept = run.bytes >= kLeastKeptBytes;
    if (is_kept) {
      flush();
      script += llvm::formatv("cutocl_keep({0} {1} {2})\n", run.file, run.offset, run.bytes);
    } else {
      added += rest.front().str() + "\n";
    }
    rest = rest.drop_front(is_kept ? run.lines : 1);
  }
  flush();
  return script;
}

}  // namespace cutocl::host
