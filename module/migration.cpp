// The one place that reads generated text. What it knows of that text is frozen with the version.
#include "module/migration.h"

#include <nlohmann/json.hpp>

#include "module/description.h"
#include "module/features.h"

namespace cutocl::module {
namespace {

constexpr size_t kMostKernelsBuiltTogether = 4;

/// The text meets PoCL's faults by that compiler's own macros, so the portable form serves it too.
nlohmann::ordered_json forms_of(const nlohmann::ordered_json &kernel, bool has_warp_kernels) {
  auto needs = kernel.value("extensions", std::vector<std::string>());
  if (kernel.value("follows_stored_pointers", false))
    needs.emplace_back(feature::kAddresses);
  auto forms = nlohmann::ordered_json::array();
  const auto add = [&](const char *name, const char *macro, const char *need) {
    std::vector<std::string> all = needs;
    std::erase(all, need);
    all.emplace_back(need);
    forms.push_back({{"name", name}, {"macros", std::vector{macro}}, {"needs", all}});
  };
  add("nvidia", "CUTOCL_NVIDIA", feature::kNvidiaPtx);
  if (has_warp_kernels)
    add("sub_groups", "CUTOCL_SUB_GROUPS", feature::kSubGroups);
  forms.push_back({{"name", "portable"}, {"needs", needs}});
  return forms;
}

}  // namespace

void migrate_from_version_1(nlohmann::ordered_json &description, std::string_view source) {
  const auto has = [&](std::string_view part) { return source.find(part) != source.npos; };
  description["builds_kernels_apart"] =
      description.contains("kernels") && description["kernels"].size() > kMostKernelsBuiltTogether;
  for (const auto &[name, is_for_doubles] : kReplaceableMath)
    if (has(std::string(name) + '(') && (!is_for_doubles || has("cl_khr_fp64")))
      description["math_calls"].push_back(name);
  const bool has_warp_kernels = has("CUTOCL_WARP_KERNEL");
  if (description.contains("kernels"))
    for (auto &kernel : description["kernels"])
      kernel["forms"] = forms_of(kernel, has_warp_kernels);
}

}  // namespace cutocl::module
