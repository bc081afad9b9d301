// How the runtime fails, and how it speaks to the user.
#pragma once

#include <driver_types.h>

#include <string>
#include <string_view>
#include <type_traits>

namespace cutocl::runtime {

/// Ends an API call with `code`. A message goes to standard error, even if the program never
/// checks.
struct Error {
  cudaError_t code;
  std::string message;
};

/// The parts, which are texts and numbers, one after another.
template <class... Parts> std::string concat(const Parts &...parts) {
  std::string text;
  const auto append = [&](const auto &part) {
    if constexpr (std::is_arithmetic_v<std::remove_cvref_t<decltype(part)>>)
      text += std::to_string(part);
    else
      text += part;
  };
  (append(parts), ...);
  return text;
}

[[noreturn]] void fail(cudaError_t code);
[[noreturn]] void fail(cudaError_t code, std::string message);

/// For a mistake that CUDA too reports by its code alone.
inline void require(bool condition, cudaError_t code = cudaErrorInvalidValue) {
  if (!condition)
    fail(code);
}

/// The object that an argument points to.
template <class T> T &deref(T *pointer) {
  require(pointer != nullptr);
  return *pointer;
}

/// Writes "cutocl: " and the line to standard error.
void say(std::string_view line);

/// The value of an environment variable, empty if it is not set.
std::string_view environment(const char *name);

/// Whether CUTOCL_LOG asks for a trace of calls.
bool is_logging();

}  // namespace cutocl::runtime
