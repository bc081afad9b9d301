// cutocl-nvcc: builds CUDA programs for OpenCL from nvcc's command line.
#include "tools/nvcc/command_line.h"
#include "tools/nvcc/driver.h"
#include "tools/support/failure.h"
#include "tools/support/files.h"
#include "tools/support/guard.h"

#include <llvm/Support/Process.h>

namespace cutocl::tools::nvcc {
namespace {

constexpr std::string_view kUsage = R"(Usage: cutocl-nvcc [OPTION]... FILE...
Takes nvcc's command line. Translates CUDA sources to OpenCL, calls the host
compiler, and links against cutocl's runtime.

)";

// Build tools look for the last two lines, word for word.
constexpr std::string_view kVersion =
    "cutocl-nvcc " CUTOCL_VERSION ", not from NVIDIA, stands in for\n"
    "nvcc: NVIDIA (R) Cuda compiler driver\n"
    "Cuda compilation tools, release 13.0, V13.0.88\n";

std::string list_architectures(const std::string &prefix) {
  std::string text;
  for (const int number : {50, 52, 60, 61, 70, 75, 80, 86, 87, 89, 90, 100, 110, 120})
    text += prefix + std::to_string(number) + '\n';
  return text;
}

Command words_of_variable(const char *name) {
  return split_words(llvm::sys::Process::GetEnv(name).value_or(""));
}

int run(const Command &given) {
  Command arguments = words_of_variable("NVCC_PREPEND_FLAGS");
  append(arguments, given);
  append(arguments, words_of_variable("NVCC_APPEND_FLAGS"));
  Request request = read_command_line(arguments);
  if (request.goal == Goal::Help)
    write_file("-", std::string(kUsage) + describe_options());
  else if (request.goal == Goal::Version)
    write_file("-", kVersion);
  else if (request.goal == Goal::ListArchitectures || request.goal == Goal::ListCodes)
    write_file("-", list_architectures(request.goal == Goal::ListCodes ? "sm_" : "compute_"));
  else
    return drive(std::move(request));
  return kDone;
}

}  // namespace
}  // namespace cutocl::tools::nvcc

int main(int argc, char **argv) {
  return cutocl::tools::guarded_main("cutocl-nvcc", argc, argv, cutocl::tools::nvcc::run);
}
