#include "host/sides.h"

#include "frontend/entities.h"
#include "frontend/trace.h"
#include "host/ranges.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/RecordLayout.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Sema/Sema.h>

namespace cutocl::host {
namespace {

constexpr const char *kAdvice = "keep __CUDA_ARCH__ out of the types that host and device share, "
                                "and out of what a lambda captures";

/// Equal for types whose parts have the same places, sizes and kinds.
std::string layout_of(clang::QualType type, const clang::ASTContext &context) {
  if (type->isIncompleteType())
    return "?";
  const clang::QualType element = context.getBaseElementType(type);
  std::string text =
      std::to_string(context.getTypeSize(type)) + (element->isFloatingType() ? "f" : "");
  const clang::CXXRecordDecl *record = element->getAsCXXRecordDecl();
  if (record == nullptr)
    return text;
  for (const clang::CXXBaseSpecifier &base : record->bases())
    text += "(" + layout_of(base.getType(), context) + ")";
  for (const clang::FieldDecl *field : record->fields())
    text += "{" + field->getNameAsString() + "@" + std::to_string(context.getFieldOffset(field)) +
            ":" + layout_of(field->getType(), context) + "}";
  if (record->isLambda())
    for (const clang::LambdaCapture &capture : record->captures())
      text += "," + (capture.capturesVariable() ? capture.getCapturedVar()->getNameAsString() : "");
  return text;
}

void compare(const clang::ValueDecl &on_device, const clang::ValueDecl &on_host,
             const frontend::Unit &device, Diagnostics &diagnostics) {
  if (layout_of(on_device.getType(), on_device.getASTContext()) !=
      layout_of(on_host.getType(), on_host.getASTContext()))
    diagnostics.error("side-mismatch", device.locate(on_device.getLocation()),
                      "'" + on_device.getNameAsString() +
                          "' has one layout on the host and another on the device",
                      kAdvice);
}

template <class Decl>
std::map<std::string, const Decl *> by_symbol(const frontend::Unit &unit,
                                              const std::vector<const Decl *> &decls) {
  std::map<std::string, const Decl *> result;
  for (const Decl *decl : decls)
    result[unit.symbol(*decl)] = decl;
  return result;
}

bool is_same_place(const Location &a, const Location &b) {
  return a.line == b.line && a.column == b.column && a.file->path == b.file->path;
}

}  // namespace

bool sides_may_differ(const frontend::ParsedUnit &device) {
  const clang::SourceManager &sources = device.sema().getSourceManager();
  // What differs inside the body of a function for the device needs no edit.
  Ranges bodies(sources);
  for (const clang::FunctionDecl *function : device.entities().functions)
    if (function->doesThisDeclarationHaveABody() && function->getBody() != nullptr &&
        (frontend::is_kernel(*function) || function->hasAttr<clang::CUDADeviceAttr>()))
      bodies.add(function->getBody()->getSourceRange());
  const bool has_lambda_in_body = llvm::any_of(device.entities().lambdas, [&](auto *lambda) {
    return bodies.contains(lambda->getBeginLoc());
  });
  return llvm::any_of(device.trace().architecture_uses, [&](clang::SourceLocation use) {
    return !device.is_builtin(use) && (has_lambda_in_body || !bodies.contains(use));
  });
}

void check_host_calls(const frontend::ParsedUnit &unit, Diagnostics &diagnostics) {
  for (const auto &[where, callee] : unit.entities().host_calls) {
    const std::string name = "'" + callee->getNameAsString() + "'";
    diagnostics.report(
        {.location = unit.locate(where),
         .message = "reference to __device__ function " + name + " in __host__ function",
         .notes = {{unit.locate(callee->getLocation()), name + " declared here"}}});
  }
}

void check_sides_agree(const frontend::ParsedUnit &device, const frontend::ParsedUnit &host,
                       Diagnostics &diagnostics) {
  const auto host_kernels = by_symbol(host, host.kernels());
  const auto device_kernels = by_symbol(device, device.kernels());
  for (const auto &[symbol, kernel] : device_kernels) {
    if (const auto twin = host_kernels.find(symbol); twin != host_kernels.end()) {
      for (unsigned i = 0; i < std::min(kernel->getNumParams(), twin->second->getNumParams()); ++i)
        compare(*kernel->getParamDecl(i), *twin->second->getParamDecl(i), device, diagnostics);
      continue;
    }
    const Location place = device.locate(kernel->getLocation());
    for (const auto &[other_symbol, other] : host_kernels)
      if (!kernel->isTemplateInstantiation() && !device_kernels.contains(other_symbol) &&
          is_same_place(place, host.locate(other->getLocation())))
        diagnostics.error("side-mismatch", place,
                          "kernel '" + kernel->getNameAsString() +
                              "' has one signature on the host and another on the device",
                          kAdvice);
  }
  const auto host_variables = by_symbol(host, host.variables());
  for (const auto &[symbol, variable] : by_symbol(device, device.variables()))
    if (const auto twin = host_variables.find(symbol); twin != host_variables.end())
      compare(*variable, *twin->second, device, diagnostics);
}

}  // namespace cutocl::host
