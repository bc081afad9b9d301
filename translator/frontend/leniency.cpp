#include "frontend/leniency.h"

#include <clang/AST/Type.h>
#include <clang/Basic/DiagnosticParse.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>

namespace cutocl::frontend {
namespace {

class Mender {
public:
  Mender(const clang::Diagnostic &message, const clang::LangOptions &language)
      : message_(message), sources_(message.getSourceManager()), language_(language) {}

  std::optional<Mend> find() {
    switch (message_.getID()) {
    case clang::diag::err_typecheck_pointer_arith_void_type:
      step_in_bytes();
      break;
    case clang::diag::err_typecheck_ordered_comparison_of_pointer_and_zero:
      wrap(message_.getRange(type(0)->isIntegerType() ? 0 : 1), "(void *)(");
      break;
    case clang::diag::err_bad_reinterpret_cast_small_int:
      truncate_pointer();
      break;
    case clang::diag::err_attributes_not_allowed:
    case clang::diag::err_attribute_not_type_attr:
      replace("alignas", "__CUTOCL_ALIGNAS");
      respell_attribute();
      break;
    case clang::diag::err_template_kw_refers_to_non_template:
      drop_template_keyword();
      break;
    case clang::diag::err_missing_type_specifier:
      replace("main", "int main");
      break;
    case clang::diag::err_init_conversion_failed:
      if (type(1)->isVoidPointerType() &&
          (type(3)->isFunctionType() || type(3)->isFunctionPointerType()))
        wrap(message_.getRange(0), "(void *)(");
      break;
    default:
      break;
    }
    return mend_.replacements.empty() ? std::nullopt : std::optional(std::move(mend_));
  }

private:
  /// The text that spells `range`: in a file, in a macro's argument or in a macro's body. A
  /// system header is edited only for a fault of its own.
  struct Span {
    clang::FileID file;
    unsigned begin = 0;
    llvm::StringRef text;
  };

  [[nodiscard]] Span span(clang::CharSourceRange range) const {
    clang::CharSourceRange spelled = clang::Lexer::makeFileCharRange(range, sources_, language_);
    clang::SourceLocation begin = range.getBegin();
    clang::SourceLocation end = range.getEnd();
    if (spelled.isInvalid() && begin.isMacroID() && end.isMacroID()) {
      for (clang::SourceLocation *edge : {&begin, &end})
        while (sources_.isMacroArgExpansion(*edge))
          *edge = sources_.getImmediateExpansionRange(*edge).getBegin();
      if (sources_.getFileID(begin) == sources_.getFileID(end))
        spelled = clang::CharSourceRange::getTokenRange(sources_.getSpellingLoc(begin),
                                                        sources_.getSpellingLoc(end));
    }
    if (spelled.isInvalid() || (sources_.isInSystemHeader(spelled.getBegin()) &&
                                !sources_.isInSystemHeader(message_.getLocation())))
      return {};
    const auto [file, offset] = sources_.getDecomposedLoc(spelled.getBegin());
    if (!sources_.getFileEntryRefForID(file))
      return {};
    return {file, offset, clang::Lexer::getSourceText(spelled, sources_, language_)};
  }

  [[nodiscard]] Span marked_token() const {
    return span(
        clang::CharSourceRange::getTokenRange(sources_.getSpellingLoc(message_.getLocation())));
  }

  [[nodiscard]] clang::QualType type(unsigned argument) const {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how a diagnostic holds a type
    return clang::QualType::getFromOpaquePtr(
        reinterpret_cast<void *>(message_.getRawArg(argument)));
  }

  void edit(const Span &where, size_t from, size_t to, std::string text) {
    if (where.text.empty() || (mend_.file.isValid() && mend_.file != where.file))
      return;
    mend_.file = where.file;
    mend_.replacements.push_back({where.begin + static_cast<unsigned>(from),
                                  where.begin + static_cast<unsigned>(to), std::move(text)});
  }

  void replace(llvm::StringRef word, std::string text) {
    if (const Span token = marked_token(); token.text == word)
      edit(token, 0, word.size(), std::move(text));
  }

  void wrap(clang::CharSourceRange range, std::string opening) {
    const Span operand = span(range);
    edit(operand, 0, 0, std::move(opening));
    edit(operand, operand.text.size(), operand.text.size(), ")");
  }

  /// The text of the file up to the end of the marked token.
  [[nodiscard]] Span up_to_marked_token() const {
    const Span token = marked_token();
    return token.text.empty() ? token
                              : Span{token.file, 0,
                                     sources_.getBufferData(token.file)
                                         .take_front(token.begin + token.text.size())};
  }

  void drop_template_keyword() {
    constexpr llvm::StringLiteral kKeyword = "template";
    const Span head = up_to_marked_token();
    if (const llvm::StringRef before = head.text.drop_back(marked_token().text.size()).rtrim();
        before.ends_with(kKeyword))
      edit(head, before.size() - kKeyword.size(), before.size(), "");
  }

  /// GNU's spelling of `[[name]]` may stand after a specifier such as __device__.
  void respell_attribute() {
    const Span head = up_to_marked_token();
    if (head.text.empty() || head.text.ends_with("alignas"))
      return;
    const llvm::StringRef file = sources_.getBufferData(head.file);
    const size_t open = file.take_front(head.text.size() + 1).rfind("[[");
    const size_t close = file.find("]]", open);
    if (close == llvm::StringRef::npos || close + 1 < head.text.size())
      return;
    // GCC knows these two only in brackets, and they change no code.
    if (const llvm::StringRef name = file.slice(open + 2, close).trim();
        name.starts_with("nodiscard") || name == "maybe_unused") {
      edit(head, open, close + 2, "__attribute__((unused))");
      return;
    }
    const size_t prefix = file.substr(open + 2).starts_with("gnu::") ? 5 : 0;
    edit(head, open, open + 2 + prefix, "__attribute__((");
    edit(head, close, close + 2, "))");
  }

  void step_in_bytes() {
    const bool assigns = marked_token().text.size() > 1;  // += or ++
    for (const clang::CharSourceRange &operand : message_.getRanges())
      wrap(operand, assigns ? "((char *&)" : "((char *)");
  }

  /// `(int)pointer`, `int(pointer)` or `reinterpret_cast<int>(pointer)`.
  void truncate_pointer() {
    const Span cast = message_.getNumRanges() > 0 ? span(message_.getRange(0)) : Span();
    const size_t closer = cast.text.find(')');
    if (cast.text.starts_with("(") && closer != llvm::StringRef::npos) {
      edit(cast, closer + 1, closer + 1, "(unsigned long)");
    } else if (const size_t opener = cast.text.find('('); opener != llvm::StringRef::npos) {
      replace("reinterpret_cast", "static_cast");
      edit(cast, opener, opener, "((unsigned long)");
      edit(cast, cast.text.size(), cast.text.size(), ")");
    }
  }

  const clang::Diagnostic &message_;
  const clang::SourceManager &sources_;
  const clang::LangOptions &language_;
  Mend mend_;
};

}  // namespace

std::optional<Mend> mend_for(const clang::Diagnostic &message, const clang::LangOptions &language) {
  if (!message.hasSourceManager() || message.getLocation().isInvalid())
    return std::nullopt;
  return Mender(message, language).find();
}

}  // namespace cutocl::frontend
