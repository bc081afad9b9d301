#include "lower/names.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>
#include <llvm/ADT/StringExtras.h>

namespace cutocl::lower {
namespace {

using namespace clang;
using llvm::dyn_cast;

// Past this length a name stops helping the reader, so further template arguments are left out.
constexpr size_t kLongName = 40;
constexpr unsigned kDeepestArgument = 2;

constexpr std::array<std::pair<llvm::StringRef, llvm::StringRef>, 42> kOperatorNames = {{
    {"+", "add"},
    {"-", "sub"},
    {"*", "mul"},
    {"/", "div"},
    {"%", "mod"},
    {"^", "xor"},
    {"&", "and"},
    {"|", "or"},
    {"~", "complement"},
    {"!", "not"},
    {"=", "assign"},
    {"<", "less"},
    {">", "greater"},
    {"+=", "add_assign"},
    {"-=", "sub_assign"},
    {"*=", "mul_assign"},
    {"/=", "div_assign"},
    {"%=", "mod_assign"},
    {"^=", "xor_assign"},
    {"&=", "and_assign"},
    {"|=", "or_assign"},
    {"<<", "shl"},
    {">>", "shr"},
    {"<<=", "shl_assign"},
    {">>=", "shr_assign"},
    {"==", "equal"},
    {"!=", "not_equal"},
    {"<=", "less_equal"},
    {">=", "greater_equal"},
    {"<=>", "compare"},
    {"&&", "both"},
    {"||", "either"},
    {"++", "increment"},
    {"--", "decrement"},
    {",", "comma"},
    {"->", "arrow"},
    {"()", "call"},
    {"[]", "at"},
    {"new", "new"},
    {"new[]", "new_array"},
    {"delete", "delete"},
    {"delete[]", "delete_array"},
}};
constexpr std::array<std::pair<llvm::StringRef, llvm::StringRef>, 4> kUnaryNames = {
    {{"+", "plus"}, {"-", "negate"}, {"*", "deref"}, {"&", "address"}}};

std::string name_at(const NamedDecl &decl, unsigned depth);

std::string join(std::string head, const std::string &tail) {
  if (!head.empty() && !tail.empty() && head.back() != '_')
    head += '_';
  return head + tail;
}

std::string type_name(QualType type, const ASTContext &context, unsigned depth) {
  type = type.getCanonicalType().getNonReferenceType();
  if (type->isPointerType())
    return join(type_name(type->getPointeeType(), context, depth), "ptr");
  if (const auto *array = type->getAsArrayTypeUnsafe())
    return type_name(array->getElementType(), context, depth);
  if (const TagDecl *tag = type->getAsTagDecl())
    return name_at(*tag, depth + 1);
  if (type->isBooleanType())
    return "bool";
  if (type->isIntegerType()) {
    constexpr std::array kNames = {"char", "short", "int", "long", "int128"};
    const unsigned size = llvm::Log2_64(context.getTypeSizeInChars(type).getQuantity());
    return std::string(type->isUnsignedIntegerType() ? "u" : "") + kNames.at(size);
  }
  return type->isBuiltinType() ? type.getUnqualifiedType().getAsString() : "";
}

std::string integer_name(const TemplateArgument &argument) {
  const llvm::APSInt value = argument.getAsIntegral();
  const QualType type = argument.getIntegralType();
  if (type->isBooleanType())
    return value.isZero() ? "false" : "true";
  if (const auto *enumeration = type->getAs<EnumType>())
    for (const EnumConstantDecl *enumerator : enumeration->getDecl()->enumerators())
      if (llvm::APSInt::isSameValue(enumerator->getInitVal(), value))
        return enumerator->getNameAsString();
  if (value.isUnsigned() && value.isAllOnes())
    return "";  // stands for "none", as in a span of dynamic extent
  std::string digits = llvm::toString(value, 10);
  return value.isNegative() ? "minus" + digits.substr(1) : digits;
}

std::string argument_name(const TemplateArgument &argument, const ASTContext &context,
                          unsigned depth) {
  if (argument.getKind() == TemplateArgument::Type && !argument.getAsType()->isVoidType())
    return type_name(argument.getAsType(), context, depth);
  if (argument.getKind() == TemplateArgument::Integral)
    return integer_name(argument);
  if (argument.getKind() == TemplateArgument::Template)
    if (const TemplateDecl *pattern = argument.getAsTemplate().getAsTemplateDecl())
      return pattern->getNameAsString();
  return argument.getKind() == TemplateArgument::Declaration
             ? argument.getAsDecl()->getNameAsString()
             : "";
}

std::string with_arguments(std::string name, llvm::ArrayRef<TemplateArgument> arguments,
                           const ASTContext &context, unsigned depth) {
  for (const TemplateArgument &argument : depth < kDeepestArgument ? arguments : std::nullopt) {
    std::string longer = argument.getKind() == TemplateArgument::Pack
                             ? with_arguments(name, argument.pack_elements(), context, depth)
                             : join(name, argument_name(argument, context, depth));
    if (longer.size() > kLongName)
      break;
    name = std::move(longer);
  }
  return name;
}

std::string operator_name(const FunctionDecl &function) {
  const llvm::StringRef spelling = getOperatorSpelling(function.getOverloadedOperator());
  const bool is_member = llvm::isa<CXXMethodDecl>(function);
  const auto matches = [&](const auto &row) { return row.first == spelling; };
  const auto *unary = llvm::find_if(kUnaryNames, matches);
  const auto *binary = llvm::find_if(kOperatorNames, matches);
  std::string name = "operator";
  if (function.getNumParams() == (is_member ? 0 : 1) && unary != kUnaryNames.end())
    name = unary->second;
  else if (binary != kOperatorNames.end())
    name = binary->second;
  if (is_member || function.param_empty())
    return name;
  return join(type_name(function.getParamDecl(0)->getType(), function.getASTContext(), 1), name);
}

std::string closure_name(const CXXRecordDecl &closure) {
  // `auto scale = [...]` is known by its variable.
  for (const Decl *sibling : closure.getDeclContext()->decls())
    if (const auto *variable = dyn_cast<VarDecl>(sibling))
      if (variable->getType()->getAsCXXRecordDecl() == &closure && variable->getIdentifier())
        return variable->getNameAsString() + "_lambda";
  // Any other is known by its function, and by its place among the lambdas there.
  unsigned number = 1;
  for (const Decl *sibling : closure.getDeclContext()->decls()) {
    if (sibling == &closure)
      break;
    if (const auto *record = dyn_cast<CXXRecordDecl>(sibling); record && record->isLambda())
      ++number;
  }
  const auto *owner = dyn_cast<FunctionDecl>(closure.getDeclContext());
  const std::string name = owner != nullptr && owner->getIdentifier() ? name_at(*owner, 1) : "";
  return join(join(name, "lambda"), number > 1 ? std::to_string(number) : "");
}

std::string own_name(const NamedDecl &decl) {
  if (const auto *constructor = dyn_cast<CXXConstructorDecl>(&decl)) {
    if (constructor->isCopyOrMoveConstructor())
      return constructor->isCopyConstructor() ? "copy" : "move";
    return "init";
  }
  if (const auto *method = dyn_cast<CXXMethodDecl>(&decl);
      method && method->isMoveAssignmentOperator())
    return "move_assign";
  if (llvm::isa<CXXDestructorDecl>(decl))
    return "destroy";
  if (const auto *conversion = dyn_cast<CXXConversionDecl>(&decl))
    return join("to", type_name(conversion->getConversionType(), decl.getASTContext(), 1));
  if (const auto *function = dyn_cast<FunctionDecl>(&decl))
    if (function->isOverloadedOperator())
      return operator_name(*function);
  if (const auto *record = dyn_cast<CXXRecordDecl>(&decl); record != nullptr && record->isLambda())
    return closure_name(*record);
  if (const auto *tag = dyn_cast<TagDecl>(&decl); tag != nullptr && !tag->getIdentifier()) {
    const TypedefNameDecl *alias = tag->getTypedefNameForAnonDecl();
    return alias != nullptr ? alias->getNameAsString() : "unnamed";
  }
  return decl.getIdentifier() != nullptr ? decl.getName().ltrim('_').str() : "unnamed";
}

std::string scope_name(const NamedDecl &decl, unsigned depth) {
  for (const DeclContext *scope = decl.getDeclContext(); depth == 0 && scope != nullptr;
       scope = scope->getParent()) {
    if (scope->isFunctionOrMethod())
      break;
    if (const auto *enumeration = dyn_cast<EnumDecl>(scope); enumeration && enumeration->isScoped())
      return own_name(*enumeration);
    if (const auto *record = dyn_cast<RecordDecl>(scope))
      return name_at(*record, llvm::isa<RecordDecl>(record->getDeclContext()) ? 1 : 0);
    const auto *space = dyn_cast<NamespaceDecl>(scope);
    if (space != nullptr && !space->isAnonymousNamespace() && !space->isInline() &&
        !space->getName().starts_with("_") && space->getName() != "detail")
      return space->getNameAsString();
  }
  return "";
}

std::string name_at(const NamedDecl &decl, unsigned depth) {
  const std::string name = join(scope_name(decl, depth), own_name(decl));
  const TemplateArgumentList *arguments = nullptr;
  if (const auto *function = dyn_cast<FunctionDecl>(&decl))
    arguments = function->isOverloadedOperator() && !llvm::isa<CXXMethodDecl>(function)
                    ? nullptr
                    : function->getTemplateSpecializationArgs();
  else if (const auto *record = dyn_cast<ClassTemplateSpecializationDecl>(&decl))
    arguments = &record->getTemplateArgs();
  else if (const auto *variable = dyn_cast<VarTemplateSpecializationDecl>(&decl))
    arguments = &variable->getTemplateArgs();
  return arguments != nullptr
             ? with_arguments(name, arguments->asArray(), decl.getASTContext(), depth)
             : name;
}

}  // namespace

std::string readable_name(const NamedDecl &decl) {
  const auto *function = dyn_cast<FunctionDecl>(&decl);
  if (function != nullptr && function->isExternC())
    return function->getNameAsString();
  return name_at(decl, 0);
}

std::string omitted_argument(const NamedDecl &decl) {
  const auto *record = dyn_cast<ClassTemplateSpecializationDecl>(&decl);
  if (record == nullptr)
    return "";
  std::string name = join(scope_name(decl, 0), own_name(decl));
  for (const TemplateArgument &argument : record->getTemplateArgs().asArray()) {
    std::string word = argument_name(argument, decl.getASTContext(), 0);
    name = join(name, word);
    if (name.size() > kLongName)
      return word;
  }
  return "";
}

std::string source_name(const NamedDecl &decl) {
  PrintingPolicy policy = decl.getASTContext().getPrintingPolicy();
  policy.AnonymousTagLocations = false;  // a path would make the output depend on the folder
  policy.SuppressUnwrittenScope = true;
  std::string name;
  llvm::raw_string_ostream stream(name);
  decl.getNameForDiagnostic(stream, policy, /*Qualified=*/!decl.getParentFunctionOrMethod());
  return name;
}

}  // namespace cutocl::lower
