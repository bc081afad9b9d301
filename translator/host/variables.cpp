// Edits and registers the host twins of device variables.
#include "frontend/entities.h"
#include "host/edits.h"
#include "host/names.h"

#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/TypeLoc.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>

namespace cutocl::host {
namespace {

bool is_managed(const clang::VarDecl &variable) { return frontend::has_mark(variable, "managed"); }

clang::SourceLocation end_of_initializer(const clang::VarDecl &variable) {
  const clang::SourceLocation end = variable.getEndLoc();
  if (variable.getInitStyle() != clang::VarDecl::CallInit ||
      variable.getType()->getBaseElementTypeUnsafe()->isRecordType())
    return end;
  // The AST forgets the closing parenthesis of `int x(1)`.
  const clang::ASTContext &context = variable.getASTContext();
  const auto next =
      clang::Lexer::findNextToken(end, context.getSourceManager(), context.getLangOpts());
  return next ? next->getLocation() : end;
}

void redirect(const clang::VarDecl &variable, const std::string &symbol, Editor &editor) {
  const clang::TypeLoc type = variable.getTypeSourceInfo()->getTypeLoc().getUnqualifiedLoc();
  const auto array = type.getAs<clang::ArrayTypeLoc>();
  const clang::NestedNameSpecifierLoc qualifier = variable.getQualifierLoc();
  editor.insert(before(qualifier ? qualifier.getBeginLoc() : variable.getLocation()),
                array ? "(&" : "&");
  if (array)
    editor.insert(after(variable.getLocation()), ")");
  const auto *sized = variable.getASTContext().getAsConstantArrayType(variable.getType());
  if (array && array.getSizeExpr() == nullptr && sized != nullptr)
    editor.insert(after(array.getLBracketLoc()), std::to_string(sized->getZExtSize()));

  if (variable.isThisDeclarationADefinition() == clang::VarDecl::DeclarationOnly)
    return;
  editor.replace(after(variable.DeclaratorDecl::getSourceRange().getEnd()),
                 after(end_of_initializer(variable)), " = CUTOCL_MANAGED(" + quoted(symbol) + ")");
}

bool can_become_static(const clang::VarDecl &variable) {
  const auto *linkage = llvm::dyn_cast<clang::LinkageSpecDecl>(variable.getLexicalDeclContext());
  return variable.isFileVarDecl() && variable.isExternallyVisible() &&
         variable.getStorageClass() == clang::SC_None && !variable.isInline() &&
         variable.isFirstDecl() && !variable.isTemplated() &&
         !llvm::isa<clang::VarTemplateSpecializationDecl>(variable) &&
         (linkage == nullptr || linkage->hasBraces());
}

}  // namespace

void redirect_managed_variables(const frontend::ParsedUnit &unit, Editor &editor) {
  for (const clang::VarDecl *variable : unit.entities().variables)
    if (is_managed(*variable) && !variable->isTemplated())
      redirect(*variable, unit.symbol(*variable), editor);
}

void keep_variables_apart(const frontend::ParsedUnit &unit, Editor &editor) {
  for (const auto *list : {&unit.entities().variables, &unit.entities().shared_variables})
    for (const clang::VarDecl *variable : *list)
      if (can_become_static(*variable) && !unit.is_builtin(variable->getLocation()))
        editor.insert(among_specifiers(*variable), "static ");
}

std::string register_variables(const frontend::ParsedUnit &unit, const frontend::Unit &device) {
  std::set<std::string> symbols;
  for (const clang::VarDecl *variable : device.variables())
    symbols.insert(device.symbol(*variable));
  std::string lines;
  for (const clang::VarDecl *variable : unit.variables()) {
    const std::string symbol = unit.symbol(*variable);
    if (is_managed(*variable) || unit.is_builtin(variable->getLocation()) ||
        symbols.erase(symbol) == 0)
      continue;
    const std::string name = qualified_name(*variable);
    lines += "CUTOCL_VARIABLE(" + (name.ends_with('>') ? "(" + name + ")" : name) + ", " +
             quoted(symbol) + ");\n";
  }
  return lines;
}

}  // namespace cutocl::host
