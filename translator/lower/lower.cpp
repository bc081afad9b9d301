#include "lower/lower.h"

#include "diagnostics/crash.h"
#include "lower/module_lowering.h"

#include <clang/Sema/Sema.h>

namespace cutocl::lower {

ir::Module lower_unit(const frontend::Unit &unit, const std::vector<const frontend::Unit *> &linked,
                      Diagnostics &diagnostics) {
  const clang::ASTContext &context = unit.sema().getASTContext();
  ir::Module module;
  Program program(unit, linked, diagnostics);
  const Whereabouts whereabouts(program.here());
  ModuleLowering lowering(module, program, context);
  module.comments = program.comments(context).of_file();
  const auto attempt = [&](const clang::Decl &decl, const auto &lower) {
    program.move_to(program.locate(decl));
    try {
      lower();
    } catch (const Refusal &) {
      return;  // the other entities may have faults of their own to report
    }
  };
  for (const clang::VarDecl *variable : unit.variables())
    attempt(*variable, [&] { lowering.variable(*variable); });
  for (const clang::FunctionDecl *kernel : unit.kernels())
    attempt(*kernel, [&] { lowering.function(*kernel); });
  attempt(*context.getTranslationUnitDecl(), [&] { lowering.pointers().finish(); });
  return module;
}

}  // namespace cutocl::lower
