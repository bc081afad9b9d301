// The ways in which a command fails, and their exit statuses.
#pragma once

#include <stdexcept>

namespace cutocl::tools {

inline constexpr int kDone = 0;
inline constexpr int kFaultyInput = 1;
inline constexpr int kWrongCall = 2;

/// A fault in the input, or in the machine. The message is empty if the cause is already printed.
class Failure : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
  Failure() : std::runtime_error("") {}
};

/// The disk is full or the like, so other work would fail too.
class Exhaustion : public Failure {
public:
  using Failure::Failure;
};

/// The command line makes no sense.
class UsageError : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace cutocl::tools
