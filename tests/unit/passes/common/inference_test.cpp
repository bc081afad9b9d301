// Tests where variables are placed and which spaces pointers get.
#include "support/placed_module.h"

namespace cutocl::test {
namespace {

using ir::Space;
using Stage = PlacedModule::Stage;

TEST(PlaceVariables, KeepsWithinWhatEveryDeviceHas) {
  const PlacedModule m(R"(
    __device__ const int small[4] = {1}, large[1000] = {1}, pointed_to[2] = {1};
    __constant__ const int wanted[1000] = {1};
    __device__ const int *link = pointed_to;
    __constant__ int a, b, c, d, e, f, g, h, huge[16000];
    __global__ void k(int *o) { *o = small[*o] + large[*o] + a + b + c + d + e + f + g + h; }
    __global__ void other(int *o) { *o = huge[*o]; })",
                       Stage::Placed);
  for (const char *name : {"small", "wanted", "a", "g"})
    EXPECT_EQ(m.variable(name).space, Space::Constant) << name;
  for (const char *name : {"large", "pointed_to", "link", "h", "huge"})
    EXPECT_EQ(m.variable(name).space, Space::Global) << name;
}

TEST(InferAddressSpaces, CopiesOnceForEachCombinationInUse) {
  const PlacedModule m(R"(
    __constant__ int c[2];
    struct Span { int *p; };
    __device__ int dot(const int *a, const int *b, int *same) { return *a * *b * *same; }
    __device__ int only(int *p) { return *p; }
    __global__ void k(int *g) {
      __shared__ int s[2];
      Span near{s}, far{g};
      *g = dot(g, c, g) + dot(near.p, g, g) + dot(far.p + 1, c + 1, g) + only(s);
    }
    __global__ void other(int *g) { *g = dot(g, c, g); })",
                       Stage::Inferred);
  EXPECT_EQ(m.helpers(), (Names{"dot_global_constant", "dot_local_global", "only"}));
  EXPECT_EQ(m.local("k", "near"), "Span_local");
  EXPECT_EQ(m.local("k", "far"), "Span_global");
  EXPECT_FALSE(m.follows_stored_pointers("k"));
}

TEST(InferAddressSpaces, MakesOnlyTheMixedPointerGeneric) {
  const PlacedModule m(R"(
    __global__ void k(int *g, int n) {
      __shared__ int s[2];
      int *near = s, *none = nullptr, *maybe = n ? near : none, *mixed = n ? near : g;
      int **twice = &near;
      *mixed = *maybe + **twice;
    })",
                       Stage::Inferred);
  EXPECT_EQ(m.local("k", "near"), "local int*");
  EXPECT_EQ(m.local("k", "maybe"), "local int*");
  EXPECT_EQ(m.local("k", "twice"), "private local int**");
  EXPECT_EQ(m.local("k", "mixed"), "generic_ptr");
  EXPECT_EQ(m.helpers(), (Names{"generic_store_int"}));
}

TEST(InferAddressSpaces, WidensPointersOnlyWhereTheirLayoutShows) {
  const PlacedModule m(R"(
    struct Empty {};
    struct Holder : Empty { int *p; int bits; };
    struct Derived : Holder { float more; };
    __global__ void k(int *g, int n) {
      __shared__ int s[2];
      __shared__ Holder far;
      Holder cast, cleared, reached;
      Derived plain;
      plain.p = s, cast.p = s, cleared.p = s, reached.p = s;
      memset(&cleared, 0, sizeof cleared);
      Derived *again = (Derived *)(Holder *)(void *)(Empty *)&plain;
      *(int *)&again->more = 1;
      int *of_plain = again->p, *of_cast = cast.p, *of_cleared = cleared.p, *of_reached = reached.p;
      *g = ((int *)&cast)[2] + (n ? &reached : &far)->bits;
    })",
                       Stage::Inferred);
  EXPECT_EQ(m.local("k", "of_plain"), "local int*");
  for (const char *name : {"of_cast", "of_cleared", "of_reached"})
    EXPECT_EQ(m.local("k", name), "generic_ptr") << name;
}

