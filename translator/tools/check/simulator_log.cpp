#include "tools/check/simulator_log.h"

#include <llvm/ADT/StringExtras.h>

#include <optional>

namespace cutocl::tools {
namespace {

using llvm::StringRef;

constexpr StringRef kUnmarkedSource = "input.cl";  // before the first #line

struct Heading {
  const char *phrase;
  Fault fault;
};

// The first row that matches counts. Oclgrind's other reports concern its own API or repeat these.
constexpr Heading kHeadings[] = {
    {"data race", Fault::Race},
    {"not aligned", Fault::Misaligned},
    {"Unaligned address", Fault::Misaligned},
    {"Invalid read of size", Fault::OutOfBounds},
    {"Invalid write of size", Fault::OutOfBounds},
    {"divergence detected", Fault::DivergentBarrier},
    {"FATAL ERROR", Fault::SimulatorFailure},
};

/// The upper 16 bits of an address number the buffer.
std::uint64_t offset_in(StringRef line) {
  std::uint64_t address = 0;
  line.split("address 0x").second.consumeInteger(16, address);
  return address << 16 >> 16;
}

std::optional<SimulatorReport> start_report(StringRef line) {
  if (line.consume_front("cutocl failure: "))  // see the runtime's failure_log.h
    return SimulatorReport{.fault = Fault::SimulatorFailure, .heading = line.str()};
  for (const Heading &heading : kHeadings)
    if (line.contains(heading.phrase))
      return SimulatorReport{.fault = heading.fault,
                             .heading = line.str(),
                             .memory = line.split(" at ").second.split(' ').first.str(),
                             .offset = offset_in(line)};
  return std::nullopt;
}

/// The parentheses that follow `name`.
std::string coordinates(StringRef line, StringRef name) {
  const StringRef rest = line.split(name).second;
  return rest.take_front(rest.find(')') + 1).str();
}

void add_detail(SimulatorReport &report, StringRef line) {
  if (report.fault == Fault::SimulatorFailure) {
    report.heading += "; " + line.str();
  } else if (line.starts_with("Entity:") || line.starts_with("First entity:") ||
             line.starts_with("Second entity:")) {
    report.parties.push_back({coordinates(line, "Local"), coordinates(line, "Group")});
  } else if (report.parties.empty() && line.consume_front("Kernel:")) {
    report.kernel = line.trim().str();
  } else if (line.consume_front("At line ")) {
    if (report.parties.empty())
      report.parties.emplace_back();
    line.consumeInteger(10, report.parties.back().line);
    const StringRef file = line.split(" of ").second.rtrim(':');
    report.parties.back().file = file == kUnmarkedSource ? "" : file.str();
  } else if (!report.parties.empty() && report.parties.back().line == 0) {
    Party &party = report.parties.back();
    party.is_atomic |= line.contains("call") && line.contains("atom");
    party.is_swap |= party.is_atomic && line.contains("cmpxchg");
    party.writes |= party.is_atomic || line.starts_with("store") ||
                    report.heading.starts_with("Write") ||
                    report.heading.starts_with("Invalid write");
  }
}

}  // namespace

SimulatorLog read_simulator_log(std::string_view text) {
  SimulatorLog log;
  bool in_report = false;
  for (const StringRef line : llvm::split(text, '\n')) {
    if (line.starts_with("\t") && in_report && !line.trim().empty()) {
      add_detail(log.reports.back(), line.trim());
    } else if (!line.starts_with("\t")) {
      log.is_cut_short |= line.contains("suppressing further errors");
      std::optional<SimulatorReport> report = start_report(line);
      in_report = report.has_value();
      if (report)
        log.reports.push_back(std::move(*report));
    }
  }
  return log;
}

}  // namespace cutocl::tools
