#include "frontend/parse.h"

#include "frontend/entities.h"
#include "frontend/execution_spaces.h"
#include "frontend/host_macros.h"
#include "frontend/launching_kernels.h"
#include "frontend/messages.h"
#include "frontend/nvcc_names.h"
#include "frontend/repairs.h"
#include "frontend/trace.h"

#include <clang/AST/ExprCXX.h>
#include <clang/AST/GlobalDecl.h>
#include <clang/AST/Mangle.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Lex/HeaderSearchOptions.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Sema/Sema.h>
#include <clang/Sema/SemaConsumer.h>
#include <llvm/ADT/SetOperations.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

namespace cutocl::frontend {
namespace {

/// One repair can uncover the need for another, in code that the first fault made Clang drop.
constexpr int kMostRepairRounds = 6;

/// Clang shrinks it to a double for the device. Under nvcc every layout is the host's.
void share_long_double(const clang::TargetInfo &host, clang::TargetInfo &device) {
  device.LongDoubleWidth = host.LongDoubleWidth;
  device.LongDoubleAlign = host.LongDoubleAlign;
}

/// What shows only while Clang parses.
struct Sightings {
  std::vector<clang::FunctionDecl *> instances;
  std::set<clang::SourceLocation> tested_lambdas;
};

class Onlooker final : public clang::SemaConsumer {
public:
  Onlooker(Sightings &seen, Messages &messages) : seen_(seen), messages_(messages) {}

  void InitializeSema(clang::Sema &sema) override {
    messages_.follow(sema);
    supply_gcc_builtins(sema);
  }

  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    for (clang::Decl *decl : group)
      if (auto *function = llvm::dyn_cast<clang::FunctionDecl>(decl))
        if (function->isTemplateInstantiation())
          seen_.instances.push_back(function);
    return true;
  }

  void HandleTagDeclDefinition(clang::TagDecl *definition) override {
    if (const std::optional<clang::SourceLocation> lambda = answer_closure_traits(*definition))
      seen_.tested_lambdas.insert(*lambda);
  }

private:
  Sightings &seen_;
  Messages &messages_;
};

class ParseAction final : public clang::ASTFrontendAction {
public:
  explicit ParseAction(Messages &messages) : messages_(messages) {}

  Sightings seen;

private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance & /*compiler*/,
                                                        llvm::StringRef /*file*/) override {
    return std::make_unique<Onlooker>(seen, messages_);
  }

  Messages &messages_;
};

class ClangUnit final : public ParsedUnit {
public:
  ClangUnit(std::string runtime_headers, Side side)
      : runtime_headers_(std::move(runtime_headers)), messages_(side), action_(messages_) {}

  /// Returns whether there is an AST, however faulty.
  bool run(const std::string &path, const ParseOptions &options, Side side, Files &files) {
    const auto file_system = make_file_system(files, file_errors_);
    compiler_.createDiagnostics(&messages_, /*ShouldOwnClient=*/false);
    auto invocation = make_invocation(path, options, side, file_system, compiler_.getDiagnostics());
    if (!invocation || !messages_.errors().empty())
      return false;
    for (const std::string &name : files.ceded_names)
      invocation->getPreprocessorOpts().addMacroDef(macro_that_cedes(name));
    compiler_.setInvocation(std::move(invocation));
    compiler_.createDiagnostics(&messages_, /*ShouldOwnClient=*/false);
    compiler_.createFileManager(file_system);
    if (!compiler_.createTarget())
      return false;
    if (const clang::TargetInfo *host = compiler_.getAuxTarget(); side == Side::Device)
      share_long_double(*host, compiler_.getTarget());
    if (!action_.BeginSourceFile(compiler_, compiler_.getFrontendOpts().Inputs.front()))
      return false;
    adopt_host_macros(compiler_.getPreprocessor(), options, files, trace_);
    watch(compiler_.getPreprocessor(), trace_, messages_, files.late_bodies);
    // The action is never ended, because that would free Sema.
    llvm::consumeError(action_.Execute());
    entities_ = find_entities(sema(), action_.seen.instances);
    entities_.tested_lambdas = action_.seen.tested_lambdas;
    messages_.excuse_unused_templates(action_.seen.instances);
    return true;
  }

