#include "frontend/host_macros.h"

#include <clang/Lex/Preprocessor.h>

namespace cutocl::frontend {
namespace {

class MacroSwitch final : public clang::PPCallbacks {
public:
  MacroSwitch(clang::Preprocessor &preprocessor, const std::map<std::string, std::string> &macros)
      : preprocessor_(preprocessor) {
    for (const auto &[name, number] : macros)
      dormant_.emplace_back(preprocessor.getIdentifierInfo(name),
                            number.empty() ? nullptr : definition(number));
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

private:
  clang::MacroInfo *definition(const std::string &number) {
    clang::Token token{};
    token.startToken();
    token.setKind(clang::tok::numeric_constant);
    preprocessor_.CreateString(number, token);
    clang::MacroInfo *macro = preprocessor_.AllocateMacroInfo(token.getLocation());
    macro->setTokens(token, preprocessor_.getPreprocessorAllocator());
    macro->setDefinitionEndLoc(token.getLocation());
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
  /// The meanings that are not in force; null stands for undefined.
  std::vector<std::pair<clang::IdentifierInfo *, clang::MacroInfo *>> dormant_;
  bool is_in_users_file_ = false;
};

}  // namespace

void adopt_host_macros(clang::Preprocessor &preprocessor,
                       const std::map<std::string, std::string> &macros) {
  preprocessor.addPPCallbacks(std::make_unique<MacroSwitch>(preprocessor, macros));
}

}  // namespace cutocl::frontend
