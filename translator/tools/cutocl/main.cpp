// cutocl: finds the command that the first argument names.
#include "tools/cutocl/commands.h"
#include "tools/support/failure.h"
#include "tools/support/files.h"
#include "tools/support/guard.h"

#include <algorithm>

namespace cutocl::tools {
namespace {

struct Subcommand {
  std::string_view name;
  int (*run)(const Command &);
  std::string_view summary;
  std::string_view help;
  bool takes_compiler_options = true;
};

constexpr Subcommand kSubcommands[] = {
    {"translate", translate_command, "Port CUDA sources to OpenCL C and plain C++",
     R"(Usage: cutocl translate SOURCE... -o DIR [OPTION]...
       cutocl translate -p compile_commands.json [SOURCE]... -o DIR [OPTION]...
       cutocl translate --kernels-only SOURCE [-o FILE] [OPTION]...

Writes NAME.cl and NAME.cpp for each NAME.cu, the files that they need, and a
CMakeLists.txt that builds them against the runtime.

  -p FILE             Take sources and their options from a compilation database
  -j N                Translate N sources at a time (default: one for each core)
  --force             Overwrite a port's files even if they were edited
  --kernels-only      Write self-contained OpenCL C alone; SOURCE may be '-'
  --description FILE  With --kernels-only, write the kernels' description as JSON
  --print-log         With --kernels-only, make printf write to a log that the
                      host formats, rather than call OpenCL's printf
  --hooks             With a description, write for a driver rather than a
                      reader, with macros that a host may define for its device
  --json              With --kernels-only, write one JSON object that holds the
                      OpenCL C, its description and the diagnostics
)"},
    {"derive", derive_command, "Make a port's forms anew from an edited .cl file",
     R"(Usage: cutocl derive NAME.cl [-o FILE] [--module NAME]

Brings NAME.forms, NAME.json and NAME.support.h up to date, so that the edit
reaches every device where the port is built without the translator. A port's
CMakeLists.txt does this for its own build, and leaves those files as they are.

  -o FILE        Write only the forms, which are C++, to FILE
  --module NAME  The name in the port's CUTOCL_MODULE (default: as in NAME.forms)

Exits with 3 if the OpenCL C is valid, and uses what no form can be derived from.
)",
     false},
    {"run", run_command, "Translate, build and run a program",
     R"(Usage: cutocl run SOURCE... [OPTION]... [-- ARGUMENT...]

Builds the sources with -O2, runs the program, and exits with its status.

  -o FILE  Keep the program
)"},
    {"check", check_command, "Run a program in a simulator, and report races and bad accesses",
     R"(Usage: cutocl check SOURCE... [OPTION]... [-- ARGUMENT...]

Runs the program under Oclgrind, and reports each race, access out of bounds and
divergent barrier once, at its line. Exits with 1 if there is any. Simulation is
slow, so give the program a small input.
)"},
    {"report", report_command, "List what in a code base does not translate, by cause",
     R"(Usage: cutocl report PATH... [OPTION]...
       cutocl report -p compile_commands.json [OPTION]...

Tries each source, and each .cu file under each folder, and ranks the causes of
failure. Then says which kernels the default device would emulate, and how.
Writes no translation.

  -p FILE  Take sources and their options from a compilation database
  -j N     Try N sources at a time (default: one for each core)
  --json   Write the report as JSON
  -o FILE  Write the report to FILE
)"},
    {"devices", devices_command, "List the OpenCL devices and their limits, or test one",
     R"(Usage: cutocl devices
       cutocl devices --test [--time-limit=SECONDS] [FEATURE]...

--test runs short kernels on the default device, and says of each feature, or of
those named, whether it is native, emulated, absent or wrong. The status is 1 if
any is wrong. Each may take 60 seconds, or as long as --time-limit says.

Set CUTOCL_DEVICE to a device's index, or part of its name, to choose it.
)",
     false},
    {"env", env_command, "Print shell lines that make builds use cutocl as their CUDA toolkit",
     R"text(Usage: eval "$(cutocl env)"

Afterwards, nvcc in Makefiles and the CUDA language in CMake mean cutocl-nvcc.
)text",
     false},
};

constexpr std::string_view kCompilerOptions = R"(
Compiler options are nvcc's, such as -I DIR, -D NAME=VALUE, -std=c++20 and
--use_fast_math; 'cutocl-nvcc --help' lists them.
)";

std::string overview() {
  constexpr std::size_t kNameWidth = 11;
  std::string text = "Usage: cutocl COMMAND [ARGUMENT]...\nTranslates CUDA to OpenCL.\n\n";
  for (const Subcommand &subcommand : kSubcommands) {
    text.append("  ").append(subcommand.name).append(kNameWidth - subcommand.name.size(), ' ');
    text.append(subcommand.summary).append("\n");
  }
  return text + "\n'cutocl COMMAND --help' says more.\n"
                "Exit status: 0 done, 1 a fault in the input, 2 a wrong call.\n";
}

const Subcommand &find_subcommand(const std::string &name) {
  const auto *const found = std::ranges::find(kSubcommands, name, &Subcommand::name);
  if (found != std::end(kSubcommands))
    return *found;
  throw UsageError("unknown command '" + name + "'" +
                   (name.ends_with(".cu") ? "; put 'translate' or 'run' before it" : ""));
}

int print(std::string_view text) {
  write_file("-", text);
  return kDone;
}

int print_help(const Subcommand &subcommand) {
  return print(std::string(subcommand.help)
                   .append(subcommand.takes_compiler_options ? kCompilerOptions : ""));
}

bool asks_for_help(const std::string &word) { return word == "--help" || word == "-h"; }

int dispatch(const Command &arguments) {
  if (arguments.empty())
    throw UsageError("no command given");
  const std::string &name = arguments.front();
  const Command rest(arguments.begin() + 1, arguments.end());
  if (name == "--version" || name == "-V")
    return print("cutocl " CUTOCL_VERSION "\n");
  if (name == "help" || asks_for_help(name))
    return rest.empty() ? print(overview()) : print_help(find_subcommand(rest.front()));
  const Subcommand &subcommand = find_subcommand(name);
  if (std::any_of(rest.begin(), std::ranges::find(rest, "--"), asks_for_help))
    return print_help(subcommand);
  return subcommand.run(rest);
}

}  // namespace
}  // namespace cutocl::tools

int main(int argc, char **argv) {
  return cutocl::tools::guarded_main("cutocl", argc, argv, cutocl::tools::dispatch);
}
