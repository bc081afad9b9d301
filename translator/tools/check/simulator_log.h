// Reads the reports that Oclgrind writes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cutocl::tools {

enum class Fault : std::uint8_t {
  Race,
  OutOfBounds,
  Misaligned,
  DivergentBarrier,
  SimulatorFailure
};

/// What one thread did.
struct Party {
  std::string thread;  // such as "(1,0,0)"; empty if the report does not say
  std::string block;
  std::string file;  // empty in cutocl's support functions
  unsigned line = 0;
  bool writes = false;
  bool is_atomic = false;
  bool is_swap = false;  // a compare-and-swap
};

struct SimulatorReport {
  Fault fault = Fault::SimulatorFailure;
  std::string heading;
  std::string memory;        // "global", "local", "private", "constant" or empty
  std::uint64_t offset = 0;  // of the address, in its buffer
  std::string kernel;
  std::vector<Party> parties;  // two for a race, else at most one
};

struct SimulatorLog {
  std::vector<SimulatorReport> reports;
  bool is_cut_short = false;  // there were more reports than Oclgrind was allowed to write
};

SimulatorLog read_simulator_log(std::string_view text);

}  // namespace cutocl::tools
