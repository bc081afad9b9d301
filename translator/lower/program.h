// The units being lowered together: where their declarations are defined, and how a construct
// that cannot be translated is reported.
#pragma once

#include "diagnostics/diagnostics.h"
#include "frontend/unit.h"
#include "lower/comments.h"

#include <llvm/ADT/StringMap.h>

namespace clang {
class Decl;
}

namespace cutocl::lower {

/// Abandons the function being lowered. Its diagnostic has been reported.
class Refusal : public std::exception {};

struct Refused {
  std::string name;
  std::string message;
  std::string advice;
};

class Program {
  struct Frame {
    std::string function;
    Location called_at;
  };

public:
  /// A line, and the calls by which a kernel reaches it.
  struct Route {
    Location end;
    std::vector<Frame> calls;
  };

  Program(const frontend::Unit &unit, const std::vector<const frontend::Unit *> &linked,
          Diagnostics &diagnostics);

  [[nodiscard]] bool has_several_units() const { return units_.size() > 1; }
  [[nodiscard]] const frontend::Unit &unit_of(const clang::ASTContext &context) const;
  [[nodiscard]] Location locate(const clang::Decl &decl) const;
  [[nodiscard]] std::string symbol(const clang::NamedDecl &decl) const;
  CommentIndex &comments(const clang::ASTContext &context);
  ir::Comments comments(const clang::Decl &decl);

  /// Null if no unit defines it.
  const clang::FunctionDecl *definition(const clang::FunctionDecl &function);
  const clang::VarDecl *definition(const clang::VarDecl &variable);

  /// The line being lowered, where a refusal is reported.
  void move_to(Location location) { here_ = std::move(location); }
  [[nodiscard]] const Location &here() const { return here_; }
  /// Bracket a function that the current line calls, to keep the path from the kernel.
  void enter(std::string function);
  void leave();
  [[nodiscard]] Route route() const { return {here_, path_}; }
  /// Goes back to a line whose lowering was put off.
  void resume(const Route &route) {
    here_ = route.end;
    path_ = route.calls;
  }
  [[noreturn]] void refuse(Refused refused);

private:
  const clang::NamedDecl *linked_definition(const clang::NamedDecl &decl);

  std::vector<const frontend::Unit *> units_;
  Diagnostics &diagnostics_;
  std::map<const clang::ASTContext *, CommentIndex> comments_;
  llvm::StringMap<std::vector<const clang::NamedDecl *>> exported_;  // by unqualified name
  Location here_;
  std::vector<Frame> path_;
};

}  // namespace cutocl::lower
