// Tests that link records come back whole, and that others are refused by name.
#include "driver/link_record.h"

#include <gtest/gtest.h>

namespace cutocl::driver {
namespace {

using namespace std::string_literals;

LinkRecord record_of(const std::string &module) {
  LinkRecord record{.module = module, .is_waiting = true};
  record.source.path = "caf\xe9.cu";
  record.source.parse.preprocessor = {"-DA=\"\n\""};
  record.source.code.contract = false;
  record.files.texts["/\xff.h"] = "\0\x80\xc3 cutocl-unit 4\n\0"s;
  return record;
}

std::string complaint_about(const std::string &bytes) {
  Diagnostics diagnostics;
  deserialize(bytes, diagnostics);
  return diagnostics.has_errors() ? diagnostics.all().front().message : "";
}

TEST(LinkRecords, KeepAnyBytesAndMayLieBetweenZeros) {
  Diagnostics diagnostics;
  const LinkRecord given = record_of("a");
  const std::vector<LinkRecord> records = deserialize(
      serialize(given) + serialize(record_of("b")) + "\0\0\0"s + serialize(record_of("c")) + "\0"s,
      diagnostics);
  EXPECT_FALSE(diagnostics.has_errors());
  ASSERT_EQ(records.size(), 3U);
  EXPECT_EQ(records[2].module, "c");
  EXPECT_TRUE(records[0].is_waiting);
  EXPECT_EQ(records[0].source.path, given.source.path);
  EXPECT_EQ(records[0].source.parse.preprocessor, given.source.parse.preprocessor);
  EXPECT_FALSE(records[0].source.code.contract);
  EXPECT_EQ(records[0].files.texts, given.files.texts);
}

TEST(LinkRecords, AreRefusedWhenCutShortOrOfAnotherVersion) {
  const std::string whole = serialize(record_of("a"));
  for (size_t size = whole.find('\n'); size < whole.size(); ++size)
    EXPECT_TRUE(complaint_about(whole.substr(0, size)).ends_with("is damaged")) << size;
  EXPECT_TRUE(complaint_about("cutocl-unit 1:36:unit_a").ends_with("another version of cutocl"));
}

}  // namespace
}  // namespace cutocl::driver
