#include "frontend/host_macros.h"

#include "frontend/trace.h"

#include <clang/Lex/HeaderSearch.h>
#include <clang/Lex/HeaderSearchOptions.h>
#include <clang/Lex/MacroArgs.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/ADT/StringExtras.h>

#include <array>

namespace cutocl::frontend {
namespace {

constexpr auto kFeatureTests = std::to_array<const char *>({
    "__building_module",
    "__has_attribute",
    "__has_builtin",
    "__has_c_attribute",
    "__has_constexpr_builtin",
    "__has_cpp_attribute",
    "__has_declspec_attribute",
    "__has_embed",
    "__has_extension",
    "__has_feature",
    "__has_include",
    "__has_warning",
    "__is_identifier",
    "__is_target_arch",
    "__is_target_environment",
    "__is_target_os",
    "__is_target_vendor",
});

constexpr const char *kAnswer = "__cutocl_answer";

/// What the probe defines if the host compiler has this test, which -dM would not show.
std::string presence_macro(const std::string &test) { return "has" + test; }

std::string question(llvm::StringRef test, llvm::StringRef operand) {
  return (test + "(" + operand + ")").str();
}

std::optional<std::uint64_t> as_number(llvm::StringRef text) {
  std::uint64_t number = 0;
  return text.rtrim("UL").getAsInteger(0, number) ? std::nullopt : std::optional(number);
}

class MacroSwitch final : public clang::PPCallbacks {
public:
  MacroSwitch(clang::Preprocessor &preprocessor, const ParseOptions &options, Files &files,
              Trace &trace)
      : preprocessor_(preprocessor), ask_host_(options.ask_host), answers_(files.host_answers),
        trace_(trace), test_(test_macro()) {
    adopt_values(options.host_macros);
    for (const char *test : kFeatureTests) {
      clang::IdentifierInfo *name = preprocessor.getIdentifierInfo(test);
      const bool exists = options.host_macros.contains(presence_macro(test));
      dormant_.emplace_back(name, exists ? test_ : nullptr);
      if (!exists)
        absent_tests_.insert(name);
    }
  }

  void FileChanged(clang::SourceLocation where, FileChangeReason /*reason*/,
                   clang::SrcMgr::CharacteristicKind kind, clang::FileID /*previous*/) override {
    const clang::SourceManager &sources = preprocessor_.getSourceManager();
    const bool is_users =
        kind == clang::SrcMgr::C_User && sources.getFileEntryRefForID(sources.getFileID(where));
    if (is_users == std::exchange(is_in_users_file_, is_users))
      return;
    for (auto &[name, other] : dormant_)
      install(*name, std::exchange(other, preprocessor_.getMacroInfo(name)), where);
  }

  /// A test is a macro that expands to the name of another, which is defined to be the answer just
  /// before that.
  void MacroExpands(const clang::Token &name, const clang::MacroDefinition &macro,
                    clang::SourceRange /*range*/, const clang::MacroArgs *arguments) override {
    if (is_in_users_file_)
      supply_tests(*macro.getMacroInfo(), name.getLocation());
    if (arguments == nullptr || macro.getMacroInfo() != test_)
      return;
    // NOLINTNEXTLINE(*-const-cast): expanding an argument fills its cache
    const std::string result = answer(name, const_cast<clang::MacroArgs &>(*arguments));
    install(*preprocessor_.getIdentifierInfo(kAnswer), definition(result), name.getLocation());
  }

  /// A system header that asks this goes on to define the test, for the host compiler alone.
  void Ifndef(clang::SourceLocation /*where*/, const clang::Token &name,
              const clang::MacroDefinition & /*macro*/) override {
    if (!is_in_users_file_ && absent_tests_.contains(name.getIdentifierInfo()))
      for (auto &[other, meaning] : dormant_)
        if (other == name.getIdentifierInfo() && meaning == nullptr)
          meaning = test_;
  }

private:
  /// A system header's macro may use a test that only Clang has. For the host compiler it is 0.
  void supply_tests(const clang::MacroInfo &macro, clang::SourceLocation where) {
    if (!preprocessor_.getSourceManager().isInSystemHeader(macro.getDefinitionLoc()))
      return;
    for (const clang::Token &token : macro.tokens())
      if (clang::IdentifierInfo *name = token.getIdentifierInfo();
          absent_tests_.contains(name) && !preprocessor_.isMacroDefined(name))
        install(*name, test_, where);
  }

  /// Takes the host's whole numbers and strings, and hides the names that only Clang defines. The
  /// rest are types and real numbers, which mean the same to both.
  void adopt_values(const std::map<std::string, std::string> &host) {
    const auto [built_in, command_line] =
        llvm::StringRef(preprocessor_.getPredefines()).split("\"<command line>\"");
    const std::map<std::string, std::string> own = read_macros(built_in);
    std::map<std::string, std::string> given = read_macros(command_line);
    given["__CUDA__"];  // the prelude undefines it for system headers too
    const auto adopt = [&](const std::string &name, clang::MacroInfo *macro) {
      if (name.starts_with('_') && !given.contains(name))
        dormant_.emplace_back(preprocessor_.getIdentifierInfo(name), macro);
    };
    for (const auto &[name, value] : host) {
      const auto twin = own.find(name);
      const std::optional<std::uint64_t> number = as_number(value);
      if (value.starts_with('"') ||
          (number && (twin == own.end() || as_number(twin->second).value_or(*number) != *number)))
        adopt(name, definition(value));
    }
    for (const auto &[name, value] : own)
      if (!host.contains(name))
        adopt(name, nullptr);
  }

