// There are two steps, since a device may have doubles and lack the rest. The first corrects
// divisions and locks atomics, each only where the device's macros ask for it. The second also
// softens doubles.
#include "driver/emulating_forms.h"

#include "emit/extensions.h"
#include "module/features.h"
#include "passes/target/emulate/correct_divisions.h"
#include "passes/target/emulate/lock_atomics.h"
#include "passes/target/emulate/soften_doubles.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::driver {
namespace {

using module::Form;
namespace feature = module::feature;

struct Candidate {
  const KernelCode *code = nullptr;
  std::vector<Form> originals;
  bool divides = false, locks = false, has_doubles = false;

  /// All of a kernel's functions do the same arithmetic.
  [[nodiscard]] ir::Function &any_function() const {
    return *code->functions.at(originals.front().source);
  }
};

Candidate candidate_for(const KernelCode &code, const CodeOptions &options) {
  Candidate candidate = {&code};
  // NVIDIA's devices lack nothing.
  for (const Form &form : code.kernel->forms)
    if (!llvm::is_contained(form.needs, feature::kNvidiaPtx))
      candidate.originals.push_back(form);
  if (candidate.originals.empty())
    return candidate;
  ir::Function &function = candidate.any_function();
  candidate.divides = passes::needs_rounded_division(function, options);
  candidate.locks = passes::has_wide_atomics(function);
  candidate.has_doubles = llvm::is_contained(candidate.originals.front().needs, emit::kFp64);
  return candidate;
}

/// The original forms, over the functions as they now are.
std::vector<Form> reprinted(const Candidate &candidate, AddSource add_source) {
  std::vector<Form> forms = candidate.originals;
  std::map<unsigned, unsigned> sources;
  for (Form &form : forms) {
    if (!sources.contains(form.source))
      sources[form.source] = add_source(*candidate.code->functions.at(form.source));
    form.source = sources[form.source];
    std::erase_if(form.needs, [](const auto &need) { return need.starts_with("cl_khr_int64_"); });
    if (candidate.locks)
      form.needs.emplace_back(feature::kLockTable);
  }
  return forms;
}

/// Rough division is no need that the original forms could have, as a source that has been edited
/// would then have no form at all. So the corrected forms come first, and need the lack.
void add_first_step(const Candidate &candidate, AddSource add_source) {
  std::vector<Form> &forms = candidate.code->kernel->forms;
  std::vector<Form> corrected;
  for (Form &form : reprinted(candidate, add_source)) {
    if (candidate.divides) {
      corrected.push_back(form);
      corrected.back().name += ", corrected";
      corrected.back().needs.emplace_back(feature::kRoughDivision);
    }
    if (candidate.locks) {
      form.name += ", locking";
      forms.push_back(std::move(form));
    }
  }
  forms.insert(forms.begin(), corrected.begin(), corrected.end());
}

void add_second_step(const Candidate &candidate, AddSource add_source) {
  const bool computes = passes::computes_in_software(candidate.any_function());
  for (Form &form : reprinted(candidate, add_source)) {
    form.name += ", soft";
    std::erase(form.needs, emit::kFp64);
    if (computes)
      form.needs.emplace_back(feature::kSoftwareDoubles);
    candidate.code->kernel->forms.push_back(std::move(form));
  }
}

/// Runs a pass over all that the candidates reach.
void transform(const std::vector<Candidate> &candidates, llvm::function_ref<void()> pass) {
  const auto mark = [&](bool is_kernel) {
    for (const Candidate &candidate : candidates)
      for (const Form &form : candidate.originals)
        candidate.code->functions.at(form.source)->is_kernel = is_kernel;
  };
  mark(true);
  pass();
  mark(false);
}

}  // namespace

void add_emulating_forms(ir::Module &module, const std::vector<KernelCode> &kernels,
                         const CodeOptions &options, AddSource add_source) {
  std::vector<Candidate> candidates;
  for (const KernelCode &code : kernels)
    if (Candidate each = candidate_for(code, options);
        each.divides || each.locks || each.has_doubles)
      candidates.push_back(std::move(each));
  transform(candidates, [&] {
    passes::correct_divisions(module, options);
    passes::lock_atomics(module);
  });
  for (const Candidate &candidate : candidates)
    if (candidate.divides || candidate.locks)
      add_first_step(candidate, add_source);

  std::erase_if(candidates, [](const Candidate &candidate) {
    return !candidate.has_doubles || !passes::can_soften(candidate.any_function());
  });
  transform(candidates, [&] { passes::soften_doubles(module, options); });
  for (const Candidate &candidate : candidates)
    add_second_step(candidate, add_source);
}

}  // namespace cutocl::driver
