// Writes dependency files as GCC does.
#include "tools/nvcc/dependencies.h"

namespace cutocl::tools::nvcc {
namespace {

std::string escape(const std::string &path) {
  std::string escaped;
  for (const char c : path) {
    if (c == ' ' || c == '\t' || c == '#')
      escaped += '\\';
    else if (c == '$')
      escaped += '$';
    escaped += c;
  }
  return escaped;
}

std::string target(const std::string &object, const DependencyOptions &options) {
  return options.target.empty() ? escape(object) : options.target;
}

}  // namespace

std::string dependency_rule(const std::string &object, const Result &result,
                            const DependencyOptions &options) {
  Command files = result.files_read;
  if (options.system_headers)
    append(files, result.system_files_read);
  std::string rule = target(object, options) + ":";
  for (const std::string &file : files)
    rule += " \\\n  " + escape(file);
  rule += '\n';
  if (options.phony_targets)
    for (std::size_t i = 1; i < files.size(); ++i)
      rule += '\n' + escape(files[i]) + ":\n";
  return rule;
}

Command dependency_flags(const std::string &object, const std::string &file,
                         const DependencyOptions &options) {
  const std::string mode = options.system_headers ? "-M" : "-MM";
  Command flags = {options.with_compile ? mode + "D" : mode, "-MT", target(object, options), "-MF",
                   file};
  if (options.phony_targets)
    flags.emplace_back("-MP");
  return flags;
}

Command prerequisites(const std::string &rule) {
  Command files(1);
  for (std::size_t i = rule.find(": ") + 1; i < rule.size(); ++i) {
    const std::string_view pair = std::string_view(rule).substr(i, 2);
    if (pair == "\\ " || pair == "\\\t" || pair == "\\#" || pair == "$$")
      files.back() += rule[++i];
    else if (pair == "\\\n" || rule[i] == ' ' || rule[i] == '\n')
      files.emplace_back();
    else
      files.back() += rule[i];
  }
  std::erase(files, "");
  return files;
}

}  // namespace cutocl::tools::nvcc
