#include "read/source.h"

#include "frontend/invocation.h"
#include "ir/builtins.h"

#include <clang/Lex/Lexer.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

#include <set>

namespace cutocl::read {
namespace {

using namespace clang;

constexpr llvm::StringRef kSupportPath = "/cutocl/support.h";

/// Passes Clang's errors on in our own form.
class Errors final : public DiagnosticConsumer {
public:
  explicit Errors(Diagnostics &diagnostics) : diagnostics_(diagnostics) {}

  void HandleDiagnostic(DiagnosticsEngine::Level level, const clang::Diagnostic &info) override {
    if (level < DiagnosticsEngine::Error)
      return;
    llvm::SmallString<0> message;
    info.FormatDiagnostic(message);
    diagnostics_.error("",
                       info.hasSourceManager()
                           ? locator_.locate(info.getSourceManager(), info.getLocation())
                           : Location(),
                       message.str().str());
  }

private:
  Diagnostics &diagnostics_;
  frontend::Locator locator_;
};

/// Notes the files that are read, and the first test for a compiler in one of the author's.
class Survey final : public PPCallbacks {
public:
  Survey(const Preprocessor &preprocessor, const Request &request)
      : preprocessor_(preprocessor), sources_(preprocessor.getSourceManager()), request_(request) {}

  bool FileNotFound(llvm::StringRef name) override {
    return name.ends_with(request_.support_suffix);
  }

  void LexedFileChanged(FileID id, LexedFileChangeReason /*reason*/,
                        SrcMgr::CharacteristicKind kind, FileID /*previous*/,
                        SourceLocation /*place*/) override {
    const OptionalFileEntryRef file = sources_.getFileEntryRefForID(id);
    if (!file || SrcMgr::isSystem(kind))
      return;
    const std::string path = file->getName().str();
    if (path.ends_with(request_.support_suffix))
      support_headers.insert(path);
    else if (llvm::none_of(files, [&](const SourceFile &known) { return known.path == path; }))
      files.push_back({path, sources_.getBufferData(id).str()});
  }

  void If(SourceLocation place, SourceRange test, ConditionValueKind /*value*/) override {
    note(place, Lexer::getSourceText(CharSourceRange::getTokenRange(test), sources_,
                                     preprocessor_.getLangOpts()));
  }
  void Elif(SourceLocation place, SourceRange test, ConditionValueKind value,
            SourceLocation /*start*/) override {
    If(place, test, value);
  }
  void Ifdef(SourceLocation place, const Token &name, const MacroDefinition & /*macro*/) override {
    note(place, name.getIdentifierInfo()->getName());
  }
  void Ifndef(SourceLocation place, const Token &name, const MacroDefinition &macro) override {
    Ifdef(place, name, macro);
  }

  std::vector<SourceFile> files;
  std::set<std::string> support_headers;
  SourceLocation device_test;

private:
  void note(SourceLocation place, llvm::StringRef test) {
    static const llvm::Regex of_device("(^|[^[:alnum:]_])(CUTOCL_|POCL_|cl_(intel|amd|nv|arm|khr_"
                                       "sub)|__(AMD|NV|SPIR|OPENCL|opencl))");
    if (device_test.isInvalid() && of_device.match(test) && !sources_.isInSystemHeader(place) &&
        !sources_.getBufferName(place).ends_with(request_.support_suffix))
      device_test = place;
  }

