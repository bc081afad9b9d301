// What an nvcc command line asks for.
#pragma once

#include "options.h"
#include "tools/support/process.h"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace cutocl::tools::nvcc {

/// Of two goals on one command line, the later in this list wins.
enum class Goal : std::uint8_t {
  Link,
  Run,
  Archive,
  Compile,
  DeviceLink,
  Cubin,  // this and the next two make the same module, under different names
  Fatbin,
  Ptx,
  HostSource,  // -cuda
  Preprocess,
  Dependencies,
  Help,
  Version,
  ListArchitectures,
  ListCodes,
};

enum class Language : std::uint8_t { Cuda, Cxx, C, Object, Unknown };

struct Input {
  std::string path;
  Language language = Language::Object;
};

struct DependencyOptions {
  bool with_compile = false;   // -MD, -MMD
  bool system_headers = true;  // -M, -MD
  bool phony_targets = false;  // -MP
  std::string file;            // -MF
  std::string target;          // -MT
};

struct Request {
  Goal goal = Goal::Link;
  std::vector<Input> inputs;
  std::string output;
  std::string output_folder;
  bool overwrites = false;                          // even the edited files of a port
  std::map<std::string, std::string> option_texts;  // of the options files, by their paths

  /// The -I, -D and so on in `parse.preprocessor` are for the host compiler too.
  ParseOptions parse;
  CodeOptions code;
  bool has_standard = false;
  DependencyOptions dependencies;
  bool warnings = true;
  bool warnings_are_errors = false;

  std::string host_compiler;  // a program, or its folder
  Command host_flags;         // for compiling and linking
  Command linker_flags;
  std::vector<std::string> library_folders;
  std::vector<std::string> libraries;
  bool shared = false;
  bool links_runtime = true;
  bool links_device_code = true;
  std::string archiver = "ar";
  Command archiver_flags;

  Command run_arguments;
  Command run_under;  // a program that runs the built one, such as a simulator
  Redirections run_redirections;
  bool keeps_program = true;  // after it has run

  bool verbose = false;
  bool dry_run = false;
  std::optional<std::string> keep_folder;  // where the .cl and .cpp files stay
};

}  // namespace cutocl::tools::nvcc
