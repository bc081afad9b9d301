// Receives Clang's diagnostics: keeps its errors, except for those on code that nvcc accepts.
#pragma once

#include "diagnostics/diagnostics.h"
#include "frontend/invocation.h"
#include "frontend/late_templates.h"
#include "frontend/leniency.h"
#include "frontend/locator.h"

#include <clang/Basic/Diagnostic.h>

namespace cutocl::frontend {

class Messages final : public clang::DiagnosticConsumer {
public:
  explicit Messages(Side side) : side_(side) {}

  void BeginSourceFile(const clang::LangOptions &language,
                       const clang::Preprocessor * /*preprocessor*/) override {
    language_ = &language;
  }
  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic &info) override;
  /// Lets it see where each later error arises.
  void follow(const clang::Sema &sema) { sema_ = &sema; }
  /// Drops the errors in templates that have none of these instances.
  void excuse_unused_templates(const std::vector<clang::FunctionDecl *> &instances);
  /// Adds one of our own.
  void add(Diagnostic diagnostic);

  [[nodiscard]] const std::vector<Diagnostic> &errors() const { return errors_; }
  /// Where Clang's own errors are.
  [[nodiscard]] const std::vector<clang::SourceLocation> &places() const { return places_; }
  /// Those of them at which a kernel names a kernel.
  [[nodiscard]] const std::vector<clang::SourceLocation> &kernel_uses() const {
    return kernel_uses_;
  }
  /// What would cure some of them.
  [[nodiscard]] const std::vector<Mend> &mends() const { return mends_; }
  /// The templates in whose bodies, as written, the errors are.
  [[nodiscard]] auto faulty_templates() const { return llvm::make_second_range(in_templates_); }
  /// The names that both our headers and the source declare, and that CUDA leaves to the source.
  [[nodiscard]] const std::set<std::string> &contested_names() const { return contested_names_; }
  /// Whether there are so many errors that the parse should end.
  [[nodiscard]] bool is_full() const;
  Locator &locator() { return locator_; }

private:
  [[nodiscard]] bool is_tolerated(const clang::Diagnostic &info) const;

  Side side_;
  const clang::LangOptions *language_ = nullptr;
  const clang::Sema *sema_ = nullptr;
  Locator locator_;
  std::vector<Diagnostic> errors_;
  std::vector<clang::SourceLocation> places_, kernel_uses_;
  std::vector<Mend> mends_;
  std::vector<std::pair<size_t, const clang::FunctionDecl *>> in_templates_;  // by position
  std::set<std::string> contested_names_;
  bool takes_notes_ = false;
};

}  // namespace cutocl::frontend
