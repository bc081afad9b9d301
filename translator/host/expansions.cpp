#include "host/expansions.h"

#include "frontend/trace.h"

#include <clang/Lex/Preprocessor.h>
#include <clang/Lex/TokenConcatenation.h>
#include <clang/Sema/Sema.h>

namespace cutocl::host {
namespace {

using ExpandedTokens = std::span<const clang::Token>;

/// Tokens that the host compiler must see otherwise than Clang did.
struct Respelling {
  size_t count = 0;
  std::string text;
};

/// Folds `__attribute__((device))` and its like back into CUDA's word.
Respelling fold_specifier(ExpandedTokens tokens) {
  constexpr size_t kName = 3;
  if (tokens.size() <= kName || tokens[0].isNot(clang::tok::kw___attribute) ||
      tokens[kName].isNot(clang::tok::identifier))
    return {};
  const llvm::StringRef name = tokens[kName].getIdentifierInfo()->getName();
  const bool is_word = llvm::is_contained({"host", "device", "global", "shared", "constant"}, name);
  if (!is_word && name != "launch_bounds" && name != "annotate")
    return {};
  size_t count = 1;
  for (int depth = 0; count < tokens.size() && (count == 1 || depth > 0); ++count)
    depth += (tokens[count].is(clang::tok::l_paren) ? 1 : 0) -
             (tokens[count].is(clang::tok::r_paren) ? 1 : 0);
  return {count, is_word ? " __" + name.str() + "__ " : " "};
}

}  // namespace

Expansion Expander::expand(clang::SourceLocation use) {
  const clang::Preprocessor &preprocessor = unit_.sema().getPreprocessor();
  const clang::SourceManager &sources = preprocessor.getSourceManager();
  if (uses_.empty())
    for (const clang::Token &token : unit_.trace().macro_tokens) {
      ExpandedTokens &run = uses_[sources.getExpansionLoc(token.getLocation())];
      run = ExpandedTokens(run.empty() ? &token : run.data(), &token + 1);
    }

  Expansion result{.begin = sources.getFileOffset(use)};
  const clang::TokenConcatenation concatenation(preprocessor);
  clang::Token previous{};
  clang::Token before_previous{};
  for (ExpandedTokens rest = uses_[use]; !rest.empty();) {
    Respelling part = fold_specifier(rest);
    if (part.count == 0) {
      if (!result.text.empty() && (rest[0].hasLeadingSpace() || rest[0].isAtStartOfLine() ||
                                   concatenation.AvoidConcat(before_previous, previous, rest[0])))
        result.text += ' ';
      part = {1, preprocessor.getSpelling(rest[0])};
    }
    const auto begin = static_cast<unsigned>(result.text.size());
    result.text += part.text;
    for (const clang::Token &token : rest.first(part.count)) {
      result.tokens[token.getLocation()] = {begin, result.text.size()};
      const clang::SourceLocation last = sources.getExpansionRange(token.getLocation()).getEnd();
      result.end =
          std::max(result.end,
                   sources.getFileOffset(last) +
                       clang::Lexer::MeasureTokenLength(last, sources, preprocessor.getLangOpts()));
      before_previous = std::exchange(previous, token);
    }
    rest = rest.subspan(part.count);
  }
  return result;
}

}  // namespace cutocl::host