  /// Returns whether the repaired sources need another parse.
  bool repair(bool is_relocatable, Files &files) const {
    if (!messages_.errors().empty() && deny_foreign_builtins(trace_, files))
      return true;
    if (llvm::set_union(files.ceded_names, messages_.contested_names()) ||
        repair_sources(sema(), entities_, messages_, trace_, is_relocatable, files))
      return true;
    bool delays = false;
    for (const clang::FunctionDecl *pattern : messages_.faulty_templates())
      delays |= files.late_bodies.add(*pattern);
    return delays;
  }

  /// Returns whether the unit is free of errors.
  bool report(Diagnostics &diagnostics) const {
    // Errors that follow from an unreadable file, or from a parse cut short, would only mislead.
    const auto &errors = file_errors_.has_errors() ? file_errors_.all() : messages_.errors();
    for (const Diagnostic &error : errors) {
      diagnostics.report(error);
      if (error.name == "limit")
        break;
    }
    return errors.empty();
  }

  void finish(const std::string &absolute_path, const ParseOptions &options) {
    restore_shared_variables(entities_);
    for (const clang::FunctionDecl *kernel : entities_.kernels)
      unwrap_launching_body(*kernel);
    // One program may hold a file twice, with different macros.
    if (options.relocatable)
      private_suffix_ =
          "." +
          llvm::utohexstr(llvm::xxh3_64bits(absolute_path + llvm::join(options.preprocessor, " ")));
    else
      define_extern_shared_variables(entities_);
    for (const clang::LambdaExpr *lambda : entities_.lambdas)
      name_closure(*lambda);
    for (const clang::VarDecl *variable : entities_.variables)
      if (variable->isThisDeclarationADefinition() != clang::VarDecl::DeclarationOnly &&
          !variable->isTemplated())
        variables_.push_back(variable);
    mangler_.reset(compiler_.getASTContext().createMangleContext());
  }

  [[nodiscard]] clang::Sema &sema() const override { return compiler_.getSema(); }
  [[nodiscard]] const std::vector<const clang::FunctionDecl *> &kernels() const override {
    return entities_.kernels;
  }
  [[nodiscard]] const std::vector<const clang::VarDecl *> &variables() const override {
    return variables_;
  }
  [[nodiscard]] const Entities &entities() const override { return entities_; }
  [[nodiscard]] const Trace &trace() const override { return trace_; }

  [[nodiscard]] std::string symbol(const clang::NamedDecl &decl) const override {
    std::string text;
    llvm::raw_string_ostream stream(text);
    if (mangler_->shouldMangleDeclName(&decl))
      mangler_->mangleName(global_decl(decl), stream);
    else
      text = decl.getNameAsString();
    const auto *function = llvm::dyn_cast<clang::FunctionDecl>(&decl);
    const bool is_private = !decl.isExternallyVisible() &&
                            (function == nullptr || !is_kernel(*function)) &&
                            !compiler_.getSourceManager().isInSystemHeader(decl.getLocation());
    return is_private ? text + private_suffix_ : text;
  }

  [[nodiscard]] Location locate(clang::SourceLocation location) const override {
    return messages_.locator().locate(compiler_.getSourceManager(), location);
  }

