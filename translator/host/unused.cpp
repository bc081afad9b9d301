// Deals with what only device code uses: a port loses it, and a build must not warn of it.
#include "frontend/entities.h"
#include "frontend/trace.h"
#include "host/edits.h"
#include "host/ranges.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/Stmt.h>
#include <clang/Lex/Lexer.h>
#include <clang/Sema/Sema.h>
#include <llvm/ADT/StringSet.h>

namespace cutocl::host {
namespace {

/// From the comment above it to its last token; invalid if it is not a declaration of its own.
clang::SourceRange extent(const clang::FunctionDecl &function) {
  const clang::ASTContext &context = function.getASTContext();
  const clang::SourceManager &sources = context.getSourceManager();
  const auto *linkage = llvm::dyn_cast<clang::LinkageSpecDecl>(function.getLexicalDeclContext());
  if (linkage != nullptr && !linkage->hasBraces())
    return {};
  const clang::Decl *whole = &function;
  if (const clang::TemplateDecl *generic = function.getDescribedTemplate())
    whole = generic;
  clang::SourceLocation begin = sources.getExpansionLoc(whole->getBeginLoc());
  for (const clang::Attr *attribute : function.attrs())
    if (!attribute->isInherited() && attribute->getLocation().isValid())
      begin = std::min(begin, sources.getExpansionLoc(attribute->getLocation()));
  const clang::RawComment *comment = context.getRawCommentForDeclNoCache(&function);
  if (comment != nullptr && comment->getEndLoc().isFileID() &&
      sources.getSpellingLineNumber(comment->getEndLoc()) + 1 ==
          sources.getSpellingLineNumber(begin))
    begin = comment->getBeginLoc();
  if (function.doesThisDeclarationHaveABody())
    return {begin, function.getEndLoc()};
  const auto next =
      clang::Lexer::findNextToken(function.getEndLoc(), sources, context.getLangOpts());
  return next && next->is(clang::tok::semi) ? clang::SourceRange(begin, next->getLocation())
                                            : clang::SourceRange();
}

bool may_be_deleted(const clang::FunctionDecl &function) {
  return frontend::is_device_only(function) && function.getIdentifier() != nullptr &&
         !function.isCXXClassMember() && !function.isDeleted() && loses_its_body(function) &&
         function.getLexicalDeclContext()->getRedeclContext()->isFileContext() &&
         function.getLocation().isFileID() && function.getEndLoc().isFileID() &&
         function.getASTContext().getSourceManager().isWrittenInMainFile(function.getLocation());
}

/// The words outside `gone`, in the user's files and in what macros expand to.
llvm::StringSet<> remaining_words(const frontend::ParsedUnit &unit, const Ranges &gone) {
  const clang::SourceManager &sources = unit.sema().getSourceManager();
  const clang::SourceLocation start = sources.getLocForStartOfFile(sources.getMainFileID());
  llvm::StringSet<> words;
  bool is_main = true;
  for (const frontend::FileRead &file : unit.files_read()) {
    if (!file.is_system)
      for (const frontend::RawToken &token : frontend::raw_tokens(file.text))
        if (!is_main || !gone.contains(start.getLocWithOffset(static_cast<int>(token.begin))))
          words.insert(token.text);
    is_main = false;
  }
  for (const clang::Token &token : unit.trace().macro_tokens)
    if (token.is(clang::tok::identifier) && !gone.contains(token.getLocation()))
      words.insert(token.getIdentifierInfo()->getName());
  return words;
}

}  // namespace

void mark_as_possibly_unused(const frontend::ParsedUnit &unit, Editor &editor) {
  const auto mark = [&](const clang::DeclaratorDecl &decl) {
    if (!unit.sema().getSourceManager().isInSystemHeader(decl.getLocation()))
      editor.insert(among_specifiers(decl), "__attribute__((unused)) ");
  };
  for (const clang::FunctionDecl *function : unit.entities().functions) {
    if (!function->doesThisDeclarationHaveABody() || !function->hasAttr<clang::CUDADeviceAttr>() ||
        function->isConstexpr())
      continue;
    if (!function->isExternallyVisible() && !function->isInlined() && !function->isTemplated())
      mark(*function);
    if (loses_its_body(*function))
      for (const clang::ParmVarDecl *parameter : function->parameters())
        if (!parameter->getName().empty())
          mark(*parameter);
  }
  for (const clang::VarDecl *variable : unit.entities().shared_variables)
    if (variable->isFileVarDecl())
      mark(*variable);
}

void delete_unused_device_functions(const frontend::ParsedUnit &unit, Editor &editor) {
  Ranges gone(unit.sema().getSourceManager());
  std::vector<std::pair<const clang::FunctionDecl *, clang::SourceRange>> candidates;
  for (const clang::FunctionDecl *function : unit.entities().functions) {
    const clang::SourceRange range =
        may_be_deleted(*function) ? extent(*function) : clang::SourceRange();
    if (range.isValid()) {
      candidates.emplace_back(function, range);
      gone.add(range);
    } else if (function->doesThisDeclarationHaveABody() && !function->isDefaulted() &&
               loses_its_body(*function)) {
      gone.add(function->getBody()->getSourceRange());
    }
  }
  if (candidates.empty())
    return;
  // A declaration that stays may name another, as in decltype, so a second look leaves it in.
  llvm::StringSet<> words = remaining_words(unit, gone);
  const auto stays = [&](const auto &candidate) {
    return words.contains(candidate.first->getName());
  };
  while (llvm::any_of(candidates, stays)) {
    for (const auto &[function, range] : llvm::make_filter_range(candidates, stays)) {
      gone.remove(range);
      if (function->doesThisDeclarationHaveABody())
        gone.add(function->getBody()->getSourceRange());
    }
    std::erase_if(candidates, stays);
    words = remaining_words(unit, gone);
  }
  for (const auto &[function, range] : candidates)
    editor.replace(before(range.getBegin()), after(range.getEnd()), "");
}

}  // namespace cutocl::host
