#include "frontend/text.h"

#include <clang/Basic/LangOptions.h>
#include <clang/Lex/Lexer.h>

#include <algorithm>
#include <set>

namespace cutocl::frontend {

std::vector<RawToken> raw_tokens(std::string_view text) {
  clang::LangOptions language;
  language.CPlusPlus = language.CPlusPlus11 = language.CPlusPlus14 = language.CPlusPlus17 = true;
  language.LineComment = language.RawStringLiterals = language.CUDA = true;
  const char *const start = text.data();  // NOLINT(bugprone-suspicious-stringview-data-usage)
  clang::Lexer lexer(clang::SourceLocation(), language, start, start, start + text.size());

  std::vector<RawToken> tokens;
  bool in_directive = false;
  clang::Token token{};
  do {
    lexer.LexFromRawLexer(token);
    const auto end = static_cast<unsigned>(lexer.getBufferLocation() - start);
    unsigned begin = end - token.getLength();
    // Clang counts a line continuation as part of the token that it touches.
    while (text.substr(begin, end - begin).starts_with("\\\n") ||
           text.substr(begin, end - begin).starts_with("\\\r\n"))
      begin = static_cast<unsigned>(text.find('\n', begin)) + 1;
    if (token.isAtStartOfLine())
      in_directive = token.is(clang::tok::hash);
    tokens.push_back({token.getKind(), text.substr(begin, end - begin), begin, end,
                      token.isAtStartOfLine(), in_directive});
  } while (token.isNot(clang::tok::eof));
  return tokens;
}

std::string apply_replacements(std::string_view text, std::vector<Replacement> replacements) {
  std::set<Replacement> seen;
  std::erase_if(replacements, [&](const Replacement &each) { return !seen.insert(each).second; });
  // At one place, insertions come first, and then the widest replacement.
  std::ranges::stable_sort(replacements, {}, [](const Replacement &each) {
    return std::tuple(each.begin, each.begin != each.end, ~each.end);
  });
  std::string result;
  unsigned done = 0;
  for (const Replacement &each : replacements) {
    if (each.begin < done)
      continue;
    result += text.substr(done, each.begin - done);
    result += each.text;
    done = each.end;
  }
  result += text.substr(done);
  return result;
}

}  // namespace cutocl::frontend
