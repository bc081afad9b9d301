// What the preprocessor did, as far as repairs and the host side's edits need to know.
#pragma once

#include <clang/Basic/FileEntry.h>
#include <clang/Basic/SourceLocation.h>
#include <clang/Lex/Token.h>
#include <llvm/ADT/DenseMap.h>

#include <string>
#include <vector>

namespace clang {
class Preprocessor;
}

namespace cutocl::frontend {

class LateBodies;
class Messages;

struct Inclusion {
  clang::CharSourceRange name_range;  // with its quotes or angles
  std::string name;
  bool is_quoted = false;
  clang::FileEntryRef file;
  clang::FileID reading;  // invalid if a guard kept the file from being read again
};

struct Trace {
  std::vector<Inclusion> inclusions;
  /// The tokens that came out of macros, in the order that the parser got them.
  std::vector<clang::Token> macro_tokens;
  std::vector<clang::SourceLocation> launches;  // each <<< that the parser got
  /// The directives and expressions whose meaning depends on __CUDA_ARCH__.
  std::vector<clang::SourceLocation> architecture_uses;
  std::vector<clang::SourceLocation> counter_uses;  // each __COUNTER__ that was expanded
  /// The built-ins that the host compiler said it has and Clang lacks, and whether code used each.
  llvm::DenseMap<const clang::IdentifierInfo *, bool> foreign_builtins;
};

/// Fills `trace` during the parse, and ends a parse that passes a limit.
void watch(clang::Preprocessor &preprocessor, Trace &trace, Messages &messages,
           const LateBodies &late);

}  // namespace cutocl::frontend
