#include "passes/common/spaces/infer_address_spaces.h"

#include "ir/build.h"
#include "ir/walk.h"
#include "passes/common/spaces/copy_names.h"
#include "passes/common/spaces/rewriter.h"

#include <algorithm>
#include <utility>

namespace cutocl::passes {
namespace {

using namespace ir;
using namespace spaces;

/// A write that constant memory does not allow, and the constant object that it concerns.
struct Misuse {
  const Analysis::Write *write = nullptr;
  Target object;
  bool stores_address = false;
};

std::vector<Misuse> misuses_of_constant_memory(Analysis &analysis) {
  FlowGraph &graph = analysis.graph();
  const Target stored = graph.target(graph.stored());
  std::vector<Misuse> misuses;
  for (const Analysis::Write &write : analysis.writes()) {
    const Target target = graph.target(write.address);
    if (target.spaces.list() == std::vector{Space::Constant})
      misuses.push_back({&write, target, false});
    // Another kernel could load it, and would take it for a global address.
    else if (write.is_pointer && target.spaces.has(Space::Global) &&
             stored.spaces.has(Space::Constant))
      misuses.push_back({&write, stored, true});
  }
  return misuses;
}

/// A table that holds pointers is in constant memory because they lead to string literals.
bool can_move(const Variable &variable, PointerLayout &layout) {
  return variable.space == Space::Constant &&
         (variable.storage != Storage::Table || !layout.holds_pointers(variable.type));
}

bool move_misused_variables(const Function &kernel, PointerLayout &layout,
                            const CodeOptions &options) {
  Analysis analysis(kernel, layout);
  bool moved = false;
  // The window of constant memory holds no buffer, and means nothing to another kernel.
  if (AddressUses(analysis).needs_windows())
    for (Variable *variable : analysis.module_variables())
      if (can_move(*variable, layout) && analysis.provenance().is_address_taken(*variable) &&
          (variable->storage == Storage::Constant || !options.standalone)) {
        variable->space = Space::Global;
        moved = true;
      }
  for (const Misuse &misuse : misuses_of_constant_memory(analysis))
    for (Variable *variable : analysis.module_variables())
      if (can_move(*variable, layout) &&
          analysis.place_of(*variable).region == misuse.object.region) {
        variable->space = Space::Global;
        moved = true;
      }
  return moved;
}

void settle_constant_memory(const Module &module, PointerLayout &layout,
                            const CodeOptions &options) {
  bool may_move = std::ranges::any_of(
      module.variables, [](const auto &variable) { return variable->space == Space::Constant; });
  while (std::exchange(may_move, false))
    for (const Function *kernel : kernels(module))
      may_move |= move_misused_variables(*kernel, layout, options);
}

/// Once variables have moved, only string literals are left to be misused.
void report_misused_strings(Analysis &analysis, const Context &context) {
  for (const Misuse &misuse : misuses_of_constant_memory(analysis))
    context.error(*misuse.write->function, "string-address", misuse.write->location,
                  misuse.stores_address
                      ? "the address of a string literal may be stored in device memory here, "
                        "where OpenCL allows only global addresses"
                      : "this writes to a string literal",
                  "keep the text in a __device__ array of char");
}

class Specialiser {
public:
  Specialiser(Module &module, PointerLayout &layout, const CodeOptions &options)
      : module_(module), layout_(layout), has_host_addresses_(!options.is_for_other_host),
        generic_(module), host_(module), types_(module, layout, generic_.type()) {}

  void specialise(Function &kernel, Analysis &analysis) {
    types_.use(analysis.graph());
    const AddressUses uses(analysis);
    const bool needs_real_addresses = analysis.follows_stored_pointers() ||
                                      uses.imports_addresses() ||
                                      (has_host_addresses_ && uses.shows_raw_addresses());
    host_.use(has_host_addresses_ && !needs_real_addresses ? &uses : nullptr);
    Rewriter rewriter(analysis, uses, layout_, types_, generic_, host_);
    generic_.use_tags();
    for (Variable *variable : analysis.module_variables())
      if (layout_.holds_pointers(variable->type))
        rewriter.replace(*variable, specialised(*variable, analysis, rewriter));
    if (uses.needs_windows())
      generic_.use_windows(rewriter.local_neighbour());
    llvm::DenseMap<const Function *, Function *> kept;
    for (Function *copy : call_order({&analysis.kernel()})) {
      rewriter.rewrite(*copy);
      if (copy == &analysis.kernel())
        host_.declare_buffers(*copy, [&](Variable &variable) { return rewriter.locate(variable); });
      else
        host_.pass_buffers(*copy);
      for_each_expr(copy->body, [&](Expr &expr) {
        if (Function *callee = kept.lookup(expr.function))
          expr.function = callee;
      });
      if (copy != &analysis.kernel())
        kept[copy] = &keep(analysis.original(*copy), *copy);
    }
    Function rewritten = std::exchange(clone(module_, analysis.kernel()), {});
    receive_generic_parameters(rewritten, kernel);
    rewritten.interface.follows_stored_pointers = needs_real_addresses;
    rewritten.interface.crosses_buffers = uses.crosses_buffers();
    kernel = std::move(rewritten);
  }

