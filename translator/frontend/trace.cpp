#include "frontend/trace.h"

#include "frontend/late_templates.h"
#include "frontend/messages.h"
#include "frontend/toolkit.h"

#include <clang/Basic/DiagnosticLex.h>
#include <clang/Lex/Preprocessor.h>

namespace cutocl::frontend {
namespace {

constexpr size_t kMostTokens = 40'000'000;
constexpr std::uintptr_t kMostParserStack = std::uintptr_t{64} << 20U;
// Clang's time grows with the square of the depth of statements, and of a chain of && or ||.
constexpr std::uintptr_t kMostStatementStack = std::uintptr_t{10} << 20U;
constexpr size_t kLongestChain = 12'000;

std::uintptr_t stack_position() {
  return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
}

class Recorder final : public clang::PPCallbacks {
public:
  Recorder(clang::Preprocessor &preprocessor, Trace &trace)
      : preprocessor_(preprocessor), trace_(trace),
        architecture_(preprocessor.getIdentifierInfo("__CUDA_ARCH__")) {}

  void InclusionDirective(clang::SourceLocation /*hash*/, const clang::Token & /*keyword*/,
                          llvm::StringRef name, bool is_angled, clang::CharSourceRange range,
                          clang::OptionalFileEntryRef file, llvm::StringRef folder,
                          llvm::StringRef /*relative*/, const clang::Module * /*module*/,
                          bool /*imported*/, clang::SrcMgr::CharacteristicKind /*kind*/) override {
    if (!file)
      return;
    if (is_toolkit_header(folder.str(), name))
      preprocessor_.Diag(range.getBegin(), clang::diag::err_pp_file_not_found) << name;
    trace_.inclusions.push_back({range, name.str(), !is_angled, *file, {}});
  }

  void LexedFileChanged(clang::FileID id, LexedFileChangeReason reason,
                        clang::SrcMgr::CharacteristicKind /*kind*/, clang::FileID /*previous*/,
                        clang::SourceLocation /*where*/) override {
    if (reason == LexedFileChangeReason::EnterFile && !trace_.inclusions.empty())
      trace_.inclusions.back().reading = id;
  }

  void MacroExpands(const clang::Token &name, const clang::MacroDefinition & /*macro*/,
                    clang::SourceRange /*range*/, const clang::MacroArgs * /*args*/) override {
    note(name);
    if (name.getIdentifierInfo()->isStr("__COUNTER__"))
      trace_.counter_uses.push_back(name.getLocation());
  }
  void Defined(const clang::Token &name, const clang::MacroDefinition & /*macro*/,
               clang::SourceRange /*range*/) override {
    note(name);
  }
  void Ifdef(clang::SourceLocation /*where*/, const clang::Token &name,
             const clang::MacroDefinition & /*macro*/) override {
    note(name);
  }
  void Ifndef(clang::SourceLocation /*where*/, const clang::Token &name,
              const clang::MacroDefinition & /*macro*/) override {
    note(name);
  }

private:
  void note(const clang::Token &name) {
    if (name.getIdentifierInfo() == architecture_)
      trace_.architecture_uses.push_back(name.getLocation());
  }

  clang::Preprocessor &preprocessor_;
  Trace &trace_;
  const clang::IdentifierInfo *architecture_;
};

class TokenWatcher {
public:
  TokenWatcher(const clang::SourceManager &sources, Trace &trace, Messages &messages)
      : sources_(&sources), trace_(&trace), messages_(&messages) {}

  void operator()(const clang::Token &token) {
    if (token.isAnnotation())
      return;
    if (token.getLocation().isMacroID())
      trace_->macro_tokens.push_back(token);
    if (token.is(clang::tok::lesslessless))
      trace_->launches.push_back(token.getLocation());
    if (token.is(clang::tok::identifier))
      if (const auto foreign = trace_->foreign_builtins.find(token.getIdentifierInfo());
          foreign != trace_->foreign_builtins.end())
        foreign->second = true;
    if (!has_ended_)
      has_ended_ = messages_->is_full() || passes_limit(token);
    // The parser has no other way to be stopped. The token is its own, and is not const.
    if (has_ended_)
      const_cast<clang::Token &>(token).setKind(clang::tok::eof);  // NOLINT(*-const-cast)
  }

private:
  bool passes_limit(const clang::Token &token) {
    using namespace clang::tok;
    if (token.isOneOf(semi, comma, l_brace, kw_if))
      chain_ = 0;
    else if (token.isOneOf(ampamp, pipepipe))
      ++chain_;
    const bool opens_scope = token.isOneOf(kw_if, kw_for, kw_while, kw_do, kw_switch);
    const std::uintptr_t most_stack = opens_scope ? kMostStatementStack : kMostParserStack;
    const bool is_deep = stack_start_ > stack_position() + most_stack || chain_ > kLongestChain;
    if (!is_deep && ++count_ <= kMostTokens)
      return false;
    messages_->add({.name = "limit",
                    .location = messages_->locator().locate(*sources_, token.getLocation()),
                    .message = is_deep ? "the code is nested too deeply"
                                       : "the source expands to more than " +
                                             std::to_string(kMostTokens) + " tokens",
                    .notes = {{{}, "split it into smaller parts"}}});
    return true;
  }

  const clang::SourceManager *sources_;
  Trace *trace_;
  Messages *messages_;
  std::uintptr_t stack_start_ = stack_position();
  size_t count_ = 0;
  size_t chain_ = 0;
  bool has_ended_ = false;
};

}  // namespace

void watch(clang::Preprocessor &preprocessor, Trace &trace, Messages &messages,
           const LateBodies &late) {
  preprocessor.addPPCallbacks(std::make_unique<Recorder>(preprocessor, trace));
  preprocessor.setTokenWatcher(
      [&preprocessor, late,
       watcher = TokenWatcher(preprocessor.getSourceManager(), trace, messages)](
          const clang::Token &token) mutable {
        late.prepare(preprocessor, token.getLocation());
        watcher(token);
      });
}

}  // namespace cutocl::frontend
