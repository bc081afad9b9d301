// Runs what plans put before a source, on the device at hand. Those of Builtins also run on
// rusticl, for which the runtime replaces some.
#include <gtest/gtest.h>

#include <cfloat>
#include <cmath>

#include "at_hand.h"
#include "program/programs.h"
#include "program/ranges.h"

namespace {

using namespace cutocl::runtime;

/// What the kernel `k`, whose only argument is `values`, leaves there.
template <class T>
std::vector<T> run_on(const Device &device, const char *source, const Shape &shape,
                      std::vector<T> values) {
  const DeviceContext context(device, make_context(device));
  const Module module(source, to_json(cutocl::module::Description{
                                  .kernels = {{.name = "k", .forms = {{"portable"}}}}}));
  Programs programs(context);
  const ClKernel kernel = programs.get(module.kernels[0], {shape}).handle;
  const size_t bytes = values.size() * sizeof(T);
  const ClBuffer buffer(CUTOCL_MAKE(clCreateBuffer, context.handle,
                                    cl_mem_flags{CL_MEM_COPY_HOST_PTR}, bytes,
                                    static_cast<void *>(values.data())));
  CUTOCL_CALL(clSetKernelArg, kernel, 0, sizeof(cl_mem), static_cast<const void *>(buffer.list()));
  check("enqueue_ranges", enqueue_ranges(context.service_queue, kernel, device, shape, nullptr));
  CUTOCL_CALL(clEnqueueReadBuffer, context.service_queue, buffer, CL_TRUE, 0, bytes, values.data(),
              0, nullptr, nullptr);
  return values;
}

// expected from: the definitions of CUDA's indices
TEST(Prologue, PartsOfALargeBlocksGridKnowTheirPlace) {
  Device device = device_at_hand();
  device.quirks.max_global_size = 13;  // three blocks
  device.max_unrequired_block_size = 2;
  constexpr const char *kSource = R"(
kernel void k(global int *out) {
  out[get_global_id(1) * get_global_size(0) + get_global_id(0)] +=
      1000 * get_num_groups(0) + 100 * get_group_id(1) + 10 * get_group_id(0) + get_local_id(0);
})";
  std::vector<int> expected;
  for (int y = 0; y < 2; ++y)
    for (int x = 0; x < 8 * 4; ++x)
      expected.push_back(8000 + 100 * y + 10 * (x / 4) + x % 4);
  EXPECT_EQ(run_on(device, kSource, {{8, 2, 1}, {4, 1, 1}}, std::vector<int>(64)), expected);
}

// expected from: IEEE 754's directed roundings
TEST(Builtins, RoundDoublesInEachDirection) {
  const Device device = device_at_hand();
  if (!device.has_extension("cl_khr_fp64"))
    GTEST_SKIP();
  constexpr const char *kSource = R"(
__kernel void k(__global double *all) {
  __global double *own = all + 3 * get_global_id(0), *x = own + 2;
  own[0] = convert_float_rtp(*x);
  own[1] = convert_float_rtn(*x);
  own[2] = convert_float_rtz(*x);
})";
  const double above = std::nextafter(1.F, 2.F), below = std::nextafter(1.F, 0.F);
  EXPECT_EQ(
      run_on<double>(device, kSource, {{1, 1, 1}, {4, 1, 1}},
                     {0, 0, 1 + 1e-12, 0, 0, -1 + 1e-12, 0, 0, 1e300, 0, 0, 2}),
      (std::vector<double>{above, 1, 1, -below, -1, -below, INFINITY, FLT_MAX, FLT_MAX, 2, 2, 2}));
}

// expected from: arithmetic by hand
TEST(Builtins, TakeVectors) {
  const Device device = device_at_hand();
  constexpr const char *kSource = R"(
__kernel void k(__global float2 *all) {
  float2 x = all[0], whole;
  int2 quotient;
  all[1] = fma(x, x, ldexp(x, 2)) + remquo(x, (float2)2, &quotient) + convert_float2(quotient);
  all[2] = modf(x, &whole) + whole + trunc(x) + exp2(x - x) + erfc(x - x) + cos(x - x);
  all[3] = convert_float2(as_ushort2(0x00070007u) + as_ushort2((uchar4)(1, 1, 2, 2)));
})";
  EXPECT_EQ(run_on<float>(device, kSource, {{1, 1, 1}, {1, 1, 1}}, {2.5, 4, 0, 0, 0, 0, 0, 0}),
            (std::vector<float>{2.5, 4, 17.75, 34, 7.5, 11, 264, 521}));
}

}  // namespace
