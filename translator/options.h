// The choices that change what the translator makes of a source file.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace cutocl {

struct ParseOptions {
  std::string standard = "c++17";
  unsigned architecture = 900;            // the value of __CUDA_ARCH__
  std::vector<std::string> preprocessor;  // -I, -isystem, -D, -U and -include, as Clang takes them
  std::string runtime_headers;            // the folder of our CUDA headers
  bool fast_math = false;                 // --use_fast_math
  bool relocatable = false;               // -rdc=true
  /// What the host compiler predefines; empty if there is none. See frontend/host_macros.h.
  std::map<std::string, std::string> host_macros;
  /// Runs the host compiler's preprocessor on a text, and returns what it prints.
  std::function<std::string(const std::string &)> ask_host;
};

/// Who reads the OpenCL C.
enum class Style : std::uint8_t {
  Machine,   // only a driver
  Readable,  // a person too: the author's code comes first, and as it was written
  Plain,     // the editor of a port: besides, it has one form, and no driver's workarounds
};

struct CodeOptions {
  Style style = Style::Machine;
  bool contract = true;               // -fmad
  bool flush_denormals = false;       // -ftz
  bool precise_division = true;       // -prec-div
  bool precise_sqrt = true;           // -prec-sqrt
  bool relocatable = false;           // -rdc=true
  bool line_directives = false;       // #line in the OpenCL C, so that tools name the .cu file
  bool standalone = false;            // no description goes with the OpenCL C, so tables stay in it
  bool is_for_other_host = false;     // which has buffers but no addresses, and must be told types
  bool logs_printf = true;            // for our runtime to format, rather than OpenCL's printf
  bool verify = false;                // check the IR after each pass
  bool approximate_division = false;  // derived: --use_fast_math, unless -prec-div=true
};

}  // namespace cutocl
