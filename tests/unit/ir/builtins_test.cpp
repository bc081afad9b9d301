// Tests that the table of built-ins agrees with our headers and with runtime/device.
#include "emit/support_library.h"
#include "ir/build.h"
#include "ir/builtins.h"
#include "support/printed.h"

#include <fstream>
#include <set>

namespace cutocl::test {
namespace {

using namespace ir;

/// The chunk behind a row, for a type that it serves.
const emit::Chunk *definition(Builtin row, emit::SupportLibrary &library) {
  for (const TypeKind kind : {TypeKind::Float, TypeKind::Int}) {
    const TypeRef type = scalar_type(kind);
    const Expr call =
        builtin(row, type, {zero(type), zero(type), null(pointer_to(type, Space::Global))});
    if (const emit::Chunk *chunk = library.find(builtin_name(call)))
      return chunk;
  }
  return nullptr;
}

/// Adds the identifiers of the chunk, and of all that it uses.
void add_words(const emit::Chunk &chunk, emit::SupportLibrary &library,
               std::set<std::string> &words) {
  for (const emit::Mention &mention : chunk.mentions)
    if (words.insert(mention.word).second)
      if (const emit::Chunk *used = library.find(mention.word))
        add_words(*used, library, words);
}

TEST(Builtins, EachNameLeadsToItsOwnRow) {
  for (size_t i = 1; i < builtin_table().size(); ++i)
    EXPECT_EQ(find_builtin(builtin_table()[i].name), static_cast<Builtin>(i))
        << builtin_table()[i].name;
}

TEST(Builtins, EachSupportFunctionExistsAndDoesWhatItsRowSays) {
  emit::SupportLibrary library(emit::device_library_files());
  for (size_t i = 1; i < builtin_table().size(); ++i) {
    const auto row = static_cast<Builtin>(i);
    const BuiltinTraits &traits = traits_of(row);
    SCOPED_TRACE(traits.name);
    const emit::Chunk *chunk = definition(row, library);
    ASSERT_EQ(chunk != nullptr, is_support_function(row));
    if (chunk == nullptr)
      continue;
    std::set<std::string> words;
    add_words(*chunk, library, words);
    EXPECT_EQ(traits.meeting.uses_scratch, words.contains("scratch"));
    if (traits.effect >= Effect::Barrier)
      continue;
    EXPECT_EQ(traits.hides_barrier, words.contains("barrier"));
    for (const char *query : {"get_local_id", "get_local_size", "get_group_id", "get_global_id"})
      EXPECT_TRUE(traits.reads_position || !words.contains(query)) << query;
  }
}

/// The names in the marks of a preprocessed file, where each is a run of string literals.
std::set<std::string> marked_names(const std::string &path) {
  std::ifstream file(path);
  const std::string text(std::istreambuf_iterator<char>(file), {});
  std::set<std::string> names;
  for (size_t at = 0; (at = text.find("builtin=", at)) != std::string::npos;) {
    at = text.find('"', at);
    std::string name = text.substr(at, text.find(')', at) - at);
    std::erase_if(name, [](char c) { return c == '"' || c == ' ' || c == '\n'; });
    names.insert(name);
  }
  return names;
}

TEST(Builtins, EachMarkInOurHeadersHasARow) {
  const std::string output = testing::TempDir() + "marks." + std::to_string(getpid());
  for (const std::string option : {"", "-D__USE_FAST_MATH__"}) {
    // cublas.h refuses to be included beside cublas_v2.h.
    const std::string command =
        "cd '" CUTOCL_SOURCE_DIR "/runtime/include' && "
        "printf '#include <%s>\\n' cutocl/prelude.h *.h | grep -Fv '<cublas.h>' | "
        "'" CUTOCL_CXX_COMPILER "' -E -P -w -x c++ -I. -D__CUTOCL_TRANSLATOR__ " +
        option + " - >'" + output + "'";
    ASSERT_EQ(std::system(command.c_str()), 0);
    const std::set<std::string> names = marked_names(output);
    EXPECT_TRUE(names.contains("barrier") && names.contains("cutocl_bfloat2_fma"));
    for (const std::string &name : names)
      EXPECT_TRUE(find_builtin(name)) << name;
  }
  std::remove(output.c_str());
}

TEST(Builtins, AMarkWithoutARowIsAnError) {
  Diagnostics diagnostics;
  EXPECT_THROW(lowered(R"(__CUTOCL_ROW("no_such_row", int odd(int))
                          __global__ void k(int *p) { *p = odd(1); })",
                       diagnostics),
               std::runtime_error);
  ASSERT_FALSE(diagnostics.all().empty());
  EXPECT_EQ(diagnostics.all().front().name, "unsupported-builtin");
}

}  // namespace
}  // namespace cutocl::test