  std::string answer(const clang::Token &name, clang::MacroArgs &arguments) {
    const llvm::StringRef test = name.getIdentifierInfo()->getName();
    const clang::Token *written = arguments.getUnexpArgument(0);
    const bool expands = test != "__is_identifier" && written->isNot(clang::tok::less);
    const std::string operand =
        spell(expands ? arguments.getPreExpArgument(0, preprocessor_).data() : written);
    if (test == "__has_include")
      return has_header(operand, name.getLocation()) ? "1" : "0";
    std::string result = ask(question(test, operand));
    const clang::IdentifierInfo *builtin = preprocessor_.getIdentifierInfo(operand);
    if (test == "__has_builtin" && result != "0" && builtin->getBuiltinID() == 0)
      trace_.foreign_builtins.try_emplace(builtin, false);
    return result;
  }

  /// The compilers search the same folders, except for those that come with each.
  bool has_header(llvm::StringRef header, clang::SourceLocation where) {
    if (header.size() < 2)
      return false;
    const clang::OptionalFileEntryRef file = preprocessor_.LookupFile(
        where, header.drop_front().drop_back(), header.starts_with("<"), nullptr, nullptr, nullptr,
        nullptr, nullptr, nullptr, nullptr, nullptr);
    const std::string &own = preprocessor_.getHeaderSearchInfo().getHeaderSearchOpts().ResourceDir;
    if (!file || !(file->getName().starts_with(own) || file->getName().contains("/lib/gcc/")))
      return file.has_value();
    return ask("#if " + question("__has_include", header) + "\n1\n#endif") != "0";
  }

  /// A question that the host compiler cannot read is its to report.
  std::string ask(const std::string &source) {
    const auto [known, is_new] = answers_.try_emplace(source, "0");
    if (is_new && ask_host_)
      if (const std::optional<std::uint64_t> number =
              as_number(llvm::StringRef(ask_host_(source)).trim()))
        known->second = std::to_string(*number);
    return known->second;
  }

  [[nodiscard]] std::string spell(const clang::Token *token) const {
    std::string text;
    for (; token->isNot(clang::tok::eof); ++token)
      text += (token->hasLeadingSpace() && !text.empty() ? " " : "") +
              preprocessor_.getSpelling(*token);
    return text;
  }

  /// A macro whose text is one number, string or name.
  clang::MacroInfo *definition(const std::string &text) {
    clang::Token token{};
    token.startToken();
    token.setKind(llvm::isDigit(text.front()) ? clang::tok::numeric_constant
                  : text.starts_with('"')     ? clang::tok::string_literal
                                              : clang::tok::raw_identifier);
    preprocessor_.CreateString(text, token);
    if (token.is(clang::tok::raw_identifier))
      preprocessor_.LookUpIdentifierInfo(token);
    clang::MacroInfo *macro = preprocessor_.AllocateMacroInfo(token.getLocation());
    macro->setTokens(token, preprocessor_.getPreprocessorAllocator());
    macro->setDefinitionEndLoc(token.getLocation());
    return macro;
  }

  clang::MacroInfo *test_macro() {
    clang::MacroInfo *macro = definition(kAnswer);
    macro->setIsFunctionLike();
    macro->setIsC99Varargs();
    macro->setParameterList(preprocessor_.getIdentifierInfo("__VA_ARGS__"),
                            preprocessor_.getPreprocessorAllocator());
    return macro;
  }

  void install(clang::IdentifierInfo &name, clang::MacroInfo *macro, clang::SourceLocation where) {
    if (macro != nullptr)
      preprocessor_.appendDefMacroDirective(&name, macro, where);
    else if (preprocessor_.isMacroDefined(&name))
      preprocessor_.appendMacroDirective(&name, new (preprocessor_.getPreprocessorAllocator())
                                                    clang::UndefMacroDirective(where));
  }

  clang::Preprocessor &preprocessor_;
  decltype(ParseOptions::ask_host) ask_host_;
  std::map<std::string, std::string> &answers_;
  Trace &trace_;
  clang::MacroInfo *test_;
  /// The meanings that are not in force; null stands for undefined.
  std::vector<std::pair<clang::IdentifierInfo *, clang::MacroInfo *>> dormant_;
  llvm::DenseSet<const clang::IdentifierInfo *> absent_tests_;  // from the host compiler
  bool is_in_users_file_ = false;
};

}  // namespace

std::string host_macro_probe() {
  std::string source;
  for (const std::string test : kFeatureTests)
    source += "#ifdef " + test + "\n#define " + presence_macro(test) + "\n#endif\n";
  return source;
}

std::map<std::string, std::string> read_macros(std::string_view definitions) {
  std::map<std::string, std::string> macros;
  for (llvm::StringRef line : llvm::split(definitions, '\n')) {
    if (!line.consume_front("#define "))
      continue;
    if (const auto [name, value] = line.split(' '); !name.contains('('))
      macros[name.str()] = value;
  }
  return macros;
}

void adopt_host_macros(clang::Preprocessor &preprocessor, const ParseOptions &options, Files &files,
                       Trace &trace) {
  if (!options.host_macros.empty())
    preprocessor.addPPCallbacks(std::make_unique<MacroSwitch>(preprocessor, options, files, trace));
}

bool deny_foreign_builtins(const Trace &trace, Files &files) {
  bool denies = false;
  for (const auto &[name, is_used] : trace.foreign_builtins)
    if (is_used) {
      files.host_answers[question("__has_builtin", name->getName())] = "0";
      denies = true;
    }
  return denies;
}

}  // namespace cutocl::frontend
