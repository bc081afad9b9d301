#include "driver/derived_forms.h"

#include "analysis/kernel/private_bytes.h"
#include "analysis/meetings.h"
#include "analysis/polling.h"
#include "driver/emulating_forms.h"
#include "emit/namer.h"
#include "emit/outline.h"
#include "emit/print_module.h"
#include "module/features.h"
#include "passes/derived/know_textures.h"
#include "passes/derived/look_up_addresses.h"
#include "passes/derived/loop_threads.h"
#include "passes/derived/resume_threads.h"
#include "passes/verify.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

namespace cutocl::driver {
namespace {

using module::Mapping;

/// Any stack has room for so much more in each thread of a block.
constexpr std::uint64_t kUncountedBytes = 2048;
constexpr std::uint64_t kLargestExpansion = 1'000'000;

constexpr const char *kTableSuffix = ", with a table";

/// The nodes of the kernel once the calls that a derived form expands have been expanded.
std::uint64_t expanded_size(ir::Function &kernel, const analysis::Meetings &meetings) {
  const std::vector<ir::Function *> functions = ir::call_order({&kernel});
  const analysis::Polling polling(functions);
  llvm::DenseMap<const ir::Function *, std::uint64_t> sizes;
  std::uint64_t size = 0;
  for (const ir::Function *function : functions) {
    size = 0;
    ir::for_each_expr(function->body,
                      [&](const ir::Expr &expr) { size += 1 + sizes.lookup(expr.function); });
    if (meetings.in(*function) || (kernel.needs_scheduler && polling.waits_in(function)))
      sizes[function] = std::min(size, kLargestExpansion);
  }
  return size;
}

bool shares_memory(const module::Kernel &kernel) {
  return kernel.static_shared_bytes > 0 ||
         llvm::is_contained(llvm::map_range(kernel.arguments, std::mem_fn(&module::Argument::kind)),
                            module::ArgumentKind::DynamicShared);
}

class Deriver {
public:
  Deriver(ir::Module &module, module::Description &description, emit::SupportLibrary &library,
          const passes::Context &context)
      : module_(module), description_(description), library_(library), context_(context),
        hooks_(description.has_hooks ? emit::Hooks(description) : emit::Hooks()) {}

  void run() {
    const analysis::Meetings meetings(module_);
    const std::vector<ir::Function *> kernels = ir::kernels(module_);
    for (ir::Function *function : kernels)
      function->is_kernel = false;
    direct_macros_ = std::exchange(module_.macros, {});
    direct_.insert(kernels.begin(), kernels.end());
    for (auto [kernel, function] : llvm::zip_equal(description_.kernels, kernels)) {
      code_.push_back({&kernel, {{0, function}}});
      // Inline PTX that was not understood may ask where its thread stands.
      if (llvm::any_of(ir::call_order({function}),
                       [](const ir::Function *each) { return analysis::has_inline_ptx(*each); }))
        continue;
      const bool is_derivable = expanded_size(*function, meetings) < kLargestExpansion;
      if (!is_derivable && function->needs_scheduler)
        context_.error(*function, "limit", function->location,
                       "this kernel's threads wait for each other, and it is too large for the "
                       "scheduler once its calls are expanded",
                       "turn repeated calls into loops");
      const bool needs_whole_block = meetings.in(*function) || shares_memory(kernel);
      const auto derive = [&](const ir::Function &direct) {
        if (is_derivable)
          add_form(kernel, direct, needs_whole_block);
      };
      const std::vector<module::Form> direct_forms = kernel.forms;
      derive(*function);
      if (kernel.follows_stored_pointers)
        derive(add_table_forms(kernel, *function, direct_forms));
      add_texture_forms(kernel, *function, direct_forms);
    }
    add_emulating_forms(module_, code_, context_.options, [&](ir::Function &function) {
      return add_source(function, "that emulates");
    });
  }

private:
  /// Gives each direct form a twin that needs no real addresses, and returns the twins' function.
  ir::Function &add_table_forms(module::Kernel &kernel, const ir::Function &function,
                                std::vector<module::Form> forms) {
    ir::Function &twin = passes::derived::look_up_addresses(module_, function);
    direct_.insert(&twin);
    const unsigned source = add_source(twin, "with a table");
    code_.back().functions[source] = &twin;
    for (module::Form &form : forms) {
      form.name += kTableSuffix;
      form.source = source;
      std::ranges::replace(form.needs, std::string(module::feature::kAddresses),
                           std::string(module::feature::kAddressTable));
      kernel.forms.push_back(std::move(form));
    }
    return twin;
  }