  const Preprocessor &preprocessor_;
  const SourceManager &sources_;
  const Request &request_;
};

/// Lets a built-in that is a macro be told from its expansion, which is one device's.
std::string with_marked_macros(llvm::StringRef support) {
  std::string text = "#pragma OPENCL EXTENSION __cl_clang_variadic_functions : enable\nvoid " +
                     kMacroMark.str() + "(__constant char *, ...);\n";
  for (llvm::StringRef line : llvm::split(support, '\n')) {
    llvm::StringRef rest = line;
    const bool defines = rest.consume_front("#define ");
    const std::string name =
        rest.take_while([](char c) { return llvm::isAlnum(c) || c == '_'; }).str();
    if (defines && llvm::StringRef(name).starts_with_insensitive("cutocl_") &&
        ir::builtin_named(name))
      text += "#define " + name + "(...) (" + kMacroMark.str() + "(\"" + name +
              "\" __VA_OPT__(,) __VA_ARGS__), expand_" + name + "(__VA_ARGS__))\n#define expand_" +
              rest.str() + (rest == name + "()" ? " (void)0\n" : "\n");
    else
      text += line.str() + "\n";
  }
  return text;
}

void set_up(CompilerInstance &compiler, const Request &request, DiagnosticConsumer *consumer) {
  const std::string headers = frontend::clang_resources(request.runtime_headers) + "/include";
  compiler.createDiagnostics(consumer);
  CompilerInvocation::CreateFromArgs(
      compiler.getInvocation(),
      {"-triple", "spir64-unknown-unknown", "-cl-std=CL1.2", "-finclude-default-header",
       "-fdeclare-opencl-builtins", "-internal-isystem", headers.c_str(), "-fbracket-depth", "1024",
       "-ffp-contract=on", "-fno-caret-diagnostics", "-x", "cl", request.path.c_str()},
      compiler.getDiagnostics());
  compiler.createTarget();
}

}  // namespace

Source::Source(const Request &request, Diagnostics &diagnostics) : request_(request) {
  CompilerInstance first;
  PreprocessOnlyAction preprocessing;
  set_up(first, request, new IgnoringDiagConsumer());
  if (!preprocessing.BeginSourceFile(first, first.getFrontendOpts().Inputs.front())) {
    diagnostics.error("damaged-port", {}, "cannot read '" + request.path + "'");
    return;
  }
  auto *survey = new Survey(first.getPreprocessor(), request);
  first.getPreprocessor().addPPCallbacks(std::unique_ptr<PPCallbacks>(survey));
  llvm::consumeError(preprocessing.Execute());

  set_up(compiler_, request, new Errors(diagnostics));
  PreprocessorOptions &options = compiler_.getPreprocessorOpts();
  const auto supply = [&](llvm::StringRef path, const std::string &text) {
    options.addRemappedFile(path, llvm::MemoryBuffer::getMemBufferCopy(text, path).release());
  };
  supply(kSupportPath, with_marked_macros(request.support_for(survey->files)));
  options.Includes.emplace_back(kSupportPath);
  for (const std::string &header : survey->support_headers)
    supply(header, "");
  if (survey->device_test.isValid())
    throw Underivable{locator_.locate(first.getSourceManager(), survey->device_test),
                      "a test for a device or its compiler"};
  // The action is never ended, because that would free the AST.
  action_.BeginSourceFile(compiler_, compiler_.getFrontendOpts().Inputs.front());
  compiler_.getPreprocessor().addPPCallbacks(
      std::make_unique<Survey>(compiler_.getPreprocessor(), request));
  llvm::consumeError(action_.Execute());
}

Location Source::locate(SourceLocation place) {
  Location location = locator_.locate(compiler_.getSourceManager(), place);
  if (!location.file || !location.file->path.ends_with(request_.library_suffix))
    return location;
  if (!library_ || library_->path != location.file->path) {
    SourceFile file = *location.file;
    file.is_system = file.is_library = true;
    file.has_vetted_waits =
        llvm::none_of(request_.description.kernels, std::mem_fn(&module::Kernel::needs_scheduler));
    library_ = std::make_shared<const SourceFile>(std::move(file));
  }
  location.file = library_;
  return location;
}

bool Source::is_support(SourceLocation place) const {
  const SourceManager &sources = compiler_.getSourceManager();
  return sources.getBufferName(sources.getFileLoc(place)) == kSupportPath;
}

std::string Source::use_of(llvm::StringRef macro, SourceLocation place) const {
  const SourceManager &sources = compiler_.getSourceManager();
  const LangOptions &language = compiler_.getLangOpts();
  if (!place.isMacroID() || sources.isMacroArgExpansion(place) ||
      !sources.isAtStartOfImmediateMacroExpansion(place) ||
      Lexer::getImmediateMacroName(place, sources, language) != macro)
    return "";
  const CharSourceRange use = sources.getImmediateExpansionRange(place);
  return Lexer::getSourceText(CharSourceRange::getTokenRange(sources.getSpellingLoc(use.getBegin()),
                                                             sources.getSpellingLoc(use.getEnd())),
                              sources, language)
      .str();
}

void Source::give_up(SourceLocation place, std::string construct) {
  throw Underivable{locate(place), std::move(construct)};
}

}  // namespace cutocl::read
