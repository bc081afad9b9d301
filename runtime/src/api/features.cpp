// Says which of CUDA's features the current device has itself, for `cutocl devices --test` and
// `cutocl report`.
#include <cutocl/devices.h>

#include <algorithm>

#include "memory/choose_allocator.h"
#include "module/features.h"
#include "program/emulations.h"
#include "program/needs.h"
#include "state/runtime.h"

using namespace cutocl::runtime;

namespace {

/// Asks as a launch does, so that probes and settings count.
bool offers_to_one_warp(const DeviceContext &context, const char *need) {
  Prober prober(context);
  const Shape shape = {{1, 1, 1}, {kWarpSize, 1, 1}};
  return !first_lack({.needs = {need}}, {context.device, prober, shape, false});
}

bool is_native_on(const DeviceContext &context, cutoclFeature feature) {
  const Device &device = context.device;
  switch (feature) {
  case cutoclFeatureWarps:
    return device.quirks.takes_ptx ||
           offers_to_one_warp(context, cutocl::module::feature::kWarpsInSubGroups);
  case cutoclFeatureFloatAtomics:
    return device.quirks.takes_ptx;
  case cutoclFeatureAtomics64:
    return offers_to_one_warp(context, "cl_khr_int64_base_atomics");
  case cutoclFeatureDoubles:
    return offers_to_one_warp(context, "cl_khr_fp64");
  case cutoclFeatureRoundedDivision:
    return device.rounds_division;
  case cutoclFeatureDenormals:
    return device.keeps_denormals;
  case cutoclFeatureManagedMemory:
    return device.is_cpu();
  case cutoclFeatureStoredPointers:
    return runtime().allocator->has_storable_pointers();
  }
  fail(cudaErrorInvalidValue);
}

}  // namespace

int cutoclIsNative(cutoclFeature feature) {
  bool answer = false;
  api([&] { answer = is_native_on(current_context(), feature); });
  return answer;
}

int cutoclPrintEmulations(FILE *out, const char *source, const char *description) {
  return api([&] {
    require(out && source && description);
    const Module module(source, description);
    module.require_undamaged();
    const Context &context = current_context();
    const bool has_addresses =
        choose_allocator(context.device,
                         std::ranges::any_of(module.kernels, &Kernel::reaches_any_memory))
            ->has_storable_pointers();
    Prober prober(context);
    for (const Kernel &kernel : module.kernels)
      for (const auto &[name, meaning] :
           emulations_of(kernel, context.device, prober, has_addresses))
        std::fprintf(out, "%s\t%s\t%s\n", name, meaning.c_str(),
                     kernel.description.source_name.c_str());
  });
}
