// A need is a feature's word, or else the name of an extension.
#include "program/needs.h"

#include <bit>

#include "device/warps.h"
#include "module/features.h"

namespace cutocl::runtime {
namespace {

namespace feature = module::feature;

std::optional<Lack> lack_unless(bool is_offered, std::string_view what, const Device &device) {
  if (is_offered)
    return std::nullopt;
  return Lack{concat("it needs ", what, ", which '", device.name, "' lacks")};
}

/// Whether the driver will put each warp of such a block in one sub-group, lane by lane.
bool keeps_warps_whole(const Quirks &quirks, const Shape &shape) {
  const auto [x, y, z] = shape.block;
  if (quirks.fills_sub_groups_in_order || x == shape.threads())
    return true;
  if (quirks.walks_odd_blocks_by_column)
    return x >= kWarpSize && std::has_single_bit(x) && (z == 1 || std::has_single_bit(y));
  return x % kWarpSize == 0;
}

std::optional<Lack> lack_of_sub_groups(const Circumstances &given, bool must_be_one_warp) {
  const Device &device = given.device;
  const std::string_view wanted = environment("CUTOCL_SUB_GROUPS");
  if (wanted == "off" || wanted == "16" || wanted == "8")
    return Lack{concat("CUTOCL_SUB_GROUPS is ", wanted)};
  if (warps_of(device) != Warps::SubGroups)
    return lack_unless(false, "sub-groups of 32 or 64 that can shuffle", device);
  if (must_be_one_warp &&
      !(can_require_lanes(device, kWarpSize) && device.has_extension("cl_intel_subgroups")))
    return lack_unless(false, "sub-groups of exactly 32", device);
  if (!keeps_warps_whole(device.quirks, given.shape))
    return Lack{concat("the sub-groups of a block of ", spell(given.shape.block), " are no warps")};
  if (!device.quirks.fills_sub_groups_in_order && wanted != "on" &&
      !given.findings.passes(Probe::ShufflesInWarps))
    return Lack{"a test kernel's shuffles went wrong"};
  return std::nullopt;
}

std::optional<Lack> lack_of_addresses(const Circumstances &given) {
  if (given.has_addresses)
    return std::nullopt;
  const Device &device = given.device;
  return Lack{concat("it follows pointers stored in memory, which needs shared virtual memory; ",
                     device.svm ? "set CUTOCL_MEMORY=svm" : concat("'", device.name, "' has none")),
              cudaErrorNotSupported};
}

std::optional<Lack> lack_of(const std::string &need, const Circumstances &given) {
  const Device &device = given.device;
  if (need == feature::kPrintLog || need == feature::kAddressTable || need == feature::kLockTable ||
      need == feature::kSoftwareDoubles || need == feature::kLaunchQueue ||
      need == feature::kKnownTextures)
    return std::nullopt;
  if (need == feature::kRoughDivision)
    return device.rounds_division ? std::optional(Lack{"the device's division is exact"})
                                  : std::nullopt;
  if (need == feature::kNvidiaPtx)
    return lack_unless(device.quirks.takes_ptx, "NVIDIA's inline PTX", device);
  if (need == feature::kDivergentMeetings)
    return lack_unless(device.quirks.takes_ptx,
                       "a way for only some threads to reach a barrier or warp operation", device);
  if (need == feature::kSkippedBarriers)
    return lack_unless(!device.quirks.miscompiles_barriers,
                       "a compiler that is safe with barriers under branches", device);
  if (need == feature::kPocl)
    return lack_unless(device.quirks.miscompiles_barriers, "PoCL's compiler", device);
  if (need == feature::kSubGroups || need == feature::kWarpsInSubGroups)
    return lack_of_sub_groups(given, /*must_be_one_warp=*/need == feature::kSubGroups);
  if (need == feature::kAddresses)
    return lack_of_addresses(given);
  return lack_unless(device.has_extension(need),
                     need == "cl_khr_fp64" ? "double precision, cl_khr_fp64" : need, device);
}

}  // namespace

unsigned lanes_for_looped_warps(const Circumstances &given) {
  const std::string_view wanted = environment("CUTOCL_SUB_GROUPS");
  const auto threads = static_cast<unsigned>(given.shape.threads());
  if (threads % kWarpSize != 0 || wanted == "off")
    return 0;
  const Shape row = {{1, 1, 1}, {threads, 1, 1}};
  if (given.device.quirks.takes_ptx ||
      !lack_of_sub_groups({given.device, given.findings, row, false}, /*must_be_one_warp=*/false))
    return kWarpSize;
  if (wanted != "8" && may_shuffle_in(given.device, 16) &&
      given.findings.passes(Probe::ShufflesIn16))
    return 16;
  return may_shuffle_in(given.device, 8) && given.findings.passes(Probe::ShufflesIn8) ? 8 : 0;
}

std::optional<Lack> first_lack(const module::Form &form, const Circumstances &given) {
  for (const std::string &need : form.needs)
    if (std::optional<Lack> lack = lack_of(need, given))
      return lack;
  return std::nullopt;
}

}  // namespace cutocl::runtime
