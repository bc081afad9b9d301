// Keeps, for a reader, what a compiler has no use for: sizeof, the enumerators that templates were
// given, and the uses of function-like macros. Folds the arithmetic that nobody wrote as such.
#include "ir/walk.h"
#include "lower/function_lowering.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Sema.h>

namespace cutocl::lower {
namespace {

using namespace clang;

/// Finds the expansions and the arguments that a range of tokens covers exactly.
class MacroFinder {
public:
  explicit MacroFinder(Preprocessor &preprocessor)
      : preprocessor_(preprocessor), sources_(preprocessor.getSourceManager()) {}

  /// An expansion comes before those that it is the whole of.
  void find(SourceLocation first, SourceLocation last) {
    if (!first.isMacroID() || !last.isMacroID())
      return;
    const SourceLocation start = in_body(first, starts(first));
    const SourceLocation end = in_body(last, ends(last));
    if (start.isInvalid() || end.isInvalid())
      return;
    if (start == end && sources_.isMacroArgExpansion(first)) {
      note(start, true);
      find(sources_.getImmediateSpellingLoc(first), sources_.getImmediateSpellingLoc(last));
    } else if (sources_.getFileID(start) == sources_.getFileID(end) && starts(start) && ends(end)) {
      note(start, false);
      const CharSourceRange use = sources_.getImmediateExpansionRange(start);
      find(use.getBegin(), use.getEnd());
    }
  }

  /// Looks through the arguments that a range lies within, and does not cover.
  void find_within(SourceLocation first, SourceLocation last) {
    const auto parameter = [&](SourceLocation token) {
      return sources_.isMacroArgExpansion(token)
                 ? sources_.getImmediateExpansionRange(token).getBegin()
                 : SourceLocation();
    };
    while (parameter(first).isValid() && parameter(first) == parameter(last)) {
      if (starts(first) && ends(last))
        note(parameter(first), true);
      first = sources_.getImmediateSpellingLoc(first);
      last = sources_.getImmediateSpellingLoc(last);
    }
    find(first, last);
  }

  std::vector<ir::MacroPart> parts;

private:
  [[nodiscard]] unsigned length(SourceLocation token) const {
    return Lexer::MeasureTokenLength(sources_.getSpellingLoc(token), sources_,
                                     preprocessor_.getLangOpts());
  }
  [[nodiscard]] bool starts(SourceLocation token) const {
    return sources_.isAtStartOfImmediateMacroExpansion(token);
  }
  [[nodiscard]] bool ends(SourceLocation token) const {
    return sources_.isAtEndOfImmediateMacroExpansion(
        token.getLocWithOffset(static_cast<int>(length(token))));
  }

  /// The token of a macro's body that stands for this one, if that is at the edge of its argument.
  [[nodiscard]] SourceLocation in_body(SourceLocation token, bool is_at_edge) const {
    if (!sources_.isMacroArgExpansion(token))
      return token;
    return is_at_edge ? sources_.getImmediateExpansionRange(token).getBegin() : SourceLocation();
  }

  [[nodiscard]] IdentifierInfo *word_at(SourceLocation token) const {
    return preprocessor_.getIdentifierInfo(
        {sources_.getCharacterData(sources_.getSpellingLoc(token)), length(token)});
  }

  void note(SourceLocation in_body, bool is_argument) {
    const SourceLocation use = sources_.getImmediateExpansionRange(in_body).getBegin();
    const IdentifierInfo *name = word_at(use);
    const MacroInfo *macro =
        preprocessor_.getMacroDefinitionAtLoc(name, sources_.getExpansionLoc(use)).getMacroInfo();
    if (macro == nullptr || !macro->isFunctionLike() || macro->isVariadic() ||
        sources_.isInSystemHeader(macro->getDefinitionLoc()))
      return;
    ir::MacroPart part{.name = name->getName().str(),
                       .expansion = sources_.getFileID(in_body).getHashValue()};
    for (const IdentifierInfo *parameter : macro->params())
      part.parameters.push_back(parameter->getName().str());
    const int position = is_argument ? macro->getParameterNum(word_at(in_body)) : -1;
    if (position >= 0)
      part.argument = position;
    if (is_argument == part.argument.has_value())
      parts.push_back(std::move(part));
  }

