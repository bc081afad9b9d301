// A line of the list is a character for the verdict, and then the facts.
#include "program/variant_store.h"

#include <algorithm>
#include <mutex>
#include <sstream>

namespace cutocl::runtime {
namespace {

constexpr std::string_view kVerdictMarks = "?+-";
constexpr size_t kMaxListed = 4;

}  // namespace

VariantStore::VariantStore(const Compiler &compiler, const Kernel &kernel, std::string options,
                           std::string_view prologue)
    : compiler_(compiler), kernel_(kernel.description), options_(std::move(options)),
      list_name_(concat("tried variants of ", kernel_.name, " in ",
                        kernel.module.description.source_checksum, " after ", prologue)) {
  for (size_t i = 0; i < kernel_.arguments.size(); ++i)
    if (const module::Variable *constant = kernel.constant_for(kernel_.arguments[i]))
      constant_sizes_[i] = constant->size;
}

ClKernel VariantStore::kernel_in(const ClProgram &program) const {
  return ClKernel(program ? clCreateKernel(program, kernel_.name.c_str(), nullptr) : nullptr);
}

std::vector<VariantStore::Entry> VariantStore::list() const {
  std::vector<Entry> listed;
  std::istringstream lines(compiler_.cache.load(ProgramCache::key_of(list_name_, options_)));
  for (std::string line; std::getline(lines, line);)
    if (const size_t verdict = kVerdictMarks.find(line[0]); verdict != std::string_view::npos)
      if (const std::optional<Facts> facts =
              Facts::from_text(line.substr(1), kernel_.arguments.size()))
        listed.push_back({*facts, static_cast<Verdict>(verdict)});
  return listed;
}

void VariantStore::enter(const Entry &entry) const {
  if (!compiler_.cache.is_enabled())
    return;
  // Of two processes that write at once one loses, and makes its entry again next time.
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  std::vector<Entry> listed = list();
  std::erase_if(listed, [&](const Entry &other) { return other.facts == entry.facts; });
  listed.insert(listed.begin(), entry);
  listed.resize(std::min(listed.size(), kMaxListed));
  std::string text;
  for (const auto &[facts, verdict] : listed)
    text += concat(kVerdictMarks.substr(static_cast<size_t>(verdict), 1), facts.to_text(), "\n");
  compiler_.cache.store(ProgramCache::key_of(list_name_, options_), text);
}

void VariantStore::note_unfinished(const Facts &facts) const {
  const bool was_tried = std::ranges::count(list(), facts, &Entry::facts) > 0;
  enter({facts, was_tried ? Verdict::Slower : Verdict::Untried});
}

ClKernel VariantStore::load(const Recipe &recipe) const {
  return kernel_in(compiler_.load(
      {recipe.source, recipe.source_hash, options_ + recipe.extra_options, recipe.prologue}));
}

Build VariantStore::build_with_other_parameters(const ProgramCache::Key &key,
                                                const Facts &facts) const {
  Build made = compiler_.compile(key);
  if (!made.program)
    return made;
  std::string ptx = binary_of(made.program);
  if (facts.is_packed)
    ptx = with_packed_parameters(std::move(ptx), kernel_);
  if (facts.has_constant_values)
    ptx = with_constants_by_value(std::move(ptx), kernel_, constant_sizes_);
  return {compiler_.adopt(key, ptx)};
}

ClKernel VariantStore::build(const Recipe &recipe) const try {
  const auto &[facts, source, source_hash, prologue, extra_options] = recipe;
  const std::string options = options_ + extra_options;
  const ProgramCache::Key key = {source, source_hash, options, prologue};
  Build build = {compiler_.load(key)};
  if (!build.program)
    build =
        facts.changes_parameters() ? build_with_other_parameters(key, facts) : compiler_.build(key);
  if (build.program)
    enter({facts});
  if (is_logging())
    say(concat(build.program ? "specialised '" : "could not specialise '", kernel_.source_name,
               "' for ", facts.to_text(), build.log));
  return kernel_in(build.program);
} catch (const Error &) {
  return {};
}

}  // namespace cutocl::runtime
