#include "lower/program.h"

#include "lower/marks.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Sema/Sema.h>

namespace cutocl::lower {
namespace {

using namespace clang;
using llvm::dyn_cast;

constexpr size_t kDeepestCall = 1000;

using Exported = llvm::StringMap<std::vector<const NamedDecl *>>;

void collect_exported(const Decl &decl, Exported &exported) {
  if (const auto *pattern = dyn_cast<FunctionTemplateDecl>(&decl)) {
    for (const FunctionDecl *instance : pattern->specializations())
      collect_exported(*instance, exported);
  } else if (const auto *record = dyn_cast<ClassTemplateDecl>(&decl)) {
    for (const auto *instance : record->specializations())
      collect_exported(*instance, exported);
  } else if (const auto *function = dyn_cast<FunctionDecl>(&decl)) {
    if (function->doesThisDeclarationHaveABody() && !function->isTemplated() &&
        function->isExternallyVisible())
      exported[function->getNameAsString()].push_back(function);
  } else if (const auto *variable = dyn_cast<VarDecl>(&decl)) {
    if (variable->getDefinition() == variable && !variable->isTemplated() &&
        variable->isExternallyVisible())
      exported[variable->getNameAsString()].push_back(variable);
  } else if (const auto *scope = dyn_cast<DeclContext>(&decl)) {
    for (const Decl *member : scope->decls())
      if (!is_library(*member))
        collect_exported(*member, exported);
  }
}

}  // namespace

Program::Program(const frontend::Unit &unit, const std::vector<const frontend::Unit *> &linked,
                 Diagnostics &diagnostics)
    : units_{&unit}, diagnostics_(diagnostics) {
  llvm::copy_if(linked, std::back_inserter(units_), [&](auto *other) { return other != &unit; });
  if (has_several_units())
    for (const frontend::Unit *each : units_)
      collect_exported(*each->sema().getASTContext().getTranslationUnitDecl(), exported_);
}

const frontend::Unit &Program::unit_of(const ASTContext &context) const {
  return **llvm::find_if(units_, [&](const frontend::Unit *unit) {
    return &unit->sema().getASTContext() == &context;
  });
}

Location Program::locate(const Decl &decl) const {
  return unit_of(decl.getASTContext()).locate(decl.getLocation());
}

std::string Program::symbol(const NamedDecl &decl) const {
  return unit_of(decl.getASTContext()).symbol(decl);
}

CommentIndex &Program::comments(const ASTContext &context) {
  return comments_.try_emplace(&context, context).first->second;
}

ir::Comments Program::comments(const Decl &decl) {
  if (decl.isImplicit())
    return {};
  SourceRange range = decl.getSourceRange();
  // An instance starts after the `template <...>` line, above which the comment stands.
  const TemplateDecl *pattern = nullptr;
  if (const auto *function = dyn_cast<FunctionDecl>(&decl)) {
    if (const FunctionDecl *written = function->getTemplateInstantiationPattern()) {
      range = written->getSourceRange();
      pattern = written->getDescribedFunctionTemplate();
    }
  } else if (const auto *record = dyn_cast<CXXRecordDecl>(&decl)) {
    if (const CXXRecordDecl *written = record->getTemplateInstantiationPattern())
      pattern = written->getDescribedClassTemplate();
  }
  return comments(decl.getASTContext())
      .of_declaration(pattern != nullptr ? pattern->getSourceRange() : range);
}

const NamedDecl *Program::linked_definition(const NamedDecl &decl) {
  const auto candidates = exported_.find(decl.getNameAsString());
  if (candidates == exported_.end() || !decl.isExternallyVisible())
    return nullptr;
  const std::string wanted = symbol(decl);
  const auto found = llvm::find_if(
      candidates->second, [&](const NamedDecl *candidate) { return symbol(*candidate) == wanted; });
  return found == candidates->second.end() ? nullptr : *found;
}

const FunctionDecl *Program::definition(const FunctionDecl &function) {
  const FunctionDecl *found = nullptr;
  if (function.hasBody(found))
    return found;
  return llvm::dyn_cast_or_null<FunctionDecl>(linked_definition(function));
}

const VarDecl *Program::definition(const VarDecl &variable) {
  if (const VarDecl *found = variable.getDefinition())
    return found;
  return llvm::dyn_cast_or_null<VarDecl>(linked_definition(variable));
}

void Program::enter(std::string function) {
  if (path_.size() >= kDeepestCall)
    refuse({"too-deep", "calls nest more than " + std::to_string(kDeepestCall) + " deep",
            "replace the chain of calls with a loop"});
  path_.push_back({std::move(function), here_});
}

void Program::leave() {
  here_ = path_.back().called_at;
  path_.pop_back();
}

void Program::refuse(Refused refused) {
  Diagnostic diagnostic{
      Severity::Error, std::move(refused.name), here_, std::move(refused.message), {}};
  const auto is_foreign = [](const Location &at) { return !at.file || at.file->is_system; };
  for (size_t i = path_.size(); i-- > 1;) {
    const Location &call = path_[i].called_at;
    if (is_foreign(diagnostic.location) && !is_foreign(call)) {
      // The user can act on their own line, not on a library's.
      diagnostic.notes = {{diagnostic.location, "inside '" + path_.back().function + "'"}};
      diagnostic.location = call;
    }
    diagnostic.notes.push_back({call, std::string("reached from ") + (i == 1 ? "kernel '" : "'") +
                                          path_[i - 1].function + "'"});
  }
  if (path_.size() == 1)
    diagnostic.notes.push_back({path_[0].called_at, "in kernel '" + path_[0].function + "'"});
  if (!refused.advice.empty())
    diagnostic.notes.push_back({{}, std::move(refused.advice)});
  diagnostics_.report(std::move(diagnostic));
  throw Refusal();
}

}  // namespace cutocl::lower
