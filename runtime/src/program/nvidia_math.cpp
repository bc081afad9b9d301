// Chooses among the files of the folder nvidia.
#include "program/nvidia_math.h"

#include "base/error.h"
#include "flushing.cl.h"
#include "module/description.h"
#include "overloads.cl.h"
#include "power.cl.h"
#include "sine.cl.h"

namespace cutocl::runtime {

std::string nvidia_math_for(std::string_view source, std::string_view options) {
  const auto has = [](std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
  };
  const bool has_sine = has(source, "sin("), has_cosine = has(source, "cos(");
  std::string parts;
  if (has(source, "cl_khr_fp64") && (has_sine || has_cosine))
    parts +=
        concat(has_sine && has_cosine ? "" : "#define CUTOCL_SINE_OR_COSINE_ALONE\n", sine_source);
  if (has(source, "pow("))
    parts += power_source;
  if (has(options, "-cl-denorms-are-zero"))
    parts += concat(has(options, "-divide-sqrt") ? "#define CUTOCL_PRECISE_SQRT\n" : "",
                    flushing_source);
  return parts.empty() ? "" : concat(overloads_source, parts, "#line 1\n");
}

std::string nvidia_math_version() {
  return module::checksum_of(concat(overloads_source, sine_source, power_source, flushing_source));
}

}  // namespace cutocl::runtime
