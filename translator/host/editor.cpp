#include "host/editor.h"

#include "frontend/libraries.h"
#include "frontend/trace.h"
#include "host/expansions.h"
#include "host/launches.h"
#include "host/splice.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclCXX.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>
#include <clang/Sema/Sema.h>

namespace cutocl::host {

/// The text of one reading of a file, with some uses of macros written out.
class Editor::Draft {
public:
  Draft(const clang::Sema &sema, clang::FileID id)
      : sources_(sema.getSourceManager()), language_(sema.getLangOpts()), id_(id) {}

  /// In the order of the file.
  void add(const Expansion &expansion, bool keeps_lines) {
    const frontend::Replacement written = fit(
        sources_.getBufferData(id_), {expansion.begin, expansion.end, expansion.text}, keeps_lines);
    const int growth =
        static_cast<int>(written.text.size()) - static_cast<int>(expansion.end - expansion.begin);
    const unsigned start = shifted(expansion.begin);
    growth_[expansion.end] = static_cast<int>(start - expansion.begin) + growth;
    for (const auto &[token, range] : expansion.tokens)
      tokens_[token] = {start + range.first, start + range.second};
    written_.push_back(written);
  }

  [[nodiscard]] bool has_expansions() const { return !written_.empty(); }
  [[nodiscard]] std::string text() const {
    return frontend::apply_replacements(sources_.getBufferData(id_), written_);
  }

  [[nodiscard]] unsigned offset(Gap gap) const {
    if (const auto found = tokens_.find(gap.token); found != tokens_.end())
      return gap.is_after ? found->second.second : found->second.first;
    const clang::CharSourceRange range = sources_.getExpansionRange(gap.token);
    if (!gap.is_after)
      return shifted(sources_.getFileOffset(range.getBegin()));
    return shifted(sources_.getFileOffset(range.getEnd()) +
                   (range.isTokenRange()
                        ? clang::Lexer::MeasureTokenLength(range.getEnd(), sources_, language_)
                        : 0));
  }

