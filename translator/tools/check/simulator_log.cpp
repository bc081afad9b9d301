#include "tools/check/simulator_log.h"

#include <llvm/ADT/StringExtras.h>

#include <optional>

namespace cutocl::tools {
namespace {

using llvm::StringRef;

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

std::optional<SimulatorReport> start_report(StringRef line) {
  for (const Heading &heading : kHeadings)
    if (line.contains(heading.phrase))
      return SimulatorReport{heading.fault, line.str(),
                             line.split(" at ").second.split(' ').first.str()};
  return std::nullopt;
}

/// The parentheses that follow `name`.
std::string coordinates(StringRef line, StringRef name) {
  const StringRef rest = line.split(name).second;
  return rest.take_front(rest.find(')') + 1).str();
}

void add_detail(SimulatorReport &report, StringRef line, bool is_quoted_source) {
  if (report.fault == Fault::SimulatorFailure) {
    report.heading += "; " + line.str();
  } else if (line.contains_insensitive("entity:") && !is_quoted_source) {
    report.parties.push_back({coordinates(line, "Local"), coordinates(line, "Group")});
  } else if (line.consume_front("At line ")) {
    if (report.parties.empty())
      report.parties.emplace_back();
    line.consumeInteger(10, report.parties.back().line);
    report.parties.back().file = line.split(" of ").second.rtrim(':').str();
  } else if (!report.parties.empty() && report.parties.back().line == 0) {
    Party &party = report.parties.back();
    party.is_atomic |= line.contains("call") && line.contains("atom");
    party.writes |= party.is_atomic || line.starts_with("store") ||
                    report.heading.starts_with("Write") ||
                    report.heading.starts_with("Invalid write");
  }
}

}  // namespace

SimulatorLog read_simulator_log(std::string_view text) {
  SimulatorLog log;
  bool in_report = false;
  bool follows_location = false;
  for (const StringRef line : llvm::split(text, '\n')) {
    if (line.starts_with("\t") && in_report && !line.trim().empty()) {
      add_detail(log.reports.back(), line.trim(), follows_location);
      follows_location = line.trim().starts_with("At line ");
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
