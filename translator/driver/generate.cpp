#include "driver/generate.h"

#include "driver/derived_forms.h"
#include "driver/describe.h"
#include "driver/pipeline.h"
#include "emit/layouts.h"
#include "emit/namer.h"
#include "emit/outline.h"
#include "emit/print_module.h"
#include "emit/selection.h"
#include "ir/builtins.h"
#include "ir/target.h"
#include "ir/walk.h"
#include "module/features.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace cutocl::driver {
namespace {

std::vector<std::string> build_options(const CodeOptions &options) {
  std::vector<std::string> all;
  if (options.flush_denormals)
    all.emplace_back("-cl-denorms-are-zero");
  // OpenCL has one switch for both, and too much precision does no harm.
  if (options.precise_division || options.precise_sqrt)
    all.emplace_back("-cl-fp32-correctly-rounded-divide-sqrt");
  return all;
}

/// Support code is not typed, so a mention there counts as a call.
bool calls(const emit::Item &item, const module::ReplaceableMath &math) {
  if (const auto *chunk = std::get_if<const emit::Chunk *>(&item.definition))
    return std::ranges::count((*chunk)->mentions, math.name, &emit::Mention::word) > 0;
  const auto *function = std::get_if<ir::Function *>(&item.definition);
  return function != nullptr && ir::any_expr((*function)->body, [&](const ir::Expr &expr) {
           return expr.kind == ir::ExprKind::Builtin && ir::builtin_name(expr) == math.name &&
                  ir::contains(expr.type, ir::TypeKind::Double) == math.is_for_doubles;
         });
}

std::vector<std::string> math_calls(const emit::Outline &outline) {
  std::vector<std::string> names;
  for (const module::ReplaceableMath &math : module::kReplaceableMath)
    if (llvm::any_of(outline.items, [&](const emit::Item &item) { return calls(item, math); }))
      names.emplace_back(math.name);
  return names;
}

/// Puts the forms for particular devices before the kernel's portable one.
void list_forms(module::Kernel &kernel, const ir::Function &function,
                const emit::Extensions &needs) {
  llvm::append_range(kernel.forms.back().needs, needs);
  const auto add = [&](std::string_view name, std::vector<std::string> macros, const char *need) {
    module::Form form = {std::string(name), std::move(macros), kernel.forms.back().needs};
    if (!llvm::is_contained(form.needs, need))
      form.needs.emplace_back(need);
    kernel.forms.insert(kernel.forms.end() - 1, form);
  };
  add(ir::kNvidia.name, {std::string(ir::kNvidia.macro)}, module::feature::kNvidiaPtx);
  if (function.needs_scheduler)
    return kernel.forms.pop_back();
  if (llvm::is_contained(function.attributes, "CUTOCL_WARP_KERNEL"))
    add("sub_groups", {"CUTOCL_SUB_GROUPS"}, module::feature::kWarpsInSubGroups);
  add(ir::kPocl.name, {}, module::feature::kPocl);  // its compiler defines the macro
}

}  // namespace

std::optional<DeviceCode> generate(ir::Module module, const std::string &name,
                                   const CodeOptions &options, Diagnostics &diagnostics) {
  std::optional<emit::Layouts> layouts;
  if (options.is_for_other_host && !options.standalone)
    layouts.emplace(module);
  passes::Context context(module, options, diagnostics);
  run_pipeline(module, context);
  if (diagnostics.has_errors())
    return std::nullopt;

  emit::SupportLibrary library(emit::device_library_files());
  const emit::Outline outline = emit::make_outline(module, library);
  emit::assign_names(outline);

  DeviceCode code{.description = describe(module, options)};
  code.description.has_hooks = !options.standalone && !options.is_for_other_host;
  code.source = emit::print_module(outline, module.comments, options,
                                   code.description.has_hooks ? emit::Hooks(code.description)
                                                              : emit::Hooks());
  code.description.math_calls = math_calls(outline);
  code.description.name = name;
  code.description.source_checksum = cutocl::module::checksum_of(code.source);
  code.description.build_options = build_options(options);
  // Intel's compiler otherwise keeps each access within the buffer of the argument that it names.
  if (std::ranges::any_of(ir::kernels(module),
                          [](const auto *kernel) { return kernel->interface.crosses_buffers; }))
    code.description.build_options.emplace_back("-cl-intel-greater-than-4GB-buffer-required");
  const std::vector<ir::Function *> kernels = ir::kernels(module);
  code.description.builds_kernels_apart = emit::builds_kernels_apart(kernels);
  for (auto [kernel, function, needs] :
       llvm::zip_equal(code.description.kernels, kernels, outline.kernel_extensions))
    list_forms(kernel, *function, needs);
  if (!options.standalone)
    add_derived_forms(module, code.description, library, context);
  if (diagnostics.has_errors())
    return std::nullopt;
  if (layouts)
    layouts->add_to(code.description);
  return code;
}

}  // namespace cutocl::driver
