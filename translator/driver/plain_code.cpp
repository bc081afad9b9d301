#include "driver/plain_code.h"

#include "driver/describe.h"
#include "driver/pipeline.h"
#include "emit/namer.h"
#include "emit/work_items.h"
#include "ir/builtins.h"
#include "ir/walk.h"
#include "module/features.h"
#include "passes/readable/use_vector_operators.h"
#include "passes/target/merge/variants.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::driver {
namespace {

/// A port that is built without the translator gets these at the start of every kernel.
bool opens_kernel(const ir::Stmt &stmt) {
  using enum ir::Builtin;
  return stmt.expr && llvm::is_contained({KeepLoadedValues, KeepThreadsApart, KeepLoopsApart},
                                         stmt.expr->builtin);
}

}  // namespace

PlainFacts plain_facts_of(ir::Function &kernel) {
  bool diverges = kernel.needs_scheduler, misleads_pocl = false;
  for (ir::Function *function : ir::call_order({&kernel})) {
    misleads_pocl |= !function->noinline_condition.empty() && !function->is_kernel &&
                     function->noinline_condition.find(ir::kPocl.macro) != std::string::npos;
    ir::for_each_stmt(function->body, [&](ir::Stmt &stmt) {
      if (stmt.kind != ir::StmtKind::Variant)
        return;
      const ir::Block &written = passes::arm_for(stmt, ir::kNvidia);
      const ir::Block &for_pocl = passes::arm_for(stmt, ir::kPocl);
      diverges |= &written != &passes::arm_for(stmt, ir::kPortable);
      misleads_pocl |=
          &written != &for_pocl && !(written.empty() && llvm::all_of(for_pocl, opens_kernel));
    });
  }
  PlainFacts facts = {kernel.needs_scheduler};
  if (diverges || misleads_pocl)
    facts.needs.emplace_back(diverges ? module::feature::kDivergentMeetings
                                      : module::feature::kSkippedBarriers);
  return facts;
}

void keep_plain_facts(module::Description &description, const PlainFactsBySymbol &facts,
                      const std::vector<emit::Extensions> &of_kernels) {
  using namespace module::feature;
  emit::Extensions extensions;
  for (const emit::Extensions &own : of_kernels)
    extensions.insert(own.begin(), own.end());
  for (module::Kernel &kernel : description.kernels) {
    const PlainFacts &own = facts.at(kernel.symbol);
    kernel.needs_scheduler = own.needs_scheduler;
    kernel.has_fixable_block = false;
    kernel.textures.clear();
    for (module::Argument &argument : kernel.arguments)
      argument.is_read_only = argument.is_mode = argument.is_size = false;
    std::vector<std::string> needs(extensions.begin(), extensions.end());
    for (const char *need : {kPrintLog, kLaunchQueue, kAddresses})
      if (llvm::any_of(kernel.forms,
                       [&](const auto &form) { return llvm::is_contained(form.needs, need); }))
        needs.emplace_back(need);
    kernel.forms = {{std::string(ir::kNvidia.name), {std::string(ir::kNvidia.macro)}, needs},
                    {std::string(ir::kPortable.name), {}, needs}};
    if (!extensions.contains(kNvidiaPtx))
      kernel.forms.front().needs.emplace_back(kNvidiaPtx);
    llvm::append_range(kernel.forms.back().needs, own.needs);
  }
  description = {.name = description.name,
                 .kernels = std::move(description.kernels),
                 .variables = std::move(description.variables),
                 .build_options = description.build_options,
                 .child_kernels = description.child_kernels};
}

emit::Outline outline_for_reader(ir::Module &module, emit::SupportLibrary &library,
                                 passes::Context &context) {
  passes::use_vector_operators(module, context);
  emit::name_work_items(module);
  emit::Outline outline = emit::make_outline(module, library, context.options.style);
  emit::assign_names(outline);
  return outline;
}

std::optional<PlainCode> generate_plain(ir::Module module, const std::string &name,
                                        const PlainFactsBySymbol &facts, const CodeOptions &options,
                                        Diagnostics &diagnostics) {
  passes::Context context(module, options, diagnostics);
  if (!diagnostics.has_errors())
    run_pipeline(module, context);
  if (diagnostics.has_errors())
    return std::nullopt;
  PlainCode code = {.description = describe(module, options)};
  code.description.name = name;
  const std::vector<ir::Function *> kernels = ir::kernels(module);
  for (ir::Function *kernel : kernels)
    std::erase(kernel->attributes, "CUTOCL_WARP_KERNEL");

  emit::SupportLibrary library(emit::device_library_files());
  const emit::Outline outline = outline_for_reader(module, library, context);
  for (const auto &[kernel, function] : llvm::zip_equal(code.description.kernels, kernels)) {
    kernel.name = function->name;
    for (const auto &[argument, parameter] :
         llvm::zip_equal(kernel.arguments, function->parameters))
      argument.name = parameter->name;
  }
  keep_plain_facts(code.description, facts, outline.kernel_extensions);
  code.texts = emit::print_port(outline, module.comments, options);
  return code;
}

}  // namespace cutocl::driver
