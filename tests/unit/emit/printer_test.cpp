// Tests that the text means what the IR does, with no more marks than it takes.
#include "emit/layout.h"
#include "emit/print_literal.h"
#include "ir/build.h"
#include "support/printed.h"

#include <limits>

namespace cutocl::test {
namespace {

/// Checks rows of a CUDA statement and its OpenCL C, over a few variables of each type.
void expect_statements(const std::vector<std::pair<std::string, std::string>> &rows) {
  std::string source;
  for (size_t i = 0; i < rows.size(); ++i)
    source += "__global__ void k" + std::to_string(i) +
              "(int *p, int a, int b, int c, long long l, float x, short s) {" + rows[i].first +
              "}\n";
  const Printed code(source);
  for (size_t i = 0; i < rows.size(); ++i)
    EXPECT_EQ(code.body("k" + std::to_string(i)), rows[i].second) << rows[i].first;
}

TEST(Printer, KeepsTheParenthesesThatMatterOrHelp) {
  expect_statements({
      {"*p = (a * b) + (c);", "*p = a * b + c;"},
      {"*p = a - (b - c);", "*p = a - (b - c);"},
      {"x = x + (x + 1);", "x = x + (x + 1);"},
      {"*p = a & b | c << 1;", "*p = (a & b) | (c << 1);"},
      {"*p = a || b && c;", "*p = a || (b && c);"},
      {"*p = a && (b && c);", "*p = a && b && c;"},
      {"*p = - -a;", "*p = -(-a);"},
      {"if (a = b) ++c;", "if ((a = b)) ++c;"},
  });
}

TEST(Printer, KeepsTheCastsThatChangeSomething) {
  expect_statements({
      {"l = a + l * s;", "l = a + l * s;"},
      {"l = (long long)a * b;", "l = (long)a * b;"},
      {"l = 1LL << a % 2;", "l = 1L << (a % 2);"},
      {"x = x + s;", "x = x + s;"},
      {"*p = max((int)s, (int)s);", "*p = max((int)s, (int)s);"},
      {"l = sizeof(short);", "l = 2;"},
      {"p[threadIdx.x] = blockIdx.y;", "p[get_local_id(0)] = get_group_id(1);"},
      {"l = threadIdx.x - 1;", "l = (uint)get_local_id(0) - 1;"},
      {"*p = threadIdx.x < 32;", "*p = get_local_id(0) < 32;"},
      {"*p = threadIdx.x < a;", "*p = (uint)get_local_id(0) < a;"},
      {"a = blockIdx.x * blockDim.x + threadIdx.x;", "a = get_global_id(0);"},
      {"l = threadIdx.y + blockDim.y * blockIdx.y;", "l = (uint)get_global_id(1);"},
      {"p[blockIdx.z * blockDim.z + threadIdx.z] = 0;", "p[(uint)get_global_id(2)] = 0;"},
      {"a += gridDim.x * blockDim.x;", "a += (uint)get_global_size(0);"},
      {"a = gridDim.x * blockDim.y;", "a = (uint)get_num_groups(0) * (uint)get_local_size(1);"},
      {"*p = x ? a : b;", "*p = x != 0.0f ? a : b;"},
  });
}

TEST(Printer, KeepsTheShapeOfStatements) {
  expect_statements({
      {"if (a) b = 1; else if (c) b = 2; else b = 3;",
       "if (a) b = 1; else if (c) b = 2; else b = 3;"},
      {"if (a) { if (b) c = 1; } else c = 2;", "if (a) { if (b) c = 1; } else { c = 2; }"},
      {"float u, v; int w; u = v = w = 0;", "float u, v; int w; u = v = w = 0;"},
  });
}

TEST(Printer, KeepsComments) {
  const std::string source = R"(// Scales.
__global__ void k(float *p,  // in and out
                  float factor) {
  // A paragraph.

  // Another.
  *p *= factor;  // in place
})";
  EXPECT_EQ(Printed(source).text, R"(// Scales.
__kernel void k(
    __global float *p,  // in and out
    float factor
) {
  // A paragraph.

  // Another.
  *p *= factor;  // in place
}
)");
}

TEST(Literals, ReadBackAsTheSameValue) {
  const ir::TypeRef single = ir::scalar_type(ir::TypeKind::Float);
  EXPECT_EQ(emit::number_literal(ir::integer(std::numeric_limits<int>::min())), "INT_MIN");
  EXPECT_EQ(emit::number_literal(ir::integer(-1, ir::integer_type(4, false))), "0xffffffffu");
  EXPECT_EQ(emit::number_literal(ir::real(0.1F, single)), "0.1f");
  EXPECT_EQ(emit::number_literal(ir::real(-0.0, single)), "-0.0f");
  EXPECT_EQ(emit::string_literal("\"\n\0011?\?/"), R"("\"\n\0011?\?/")");
}

TEST(Layout, BreaksOnlyLinesThatAreTooLong) {
  const std::string list = std::string("first,") + emit::kBreak + "second";
  const std::string call = "f" + emit::bracketed("(", list, ")");
  EXPECT_EQ(emit::lay_out(call, 2, 18), "  f(first, second)");
  EXPECT_EQ(emit::lay_out(call, 2, 17), "  f(first,\n    second)");
}

}  // namespace
}  // namespace cutocl::test
