// Chooses among the files of the folder nvidia.
#include "program/nvidia_math.h"

#include <algorithm>

#include "base/error.h"
#include "flushing.cl.h"
#include "overloads.cl.h"
#include "power.cl.h"
#include "sine.cl.h"

namespace cutocl::runtime {

std::string nvidia_math_for(const module::Description &module, bool is_unedited) {
  const auto has = [](const std::vector<std::string> &words, std::string_view word) {
    return std::ranges::find(words, word) != words.end();
  };
  const auto calls = [&](const char *name) { return !is_unedited || has(module.math_calls, name); };
  std::string parts;
  if (calls("sin") || calls("cos"))
    parts += concat(calls("sin") && calls("cos") ? "" : "#define CUTOCL_SINE_OR_COSINE_ALONE\n",
                    sine_source);
  if (calls("pow"))
    parts += power_source;
  if (has(module.build_options, "-cl-denorms-are-zero")) {
    const bool is_precise = has(module.build_options, "-cl-fp32-correctly-rounded-divide-sqrt");
    parts += concat(is_precise ? "#define CUTOCL_PRECISE_SQRT\n" : "", flushing_source);
  }
  return parts.empty() ? "" : concat(overloads_source, parts, "#line 1\n");
}

}  // namespace cutocl::runtime