TEST(InferAddressSpaces, FollowsPointersThroughIntegersAndBytes) {
  const PlacedModule m(R"(
    struct Holder { int *p; int bits; };
    __global__ void idioms(int *g) {
      __shared__ int s[8];
      size_t address = (size_t)s + 4;
      address = (address + 15) & ~15;
      int *aligned = (int *)address;
      Holder from{s, 1}, to;
      memcpy(&to, &from, sizeof to);
      memcpy(g, &to.bits, sizeof(int));
      int *copied = to.p;
      *g = *aligned + *copied;
    }
    __global__ void foreign(size_t address) { int *p = (int *)address; *p = 1; }
    __global__ void either(size_t address) {
      __shared__ int s[8];
      int *p = (int *)(address + ((size_t)s & 12));
      *p = 1;
    })",
                       Stage::Inferred);
  EXPECT_EQ(m.local("idioms", "aligned"), "local int*");
  EXPECT_EQ(m.local("idioms", "copied"), "local int*");
  EXPECT_FALSE(m.follows_stored_pointers("idioms"));
  EXPECT_EQ(m.local("foreign", "p"), "global int*");
  EXPECT_TRUE(m.follows_stored_pointers("foreign"));
  EXPECT_EQ(m.local("either", "p"), "generic_ptr");
}

TEST(InferAddressSpaces, AsksForHostAddressesOnlyWhereTheyShow) {
  const PlacedModule m(R"(
    __global__ void aligns(float *a, float *b) {
      if ((((size_t)a | (size_t)b) & 15) == 0)
        *(float *)(((size_t)a + 127) & ~127) = (size_t)b / 4 % 4;
    }
    __global__ void walks(float *begin, float *end) {
      for (float *p = begin; p < end; ++p)
        *p = begin[end - begin - 1];
    }
    __global__ void pages(float *a, int *out) { *out = (size_t)a % 4096; }
    __global__ void orders(float *a, float *b) { *a = a < b; })");
  EXPECT_EQ(m.parameters("aligns"), "global float* a, global float* b");
  EXPECT_EQ(m.parameters("walks"), "global float* begin, global float* end");
  EXPECT_EQ(m.parameters("pages"), "global float* a, global int* out, ulong a_address");
  EXPECT_EQ(m.parameters("orders"),
            "global float* a, global float* b, ulong a_address, ulong b_address");
}

TEST(InferAddressSpaces, NeedsRealAddressesOnlyForIntegersFromOutside) {
  const PlacedModule m(R"(
    __device__ size_t pack(int *p, unsigned tag) { return (size_t)p | (size_t)tag << 48; }
    __device__ int *unpack(size_t word) { return (int *)(word & 0xffffffffffff); }
    __global__ void tags(int *g, unsigned tag) { *unpack(pack(g, tag)) = 1; }
    __global__ void halves(unsigned high, unsigned low) { *unpack((size_t)high << 32 | low) = 1; }
    __global__ void bytes(unsigned char *from) {
      size_t word = 0;
      for (int i = 0; i < 8; i++)
        word = word << 8 | from[i];
      *unpack(word) = 1;
    }
    __global__ void literal() { *(int *)0x7f1234560000 = 1; })");
  EXPECT_FALSE(m.follows_stored_pointers("tags"));
  for (const char *kernel : {"halves", "bytes", "literal"})
    EXPECT_TRUE(m.follows_stored_pointers(kernel)) << kernel;
}

TEST(InferAddressSpaces, NoticesStoredPointers) {
  const PlacedModule m(R"(
    struct Node { int value; Node *next; };
    __constant__ int weights[2];
    __global__ void loads(Node *n) { n->value = n->next->value; }
    __global__ void ignores(Node *n) { n->value = 1; }
    __global__ void stores(const int **out) { *out = weights; })",
                       Stage::Inferred);
  EXPECT_TRUE(m.follows_stored_pointers("loads"));
  EXPECT_FALSE(m.follows_stored_pointers("ignores"));
  EXPECT_TRUE(m.follows_stored_pointers("stores"));
  EXPECT_EQ(m.variable("weights").space, Space::Global);
}

TEST(InferAddressSpaces, RefusesToStoreAStringsAddress) {
  const PlacedModule m("__global__ void k(const char **out) {\n *out = \"text\"; }");
  ASSERT_EQ(m.diagnostics.all().size(), 1U);
  EXPECT_EQ(m.diagnostics.all()[0].name, "string-address");
  EXPECT_EQ(m.diagnostics.all()[0].location.line, 2U);
}

TEST(InferAddressSpaces, SurvivesExponentiallyManyCallPaths) {
  const PlacedModule m(R"(
    template <int N> __device__ int walk(int *p) {
      if constexpr (N == 0) return *p; else return walk<N - 1>(p) + walk<N - 1>(p + 1);
    }
    __global__ void k(int *g) { *g = walk<40>(g); })",
                       Stage::Inferred);
  EXPECT_EQ(m.helpers().size(), 41U);
}

}  // namespace
}  // namespace cutocl::test
