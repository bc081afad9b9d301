// cutocl check: runs a program under Oclgrind, and reports its faults at their CUDA lines.
#include "frontend/parse.h"
#include "lower/lower.h"
#include "passes/common/warp/answer_notes.h"
#include "tools/check/findings.h"
#include "tools/check/log_pipe.h"
#include "tools/cutocl/commands.h"
#include "tools/nvcc/driver.h"
#include "tools/support/failure.h"
#include "tools/support/files.h"
#include "tools/support/installation.h"

#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/raw_ostream.h>

#include <cstdlib>

namespace cutocl::tools {
namespace {

/// An assignment for `env` that puts `item` in front of the variable's list.
std::string prepended(const std::string &variable, const std::string &item) {
  const std::string rest = llvm::sys::Process::GetEnv(variable).value_or("");
  return variable + "=" + item + (rest.empty() ? "" : ":" + rest);
}

Command simulator_command(const std::string &log) {
  if (!llvm::sys::findProgramByName("oclgrind"))
    throw Failure("'cutocl check' needs Oclgrind, and 'oclgrind' is not in PATH; on Debian and "
                  "Ubuntu, install the package 'oclgrind'");
  // LD_PRELOAD would cut a path at its spaces.
  Command command = {"env", "CUTOCL_FAILURE_LOG=" + log,
                     prepended("LD_LIBRARY_PATH", join(find_installation().toolkit, "libexec")),
                     prepended("LD_PRELOAD", "libcutocl_sparse_shadow.so")};
  append(command, {"oclgrind", "--data-races", "--log", log});
  // Optimisation would merge accesses and lose their lines.
  append(command, {"--build-options", "-cl-opt-disable"});
  // One missing barrier yields thousands of reports.
  append(command, {"--max-errors", "200000"});
  // Each size must fit 32 bits. All but the first exceed CUDA's limits, which the runtime applies,
  // by enough for the warps' scratch memory and for tables.
  append(command, {"--global-mem-size", "4294967295", "--local-mem-size", "16777216"});
  append(command, {"--constant-mem-size", "1073741824", "--max-wgsize", "1024"});
  return command;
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
      if (ir::Module module = lower::lower_unit(*unit, {}, already_shown);
          !already_shown.has_errors()) {
        // Until then, every cuda::barrier seems to count arrivals.
        passes::Context context(module, request.code, already_shown);
        passes::warp::answer_notes(module, context);
        index.add(module);
      }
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
  LogPipe pipe(log_path);
  const int status = nvcc::drive(request);

  const SimulatorLog log = read_simulator_log(pipe.finish());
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