  [[nodiscard]] std::vector<FileRead> files_read() const override {
    const clang::SourceManager &sources = compiler_.getSourceManager();
    std::vector<FileRead> files;
    llvm::DenseSet<const clang::FileEntry *> seen;
    const auto add = [&](clang::FileEntryRef file) {
      if (!seen.insert(&file.getFileEntry()).second)
        return;
      const clang::FileID id = sources.translateFile(file);
      if (id.isValid())
        files.push_back({file.getName().str(), sources.getBufferData(id),
                         sources.isInSystemHeader(sources.getLocForStartOfFile(id)) ||
                             is_builtin(sources.getLocForStartOfFile(id))});
    };
    add(*sources.getFileEntryRefForID(sources.getMainFileID()));
    for (const Inclusion &inclusion : trace_.inclusions)
      add(inclusion.file);
    return files;
  }

  [[nodiscard]] bool is_builtin(clang::SourceLocation location) const override {
    const clang::SourceManager &sources = compiler_.getSourceManager();
    const auto file =
        sources.getFileEntryRefForID(sources.getFileID(sources.getExpansionLoc(location)));
    if (!file || file->getName().starts_with(compiler_.getHeaderSearchOpts().ResourceDir))
      return true;
    clang::FileManager &manager = compiler_.getFileManager();
    const auto ours = manager.getOptionalDirectoryRef(runtime_headers_);
    return file->getName().starts_with(runtime_headers_ + "/") ||
           (ours && manager.getCanonicalName(*file).starts_with(
                        manager.getCanonicalName(*ours).str() + "/"));
  }

private:
  static clang::GlobalDecl global_decl(const clang::NamedDecl &decl) {
    if (const auto *constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&decl))
      return {constructor, clang::Ctor_Complete};
    if (const auto *destructor = llvm::dyn_cast<clang::CXXDestructorDecl>(&decl))
      return {destructor, clang::Dtor_Complete};
    if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(&decl))
      return is_kernel(*function) ? clang::GlobalDecl(function, clang::KernelReferenceKind::Kernel)
                                  : clang::GlobalDecl(function);
    return {llvm::cast<clang::VarDecl>(&decl)};
  }

  /// Compilers number closures differently, but agree on the mangling of a named local class.
  void name_closure(const clang::LambdaExpr &lambda) {
    const clang::SourceManager &sources = compiler_.getSourceManager();
    const clang::SourceLocation start = lambda.getBeginLoc();
    std::string name = "lambda_" + std::to_string(sources.getExpansionLineNumber(start));
    std::vector<clang::SourceLocation> &namesakes =
        closures_[{sources.getFileID(sources.getExpansionLoc(start)), name}];
    const auto index = llvm::find(namesakes, start) - namesakes.begin();
    if (std::cmp_equal(index, namesakes.size()))
      namesakes.push_back(start);
    if (index > 0)
      name += "_" + std::to_string(index + 1);
    lambda.getLambdaClass()->setDeclName(&compiler_.getASTContext().Idents.get(name));
  }

  std::string runtime_headers_;
  Diagnostics file_errors_;
  mutable Messages messages_;
  Trace trace_;
  ParseAction action_;
  clang::CompilerInstance compiler_;
  Entities entities_;
  std::vector<const clang::VarDecl *> variables_;
  std::map<std::pair<clang::FileID, std::string>, std::vector<clang::SourceLocation>> closures_;
  std::unique_ptr<clang::MangleContext> mangler_;
  std::string private_suffix_;
};

}  // namespace

std::unique_ptr<ParsedUnit> parse(const std::string &path, const ParseOptions &options, Side side,
                                  Files &files, Diagnostics &diagnostics) {
  register_visible_attribute();
  for (int round = 0;; ++round) {
    auto unit = std::make_unique<ClangUnit>(options.runtime_headers, side);
    const bool has_ast = unit->run(path, options, side, files);
    if (has_ast && round < kMostRepairRounds && unit->repair(options.relocatable, files))
      continue;
    if (!unit->report(diagnostics))
      return nullptr;
    if (!has_ast)
      throw InternalError({}, "Clang gave neither an AST nor an error");
    unit->finish(files.absolute(path), options);
    return unit;
  }
}

}  // namespace cutocl::frontend
