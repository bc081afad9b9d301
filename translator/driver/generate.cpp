#include "driver/generate.h"

#include "driver/describe.h"
#include "driver/pipeline.h"
#include "emit/layouts.h"
#include "emit/namer.h"
#include "emit/outline.h"
#include "emit/print_module.h"
#include "emit/selection.h"
#include "ir/builtins.h"
#include "ir/walk.h"
#include "module/features.h"

#include <llvm/ADT/STLExtras.h>

#include <utility>

namespace cutocl::emit {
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

/// Which of the built-ins that a host may replace the file calls.
std::vector<std::string> math_calls(const Outline &outline) {
  std::set<std::string> called;
  for (const Item &item : outline.items)
    if (const auto *chunk = std::get_if<const Chunk *>(&item.definition))
      for (const Mention &mention : (*chunk)->mentions)
        called.insert(mention.word);
    else if (const auto *function = std::get_if<ir::Function *>(&item.definition))
      ir::for_each_expr(std::as_const((*function)->body), [&](const ir::Expr &expr) {
        if (expr.kind == ir::ExprKind::Builtin)
          called.insert(ir::builtin_name(expr));
      });
  std::erase_if(called, [](const std::string &name) {
    return !llvm::is_contained(module::kReplaceableMath, name);
  });
  return {called.begin(), called.end()};
}

/// Puts the faster forms before the kernel's portable one.
void list_forms(module::Kernel &kernel, const ir::Function &function, const Extensions &needs) {
  llvm::append_range(kernel.forms.back().needs, needs);
  const auto add = [&](const char *name, const char *macro, const char *need) {
    module::Form form = {name, {macro}, kernel.forms.back().needs};
    if (!llvm::is_contained(form.needs, need))
      form.needs.emplace_back(need);
    kernel.forms.insert(kernel.forms.end() - 1, form);
  };
  add("nvidia", "CUTOCL_NVIDIA", module::feature::kNvidiaPtx);
  if (llvm::is_contained(function.attributes, "CUTOCL_WARP_KERNEL"))
    add("sub_groups", "CUTOCL_SUB_GROUPS", module::feature::kSubGroups);
}

}  // namespace

std::optional<DeviceCode> generate(ir::Module module, const std::string &name,
                                   const CodeOptions &options, Diagnostics &diagnostics) {
  std::optional<Layouts> layouts;
  if (options.is_for_other_host && !options.standalone)
    layouts.emplace(module);
  passes::Context context(module, options, diagnostics);
  passes::run_pipeline(module, context);
  if (diagnostics.has_errors())
    return std::nullopt;

  SupportLibrary library(device_library_files());
  const Outline outline = make_outline(module, library);
  assign_names(outline);

  DeviceCode code{.description = passes::describe(module, options)};
  code.description.has_hooks = !options.standalone && !options.is_for_other_host;
  code.source = print_module(outline, module.comments, options,
                             code.description.has_hooks ? Hooks(code.description) : Hooks());
  code.description.math_calls = math_calls(outline);
  code.description.name = name;
  code.description.source_checksum = cutocl::module::checksum_of(code.source);
  code.description.build_options = build_options(options);
  const std::vector<ir::Function *> kernels = ir::kernels(module);
  code.description.builds_kernels_apart = builds_kernels_apart(kernels.size());
  for (auto [kernel, function, needs] :
       llvm::zip_equal(code.description.kernels, kernels, outline.kernel_extensions))
    list_forms(kernel, *function, needs);
  if (layouts)
    layouts->add_to(code.description);
  return code;
}

}  // namespace cutocl::emit
