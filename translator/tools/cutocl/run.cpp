// cutocl run: translates, builds and runs a program.
#include "tools/cutocl/arguments.h"
#include "tools/cutocl/commands.h"
#include "tools/nvcc/driver.h"

#include <algorithm>

namespace cutocl::tools {

nvcc::Request read_run_request(const Command &arguments) {
  const auto divider = std::ranges::find(arguments, "--");
  Command options = {"-O2"};
  options.insert(options.end(), arguments.begin(), divider);
  nvcc::Request request = Arguments(options).request();
  request.goal = nvcc::Goal::Run;
  request.keeps_program = !request.output.empty();
  if (divider != arguments.end())
    request.run_arguments.assign(divider + 1, arguments.end());
  return request;
}

int run_command(const Command &arguments) { return nvcc::drive(read_run_request(arguments)); }

}  // namespace cutocl::tools
