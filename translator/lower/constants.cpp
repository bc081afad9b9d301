// Keeps the names of compile-time values: constant macros, const globals and enumerators.
#include "ir/walk.h"
#include "lower/function_lowering.h"
#include "lower/image.h"
#include "lower/marks.h"
#include "lower/names.h"
#include "lower/wide.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>

namespace cutocl::lower {
namespace {

using namespace clang;
using llvm::dyn_cast;
using llvm::isa;

/// Macros of the C library that OpenCL C defines with the same type and value.
constexpr std::array<llvm::StringRef, 24> kStandardMacros = {
    "INT_MAX",  "INT_MIN",     "UINT_MAX", "LONG_MAX", "LONG_MIN",    "ULONG_MAX",
    "SHRT_MAX", "SHRT_MIN",    "FLT_MAX",  "FLT_MIN",  "FLT_EPSILON", "DBL_MAX",
    "DBL_MIN",  "DBL_EPSILON", "M_E",      "M_LN2",    "M_LN10",      "M_LOG2E",
    "M_PI",     "M_PI_2",      "M_PI_4",   "M_1_PI",   "M_SQRT2",     "M_SQRT1_2"};

struct Macro {
  llvm::StringRef name;
  SourceRange text;  // where it is defined
};

/// The outermost object-like macro whose expansion is exactly these tokens.
std::optional<Macro> covering_macro(SourceLocation first, SourceLocation last,
                                    const ASTContext &context) {
  const SourceManager &sources = context.getSourceManager();
  std::optional<Macro> found;
  while (first.isMacroID() && last.isMacroID()) {
    if (sources.isMacroArgExpansion(first) && sources.isMacroArgExpansion(last)) {
      if (sources.getImmediateExpansionRange(first).getBegin() !=
          sources.getImmediateExpansionRange(last).getBegin())
        break;
      first = sources.getImmediateSpellingLoc(first);
      last = sources.getImmediateSpellingLoc(last);
      continue;
    }
    const auto [id, offset] = sources.getDecomposedLoc(first);
    const auto [last_id, last_offset] = sources.getDecomposedLoc(last);
    const SrcMgr::ExpansionInfo &expansion = sources.getSLocEntry(id).getExpansion();
    const SourceRange text(sources.getSpellingLoc(first), sources.getSpellingLoc(last));
    const unsigned end =
        last_offset + Lexer::MeasureTokenLength(text.getEnd(), sources, context.getLangOpts());
    if (id != last_id || offset != 0 || end != sources.getFileIDSize(id) ||
        expansion.isFunctionMacroExpansion() || expansion.isMacroArgExpansion() ||
        sources.isWrittenInScratchSpace(text.getBegin()))
      break;
    found = Macro{Lexer::getImmediateMacroName(first, sources, context.getLangOpts()), text};
    first = last = expansion.getExpansionLocStart();
  }
  return found;
}

bool is_number(QualType type) { return type->isRealType() || type->isEnumeralType(); }

/// Whether C computes this operator at compile time, and as CUDA does.
bool is_plain_operator(const Expr &expr, const ASTContext &context) {
  if (const auto *cast = dyn_cast<CastExpr>(&expr))
    return cast->getCastKind() != CK_FloatingToIntegral && is_number(cast->getSubExpr()->getType());
  if (const auto *unary = dyn_cast<UnaryOperator>(&expr))
    return unary->isArithmeticOp();
  if (const auto *binary = dyn_cast<BinaryOperator>(&expr)) {
    if (!binary->isShiftOp())
      return !binary->isAssignmentOp() && !binary->isCommaOp();
    const auto count = binary->getRHS()->getIntegerConstantExpr(context);
    return count && count->ult(context.getTypeSize(expr.getType()));
  }
  return isa<ParenExpr, ConditionalOperator, ConstantExpr, SubstNonTypeTemplateParmExpr>(expr);
}

}  // namespace

bool ModuleLowering::is_plain_constant(const Expr &expr, const ASTContext &context) {
  const auto all_plain = [&](const auto &parts) {
    return llvm::all_of(parts, [&](const Stmt *part) {
      return part != nullptr && is_plain_constant(*llvm::cast<Expr>(part), context);
    });
  };
  if (const auto *list = dyn_cast<InitListExpr>(&expr))
    return !needs_place(expr) && all_plain(list->inits());
  if (isa<ImplicitValueInitExpr>(expr) || (isa<StringLiteral>(expr) && expr.isPRValue()))
    return !Types::holds_pointer(expr.getType());
  if (const auto *cast = dyn_cast<ImplicitCastExpr>(&expr); cast && expr.getType()->isPointerType())
    return isa<StringLiteral>(cast->getSubExpr()) &&
           llvm::cast<StringLiteral>(cast->getSubExpr())->getCharByteWidth() == 1;
  if (!is_number(expr.getType()) || is_wide(expr.getType()))
    return false;
  if (const auto *reference = dyn_cast<DeclRefExpr>(&expr)) {
    const auto *variable = dyn_cast<VarDecl>(reference->getDecl());
    return variable != nullptr ? constant(*variable).has_value()
                               : isa<EnumConstantDecl>(reference->getDecl());
  }
  return isa<IntegerLiteral, FloatingLiteral, CharacterLiteral, CXXBoolLiteralExpr,
             UnaryExprOrTypeTraitExpr>(expr) ||
         (is_plain_operator(expr, context) && all_plain(expr.children()));
}

ir::Expr ModuleLowering::plain_constant(const Expr &expr, const ASTContext &context) {
  return pin(FunctionLowering(*this, context).value(expr));
}

std::optional<ir::Expr> ModuleLowering::computed(const APValue &value, QualType type,
                                                 const ASTContext &context) {
  const Image image = make_image(value, type, context);
  if (!image.pointers.empty())
    return std::nullopt;
  return decode(image.bytes, ir::unqualified(types_.lower(type)));
}

ir::Expr ModuleLowering::named(ir::Constant constant) {
  std::vector<const ir::Constant *> &namesakes = constants_named_[constant.name];
  const auto known = llvm::find_if(namesakes, [&](const ir::Constant *other) {
    return ir::same_expr(other->value, constant.value);
  });
  return ir::use(known != namesakes.end()
                     ? **known
                     : *namesakes.emplace_back(&module_.add(std::move(constant))));
}

std::optional<ir::Expr> ModuleLowering::number_in(const Image::Pointer &pointer) {
  if (pointer.numbered != nullptr) {
    const Subobject object = complete_object(*pointer.numbered);
    virtuals_.admit(object);
    return virtuals_.number_of(object, pointer.addend);
  }
  const auto *function =
      llvm::dyn_cast_or_null<FunctionDecl>(pointer.target.dyn_cast<const ValueDecl *>());
  return function != nullptr ? std::optional(function_number(*function)) : std::nullopt;
}

std::optional<ir::Expr> ModuleLowering::constant(const VarDecl &decl) {
  if (const auto known = constants_.find(decl.getCanonicalDecl()); known != constants_.end())
    return known->second;
  const QualType type = decl.getType();
  const VarDecl *initialized = nullptr;
  const Expr *init = isa<ParmVarDecl>(decl) ? nullptr : decl.getAnyInitializer(initialized);
  if (init == nullptr || init->isValueDependent() || !type.isConstQualified() ||
      type.isVolatileQualified() || !is_number(type) || initialized->evaluateValue() == nullptr)
    return std::nullopt;
  const ASTContext &context = decl.getASTContext();
  std::optional<ir::Expr> value = computed(*initialized->evaluateValue(), type, context);
  // A library's constants, and a template's, are details that the reader never named.
  const bool keeps_name = value && decl.hasGlobalStorage() &&
                          (!is_library(decl) || decl.getName() == "warpSize") &&
                          decl.getTemplateSpecializationKind() == TSK_Undeclared;
  if (keeps_name)
    value =
        named({.name = readable_name(decl),
               .value = is_plain_constant(*init, context) ? plain_constant(*init, context) : *value,
               .comments = program_.comments(decl),
               .location = program_.locate(decl)});
  if (value)
    constants_[decl.getCanonicalDecl()] = *value;
  return value;
}

ir::Expr ModuleLowering::enumerator(const EnumConstantDecl &decl) {
  const auto &enumeration = llvm::cast<EnumDecl>(*decl.getDeclContext());
  const ir::Alias *alias = types_.enumeration(enumeration);
  if (ir::is_vector(alias->type))
    return decode(
        make_image(APValue(decl.getInitVal()), decl.getType(), decl.getASTContext()).bytes,
        alias->type);
  ir::Expr value = ir::integer(decl.getInitVal().getExtValue(), alias->type);
  // The device runtime's errors are part of what the author writes.
  if ((is_library(decl) && enumeration.getName() != "cudaError") ||
      enumeration.getInstantiatedFromMemberEnum() != nullptr)
    return value;
  const bool is_int = alias->type->kind == ir::TypeKind::Int;
  ir::Comments comments =
      program_.comments(decl.getASTContext()).of_statement(decl.getSourceRange());
  return named({.name = readable_name(decl),
                .value = std::move(value),
                .is_enumerator = is_int,
                .enumeration = is_int && !alias->name.empty() ? alias : nullptr,
                .comments = std::move(comments),
                .location = program_.locate(decl)});
}

ir::Expr ModuleLowering::name_macro(ir::Expr value, const Expr &expr, const ASTContext &context) {
  if (!ir::is_arithmetic(value.type) || isa<ImplicitCastExpr, ConstantExpr>(expr))
    return value;
  const std::optional<Macro> macro = covering_macro(expr.getBeginLoc(), expr.getEndLoc(), context);
  // Inside a function, a local const in the macro's text has become a variable.
  if (!macro || macro->name.starts_with("_") || !is_plain_constant(expr, context) ||
      ir::any_expr(value, [](const ir::Expr &node) { return node.kind == ir::ExprKind::Variable; }))
    return value;
  if (!context.getSourceManager().isInSystemHeader(macro->text.getBegin()) ||
      macro->name.starts_with("CUDART_"))
    return named({.name = macro->name.str(),
                  .value = pin(std::move(value)),
                  .comments = program_.comments(context).of_declaration(macro->text),
                  .location = program_.unit_of(context).locate(macro->text.getBegin())});
  Expr::EvalResult result;
  if (!llvm::is_contained(kStandardMacros, macro->name) || !expr.EvaluateAsRValue(result, context))
    return value;
  ir::Expr literal = computed(result.Val, expr.getType(), context).value_or(std::move(value));
  literal.text = macro->name;
  return literal;
}

}  // namespace cutocl::lower
