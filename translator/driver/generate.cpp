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

/// Leaves the functions as they were, but for their names.
emit::Outline print_for_reader(ir::Module &module, emit::SupportLibrary &library,
                               passes::Context &context, DeviceCode &code) {
  std::vector<ir::Block> bodies;
  for (const auto &function : module.functions)
    bodies.push_back(function->body);
  emit::Outline outline = outline_for_reader(module, library, context);
  code.source = emit::print_module(outline, module.comments, context.options);
  for (auto [function, body] : llvm::zip(module.functions, bodies))
    function->body = std::move(body);
  return outline;
}

/// The module has been through the pipeline.
std::optional<DeviceCode> print_forms(ir::Module &module, const std::string &name,
                                      passes::Context &context) {
  if (context.diagnostics.has_errors())
    return std::nullopt;
  const CodeOptions &options = context.options;
  emit::SupportLibrary library(emit::device_library_files());
  DeviceCode code;
  emit::Outline outline;
  if (options.style == Style::Readable) {
    outline = print_for_reader(module, library, context, code);
    code.description = describe(module, options);
  } else {
    outline = emit::make_outline(module, library);
    emit::assign_names(outline);
    code.description = describe(module, options);
    code.description.has_hooks = !options.standalone;
    code.source = emit::print_module(outline, module.comments, options,
                                     code.description.has_hooks ? emit::Hooks(code.description)
                                                                : emit::Hooks());
  }
  code.description.name = name;
  code.description.math_calls = math_calls(outline);
  code.description.source_checksum = cutocl::module::checksum_of(code.source);
  const std::vector<ir::Function *> kernels = ir::kernels(module);
  code.description.builds_kernels_apart = emit::builds_kernels_apart(kernels);
  for (auto [kernel, function, needs] :
       llvm::zip_equal(code.description.kernels, kernels, outline.kernel_extensions)) {
    list_forms(kernel, *function, needs);
    code.plain_facts[kernel.symbol] = plain_facts_of(*function);
  }
  if (!options.standalone)
    add_derived_forms(module, code.description, library, context);
  return context.diagnostics.has_errors() ? std::nullopt : std::optional(std::move(code));
}

}  // namespace

std::optional<DeviceCode> generate(ir::Module module, const std::string &name,
                                   const CodeOptions &options, Diagnostics &diagnostics) {
  std::optional<emit::Layouts> layouts;
  if (options.is_for_other_host && !options.standalone)
    layouts.emplace(module);
  passes::Context context(module, options, diagnostics);
  run_pipeline(module, context);
  std::optional<DeviceCode> code = print_forms(module, name, context);
  if (code && layouts)
    layouts->add_to(code->description);
  return code;
}

std::optional<DeviceCode> generate_again(ir::Module module, const std::string &name,
                                         const CodeOptions &options, Diagnostics &diagnostics) {
  passes::Context context(module, options, diagnostics);
  run_pipeline_again(module, context);
  return print_forms(module, name, context);
}

}  // namespace cutocl::driver
