// Which form, options and refusal each driver gets.
#include <gtest/gtest.h>

#include <filesystem>

#include "made_up.h"
#include "program/mesa_builtins.h"
#include "program/program_cache.h"
#include "program/ranges.h"

namespace {

using namespace made_up;

Request block_of(unsigned x, unsigned y = 1, unsigned z = 1) { return {{{1, 1, 1}, {x, y, z}}}; }

bool has_part(const std::string &text, const char *part) {
  return text.find(part) != std::string::npos;
}

class Plans : public testing::Test {
protected:
  Plan plan(const Device &device, const Request &request = block_of(128)) {
    return plan_launch(device, verdicts, modules.add("", to_json(description)).kernels[0], request);
  }

  std::string form(const Device &device, const Request &request = block_of(128)) {
    return plan(device, request).form->name;
  }

  Error refusal(const Device &device, const Request &request = block_of(128)) try {
    plan(device, request);
    return {cudaSuccess};
  } catch (const Error &error) {
    return error;
  }

  module::Description description = warp_module();
  Verdicts verdicts;
  Modules modules;
};

TEST_F(Plans, NvidiaGetsItsOwnOptions) {
  description.builds_kernels_apart = true;
  Request request = block_of(1024);
  request.has_offsets = true;
  const Plan chosen = plan(nvidia(), request);
  EXPECT_EQ(chosen.options, "-cl-std=CL1.2 -w -DCUTOCL_NVIDIA -DCUTOCL_NVIDIA_ARCH=90 "
                            "-DCUTOCL_NVIDIA_TRAPS -cl-fp32-correctly-rounded-divide-sqrt "
                            "-cl-nv-maxrregcount=64 -DCUTOCL_OFFSETS -DCUTOCL_ONLY=0");
  EXPECT_EQ(chosen.prologue, "");
}

TEST_F(Plans, OthersGetOnlyTheOptionsThatTheyTake) {
  EXPECT_EQ(plan(mali()).options, "-cl-std=CL1.2 -w -DCUTOCL_ROUGH_DIVISION");
  EXPECT_EQ(plan(pocl()).options, "-cl-std=CL1.2 -w -cl-fp32-correctly-rounded-divide-sqrt");
  EXPECT_EQ(
      plan(arc()).options,
      "-cl-std=CL1.2 -w -DCUTOCL_ROUGH_DIVISION -DCUTOCL_CLOCK_KHZ=2000000 -DCUTOCL_SUB_GROUPS");
  EXPECT_EQ(plan(rusticl_on_amd()).options,
            "-cl-std=CL1.2 -w -DCUTOCL_ROUGH_DIVISION -DCUTOCL_CLOCK_KHZ=2000000 "
            "-DCUTOCL_TICK_NS=10 -Dstatic= -DCUTOCL_SUB_GROUPS");
}

TEST_F(Plans, AmdUsesItsWavefrontsForAnyBlockWithoutAProbe) {
  for (const Device &device : {rocm(32), rocm(64), rusticl_on_amd()})
    EXPECT_EQ(form(device, block_of(24, 5)), "sub_groups") << device.name;
  EXPECT_TRUE(verdicts.asked.empty());
}

TEST_F(Plans, SubGroupsThatHoldNoWarpAreNotUsed) {
  for (const Device &device : {mali(), rusticl_on_cpu(), pocl("7.1")}) {
    EXPECT_EQ(form(device), "portable") << device.name;
    EXPECT_TRUE(has_part(plan(device).reason, "not 'sub_groups': it needs sub-groups of 32 or 64"));
  }
}

TEST_F(Plans, IntelUsesSubGroupsOnlyWhereTheyAreWarps) {
  for (const Request &request : {block_of(96), block_of(64, 3), block_of(32, 2, 3)})
    EXPECT_EQ(form(arc(), request), "sub_groups") << spell(request.shape.block);
  for (const Request &request : {block_of(96, 2), block_of(16, 16), block_of(32, 3, 2)})
    EXPECT_EQ(form(arc(), request), "portable") << spell(request.shape.block);
  verdicts.is_sound = false;
  EXPECT_EQ(form(iris_xe()), "portable");
}

TEST_F(Plans, OnlyIntelsNewerChipsMayDoubleTheirRegisters) {
  const Device newer = intel("Arc B580", 1024, false, "cl_intel_subgroup_2d_block_io");
  EXPECT_TRUE(has_part(plan(newer).options, "large-GRF"));
  EXPECT_FALSE(has_part(plan(arc()).options, "large-GRF"));
}

TEST_F(Plans, IntelIsToldOfRealAddresses) {
  EXPECT_TRUE(has_part(plan(arc(), {.has_addresses = true}).options, "-cl-intel-greater-than-4GB"));
  description.build_options = {"-cl-intel-greater-than-4GB-buffer-required"};
  EXPECT_TRUE(has_part(plan(iris_xe()).options, "-cl-intel"));
  EXPECT_FALSE(has_part(plan(rocm(), {.has_addresses = true}).options, "-cl-intel"));
}

TEST_F(Plans, AnOlderSourceNeedsSubGroupsOfExactlyAWarp) {
  description = warp_module(module::feature::kSubGroups);
  EXPECT_EQ(form(iris_xe()), "sub_groups");
  EXPECT_EQ(form(rocm(32)), "portable");
  EXPECT_EQ(form(rusticl_on_amd()), "portable");
}

TEST_F(Plans, AnUnknownNeedPassesAFormOver) {
  description = warp_module("cutocl_of_the_future");
  EXPECT_EQ(form(rocm()), "portable");
}

TEST_F(Plans, LargeBlocksRequireTheirSize) {
  EXPECT_FALSE(plan(rocm(), block_of(256)).requires_block);
  const Plan large = plan(rocm(), block_of(32, 16, 2));
  EXPECT_TRUE(has_part(large.prologue, "reqd_work_group_size"));
  EXPECT_TRUE(has_part(large.options, "_X=32 -DCUTOCL_BLOCK_Y=16 -DCUTOCL_BLOCK_Z=2"));

  Request request = block_of(1024);
  EXPECT_FALSE(plan(rusticl_on_amd(), request).requires_block);
  request.kernel_block_limit = 512;
  EXPECT_TRUE(plan(rusticl_on_amd(), request).requires_block);
}

/// With a last form of the given mapping, which holds for the empty source that these tests use.
module::Description with_last_form(module::Mapping mapping) {
  module::Description description = warp_module();
  description.source_checksum = module::checksum_of("");
  description.kernels[0].forms.push_back({.name = "last", .mapping = mapping});
  return description;
}

TEST_F(Plans, WhatDoesNotFitIsLooped) {
  using Group = std::array<unsigned, 3>;
  description = with_last_form(module::Mapping::Looped);
  EXPECT_EQ(form(iris_xe(), block_of(512)), "sub_groups");
  EXPECT_EQ(plan(iris_xe(), block_of(1024)).group, (Group{256, 1, 1}));
  EXPECT_EQ(plan(iris_xe(), block_of(600)).group, (Group{224, 1, 1}));
  EXPECT_EQ(plan(pocl(), block_of(16, 16)).group, (Group{1, 1, 1}));
  EXPECT_FALSE(plan(iris_xe(), block_of(1024)).is_spilled);
  description.kernels[0].static_shared_bytes = 48 << 10;
  description.kernels[0].forms.back().shared_bytes = 48 << 10;
  EXPECT_TRUE(plan(mali()).is_spilled);

  description = with_last_form(module::Mapping::Split);
  EXPECT_EQ(plan(iris_xe(), block_of(40, 25)).group, (Group{40, 5, 1}));
}

TEST_F(Plans, NarrowSubGroupsShareEachWarp) {
  description = with_last_form(module::Mapping::Looped);
  EXPECT_TRUE(has_part(plan(mali(), block_of(256)).options, "ITEMS=128u -DCUTOCL_LANES=16"));
  EXPECT_TRUE(has_part(plan(rusticl_on_cpu(), block_of(96)).options, "ITEMS=24u -DCUTOCL_LANES=8"));
  EXPECT_EQ(plan(iris_xe(), block_of(1024)).lanes, 32);
  EXPECT_EQ(plan(pocl(), block_of(256)).lanes, 0);
  EXPECT_EQ(form(mali(), block_of(40)), "portable");
  verdicts.is_sound = false;
  EXPECT_EQ(form(mali(), block_of(256)), "portable");
}

TEST_F(Plans, AnEditedSourceNeverRunsAnotherForm) {
  description = with_last_form(module::Mapping::Looped);
  description.source_checksum = module::checksum_of("before the edit");
  EXPECT_EQ(form(pocl()), "portable");
  EXPECT_TRUE(has_part(refusal(iris_xe(), block_of(1024)).message,
                       "allows 512 threads a block, not 1024; its other forms are out of date"));
}

TEST_F(Plans, RefusalsNameTheirCause) {
  EXPECT_EQ(refusal(iris_xe(), block_of(1024)).message,
            "cannot launch 'sum': 'Iris Xe' allows 512 threads a block, not 1024");
  EXPECT_TRUE(has_part(refusal(clover()).message, "has OpenCL C 1.1, and kernels need 1.2"));

  description = warp_module(module::feature::kWarpsInSubGroups, {"cl_khr_fp64"});
  EXPECT_EQ(refusal(mali()).message,
            "cannot launch 'sum': it needs double precision, cl_khr_fp64, which 'Mali-G610' lacks");
  EXPECT_EQ(refusal(mali()).code, cudaErrorNoKernelImageForDevice);

  description = warp_module(module::feature::kWarpsInSubGroups, {module::feature::kAddresses});
  EXPECT_EQ(refusal(mali()).code, cudaErrorNotSupported);
}

TEST_F(Plans, OnlyPocl7IsProbedForItsLoads) {
  verdicts.is_sound = false;
  EXPECT_EQ(refusal(pocl()).code, cudaSuccess);
  EXPECT_EQ(refusal(pocl("7.1")).code, cudaErrorNotSupported);
  verdicts.is_sound = true;
  EXPECT_TRUE(has_part(plan(pocl("7.1")).options, "-DCUTOCL_LOADS_ARE_KEPT"));
}

TEST(MesaBuiltins, ReplaceOnlyWhatTheSourceCallsAndTheDriverGetsWrong) {
  const Quirks older = rusticl_on_amd("25.0.7-2").quirks, newer = rusticl_on_amd().quirks;
  EXPECT_TRUE(has_part(mesa_builtins_for(older, "convert_float_rtp(x)"), "convert_float_rtp"));
  EXPECT_EQ(mesa_builtins_for(newer, "convert_float_rtp(x)"), "");
  EXPECT_TRUE(has_part(mesa_builtins_for(newer, "tgamma(x)"), "#define tgamma"));
  EXPECT_EQ(mesa_builtins_for(newer, "my_tgamma(x) + tgammas[0] + fma(x, x, x)"), "");
}

TEST_F(Plans, AMesaThatLosesStructsIsRefusedOnlyTheirKernels) {
  verdicts.is_sound = false;
  EXPECT_EQ(refusal(rusticl_on_amd("25.0.7")).code, cudaSuccess);
  description.kernels[0].reassigns_structs = true;
  EXPECT_TRUE(has_part(refusal(rusticl_on_amd("25.0.7")).message, "assigns to a whole struct"));
  EXPECT_EQ(refusal(rusticl_on_amd()).code, cudaSuccess);
  verdicts.is_sound = true;
  EXPECT_EQ(refusal(rusticl_on_amd("25.2.8")).code, cudaSuccess);
}

TEST(Ranges, RocmGetsNoGlobalSizeBeyond32Bits) {
  const Shape widest = {{0x7fffffff, 2, 1}, {1000, 1, 1}};
  size_t blocks = 0;
  for (const NdRange &part : ranges_of(rocm(), widest)) {
    EXPECT_LE(part.global[0], UINT32_MAX);
    EXPECT_EQ(part.offset[0], blocks);
    blocks += part.global[0] / 1000;
  }
  EXPECT_EQ(blocks, 0x7fffffff);
  EXPECT_EQ(ranges_of(rocm(), {{0xffffffff / 255, 1, 1}, {255, 1, 1}}).size(), 1);
  EXPECT_EQ(ranges_of(nvidia(), widest).size(), 1);
}

TEST(Choice, CloverNeverOutranksAUsableDevice) {
  unsetenv("CUTOCL_DEVICE");
  EXPECT_EQ(choose_devices({clover(), pocl()}), std::vector<size_t>{1});
  EXPECT_EQ(choose_devices({clover(), pocl(), iris_xe(), rocm()}), std::vector<size_t>{3});
}

TEST(Cache, KeepsApartWhatTheEnvironmentChanges) {
  const std::string folder = concat(testing::TempDir(), "cutocl-plans-", getpid());
  setenv("CUTOCL_CACHE", folder.c_str(), 1);
  const ProgramCache::Key key = {"source", 1, "options", "prologue"};
  ProgramCache(rocm()).store(key, "binary");
  EXPECT_EQ(ProgramCache(rocm()).load(key), "binary");
  EXPECT_EQ(ProgramCache(rocm()).load({"source", 1, "options", "another"}), "");
  EXPECT_EQ(ProgramCache(rocm(32)).load(key), "");
  Device richer = rocm();
  richer.extensions += "cl_khr_fp16 ";
  EXPECT_EQ(ProgramCache(richer).load(key), "");
  setenv("AMD_OCL_BUILD_OPTIONS_APPEND", "-O0", 1);
  EXPECT_EQ(ProgramCache(rocm()).load(key), "");
  unsetenv("CUTOCL_CACHE");
  std::filesystem::remove_all(folder);
}

}  // namespace