  /// Puts a twin of each direct form first, for a host that knows the textures.
  void add_texture_forms(module::Kernel &kernel, const ir::Function &function,
                         std::vector<module::Form> forms) {
    const auto [twin, textures] = passes::derived::know_textures(module_, function);
    if (twin == nullptr)
      return;
    direct_.insert(twin);
    const unsigned source = add_source(*twin, "for known textures");
    code_.back().functions[source] = twin;
    for (module::Form &form : forms) {
      form.name += ", for known textures";
      form.source = source;
      form.needs.emplace_back(module::feature::kKnownTextures);
    }
    kernel.textures = textures;
    kernel.forms.insert(kernel.forms.begin(), forms.begin(), forms.end());
  }

  /// It needs what the last form does, and a split one shares that form's source.
  void add_form(module::Kernel &kernel, const ir::Function &function, bool needs_whole_block) {
    module::Form form = {.needs = kernel.forms.back().needs, .source = kernel.forms.back().source};
    std::erase(form.needs, module::feature::kNvidiaPtx);
    std::optional<passes::derived::Derived> derived;
    if (!function.needs_scheduler && !needs_whole_block) {
      form.name = "split";
      form.mapping = Mapping::Split;
    } else if (!function.needs_scheduler &&
               (derived = passes::derived::loop_threads(module_, function))) {
      form.name = "looped";
      form.mapping = Mapping::Looped;
      if (const std::uint64_t bytes = analysis::private_array_bytes(*derived->kernel);
          bytes > kernel.private_array_bytes + kUncountedBytes)
        kernel.private_array_bytes = bytes;
    } else {
      derived = passes::derived::resume_threads(module_, function);
      form.name = "resumable";
      form.mapping = Mapping::Resumable;
    }
    if (derived) {
      form.shared_bytes = derived->shared_bytes;
      form.frame_bytes = derived->frame_bytes;
      form.source = add_source(*derived->kernel, form.name);
      code_.back().functions[form.source] = derived->kernel;
    }
    if (llvm::is_contained(form.needs, module::feature::kAddressTable))
      form.name += kTableSuffix;
    kernel.forms.push_back(std::move(form));
  }

  /// Prints the kernel alone, and returns the number of that text.
  unsigned add_source(ir::Function &kernel, const std::string &form) {
    kernel.is_kernel = true;
    module_.macros = direct_.contains(&kernel) ? direct_macros_ : std::vector<std::string>();
    if (context_.options.verify)
      passes::verify(module_, passes::Stage::Hoisted, "deriving the form " + form);
    const emit::Outline outline = emit::make_outline(module_, library_);
    emit::assign_names(outline, /*are_kernels_named=*/true);
    description_.sources.push_back(emit::print_module(outline, {}, context_.options, hooks_));
    kernel.is_kernel = false;
    return description_.sources.size();
  }

  ir::Module &module_;
  module::Description &description_;
  emit::SupportLibrary &library_;
  const passes::Context &context_;
  const emit::Hooks hooks_;
  std::vector<KernelCode> code_;
  llvm::DenseSet<const ir::Function *> direct_;  // whose work-items are threads
  std::vector<std::string> direct_macros_;
};

}  // namespace

void add_derived_forms(ir::Module &module, module::Description &description,
                       emit::SupportLibrary &library, const passes::Context &context) {
  Deriver(module, description, library, context).run();
}

}  // namespace cutocl::driver
