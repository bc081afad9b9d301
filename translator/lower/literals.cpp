#include "lower/literals.h"

#include "ir/build.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>
#include <llvm/ADT/StringExtras.h>

namespace cutocl::lower {
namespace {

using namespace clang;
using llvm::dyn_cast;
using llvm::StringRef;

std::string spelling(const Expr &literal, const ASTContext &context) {
  const SourceManager &sources = context.getSourceManager();
  if (literal.getExprLoc().isInvalid())
    return "";
  llvm::SmallString<32> buffer;
  std::string text = Lexer::getSpelling(sources.getSpellingLoc(literal.getExprLoc()), buffer,
                                        sources, context.getLangOpts())
                         .str();
  llvm::erase(text, '\'');
  return text;
}

ir::Expr integer(const IntegerLiteral &literal, const ir::TypeRef &type,
                 const ASTContext &context) {
  ir::Expr result = ir::integer(static_cast<std::int64_t>(literal.getValue().getZExtValue()), type);
  const std::string written = spelling(literal, context);
  const StringRef digits = StringRef(written).rtrim("uUlL");
  std::uint64_t meaning = 0;
  // The printer would choose hexadecimal for a large number, and decimal for a small one.
  const bool keeps_digits =
      digits.starts_with_insensitive("0x") ||
      (!ir::is_signed(type) && !digits.starts_with("0") && result.integer > 0xffff);
  // A literal that Clang made up, as for a template argument, stands at some other token.
  if (!keeps_digits || digits.getAsInteger(0, meaning) || meaning != result.integer ||
      ir::size_of(type) < 4)
    return result;
  const bool is_long = ir::size_of(type) == 8;
  result.text = digits.str();
  if (!ir::is_signed(type))
    result.text += is_long ? "U" : "u";
  result.text += is_long ? "L" : "";
  return result;
}

ir::Expr real(const FloatingLiteral &literal, const ir::TypeRef &type, const ASTContext &context) {
  ir::Expr result = ir::real(literal.getValueAsApproximateDouble(), type);
  const std::string written = spelling(literal, context);
  const bool is_float = type->kind == ir::TypeKind::Float;
  const StringRef digits = StringRef(written).drop_back(is_float && !written.empty() ? 1 : 0);
  if (!digits.empty() && digits.find_first_not_of("0123456789.eE+-") == StringRef::npos &&
      digits.find_first_of(".eE") != StringRef::npos &&
      literal.getValue().isNormal() == (result.real != 0) && literal.getValue().isFinite())
    result.text = written;
  return result;
}

ir::Expr character(std::uint32_t code, const ir::TypeRef &type) {
  ir::Expr result = ir::integer(code, type);
  if (code < 0x80 && llvm::isPrint(static_cast<char>(code)) && code != '\'' && code != '\\' &&
      type->kind == ir::TypeKind::Char)
    result.text = {'\'', static_cast<char>(code), '\''};
  return result;
}

}  // namespace

std::optional<ir::Expr> lower_literal(const Expr &expr, const ir::TypeRef &type,
                                      const ASTContext &context) {
  if (const auto *literal = dyn_cast<IntegerLiteral>(&expr))
    return integer(*literal, type, context);
  if (const auto *literal = dyn_cast<FloatingLiteral>(&expr))
    return real(*literal, type, context);
  if (const auto *literal = dyn_cast<CharacterLiteral>(&expr))
    return character(literal->getValue(), type);
  if (const auto *literal = dyn_cast<CXXBoolLiteralExpr>(&expr))
    return ir::boolean(literal->getValue());
  if (llvm::isa<CXXNullPtrLiteralExpr, GNUNullExpr>(expr))
    return ir::zero(type);
  if (const auto *text = dyn_cast<StringLiteral>(&expr)) {
    std::vector<ir::Expr> characters;
    for (size_t i = 0; i < std::min<size_t>(text->getLength(), type->count); ++i)
      characters.push_back(character(text->getCodeUnit(i), type->element));
    return ir::aggregate(type, std::move(characters));
  }
  return std::nullopt;
}

}  // namespace cutocl::lower
