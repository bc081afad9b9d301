// The commands of the cutocl program. Each takes the arguments after its name and returns the exit
// status, or throws one of the exceptions in tools/support/failure.h.
#pragma once

#include "tools/nvcc/request.h"

namespace cutocl::tools {

int translate_command(const Command &arguments);
int derive_command(const Command &arguments);
int run_command(const Command &arguments);
int check_command(const Command &arguments);
int report_command(const Command &arguments);
int devices_command(const Command &arguments);
int env_command(const Command &arguments);

/// Reads `SOURCE... [OPTION]... [-- ARGUMENT...]`. Given to nvcc::drive, the result builds the
/// program among temporary files and runs it.
nvcc::Request read_run_request(const Command &arguments);

}  // namespace cutocl::tools
