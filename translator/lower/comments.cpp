#include "lower/comments.h"

#include <clang/AST/ASTContext.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

#include <algorithm>

namespace cutocl::lower {
namespace {

using llvm::StringRef;

bool is_blank(StringRef text) { return text.trim().empty(); }

size_t line_start(StringRef text, size_t offset) { return text.take_front(offset).rfind('\n') + 1; }

/// Whether the comment at `offset` follows something complete on its line, and so speaks of that.
bool trails(StringRef text, size_t offset) {
  const StringRef before = text.slice(line_start(text, offset), offset).trim();
  return !before.empty() && (StringRef(";},").contains(before.back()) || before.front() == '#');
}

/// UTF-8 with plain line ends, without the indentation of the comment's first line.
std::string clean(StringRef text, size_t begin, size_t end) {
  const size_t indent = begin - line_start(text, begin);
  std::string joined;
  for (StringRef line : llvm::split(text.slice(begin, end), '\n')) {
    if (!joined.empty()) {
      joined += '\n';
      line = line.drop_front(std::min({indent, line.size(), line.find_first_not_of(" \t")}));
    }
    joined += line.rtrim();
  }
  // A null character would end the embedded source.
  std::ranges::replace(joined, '\0', ' ');
  // A backslash at the end would swallow the next line of the output.
  joined = StringRef(joined).rtrim("\\ \n").str();
  const auto *bytes = reinterpret_cast<const llvm::UTF8 *>(joined.data());
  if (llvm::isLegalUTF8String(&bytes, bytes + joined.size()) != 0)
    return joined;
  const std::vector<llvm::UTF32> latin1(StringRef(joined).bytes_begin(),
                                        StringRef(joined).bytes_end());
  std::string converted;
  llvm::convertUTF32ToUTF8String(latin1, converted);
  return converted;
}

}  // namespace

const CommentIndex::File &CommentIndex::file(clang::FileID id) {
  const auto [entry, is_new] = files_.try_emplace(id);
  File &found = entry->second;
  const clang::SourceManager &sources = context_.getSourceManager();
  if (!is_new || sources.isInSystemHeader(sources.getLocForStartOfFile(id)))
    return found;
  found.text = sources.getBufferData(id);
  clang::Lexer lexer(id, sources.getBufferOrFake(id), sources, context_.getLangOpts());
  lexer.SetCommentRetentionState(true);
  for (bool done = false; !done;) {
    clang::Token token{};
    done = lexer.LexFromRawLexer(token);
    const size_t begin = sources.getFileOffset(token.getLocation());
    if (token.is(clang::tok::comment))
      found.comments.push_back({begin, begin + token.getLength()});
  }
  return found;
}

ir::Comments CommentIndex::around(clang::SourceRange range, bool is_declaration) {
  ir::Comments result;
  if (range.isInvalid())
    return result;
  const clang::SourceManager &sources = context_.getSourceManager();
  const clang::CharSourceRange written = sources.getExpansionRange(range);
  const auto [id, begin] = sources.getDecomposedLoc(written.getBegin());
  const auto &[text, comments] = file(id);
  if (text.empty())
    return result;
  const auto first_from = [&all = comments](size_t offset) {
    return llvm::partition_point(all, [&](const Span &span) { return span.begin < offset; });
  };

  size_t start = is_declaration ? line_start(text, begin) : begin;
  for (auto above = first_from(start); above != comments.begin();) {
    --above;
    const StringRef gap = text.slice(above->end, start);
    if (above->end > start || !is_blank(gap) || trails(text, above->begin) ||
        (is_declaration && gap.count('\n') > 1))
      break;
    if (gap.count('\n') > 1)
      result.leading.insert(result.leading.begin(), "");
    result.leading.insert(result.leading.begin(), clean(text, above->begin, above->end));
    start = above->begin;
  }
  const StringRef before = text.take_front(start);
  result.blank_line_before = before.drop_front(before.rtrim().size()).count('\n') > 1;

  const auto [last_id, last] = sources.getDecomposedLoc(written.getEnd());
  const auto after = first_from(last);
  if (last_id == id && after != comments.end()) {
    const size_t end =
        last + clang::Lexer::MeasureTokenLength(written.getEnd(), sources, context_.getLangOpts());
    if (text.slice(end, after->begin).ltrim(" \t;,").empty())
      result.trailing = clean(text, after->begin, after->end);
  }
  return result;
}

ir::Comments CommentIndex::of_statement(clang::SourceRange range) { return around(range, false); }

ir::Comments CommentIndex::of_declaration(clang::SourceRange range) {
  ir::Comments comments = around(range, true);
  comments.blank_line_before = false;
  return comments;
}

ir::Comments CommentIndex::of_file() {
  const auto &[text, comments] = file(context_.getSourceManager().getMainFileID());
  ir::Comments result;
  size_t apart = 0;
  size_t end = text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
  for (const Span &span : comments) {
    if (!is_blank(text.slice(end, span.begin)))
      break;
    result.leading.push_back(clean(text, span.begin, span.end));
    end = span.end;
    const StringRef rest = text.drop_front(end);
    if (rest.drop_back(rest.ltrim().size()).count('\n') > 1 || rest.ltrim().starts_with("#i"))
      apart = result.leading.size();
  }
  result.leading.resize(apart);
  return result;
}

}  // namespace cutocl::lower
