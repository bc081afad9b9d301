#include "read/read.h"

#include "ir/cycles.h"
#include "ir/walk.h"
#include "read/interface.h"
#include "read/reader.h"

#include <clang/AST/Attr.h>

namespace cutocl::read {

std::optional<Port> read_port(const Request &request, Diagnostics &diagnostics) try {
  Source source(request, diagnostics);
  if (diagnostics.has_errors())
    return std::nullopt;
  Port port;
  port.module.child_kernels = request.description.child_kernels;
  const std::vector<ir::Variable *> variables = add_variables(request.description, port.module);
  Reader reader(source, port.module);
  for (const clang::Decl *decl : source.context().getTranslationUnitDecl()->decls()) {
    const auto *function = llvm::dyn_cast<clang::FunctionDecl>(decl);
    if (function != nullptr && function->isThisDeclarationADefinition() &&
        function->hasAttr<clang::OpenCLKernelAttr>())
      reader.function(*function, true);
  }
  port.contracts = reader.contracts;
  const std::vector<ir::Function *> kernels = ir::kernels(port.module);
  if (const auto cycles = ir::call_cycles(kernels); !cycles.empty()) {
    const ir::Function &function = *cycles.front().front();
    diagnostics.error("unsupported-construct", function.location,
                      "'" + function.name + "' calls itself, which OpenCL C does not allow",
                      "write it as a loop");
    return std::nullopt;
  }
  for (ir::Function *kernel : kernels)
    if (auto arguments = match_interface(*kernel, request.description, variables, diagnostics))
      port.arguments.push_back(std::move(*arguments));
  if (diagnostics.has_errors())
    return std::nullopt;
  remove_scratch(port.module);
  return port;
} catch (const Underivable &obstacle) {
  diagnostics.warning("underivable", obstacle.location,
                      "no forms can be derived from " + obstacle.construct +
                          ", so this file's kernels run only on devices that need none",
                      "do without it to reach every device");
  return std::nullopt;
}

}  // namespace cutocl::read
