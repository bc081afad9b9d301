// Reading module descriptions: the current version, the migration of version 1, and damaged ones.
#include "module/description.h"

#include <gtest/gtest.h>

#include "module/packing.h"

namespace {

namespace stored = cutocl::module;
using Words = std::vector<std::string>;

TEST(Description, IsWrittenAsItWasRead) {
  const std::string text =
      R"({"version":2,"name":"a.cu","has_hooks":true,"math_calls":["pow"],"kernels":[{"name":"k",)"
      R"("arguments":[{"kind":"variable"}],"forms":[{"name":"fast","macros":["A=1"],)"
      R"("needs":["cl_khr_fp64"]},{"name":"portable"}]}],"variables":[{"size":8,)"
      R"("initial_bytes":"00ff","relocations":[{"addend":-4}]}]})";
  EXPECT_EQ(to_json(stored::from_json(text, "")), text);
}

TEST(Description, SourcesStoreARepeatedParagraphOnce) {
  const stored::Description module = {.sources = {"a\n\nb\n", "c\n\na\n\nb\n"}};
  const std::string text = R"({"version":2,"sources":[["a\n\n","b\n"],["c\n\n",0,1]]})";
  EXPECT_EQ(stored::to_json(module), text);
  EXPECT_EQ(stored::from_json(text, "").sources, module.sources);
  EXPECT_THROW(stored::from_json(R"({"version":2,"sources":[["a",1]]})", ""), stored::FormatError);
}

TEST(Packing, GivesBackItsTextsOrSaysThatTheyAreDamaged) {
  const Words texts = {std::string(100000, 'a'), "", "b\n"};
  const std::string packed = stored::pack(texts);
  EXPECT_LT(packed.size(), 200);
  EXPECT_TRUE(stored::is_packed(packed));
  EXPECT_EQ(stored::unpack(packed, 3), texts);
  EXPECT_THROW(stored::unpack(packed, 4), stored::FormatError);
  for (const size_t lost : {1, 2})
    EXPECT_THROW(stored::unpack(packed.substr(0, packed.size() - lost), 3), stored::FormatError);
  EXPECT_THROW(stored::unpack("// cutocl packed\n00", 0), stored::FormatError);
}

TEST(Description, Version1GetsItsFormsFromItsFieldsAndText) {
  const char *text = R"({"version": 1, "kernels": [
      {"extensions": ["cl_khr_fp64"], "follows_stored_pointers": true}]})";
  const stored::Description warps =
      stored::from_json(text, "cl_khr_fp64 CUTOCL_WARP_KERNEL pow(x, cos(y))");
  const std::vector<stored::Form> forms = {
      {"nvidia", {"CUTOCL_NVIDIA"}, {"cl_khr_fp64", "cutocl_addresses", "cutocl_nvidia_ptx"}},
      {"sub_groups",
       {"CUTOCL_SUB_GROUPS"},
       {"cl_khr_fp64", "cutocl_addresses", "cutocl_sub_groups"}},
      {"portable", {}, {"cl_khr_fp64", "cutocl_addresses"}}};
  EXPECT_EQ(warps.kernels.at(0).forms, forms);
  EXPECT_EQ(warps.math_calls, (Words{"cos", "pow"}));
  EXPECT_FALSE(warps.has_hooks);

  const stored::Description plain = stored::from_json(text, "sin(a_float)");
  EXPECT_EQ(plain.kernels.at(0).forms, (std::vector{forms[0], forms[2]}));
  EXPECT_EQ(plain.math_calls, Words());
}

TEST(Description, Version1BuildsMoreThanFourKernelsApart) {
  const auto is_apart = [](const std::string &kernels) {
    return stored::from_json(R"({"version": 1, "kernels": [)" + kernels + "]}", "")
        .builds_kernels_apart;
  };
  EXPECT_FALSE(is_apart("{}, {}, {}, {}"));
  EXPECT_TRUE(is_apart("{}, {}, {}, {}, {}"));
}

TEST(Description, DamageIsNamed) {
  const std::pair<const char *, const char *> cases[] = {
      {R"({"version": 3})", "upgrade cutocl"},
      {R"({"version": 2, "kernels": [{"name": "k"}]})", "'k' has no form"},
      {R"({"version": 2, "kernels": [7]})", "expected an object"},
      {R"({"version": 1, "kernels": [7]})", "damaged"},
      {R"({"version": 1, "kernels": {"k": {}}})", "damaged"},
      {R"({"version": 1, "kernels": [{"extensions": 7}]})", "damaged"},
      {R"({"version": 1, "kernels": [{"arguments": [{"kind": "odd"}]}]})", "kind 'odd'"},
      {R"({"version": 1, "kernels": [{"arguments": [{"kind": "value"}]}]})", "out of range"},
      {R"({"version": 2, "variables": [{"size": 1, "initial_bytes": "0g"}]})", "hexadecimal"}};
  for (const auto &[text, cause] : cases)
    try {
      stored::from_json(text, "");
      ADD_FAILURE() << "accepted " << text;
    } catch (const stored::FormatError &error) {
      EXPECT_PRED_FORMAT2(testing::IsSubstring, cause, error.what());
    }
}

}  // namespace
