#include "lower/lower.h"

#include "diagnostics/crash.h"
#include "ir/cycles.h"
#include "ir/walk.h"
#include "lower/module_lowering.h"

#include <clang/Sema/Sema.h>

namespace cutocl::lower {

struct Targets {
  std::vector<const clang::FunctionDecl *> functions;
  std::vector<Subobject> objects;
};

namespace {

void attempt(llvm::function_ref<void()> lower) {
  try {
    lower();
  } catch (const Refusal &) {
    return;  // the other entities may have faults of their own to report
  }
}

void lower_entities(const frontend::Unit &unit, ModuleLowering &lowering) {
  Program &program = lowering.program();
  for (const clang::VarDecl *variable : unit.variables()) {
    program.move_to(program.locate(*variable));
    attempt([&] { lowering.variable(*variable); });
  }
  for (const clang::FunctionDecl *kernel : unit.kernels()) {
    program.move_to(program.locate(*kernel));
    attempt([&] { lowering.function(*kernel); });
  }
}

void add_all_cases(ModuleLowering &lowering) {
  for (bool has_more = true; has_more;)
    attempt([&] { has_more = lowering.pointers().advance() || lowering.virtuals().advance(); });
}

/// Lowers the whole program, only to see what it reaches. Each unit reports its own faults.
Targets find_targets(const frontend::Unit &first, const Link &link) {
  Diagnostics ignored;
  ir::Module module;
  Program program(first, link.units, ignored);
  ModuleLowering lowering(module, program, first.sema().getASTContext());
  for (const frontend::Unit *unit : link.units)
    lower_entities(*unit, lowering);
  add_all_cases(lowering);
  Targets targets;
  llvm::append_range(targets.functions, lowering.pointers().numbered());
  llvm::append_range(targets.objects, lowering.virtuals().admitted());
  return targets;
}

void adopt_targets(const frontend::Unit &unit, const Link &link, ModuleLowering &lowering) {
  if (link.targets == nullptr)
    link.targets = std::make_shared<const Targets>(find_targets(unit, link));
  for (const clang::FunctionDecl *function : link.targets->functions)
    lowering.pointers().number_of(*function);
  for (const Subobject &object : link.targets->objects)
    lowering.virtuals().admit(object);
}

void finish_dispatchers(const frontend::Unit &unit, const Link &link, ModuleLowering &lowering,
                        Diagnostics &diagnostics) {
  if (lowering.program().has_several_units())
    adopt_targets(unit, link, lowering);
  add_all_cases(lowering);
  if (!link.is_pending)
    attempt([&] {
      lowering.pointers().check_targets();
      lowering.dispatchers().complete();
    });
  else if (!diagnostics.has_errors())
    diagnostics.error("undefined-symbol", {}, "a call may lead to a function of another file");
}

}  // namespace

ir::Module lower_unit(const frontend::Unit &unit, const Link &link, Diagnostics &diagnostics,
                      Style style) {
  const clang::ASTContext &context = unit.sema().getASTContext();
  ir::Module module;
  Program program(unit, link.units, diagnostics);
  const Whereabouts whereabouts(program.here());
  ModuleLowering lowering(module, program, context);
  lowering.keeps_spelling = style != Style::Machine;
  module.comments = program.comments(context).of_file();
  lower_entities(unit, lowering);
  if (!lowering.dispatchers().empty())
    finish_dispatchers(unit, link, lowering, diagnostics);
  if (!ir::call_cycles(ir::kernels(module)).empty())
    module.stack_overflow = &lowering.own_function("__overflow_stack", context);
  return module;
}

}  // namespace cutocl::lower
