#include "tools/check/findings.h"

#include "passes/common/warp/watch_barriers.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <set>

namespace cutocl::tools {
namespace {

using Uses = std::vector<MemoryUse>;

/// The uses on the party's line that fit what it did.
Uses candidates(const Party &party, const SimulatorReport &report, const SourceIndex &index) {
  const std::string &memory = report.memory;
  Uses uses = party.file.empty() ? index.uses_in_support(report.kernel)
                                 : index.line_at(party.file, party.line).uses;
  std::erase_if(uses, [&](const MemoryUse &use) {
    return (party.writes && !use.writes) || (use.space != ir::Space::Unknown && !memory.empty() &&
                                             ir::space_name(use.space) != memory);
  });
  return uses;
}

/// A function may know a buffer by another name than its caller, so no match leaves all in.
void keep_shared_names(Uses &uses, const Uses &others) {
  const auto is_apart = [&](const MemoryUse &use) {
    return std::ranges::count(others, use.variable, &MemoryUse::variable) == 0;
  };
  if (!std::ranges::all_of(uses, is_apart))
    std::erase_if(uses, is_apart);
}

std::string names(const Uses &uses, const std::string &memory) {
  llvm::SetVector<llvm::StringRef> distinct;
  for (const MemoryUse &use : uses)
    distinct.insert(use.variable);
  if (!distinct.empty())
    return "'" + llvm::join(distinct, "' or '") + "'";
  return memory.empty() ? "memory" : (memory == "local" ? "shared" : memory) + " memory";
}

Location location_of(const Party &party, const Uses &uses, const SourceIndex &index) {
  if (!uses.empty())
    return uses.front().location;
  return party.file.empty() ? Location() : index.line_at(party.file, party.line).location;
}

std::string who(const Party &party) {
  return party.thread.empty() ? "a thread" : "thread " + party.thread + " of block " + party.block;
}

std::string cure_for_race(bool between_blocks, bool both_write, bool is_update) {
  const std::string atomic = is_update ? "use an atomic function such as atomicAdd, " : "";
  if (between_blocks)
    return "no barrier can fix this, because __syncthreads() waits only for its own block; " +
           atomic + "split the kernel into two launches, or write to a second buffer";
  if (is_update)
    return atomic + "or read first, and write after a __syncthreads()";
  return both_write ? "let one thread write, or put __syncthreads() between the two"
                    : "put __syncthreads() between the two";
}

std::optional<Diagnostic> explain_race(const SimulatorReport &report, const SourceIndex &index) {
  const bool first_writes = report.parties[0].writes && !report.parties[0].is_atomic;
  const Party &writer = report.parties[first_writes || !report.parties[1].writes ? 0 : 1];
  const Party &other = report.parties[&writer == report.parties.data() ? 1 : 0];
  Uses written = candidates(writer, report, index);
  Uses used = candidates(other, report, index);
  // A loop of compare-and-swap, ours or the author's, starts with a plain read.
  if (writer.is_atomic && !other.writes &&
      (other.file.empty() ||
       (writer.is_swap && std::ranges::any_of(used, &MemoryUse::precedes_swap))))
    return std::nullopt;
  keep_shared_names(written, used);
  keep_shared_names(used, written);
  const bool between_blocks = writer.block != other.block;
  // The simulator does not know that a fence and an atomic flag order two blocks.
  if (between_blocks && std::ranges::any_of(written, &MemoryUse::is_fenced))
    return std::nullopt;
  // Nor that a cuda::barrier orders two threads.
  if (!between_blocks && index.line_at(writer.file, writer.line).is_ordered_by_library)
    return std::nullopt;
  return Diagnostic{Severity::Error,
                    between_blocks ? "race-between-blocks" : "race",
                    location_of(writer, written, index),
                    who(writer) + " writes " + names(written, report.memory) + " while " +
                        (between_blocks ? "another block " : "another thread of the block ") +
                        (other.writes ? "writes" : "reads") + " the same element",
                    {{location_of(other, used, index),
                      who(other) + (other.writes ? " writes" : " reads") + " it here"},
                     {{},
                      cure_for_race(between_blocks, other.writes,
                                    other.line == writer.line &&
                                        std::ranges::any_of(written, &MemoryUse::updates))}}};
}

std::optional<Diagnostic> explain(const SimulatorReport &report, const SourceIndex &index) {
  if (report.fault == Fault::Race && report.parties.size() == 2)
    return explain_race(report, index);
  const Party party = report.parties.empty() ? Party{} : report.parties[0];
  const Uses uses = candidates(party, report, index);
  const auto error = [&](const char *name, std::string message, const char *advice) {
    return Diagnostic{
        Severity::Error, name, location_of(party, uses, index), std::move(message), {{{}, advice}}};
  };
  const std::string access = who(party) + (party.writes ? " writes " : " reads ");
  if (report.fault == Fault::OutOfBounds && report.memory == "local" &&
      report.offset == passes::warp::kDivergenceOffset)
    return error(
        "divergent-barrier",
        who(party) + " arrives here having skipped a barrier at which others waited",
        "every thread of a block that has not returned must reach each __syncthreads(); "
        "move the barrier out of the branch, or give all threads the same number of rounds");
  switch (report.fault) {
  case Fault::OutOfBounds:
    return error("out-of-bounds", access + "outside " + names(uses, report.memory),
                 "test the index against the size first, or allocate more");
  case Fault::Misaligned:
    return error("misaligned", access + names(uses, report.memory) + " at a misaligned address",
                 "an address must be a multiple of its type's alignment; use a narrower type");
  case Fault::DivergentBarrier:
    return error("divergent-barrier", "only some threads of a block reach this barrier",
                 "the condition around it reads memory that another thread is writing; put "
                 "__syncthreads() between the write and the read");
  default:
    return error("simulator", "Oclgrind cannot run this program: " + report.heading,
                 "the program itself may be right, and the rest of it was not checked; try a "
                 "smaller input, or 'cutocl run'");
  }
}

}  // namespace

Diagnostics explain_reports(const std::vector<SimulatorReport> &reports, const SourceIndex &index) {
  Diagnostics diagnostics;
  std::set<std::pair<std::string, std::set<std::pair<std::string, unsigned>>>> seen;
  for (const SimulatorReport &report : reports) {
    std::optional<Diagnostic> diagnostic = explain(report, index);
    std::set<std::pair<std::string, unsigned>> lines;
    for (const Party &party : report.parties)
      lines.emplace(party.file.empty() ? report.kernel : party.file,
                    party.file.empty() ? 0 : party.line);
    if (diagnostic && seen.emplace(diagnostic->name + report.memory, lines).second)
      diagnostics.report(std::move(*diagnostic));
    // Later kernels lack memory or results that they would have had on a GPU.
    if (report.fault == Fault::SimulatorFailure)
      break;
  }
  return diagnostics;
}

}  // namespace cutocl::tools
