#include "host/rewrite.h"

#include "frontend/entities.h"
#include "host/edits.h"

#include <clang/AST/Decl.h>

namespace cutocl::host {

Code rewrite(const frontend::ParsedUnit &host, const frontend::ParsedUnit &device,
             const frontend::Files &files, const RewriteOptions &options,
             Diagnostics &diagnostics) {
  Editor editor(host, options.keeps_lines, diagnostics);
  if (options.is_apart) {
    keep_variables_apart(host, editor);
    keep_template_stubs_apart(host, editor);
  }
  turn_kernels_into_stubs(host, editor);
  if (options.keeps_lines)
    mark_as_possibly_unused(host, editor);
  else
    delete_unused_device_functions(host, editor);
  remove_device_bodies(host, editor);
  turn_lambdas_into_structs(host, editor, diagnostics);
  redirect_managed_variables(host, editor);
  // nvcc and Clang take these, and g++ does not.
  for (const clang::SourceLocation colons : host.entities().global_qualifiers)
    editor.replace(before(colons), after(colons), " ");

  Code code{.registrations = register_variables(host, device)};
  for (const std::string &name : files.ceded_names)
    code.definitions += "#define " + frontend::macro_that_cedes(name) + "\n";
  for (const clang::FunctionDecl *function : host.entities().functions) {
    code.defines_main |= function->isMain() && function->isThisDeclarationADefinition();
    code.has_template_kernels |= frontend::is_kernel(*function) && function->isDependentContext();
  }
  editor.finish(files, code);
  return code;
}

}  // namespace cutocl::host
