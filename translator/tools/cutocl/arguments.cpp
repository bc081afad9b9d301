// A command's own options.
#include "tools/cutocl/arguments.h"

#include "tools/nvcc/command_line.h"
#include "tools/nvcc/foreign_toolkit.h"
#include "tools/support/failure.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Threading.h>

namespace cutocl::tools {

bool Arguments::take_flag(const std::string &name) { return std::erase(words_, name) > 0; }

std::optional<std::string> Arguments::take_value(const std::string &name) {
  const bool is_letter = name.size() == 2;
  std::optional<std::string> value;
  for (auto word = words_.begin(); word != words_.end();) {
    llvm::StringRef rest = *word;
    if (*word == name) {
      if (word + 1 == words_.end())
        throw UsageError("'" + name + "' needs a value");
      value = word[1];
      word = words_.erase(word, word + 2);
    } else if (rest.consume_front(name) &&
               (rest.consume_front("=") || (is_letter && llvm::all_of(rest, llvm::isDigit)))) {
      value = rest.str();
      word = words_.erase(word);
    } else {
      ++word;
    }
  }
  return value;
}

unsigned Arguments::take_jobs() {
  const std::optional<std::string> text = take_value("-j");
  unsigned jobs = llvm::hardware_concurrency().compute_thread_count();
  if (text && (!llvm::to_integer(*text, jobs, 10) || jobs == 0))
    throw UsageError("'" + *text + "' is no value for -j: expected a positive number");
  return jobs;
}

nvcc::Request Arguments::request() const {
  nvcc::Request request = nvcc::read_command_line(words_);
  if (request.goal != nvcc::Goal::Link)
    throw UsageError("options that choose what to make, such as -c and -E, are cutocl-nvcc's");
  nvcc::use_our_headers(request, find_installation());
  return request;
}

}  // namespace cutocl::tools
