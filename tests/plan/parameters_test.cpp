// Packed arguments, and constants as values. many_pointers.cu and changing_constants.cu run
// such kernels on an NVIDIA GPU.
#include <gtest/gtest.h>

#include "program/assume.h"
#include "program/facts.h"
#include "program/pack.h"
#include "program/ptx_parameters.h"

namespace cutocl::runtime {
namespace {

const module::Kernel kAxpy = {.name = "axpy",
                              .parameters = {{.size = 1}, {.size = 12}},
                              .arguments = {{module::ArgumentKind::Value, 0},
                                            {module::ArgumentKind::Value, 1},
                                            {module::ArgumentKind::Variable},
                                            {module::ArgumentKind::Pointer}}};

constexpr const char *kOther = ".entry my_axpy(\n\t.param .u8 my_axpy_param_0\n)\n{\n}\n";

/// After its own come an image, and then so many offsets that one's name starts with another's.
std::string axpy_with(std::string_view pointer) {
  std::string text = std::string(kOther)
                         .append(".entry axpy(\n\t.param .u8 axpy_param_0,\n")
                         .append("\t.param .align 4 .b8 axpy_param_1[12],\n")
                         .append("\t.param .u64 .ptr .global .align 4 axpy_param_2,\n\t.param ")
                         .append(pointer)
                         .append(" axpy_param_3,\n\t.param .texref axpy_param_4");
  for (int i = 5; i <= 10; ++i)
    text.append(",\n\t.param .u64 axpy_param_").append(std::to_string(i));
  return text + "\n)\n{\n[axpy_param_0] [axpy_param_1+4] [axpy_param_2] [axpy_param_3] " +
         "[axpy_param_10]\n}\n";
}

TEST(Packs, TakeTheValuesPointersAndOffsetsOfTheirKernel) {
  EXPECT_EQ(with_packed_parameters(axpy_with(".u64 .ptr .global .align 16"), kAxpy),
            std::string(kOther) + ".entry axpy(\n\t.param .align 16 .b8 cutocl_pack[48],\n"
                                  "\t.param .u64 .ptr .global .align 4 axpy_param_2,\n"
                                  "\t.param .texref axpy_param_4\n)\n{\n"
                                  "[cutocl_pack+8] [cutocl_pack+12+4] [axpy_param_2] "
                                  "[cutocl_pack+32] [cutocl_pack+0]\n}\n");
}

TEST(Packs, AreRefusedForAnUnknownDeclaration) {
  EXPECT_EQ(with_packed_parameters(axpy_with(".u64 .ptr .const .align 4"), kAxpy), "");
  EXPECT_EQ(with_packed_parameters("a binary of another kind", kAxpy), "");
}

TEST(Packs, AreForManyArgumentsThatLeaveRoom) {
  module::Kernel kernel = {.parameters = {{.size = 4}}};
  kernel.arguments.assign(11, {module::ArgumentKind::Value});
  EXPECT_FALSE(is_worth_packing(kernel, 0, false));
  kernel.arguments.push_back({module::ArgumentKind::Pointer});
  EXPECT_TRUE(is_worth_packing(kernel, 0, false));
  kernel.parameters[0].size = 360;
  EXPECT_FALSE(is_worth_packing(kernel, 1, false));
}

std::string filter_with(std::string_view added, std::string_view body) {
  return std::string(".entry axpy(\n\t.param .u64 .ptr .const .align 4 axpy_param_2")
      .append(added)
      .append("\n)\n{\n")
      .append(body)
      .append("\n}\n");
}

constexpr std::string_view kContents = ",\n\t.param .align 16 .b8 cutocl_constant_2[40]";
const std::string kLoads = "\tld.param.u64 %rd1, [axpy_param_2];\n\tld.const.f32 %f1, [%rd1+4];";

TEST(ConstantValues, AreReadFromParameters) {
  EXPECT_EQ(
      with_constants_by_value(filter_with("", kLoads), kAxpy, {{2, 40}}),
      filter_with(kContents, "\tmov.b64 %rd1, cutocl_constant_2;\n\tld.param.f32 %f1, [%rd1+4];"));
}

TEST(ConstantValues, AreIgnoredWhereAnAddressMayLeadElsewhere) {
  for (const char *more : {"\n\tcvta.const.u64 %rd2, %rd1;", "\n\tcall.uni helper, (%rd1);",
                           "\n\tld.param.u32 %r1, [axpy_param_2];"})
    EXPECT_EQ(with_constants_by_value(filter_with("", kLoads + more), kAxpy, {{2, 40}}),
              filter_with(kContents, kLoads + more));
  const std::string table = "\n.const .align 4 .b8 primes[8];\n";
  EXPECT_EQ(with_constants_by_value(table + filter_with("", kLoads), kAxpy, {{2, 40}}),
            table + filter_with(kContents, kLoads));
}

TEST(Packs, GiveEachKernelOfAModuleItsOwnProgram) {
  const module::Description both = {.kernels = {kAxpy, {.name = "scale"}}};
  const Facts facts = {.is_packed = true};
  EXPECT_NE(options_for(facts, both.kernels[0], both, false),
            options_for(facts, both.kernels[1], both, false));
}

TEST(Packs, ServeOnlyLaunchesWhoseAddressesAreKnown) {
  const Facts unknown = {.block = {64, 1, 1}, .arguments = {1}, .grid = GridSize::Small};
  Facts known = unknown;
  known.is_packed = true;
  EXPECT_TRUE(unknown.hold_for(known));
  EXPECT_FALSE(known.hold_for(unknown));
  EXPECT_EQ(Facts::from_text(known.to_text(), 1), known);
  known.narrow_to(unknown);
  EXPECT_EQ(known, unknown);
}

}  // namespace
}  // namespace cutocl::runtime
