#include "tools/cutocl/emulations.h"

#include "tools/support/installation.h"
#include "tools/support/process.h"

#include <llvm/ADT/StringExtras.h>

namespace cutocl::tools {

std::string counted(std::size_t number, const std::string &noun) {
  return std::to_string(number) + " " + noun + (number == 1 ? "" : "s");
}

std::string first_few(const std::vector<std::string> &lines) {
  constexpr std::size_t kShown = 3;
  std::string text;
  for (const std::string &line : llvm::ArrayRef(lines).take_front(kShown))
    text += "  " + line + "\n";
  if (lines.size() > kShown)
    text += "  and " + std::to_string(lines.size() - kShown) + " more, which --json lists\n";
  return text;
}

std::string Emulations::file_for(std::size_t number, const char *extension) const {
  return join(folder_.path(), std::to_string(number) + extension);
}

void Emulations::keep(std::size_t number, const Compilation &compilation) const {
  if (!compilation.description.empty())
    write_files({{file_for(number, ".cl"), compilation.device_source},
                 {file_for(number, ".json"), compilation.description}});
}

void Emulations::ask(const std::map<std::size_t, std::string> &sources) {
  if (sources.empty())
    return;
  const Redirections files = {join(folder_.path(), "device"), join(folder_.path(), "errors")};
  // OpenCL drivers load an LLVM of their own, which must not meet ours in one process.
  if (execute(
          {join(find_installation().programs, "cutocl-devices"), "--emulations", folder_.path()},
          files) != 0) {
    failure_ = "No device could say what it would emulate.\n" + read_file(files.errors);
    return;
  }
  device_ = read_file(files.output);
  for (const auto &[number, source] : sources) {
    if (!exists(file_for(number, ".txt"))) {
      unlinked_.insert(source);
      continue;
    }
    const std::string text = read_file(file_for(number, ".txt"));
    for (const llvm::StringRef line : llvm::split(text, '\n')) {
      const auto [name, rest] = line.split('\t');
      if (const auto [meaning, kernel] = rest.split('\t'); !kernel.empty())
        ways_[{name.str(), meaning.str()}].insert({source, kernel.str()});
    }
  }
}

std::string Emulations::as_text() const {
  if (device_.empty())
    return failure_.empty() ? "" : "\n" + failure_;
  std::string text =
      "\n'" + device_ + "' would emulate " + (ways_.empty() ? "nothing.\n" : "these:\n");
  for (const auto &[way, kernels] : ways_) {
    std::vector<std::string> lines;
    for (const auto &[source, kernel] : kernels)
      lines.push_back(source + ": " + kernel);
    text += "\n" + way.first + ": " + counted(kernels.size(), "kernel") + "; " + way.second + "\n" +
            first_few(lines);
  }
  if (!unlinked_.empty())
    text += "\nThat leaves out " + counted(unlinked_.size(), "source") +
            " whose device code must first be linked with others.\n";
  return text;
}

llvm::json::Value Emulations::as_json() const {
  if (device_.empty())
    return nullptr;
  llvm::json::Array ways;
  for (const auto &[way, kernels] : ways_) {
    llvm::json::Array listed;
    for (const auto &[source, kernel] : kernels)
      listed.push_back(
          llvm::json::Object{{"source", json_text(source)}, {"name", json_text(kernel)}});
    ways.push_back(llvm::json::Object{
        {"name", way.first}, {"meaning", json_text(way.second)}, {"kernels", std::move(listed)}});
  }
  return llvm::json::Object{{"name", json_text(device_)},
                            {"emulations", std::move(ways)},
                            {"unlinked", llvm::json::Array(llvm::map_range(unlinked_, json_text))}};
}

}  // namespace cutocl::tools