  void finish() {
    for (auto &[original, copies] : functions_)
      name_copies(copies, original->parameters.size());
    types_.name_copies();
    // Other variables and the host know a buffer by its identity, so the original stays in use.
    llvm::DenseMap<const Variable *, Variable *> originals;
    for (const auto &[original, copies] : variables_)
      if (is_buffer(*original)) {
        original->type = copies.front()->type;
        originals[copies.front()] = original;
      }
    for (Function *function : call_order(kernels(module_)))
      for_each_expr(function->body, [&](Expr &expr) {
        if (Variable *original = originals.lookup(expr.variable))
          expr.variable = original;
      });
  }

private:
  using Copies = std::map<Fingerprint, Function *>;

  static bool is_buffer(const Variable &variable) {
    return variable.space == Space::Global || variable.storage == Storage::Constant;
  }

  Variable &specialised(Variable &variable, Analysis &analysis, Rewriter &rewriter) {
    const TypeRef type =
        types_.object(variable.type, is_buffer(variable) ? Target{} : analysis.place_of(variable));
    std::vector<Variable *> &copies = variables_[&variable];
    for (Variable *copy : copies)
      if (same_type(copy->type, type))
        return *copy;
    Variable &copy = *copies.emplace_back(&module_.add(variable));
    copy.type = type;
    copy.symbol.clear();
    if (copy.initializer && !is_buffer(variable)) {
      rewriter.rewrite(analysis.initializer(variable));
      copy.initializer = analysis.initializer(variable);
    }
    return copy;
  }

  Function &keep(const Function &original, const Function &copy) {
    Function *&known = functions_[&original][fingerprint_of(copy)];
    if (known == nullptr)
      known = &clone(module_, copy);
    return *known;
  }

  /// The host passes a buffer, even if the kernel later points the parameter elsewhere.
  void receive_generic_parameters(Function &kernel, const Function &original) {
    for (size_t i = 0; i < kernel.parameters.size(); ++i) {
      Variable &generic = *kernel.parameters[i];
      const TypeRef &declared = original.parameters[i]->type;
      if (!is_pointer(declared) || is_pointer(generic.type))
        continue;
      Variable &buffer = module_.add(generic);
      buffer.type = types_.object(declared);
      generic.name += "_generic";
      kernel.parameters[i] = &buffer;
      kernel.body.insert(kernel.body.begin(), declare(generic, generic_.tag(use(buffer), true)));
    }
  }

  /// Only the `declared` parameters count, since some copies have gained others.
  void name_copies(const Copies &copies, size_t declared) {
    std::vector<std::vector<TypeRef>> signatures;
    for (const auto &[fingerprint, copy] : copies) {
      signatures.emplace_back();
      for (size_t i = 0; i < declared; ++i)
        signatures.back().push_back(copy->parameters[i]->type);
    }
    const std::vector<std::string> suffixes = distinguishing_suffixes(signatures, generic_.type());
    auto suffix = suffixes.begin();
    for (const auto &[fingerprint, copy] : copies)
      copy->name += *suffix++;
  }

  Module &module_;
  PointerLayout &layout_;
  bool has_host_addresses_;  // a host of kernels alone knows memory only as buffers
  GenericPointers generic_;
  HostAddresses host_;
  SpecialisedTypes types_;
  std::unordered_map<const Function *, Copies> functions_;
  std::unordered_map<Variable *, std::vector<Variable *>> variables_;
};

}  // namespace

void infer_address_spaces(Module &module, Context &context) {
  PointerLayout layout;
  settle_constant_memory(module, layout, context.options);
  Specialiser specialiser(module, layout, context.options);
  for (Function *kernel : kernels(module)) {
    Analysis analysis(*kernel, layout);
    report_misused_strings(analysis, context);
    if (!context.diagnostics.has_errors())
      specialiser.specialise(*kernel, analysis);
  }
  specialiser.finish();
}

}  // namespace cutocl::passes
