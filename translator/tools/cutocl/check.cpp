// cutocl check: runs a program under Oclgrind, and reports its faults at their CUDA lines.
#include "frontend/parse.h"
#include "lower/lower.h"
#include "tools/check/findings.h"
#include "tools/cutocl/commands.h"
#include "tools/nvcc/driver.h"
#include "tools/support/failure.h"
#include "tools/support/files.h"

#include <llvm/Support/Program.h>
#include <llvm/Support/raw_ostream.h>

#include <cstdlib>

namespace cutocl::tools {
namespace {

Command simulator_command(const std::string &log) {
  if (!llvm::sys::findProgramByName("oclgrind"))
    throw Failure("'cutocl check' needs Oclgrind, and 'oclgrind' is not in PATH; on Debian and "
                  "Ubuntu, install the package 'oclgrind'");
  // Optimisation would merge accesses and lose their lines. The sizes are those of a large GPU,
  // with room for the warps' scratch memory, and must fit 32 bits. One missing barrier yields
  // thousands of reports.
  return {"oclgrind",
          "--data-races",
          "--log",
          log,
          "--build-options",
          "-cl-opt-disable",
          "--max-errors",
          "200000",
          "--local-mem-size",
          "262144",
          "--global-mem-size",
          "4294967295"};
}

SourceIndex index_sources(const nvcc::Request &request) {
  SourceIndex index;
  for (const nvcc::Input &input : request.inputs) {
    if (input.language != nvcc::Language::Cuda)
      continue;
    frontend::Files files;
    Diagnostics already_shown;
    if (const auto unit = frontend::parse(input.path, request.parse, frontend::Side::Device, files,
                                          already_shown))
      if (const ir::Module module = lower::lower_unit(*unit, {}, already_shown);
          !already_shown.has_errors())
        index.add(module);
  }
  return index;
}

}  // namespace

int check_command(const Command &arguments) {
  nvcc::Request request = read_run_request(arguments);
  const ScratchFolder folder;
  const std::string log_path = join(folder.path(), "oclgrind.log");
  request.code.line_directives = true;
  request.run_under = simulator_command(log_path);
  // The simulator is the only device, and sees where a buffer ends only if nothing shares it.
  unsetenv("CUTOCL_DEVICE");
  setenv("CUTOCL_MEMORY", "buffers", 1);
  const int status = nvcc::drive(request);

  const SimulatorLog log = read_simulator_log(exists(log_path) ? read_file(log_path) : "");
  const Diagnostics findings =
      log.reports.empty() ? Diagnostics() : explain_reports(log.reports, index_sources(request));
  for (const Diagnostic &finding : findings.all())
    llvm::errs() << render(finding);
  if (log.is_cut_short)
    throw Failure(
        "the simulator stopped reporting before the program ended; there may be more faults");
  if (status != 0)
    throw Failure("the program ended with status " + std::to_string(status));
  if (!findings.has_errors())
    llvm::errs() << "cutocl: no races or bad accesses in this run\n";
  return findings.has_errors() ? kFaultyInput : kDone;
}

}  // namespace cutocl::tools