  Preprocessor &preprocessor_;
  const SourceManager &sources_;
};

bool is_bare_literal(const ir::Expr &expr) {
  return expr.kind == ir::ExprKind::Integer && !expr.measured;
}

/// Whether it is an operator whose operands are numbers, perhaps converted.
bool is_literal_arithmetic(const ir::Expr &expr) {
  return (expr.kind == ir::ExprKind::Binary || expr.kind == ir::ExprKind::Conditional) &&
         llvm::all_of(expr.operands, [](const ir::Expr &operand) {
           return is_bare_literal(operand.kind == ir::ExprKind::Cast ? operand.operands[0]
                                                                     : operand);
         });
}

bool has_template_argument(const Expr &expr) {
  return any_node(&expr,
                  [](const Stmt &node) { return llvm::isa<SubstNonTypeTemplateParmExpr>(node); });
}

const EnumConstantDecl *given_enumerator(const Expr &expr, const ir::Expr &lowered) {
  const auto *type = expr.getType()->getAs<EnumType>();
  const auto *parens = llvm::dyn_cast<ParenExpr>(&expr);
  if (type == nullptr ||
      !llvm::isa<SubstNonTypeTemplateParmExpr>(parens ? parens->getSubExpr() : &expr))
    return nullptr;
  for (const EnumConstantDecl *enumerator : type->getDecl()->enumerators())
    if (enumerator->getInitVal().tryExtValue() == ir::constant_value(lowered))
      return enumerator;
  return nullptr;
}

}  // namespace

void FunctionLowering::mark_macros(ir::Expr &lowered, const Expr &expr) {
  const auto *conversion = llvm::dyn_cast<ImplicitCastExpr>(&expr);
  if (conversion != nullptr && conversion->getCastKind() == CK_LValueToRValue)
    return mark_macros(lowered, *conversion->getSubExpr());
  if (conversion != nullptr || !expr.getBeginLoc().isMacroID() || expansion_depth_ > 0 ||
      function_ == nullptr || !function_->location.is_authors())
    return;
  if (const auto *parens = llvm::dyn_cast<ParenExpr>(&expr))
    mark_macros(lowered, *parens->getSubExpr());
  MacroFinder finder(unit_.sema().getPreprocessor());
  finder.find_within(expr.getBeginLoc(), expr.getEndLoc());
  for (ir::MacroPart &part : finder.parts) {
    part.inner = lowered.macro;
    lowered.macro =
        module_.module().macro_parts.emplace_back(std::make_unique<ir::MacroPart>(part)).get();
  }
}

ir::Expr FunctionLowering::as_written(ir::Expr lowered, const Expr &expr) {
  const auto *size = llvm::dyn_cast<UnaryExprOrTypeTraitExpr>(&unwrap(expr));
  if (size != nullptr && size->getKind() == UETT_SizeOf && is_bare_literal(lowered)) {
    // Pointers differ in size between devices, and a constant must do without doubles.
    const ir::TypeRef type = types_.try_lower(size->getTypeOfArgument().getNonReferenceType());
    if (type && !ir::contains(type, ir::TypeKind::Pointer) && !ir::is_void(type) &&
        !ir::contains(type, ir::TypeKind::Bool) &&
        (function_ != nullptr || !ir::contains(type, ir::TypeKind::Double)))
      lowered.measured = ir::unqualified(type);
  } else if (const EnumConstantDecl *enumerator = given_enumerator(expr, lowered)) {
    lowered = module_.enumerator(*enumerator);
  } else if (is_literal_arithmetic(lowered) &&
             (expansion_depth_ > 0 || (function_ != nullptr && !function_->location.is_authors()) ||
              has_template_argument(expr))) {
    if (const std::optional<std::int64_t> number = ir::constant_value(lowered))
      lowered = ir::integer(*number, lowered.type);
  }
  mark_macros(lowered, expr);
  return lowered;
}

}  // namespace cutocl::lower
