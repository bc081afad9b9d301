#include "frontend/late_templates.h"

#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Sema.h>

namespace cutocl::frontend {
namespace {

std::pair<std::string, unsigned> line_at(clang::SourceLocation place,
                                         const clang::SourceManager &sources) {
  return {sources.getFilename(sources.getExpansionLoc(place)).str(),
          sources.getExpansionLineNumber(place)};
}

}  // namespace

const clang::FunctionDecl *template_being_read(const clang::Sema &sema) {
  const clang::FunctionDecl *outermost = nullptr;
  for (const auto *scope = sema.CurContext; scope != nullptr; scope = scope->getLexicalParent())
    if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(scope))
      outermost = function;
  return outermost != nullptr && outermost->isTemplated() && !sema.inTemplateInstantiation()
             ? outermost
             : nullptr;
}

bool may_be_used(const clang::FunctionDecl &pattern,
                 const std::vector<clang::FunctionDecl *> &instances) {
  return pattern.isInvalidDecl() || pattern.getBody() == nullptr ||
         llvm::any_of(instances, [&](const clang::FunctionDecl *instance) {
           return declaresSameEntity(instance->getTemplateInstantiationPattern(), &pattern);
         });
}

bool LateBodies::add(const clang::FunctionDecl &pattern) {
  if (pattern.getBody() == nullptr)
    return false;
  const clang::SourceManager &sources = pattern.getASTContext().getSourceManager();
  // A constructor's body opens with its initialisers, somewhere after its name.
  auto line = line_at(pattern.getLocation(), sources);
  const unsigned last = line_at(pattern.getBody()->getBeginLoc(), sources).second;
  bool is_new = false;
  for (; line.second <= last; ++line.second)
    is_new |= lines_.insert(line).second;
  return is_new;
}

void LateBodies::prepare(clang::Preprocessor &preprocessor, clang::SourceLocation token) const {
  if (lines_.empty())
    return;
  // NOLINTNEXTLINE(*-const-cast): the options are the parse's own, and are read at each body
  const_cast<clang::LangOptions &>(preprocessor.getLangOpts()).DelayedTemplateParsing =
      lines_.contains(line_at(token, preprocessor.getSourceManager()));
}

}  // namespace cutocl::frontend
