// The table of a chain, and the joining of PTX. launch_bursts.cu runs both on an NVIDIA GPU.
#include <gtest/gtest.h>

#include "program/chain_table.h"
#include "program/ptx_chain.h"

namespace cutocl::runtime {
namespace {

std::string program_with(std::string_view body, std::string_view target = "sm_90") {
  return concat("//\n.version 8.6\n.target ", target, R"(
.address_size 64
.const .align 4 .b8 primes[8] = {2, 0, 0, 0, 3, 0, 0, 0};
.const .align 4 .b8 unused[4];

.entry other()
{
	mov.u32 %r9, %gridid;
}
.entry step(
	.param .u64 .ptr .global .align 4 step_param_0,
	.param .u64 step_param_1
)
{
)",
                body, "\n}\n");
}

PtxChain chain_of(std::string_view body) { return join_ptx({{program_with(body), "step", {32}}}); }

bool has(const PtxChain &chain, std::string_view text) {
  return chain.program.find(text) != std::string::npos;
}

TEST(PtxChain, ReplacesWhatTellsOfTheRealLaunch) {
  const std::vector<std::pair<const char *, const char *>> replacements = {
      {"ld.param.u64 %rd1, [step_param_0];", "ld.shared.u64 %rd1, [cutocl_row+32];"},
      {"ld.param.u64 %rd2, [step_param_1];", "ld.shared.u64 %rd2, [cutocl_zero];"},
      {"mov.u32 %r1, %tid.y;", "mov.u32 %r1, %cutocl_tid_y;"},
      {"mov.u32 %r1, %ctaid.z;", "mov.u32 %r1, %cutocl_ctaid_z;"},
      {"mov.b32 %r1, %envreg3;", "mov.b32 %r1, 0;"},
      {"mov.b32 %r1, %envreg7;", "mov.b32 %r1, %cutocl_nctaid_y;"},
      {"ld.global.nc.f32 %f1, [%rd1];", "ld.global.f32 %f1, [%rd1];"},
      {"@%p7 bar.sync 3; // call", "@%p7 barrier.sync 3; \n"},
      {"@%p1 ret;", "@%p1 bra CUTOCL_ENDED;"}};
  for (const auto &[original, replacement] : replacements) {
    const PtxChain chain = chain_of(original);
    EXPECT_EQ(chain.has_case, std::vector{true}) << original;
    EXPECT_TRUE(has(chain, replacement)) << original;
  }
}

TEST(PtxChain, TakesOnlyTheKernelAndTheTablesThatItNames) {
  const PtxChain chain = chain_of("mov.u64 %rd1, primes;");
  EXPECT_TRUE(has(chain, "{\n.const .align 4 .b8 primes[8] = {2,"));
  EXPECT_FALSE(has(chain, "unused[4]"));
  EXPECT_FALSE(has(chain, "%gridid"));
}

TEST(PtxChain, UsesAFenceThatTheTargetHas) {
  EXPECT_TRUE(has(chain_of("ret;"), "fence.acquire.gpu"));
  EXPECT_TRUE(has(join_ptx({{program_with("ret;", "sm_86"), "step", {32}}}), "fence.acq_rel.gpu"));
}

TEST(PtxChain, LeavesOutWhatItCannotAnswerFor) {
  for (const char *body : {"call.uni helper;", "mov.b32 %r1, %envreg12;", "{\n}\nret;",
                           "mov.u32 %r1, %dynamic_smem_size;", "cvta.param.u64 %rd1, %rd2;"})
    EXPECT_EQ(chain_of(body).has_case, std::vector{false}) << body;
  EXPECT_EQ(join_ptx({{program_with("ret;"), "step", {32}},
                      {program_with("ret;", "sm_90a"), "step", {32}},
                      {program_with("ret;"), "step", {32, 40, 48}},
                      {"\177ELF", "step", {32}}})
                .has_case,
            (std::vector{true, false, false, false}));
}

TEST(PtxChain, StaysQuickToBuild) {
  const auto of_size = [](size_t kibibytes) {
    return PtxKernel{program_with(std::string(kibibytes << 10, ' ')), "step", {32}};
  };
  const PtxKernel large = of_size(45);
  EXPECT_EQ(join_ptx({of_size(50), large, large, large, large, of_size(5)}).has_case,
            (std::vector{false, true, true, true, false, true}));
}

TEST(ChainTable, AlignsEachArgumentAsItsTypeMayNeed) {
  using enum module::ArgumentKind;
  const module::Kernel kernel = {
      .parameters = {{.size = 1}, {.size = 12}, {.size = 8}, {.size = 2}, {.size = 48}},
      .arguments = {{Value, 0}, {Value, 1}, {Pointer, 2}, {Value, 3}, {Value, 4}}};
  EXPECT_EQ(row_layout(kernel), (std::vector<size_t>{32, 36, 48, 56, 64, 112}));
}

TEST(ChainTable, RefusesARowBeyondItsBytesLinksOrBuffers) {
  const auto links_of = [](size_t row_bytes) {
    ChainTable table(ChainTable::kLargest);
    while (table.open_row(0, {{3, 2, 1}, {8, 4, 2}}, row_bytes))
      table.close_row();
    EXPECT_EQ(table.blocks(), 6 * table.links());
    return table.links();
  };
  EXPECT_EQ(links_of(40), kMostLinks);
  EXPECT_EQ(links_of(kLargestRow), 3U);

  ChainTable table(ChainTable::kLargest);
  std::array<char, kChainBuffers + 1> objects = {};
  const auto put = [&](char *object) {
    return table.put_pointer(32, reinterpret_cast<cl_mem>(object), 0);
  };
  for (size_t i = 0; i < kChainBuffers; ++i)
    EXPECT_TRUE(put(&objects.at(i)));
  EXPECT_FALSE(put(&objects.back()));
  EXPECT_TRUE(put(&objects.front()));
  EXPECT_TRUE(put(nullptr));
}

}  // namespace
}  // namespace cutocl::runtime
