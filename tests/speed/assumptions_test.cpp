// That the facts of a launch reach the compiler. The kernel reports what it was built with, so its
// variants give other results than it does. Needs CUTOCL_SPECIALISE=eager.
#include <cuda_runtime_api.h>
#include <cutocl/module.h>
#include <gtest/gtest.h>

#include "module/description.h"

namespace {

constexpr const char *kRevealing = R"(
#ifndef CUTOCL_FIX
#define CUTOCL_FIX(position, integer)
#define CUTOCL_RESTRICT(position)
#endif
#define QUOTED(text) #text
#define LENGTH(macro) (sizeof QUOTED(macro) - 1)

__kernel void reveal(__global int *out, __global const int *CUTOCL_RESTRICT(1) in, int size) {
  size = 0;
  CUTOCL_FIX(2, size);
  out[0] = size;
  out[1] = LENGTH(CUTOCL_RESTRICT(1)) >= LENGTH(restrict);
  out[2] = LENGTH(__kernel) > sizeof "reqd_work_group_size";
#ifdef CUTOCL_FIXES_BLOCK
  out[3] = sizeof(char[get_local_size(1)]);
#endif
}

// Its hooks are elsewhere, and it must build too.
__kernel void neighbour(__global const int *CUTOCL_RESTRICT(0) in, int mode) { CUTOCL_FIX(1, mode); }
)";

struct Revealed {
  int size = 0, is_restrict = 0, has_required_size = 0, rows = 0;

  bool operator==(const Revealed &) const = default;
};

cutocl::module::Description describe_revealing() {
  using enum cutocl::module::ArgumentKind;
  const cutocl::module::Parameter pointer = {"p", "pointer", 8, 8}, number = {"n", "int", 4, 4};
  return {.kernels = {{.name = "reveal",
                       .symbol = "reveal",
                       .parameters = {pointer, pointer, number},
                       .arguments = {{Pointer},
                                     {.kind = Pointer, .parameter = 1, .is_read_only = true},
                                     {.parameter = 2, .is_mode = true, .is_size = true}},
                       .has_fixable_block = true,
                       .forms = {{"portable"}}},
                      {.name = "neighbour",
                       .parameters = {pointer, number},
                       .arguments = {{.kind = Pointer, .is_read_only = true},
                                     {.parameter = 1, .is_mode = true}},
                       .forms = {{"portable"}}}},
          .has_hooks = true,
          .source_checksum = cutocl::module::checksum_of(kRevealing)};
}

Revealed reveal(const cutocl::module::Description &description, bool is_in_place = false) {
  constexpr size_t kTooLargeToShareABuffer = 1 << 20;
  const std::string json = to_json(description);
  cutoclModule_t module = cutoclRegisterModule(kRevealing, json.c_str());
  void *out = nullptr, *in = nullptr;
  cudaMalloc(&out, kTooLargeToShareABuffer);
  cudaMalloc(&in, kTooLargeToShareABuffer);
  cudaMemset(out, 0, sizeof(Revealed));
  int size = 777;
  void *arguments[] = {static_cast<void *>(&out), static_cast<void *>(is_in_place ? &out : &in),
                       &size};
  // Too many threads for NVIDIA's variants to leave the required size out.
  const unsigned grid[] = {60000, 1, 1}, block[] = {2, 3, 1};
  cutoclPushLaunch(grid, block, 0, nullptr);
  cutoclLaunch(module, "reveal", arguments);
  Revealed revealed;
  cudaMemcpy(&revealed, out, sizeof revealed, cudaMemcpyDeviceToHost);
  cudaFree(out);
  cudaFree(in);
  cutoclUnregisterModule(module);
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);
  return revealed;
}

TEST(Assumptions, EachFactReachesTheCompiler) {
  EXPECT_EQ(reveal(describe_revealing()), (Revealed{777, 1, 1, 3}));
}

TEST(Assumptions, APointerToWrittenMemoryIsNotRestrict) {
  EXPECT_EQ(reveal(describe_revealing(), /*is_in_place=*/true), (Revealed{777, 0, 1, 3}));
}

TEST(Assumptions, ASourceWithoutHooksGetsOnlyItsBlock) {
  cutocl::module::Description description = describe_revealing();
  description.has_hooks = false;
  EXPECT_EQ(reveal(description), (Revealed{0, 0, 1, 3}));
}

}  // namespace
