// Each kernel's body becomes a block of the chain's, which keeps its names apart. In it the
// registers that tell a thread its place, the parameters and the returns are replaced.
#include "program/ptx_chain.h"

#include <algorithm>
#include <map>
#include <optional>
#include <ranges>
#include <sstream>

#include "base/error.h"
#include "chain.ptx.h"

namespace cutocl::runtime {
namespace {

using Words = std::map<std::string, std::string, std::less<>>;

/// A chain of so much PTX takes about half a second to build, and the time grows faster than that.
constexpr size_t kLargestBody = 48 << 10, kLargestOfAllBodies = 160 << 10;

/// A function could ask for its place too, and the rest tell of the real launch.
constexpr std::array kRefusedStarts = {
    "call",      "st.param", "cvta.param", "%envreg",       "%gridid",     "%cluster",
    "%ncluster", "%is_expl", "%aggr_smem", "%dynamic_smem", "%total_smem", "griddepcontrol"};

constexpr std::array<std::pair<std::string_view, std::string_view>, 6> kReplacedStarts = {{
    {"ld.param.", "ld.shared."},
    // These may give what the memory held before an earlier link wrote to it.
    {"ld.global.nc.", "ld.global."},
    {"ldu.global.", "ld.global."},
    // A thread that returns is still on its way out when the rest of its warp arrives.
    {"bar.sync", "barrier.sync"},
    {"bar.red.", "barrier.red."},
    {"bar.arrive", "barrier.arrive"},
}};

constexpr std::string_view kWordCharacters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$%.";

/// The text from the end of `opening` to the next `closing`; empty if there is none.
std::string_view between(std::string_view text, std::string_view opening,
                         std::string_view closing) {
  const size_t start = text.find(opening);
  if (start == std::string_view::npos)
    return {};
  text.remove_prefix(start + opening.size());
  const size_t end = text.find(closing);
  return end == std::string_view::npos ? std::string_view() : text.substr(0, end);
}

std::string heading_of(std::string_view program) {
  return concat(".version", between(program, "\n.version", "\n"), "\n.target",
                between(program, "\n.target", "\n"), "\n.address_size 64\n");
}

/// The frame, with a stronger and slower fence where PTX lacks one that only acquires.
std::string frame_for(const std::string &heading) {
  int major = 0, minor = 0, architecture = 0;
  char dot = 0;
  std::istringstream(std::string(between(heading, ".version", "\n"))) >> major >> dot >> minor;
  std::istringstream(std::string(between(heading, ".target sm_", "\n"))) >> architecture;
  std::string frame(ptx_chain_frame());
  constexpr std::string_view kFence = "fence.acquire";
  if (std::pair(major, minor) < std::pair(8, 6) || architecture < 90)
    frame.replace(frame.find(kFence), kFence.size(), "fence.acq_rel");
  return frame;
}

Words replacements_for(const PtxKernel &kernel, size_t parameters) {
  Words words = {{"ret", "bra CUTOCL_ENDED"}, {"exit", "bra CUTOCL_ENDED"}};
  for (int axis = 0; axis < 3; ++axis) {
    const std::string_view letter = std::string_view("xyz").substr(axis, 1);
    for (const char *name : {"tid", "ntid", "ctaid", "nctaid"})
      words[concat("%", name, ".", letter)] = concat("%cutocl_", name, "_", letter);
    // The driver passes the first group, the global offset and the number of groups in these.
    words[concat("%envreg", axis)] = words[concat("%envreg", 3 + axis)] = "0";
    words[concat("%envreg", 6 + axis)] = concat("%cutocl_nctaid_", letter);
  }
  for (size_t i = 0; i < parameters; ++i)
    words[concat(kernel.name, "_param_", i)] =
        i < kernel.starts.size() ? concat("cutocl_row+", kernel.starts[i]) : "cutocl_zero";
  return words;
}

std::optional<std::string> replaced(std::string_view word, const Words &words) {
  if (const auto known = words.find(word); known != words.end())
    return known->second;
  if (std::ranges::any_of(kRefusedStarts,
                          [&](const char *start) { return word.starts_with(start); }))
    return std::nullopt;
  for (const auto &[start, replacement] : kReplacedStarts)
    if (word.starts_with(start))
      return concat(replacement, word.substr(start.size()));
  return std::string(word);
}

std::optional<std::string> rewritten(std::string_view body, const Words &words) {
  std::string text;
  while (!body.empty()) {
    if (body.starts_with("//"))
      body.remove_prefix(std::min(body.find('\n'), body.size()));
    const std::string_view word = body.substr(0, body.find_first_not_of(kWordCharacters));
    const std::string_view piece = word.empty() ? body.substr(0, 1) : word;
    const std::optional<std::string> replacement = replaced(piece, words);
    if (!replacement)
      return std::nullopt;
    text += *replacement;
    body.remove_prefix(piece.size());
  }
  return text;
}

/// The program's tables and shared arrays that the body names. Each stands on one line.
std::string declarations_for(std::string_view program, std::string_view body) {
  std::string text;
  for (const auto part : std::views::split(program, '\n')) {
    const std::string_view line(part.begin(), part.end());
    if (!line.starts_with(".const") && !line.starts_with(".global") && !line.starts_with(".shared"))
      continue;
    std::string_view name = line.substr(0, line.find_first_of("[=;"));
    name = name.substr(0, name.find_last_not_of(' ') + 1);
    if (body.find(name.substr(name.find_last_of(" \t") + 1)) != std::string_view::npos)
      text += concat(line, "\n");
  }
  return text;
}

std::optional<std::string> block_for(const PtxKernel &kernel) {
  const std::string_view entry =
      between(kernel.program, concat(".entry ", kernel.name, "("), "\n}\n");
  const size_t opening = entry.find("\n{\n");
  if (opening == std::string_view::npos || entry.size() > kLargestBody)
    return std::nullopt;
  const std::string_view signature = entry.substr(0, opening), body = entry.substr(opening + 2);
  size_t parameters = 0;
  while (signature.find(concat(kernel.name, "_param_", parameters)) != std::string_view::npos)
    ++parameters;
  // A brace that closes inline PTX in the first column would have cut the body short.
  const bool is_whole = std::ranges::count(body, '{') == std::ranges::count(body, '}');
  const std::optional<std::string> text = rewritten(body, replacements_for(kernel, parameters));
  if (!text || !is_whole || parameters < kernel.starts.size())
    return std::nullopt;
  return concat("{\n", declarations_for(kernel.program, body), *text, "\n}\n");
}

}  // namespace

std::string_view ptx_chain_frame() { return chain_source; }

PtxChain join_ptx(const std::vector<PtxKernel> &kernels) {
  const std::string heading = heading_of(kernels.front().program);
  PtxChain chain;
  std::string cases, labels;
  for (const PtxKernel &kernel : kernels) {
    std::optional<std::string> block =
        heading_of(kernel.program) == heading ? block_for(kernel) : std::nullopt;
    if (block && cases.size() + block->size() > kLargestOfAllBodies)
      block.reset();
    const std::string label = concat("CUTOCL_CASE", chain.has_case.size());
    labels += concat(labels.empty() ? "" : ", ", label);
    cases += concat(label, ":\n", block.value_or(""), "trap;\n");
    chain.has_case.push_back(block.has_value());
  }
  constexpr std::string_view kMark = "// CASES\n";
  const std::string frame = frame_for(heading);
  chain.program =
      concat(heading, frame.substr(0, frame.find(kMark)), "CUTOCL_CASES: .branchtargets ", labels,
             ";\nbrx.idx.uni %cutocl_case, CUTOCL_CASES;\n", cases,
             frame.substr(frame.find(kMark) + kMark.size()));
  return chain;
}

}  // namespace cutocl::runtime
