// Edits functions: kernels become stubs, and the bodies of device functions go.
#include "frontend/entities.h"
#include "host/edits.h"
#include "host/names.h"

#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/ADT/StringExtras.h>

namespace cutocl::host {
namespace {

class StubWriter {
public:
  StubWriter(const clang::FunctionDecl &kernel, Editor &editor)
      : kernel_(kernel), editor_(editor) {}

  void write(const frontend::Unit &unit) {
    std::vector<std::string> arguments;
    for (const clang::ParmVarDecl *parameter : kernel_.parameters()) {
      const std::string name = name_of(*parameter, "argument", arguments.size());
      const char *const expansion = parameter->isParameterPack() ? "..." : "";
      arguments.push_back(name + expansion);
      // g++ keeps __restrict__ in decltype, and then finds no function of that type.
      const clang::QualType type = parameter->getType();
      const bool is_restricted = type->isPointerType() && type.isRestrictQualified();
      types_.push_back((is_restricted ? "CUTOCL_UNRESTRICTED(" : "decltype(") + name + ")" +
                       expansion);
    }
    const std::string self = own_name();
    const bool has_commas = self.find(',') != std::string::npos;
    const std::string head = kernel_.isDependentContext()
                                 ? "CUTOCL_TEMPLATE_STUB(" + self + ")"
                                 : "CUTOCL_STUB(" + (has_commas ? "(" + self + ")" : self) + ", " +
                                       quoted(unit.symbol(kernel_)) + ")";
    const clang::Stmt &body = *kernel_.getBody();
    editor_.replace(before(body.getBeginLoc()), after(body.getEndLoc()),
                    "{\n  " + head + "(" + llvm::join(arguments, ", ") + ");\n}");
  }

private:
  /// A parameter without a name gets one, before the token that follows its place.
  std::string name_of(const clang::NamedDecl &parameter, const std::string &stem, size_t index) {
    if (!parameter.getName().empty())
      return parameter.getName().str();
    std::string name = "cutocl_" + stem + "_" + std::to_string(index + 1);
    editor_.insert(before(parameter.getLocation()), " " + name + " ");
    return name;
  }

  /// An expression that converts to the stub's own address.
  std::string own_name() {
    std::string name = kernel_.getNameAsString();
    if (llvm::any_of(kernel_.parameters(),
                     [&](const auto *each) { return each->getName() == name; })) {
      llvm::raw_string_ostream stream(name = "::");
      kernel_.printQualifiedName(stream, source_policy(kernel_.getASTContext()));
    }
    const auto overloads =
        kernel_.getDeclContext()->getRedeclContext()->lookup(kernel_.getDeclName());
    is_exact_ = overloads.isSingleResult();
    name += template_arguments();
    return is_exact_ ? name
                     : "static_cast<void (*)(" + llvm::join(types_, ", ") + ")>(" + name + ")";
  }

  std::string template_arguments() {
    if (kernel_.isFunctionTemplateSpecialization()) {
      is_exact_ = false;
      const auto *written = kernel_.getTemplateSpecializationArgsAsWritten();
      std::string text;
      llvm::raw_string_ostream stream(text);
      clang::printTemplateArgumentList(
          stream,
          written != nullptr ? written->arguments() : llvm::ArrayRef<clang::TemplateArgumentLoc>(),
          source_policy(kernel_.getASTContext()));
      return text;
    }
    const clang::FunctionTemplateDecl *generic = kernel_.getDescribedFunctionTemplate();
    if (generic == nullptr)
      return "";
    std::vector<std::string> arguments;
    for (const clang::NamedDecl *parameter : *generic->getTemplateParameters()) {
      // An `auto` parameter, and whatever follows a pack, can only be deduced.
      if (!parameter->isImplicit())
        arguments.push_back(name_of(*parameter, "parameter", arguments.size()) +
                            (parameter->isParameterPack() ? "..." : ""));
      if (parameter->isImplicit() || parameter->isParameterPack()) {
        is_exact_ = false;
        break;
      }
    }
    return "<" + llvm::join(arguments, ", ") + ">";
  }

  const clang::FunctionDecl &kernel_;
  Editor &editor_;
  std::vector<std::string> types_;
  bool is_exact_ = true;  // the name alone picks one function
};

bool is_editable(const frontend::ParsedUnit &unit, const clang::FunctionDecl &function) {
  return function.doesThisDeclarationHaveABody() && !function.isDefaulted() &&
         !unit.is_builtin(function.getLocation());
}

bool is_only_instantiated_implicitly(const clang::FunctionTemplateDecl &generic) {
  return llvm::all_of(generic.specializations(), [](const clang::FunctionDecl *instance) {
    return instance->getTemplateSpecializationKind() == clang::TSK_ImplicitInstantiation;
  });
}

}  // namespace

void turn_kernels_into_stubs(const frontend::ParsedUnit &unit, Editor &editor) {
  for (const clang::FunctionDecl *function : unit.entities().functions)
    if (frontend::is_kernel(*function) && is_editable(unit, *function))
      StubWriter(*function, editor).write(unit);
}

void keep_template_stubs_apart(const frontend::ParsedUnit &unit, Editor &editor) {
  if (llvm::all_of(unit.variables(),
                   [&](auto *each) { return unit.is_builtin(each->getLocation()); }))
    return;
  for (const clang::FunctionDecl *function : unit.entities().functions) {
    const clang::FunctionTemplateDecl *generic = function->getDescribedFunctionTemplate();
    const clang::SourceManager &sources = function->getASTContext().getSourceManager();
    if (frontend::is_kernel(*function) && generic != nullptr && function->isFirstDecl() &&
        function->isDefined() && function->getStorageClass() == clang::SC_None &&
        function->getLexicalDeclContext()->getRedeclContext()->isFileContext() &&
        !sources.isInMainFile(function->getLocation()) &&
        !sources.isInSystemHeader(function->getLocation()) &&
        is_only_instantiated_implicitly(*generic))
      editor.insert(among_specifiers(*function), "static ");
  }
}

bool loses_its_body(const clang::FunctionDecl &function) {
  return frontend::is_kernel(function) ||
         (frontend::is_device_only(function) && !function.isConstexpr() &&
          function.getDeclaredReturnType()->getContainedDeducedType() == nullptr);
}

void remove_device_bodies(const frontend::ParsedUnit &unit, Editor &editor) {
  for (const clang::FunctionDecl *function : unit.entities().functions) {
    // Host code may compute constants with a constexpr function.
    if (!frontend::is_device_only(*function) || !is_editable(unit, *function) ||
        function->isConstexpr())
      continue;
    const clang::Stmt &body = *function->getBody();
    if (function->isReplaceableGlobalAllocationFunction()) {  // it would replace the host's too
      editor.replace(before(function->getBeginLoc()), after(body.getEndLoc()), "");
      continue;
    }
    if (body.children().empty() && function->getReturnType()->isVoidType())
      continue;
    // The body decides a deduced type, so it stays; being unreachable, it is never emitted.
    if (!loses_its_body(*function)) {
      editor.insert(after(body.getBeginLoc()), " cutocl::device_only();");
      continue;
    }
    // The host twin of a device variable is constructed and destroyed.
    const bool is_run = llvm::isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(function);
    editor.replace(before(body.getBeginLoc()), after(body.getEndLoc()),
                   is_run ? "{}" : "{ cutocl::device_only(); }");
  }
}

}  // namespace cutocl::host
