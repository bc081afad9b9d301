// Tests that names stay the author's where they can, and are legal and distinct where not.
#include "support/printed.h"

namespace cutocl::test {
namespace {

TEST(Namer, AvoidsWhatOpenCLReserves) {
  const Printed code(R"(
    __global__ void step(int *global, int half) { int kernel = half; *global = kernel; }
    __global__ void k(float *p) { float length = 2, sqrt = sqrtf(length); *p = sqrt; })");
  EXPECT_EQ(code.body("step_"), "int kernel_ = half_; *global_ = kernel_;");
  // A local may hide a built-in that its function does not call.
  EXPECT_EQ(code.body(), "float length = 2; float sqrt_ = sqrt(length); *p = sqrt_;");
}

TEST(Namer, KeepsAConstantsMacroOffOtherNames) {
  const Printed code(R"(
    const int size = 4, width = 8;
    struct Box { int size; };
    __device__ int twice(int width) { return 2 * width; }
    __global__ void k(Box *box) { box->size = size + twice(width); })");
  EXPECT_EQ(code.body(), "box->size = size_ + twice(width);");
  EXPECT_EQ(code.body("twice"), "return 2 * width_;");
}

TEST(Namer, NumbersOnlyTheLocalsThatWouldHideAnother) {
  const Printed code(R"(__global__ void k(int *p) {
    for (int i = 0; i < 2; ++i) for (int i = 0; i < 3; ++i) ++p[i];
    for (int i = 0; i < 4; ++i) --p[i]; })");
  EXPECT_EQ(code.body(), "for (int i = 0; i < 2; ++i) { for (int i_2 = 0; i_2 < 3; ++i_2) "
                         "++p[i_2]; } for (int i = 0; i < 4; ++i) --p[i];");
}

TEST(Namer, GivesOverloadsTheFewestWordsThatTellThemApart) {
  const Printed code(R"(
    __device__ int f(int *p, float x) { return 1; }
    __device__ int f(int *p, int n) { return 2; }
    __device__ int f(int *p, int n, long m) { return 3; }
    namespace ns { template <class T, int N> __device__ T g() { return N; } }
    __global__ void k(int *p) { *p = f(p, 1.f) + f(p, 1) + f(p, 1, 2) + ns::g<short, -3>(); })");
  EXPECT_EQ(code.body(),
            "*p = f_float(p, 1.f) + f_int(p, 1) + f_int_long(p, 1, 2) + ns_g_short_minus3();");
}

TEST(Namer, TellsLongNamesApartByWhatTheyLeftOut) {
  const Printed code(R"(
    struct by_rows;
    struct by_columns;
    template <class T, int N, class Order> struct a_tile_of_a_rather_large_matrix { T x[N]; };
    template <class Order> using Tile = a_tile_of_a_rather_large_matrix<int, 16, Order>;
    __device__ int f(Tile<by_rows> *tile) { return tile->x[0]; }
    __device__ int f(Tile<by_columns> *tile) { return tile->x[1]; }
    __global__ void k(Tile<by_rows> *a, Tile<by_columns> *b, int *p) { *p = f(a) + f(b); })");
  EXPECT_EQ(code.body(), "*p = f_rows(a) + f_columns(b);");
}

}  // namespace
}  // namespace cutocl::test
