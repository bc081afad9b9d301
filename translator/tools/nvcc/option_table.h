// The rows of the table of nvcc's options.
#pragma once

#include "tools/nvcc/request.h"

#include <span>
#include <string_view>

namespace cutocl::tools::nvcc {

/// A request in the making, with the choices that are settled only after the last option.
struct Draft : Request {
  std::optional<Language> language;     // -x
  std::vector<unsigned> architectures;  // as values of __CUDA_ARCH__
  std::optional<bool> contract, flush_denormals, precise_division, precise_sqrt;
  bool forwards_unknown = false;
  std::vector<std::string> option_files;

  Request &request() { return *this; }
};

enum class Takes : std::uint8_t {
  Nothing,
  Value,
  List,   // values between commas
  Paths,  // the same, but a path that exists keeps its commas
  Words,  // values between commas or spaces
};

/// Called once for each value. Throws a UsageError for a wrong one.
using Handler = void (*)(Draft &draft, const std::string &value);

struct Option {
  std::string_view long_name;   // after "--"
  std::string_view short_name;  // after "-"; one letter may be followed directly by its value
  Takes takes = Takes::Nothing;
  Handler handler = nullptr;  // none if the option cannot change a program's meaning
  std::string_view refusal;   // why it cannot be honoured
};

std::span<const Option> option_table();

}  // namespace cutocl::tools::nvcc