  /// Where an offset of the file lies in `text()`.
  [[nodiscard]] unsigned shifted(unsigned offset) const {
    const auto next = growth_.upper_bound(offset);
    return next == growth_.begin() ? offset : offset + std::prev(next)->second;
  }

private:
  const clang::SourceManager &sources_;
  const clang::LangOptions &language_;
  clang::FileID id_;
  std::vector<frontend::Replacement> written_;
  std::map<unsigned, int> growth_;  // in all, up to each expansion's end
  std::map<clang::SourceLocation, std::pair<unsigned, unsigned>> tokens_;
};

namespace {

/// The readings of files, in the order of `Code::files`.
std::vector<clang::FileID> readings(const frontend::ParsedUnit &unit) {
  std::vector<clang::FileID> ids{unit.sema().getSourceManager().getMainFileID()};
  for (const frontend::Inclusion &inclusion : unit.trace().inclusions)
    if (inclusion.reading.isValid())
      ids.push_back(inclusion.reading);
  return ids;
}

File describe(const frontend::ParsedUnit &unit, clang::FileID id, const frontend::Files &files) {
  const clang::SourceManager &sources = unit.sema().getSourceManager();
  const clang::SourceLocation start = sources.getLocForStartOfFile(id);
  const std::string path = sources.getBufferName(start).str();
  const bool is_builtin = id != sources.getMainFileID() && unit.is_builtin(start);
  return {.path = path,
          .absolute_path = files.absolute(path),
          .is_system = is_builtin || sources.isInSystemHeader(start),
          .is_library = is_builtin || frontend::is_in_library(sources, start),
          .is_builtin = is_builtin};
}

/// What advances __COUNTER__ as its uses did whose places in a file pass `is_gone`.
std::string skipped_counts(const frontend::ParsedUnit &unit,
                           llvm::function_ref<bool(clang::SourceLocation)> is_gone) {
  std::string text;
  for (const clang::SourceLocation use : unit.trace().counter_uses)
    if (is_gone(unit.sema().getSourceManager().getExpansionLoc(use)))
      text += " CUTOCL_SKIP_COUNT()";
  return text;
}

}  // namespace

Gap among_specifiers(const clang::DeclaratorDecl &decl) {
  // For the host compiler __device__ is empty, so [[...]] after it must stay at the front.
  const bool has_standard_attribute = llvm::any_of(decl.attrs(), [](const clang::Attr *attribute) {
    return attribute->isStandardAttributeSyntax();
  });
  const clang::SourceLocation type = decl.getTypeSpecStartLoc();
  const bool has_type = type.isValid() && !llvm::isa<clang::CXXMethodDecl>(decl);
  return before(has_standard_attribute && has_type ? type : decl.getInnerLocStart());
}

Editor::Editor(const frontend::ParsedUnit &unit, bool keeps_lines, Diagnostics &diagnostics)
    : unit_(unit), keeps_lines_(keeps_lines), diagnostics_(diagnostics) {}

void Editor::replace(Gap from, Gap to, std::string text) {
  const clang::SourceManager &sources = unit_.sema().getSourceManager();
  if (sources.getFileID(sources.getExpansionLoc(from.token)) !=
      sources.getFileID(sources.getExpansionLoc(to.token))) {
    diagnostics_.error("host-rewrite", unit_.locate(from.token),
                       "this device code starts in one file and ends in another",
                       "put both of its braces in the same file");
    return;
  }
  require_reachable(from);
  require_reachable(to);
  edits_.push_back({from, to, std::move(text)});
}

void Editor::require_reachable(Gap gap) {
  const clang::SourceManager &sources = unit_.sema().getSourceManager();
  const auto is_at_edge = gap.is_after ? clang::Lexer::isAtEndOfMacroExpansion
                                       : clang::Lexer::isAtStartOfMacroExpansion;
  if (gap.token.isMacroID() && !is_at_edge(gap.token, sources, unit_.sema().getLangOpts(), nullptr))
    expanded_uses_.insert(sources.getExpansionLoc(gap.token));
}

void Editor::expand_incomplete_launches() {
  const clang::SourceManager &sources = unit_.sema().getSourceManager();
  std::map<clang::FileID, std::set<unsigned>> incomplete;
  for (const clang::SourceLocation launch : unit_.trace().launches) {
    const auto [id, offset] = sources.getDecomposedSpellingLoc(launch);
    if (!incomplete.contains(id))
      incomplete[id] = incomplete_launches(sources.getBufferData(id).str());
    if (sources.getFileEntryRefForID(id) && !incomplete[id].contains(offset))
      continue;
    if (launch.isMacroID())
      expanded_uses_.insert(sources.getExpansionLoc(launch));
    else
      diagnostics_.error("host-rewrite", unit_.locate(launch),
                         "cannot tell where this launch starts or ends",
                         "write the kernel's name and its <<< >>> with no directive between them, "
                         "and put comparisons in template arguments in parentheses");
  }
}

/// A macro that prints its argument with # must print the launch as the author wrote it.
void Editor::expand_quoted_launches() {
  const clang::SourceManager &sources = unit_.sema().getSourceManager();
  for (const clang::Token &token : unit_.trace().macro_tokens) {
    if (!token.is(clang::tok::string_literal))
      continue;
    // The tokens of __DATE__ and __TIME__ carry no text, so this reads the source's.
    const clang::SourceLocation spelling = sources.getSpellingLoc(token.getLocation());
    if (sources.isWrittenInScratchSpace(spelling) &&
        llvm::StringRef(sources.getCharacterData(spelling), token.getLength()).contains("<<<"))
      expanded_uses_.insert(sources.getExpansionLoc(token.getLocation()));
  }
}

void Editor::finish(const frontend::Files &files, Code &code) {
  const clang::SourceManager &sources = unit_.sema().getSourceManager();
  const auto file_of = [&](clang::SourceLocation place) {
    return sources.getFileID(sources.getExpansionLoc(place));
  };
  expand_incomplete_launches();
  expand_quoted_launches();

  std::map<clang::FileID, size_t> indices;
  std::map<const clang::FileEntry *, size_t> first_readings;
  std::vector<Draft> drafts;
  for (const clang::FileID id : readings(unit_)) {
    indices[id] = code.files.size();
    first_readings.emplace(sources.getFileEntryForID(id), code.files.size());
    code.files.push_back(describe(unit_, id, files));
    drafts.emplace_back(unit_.sema(), id);
  }

  Expander expander(unit_);
  for (const clang::SourceLocation use : expanded_uses_) {
    Expansion expansion = expander.expand(use);
    expansion.text += skipped_counts(unit_, [&](clang::SourceLocation at) { return at == use; });
    drafts[indices.at(file_of(use))].add(expansion, keeps_lines_);
  }
  for (size_t i = 0; i < drafts.size(); ++i) {
    File &file = code.files[i];
    file.text = drafts[i].text();
    if (file.is_builtin)
      continue;
    file.is_changed = drafts[i].has_expansions() || files.texts.contains(file.absolute_path) ||
                      rewrite_launches(file.text) != file.text ||
                      (!file.is_system && frontend::is_utf16(file.absolute_path));
  }

  for (Edit &edit : edits_) {
    const size_t index = indices.at(file_of(edit.from.token));
    File &file = code.files[index];
    const unsigned begin = drafts[index].offset(edit.from);
    const unsigned end = std::max(begin, drafts[index].offset(edit.to));
    edit.text += skipped_counts(unit_, [&](clang::SourceLocation at) {
      if (file_of(at) != file_of(edit.from.token))
        return false;
      const unsigned offset = drafts[index].offset(before(at));
      return offset >= begin && offset < end && !(offset == begin && expanded_uses_.contains(at));
    });
    file.edits.push_back(fit(file.text, {begin, end, std::move(edit.text)}, keeps_lines_));
    file.is_changed = true;
  }

  for (const frontend::Inclusion &inclusion : unit_.trace().inclusions) {
    const size_t target = inclusion.reading.isValid()
                              ? indices.at(inclusion.reading)
                              : first_readings.at(&inclusion.file.getFileEntry());
    const auto includer = indices.find(file_of(inclusion.name_range.getBegin()));
    if (includer == indices.end()) {
      if (!code.files[target].is_builtin)
        code.forced.push_back(target);
      continue;
    }
    const Draft &draft = drafts[includer->second];
    const clang::SourceLocation name = inclusion.name_range.getBegin();
    const unsigned end = name.isMacroID()
                             ? draft.offset(after(name))
                             : draft.shifted(sources.getFileOffset(inclusion.name_range.getEnd()));
    code.files[includer->second].includes.push_back(
        {draft.offset(before(name)), end, inclusion.name, inclusion.is_quoted, target});
  }
}

}  // namespace cutocl::host
