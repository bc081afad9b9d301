// Runs errands on the device at hand.
#include <gtest/gtest.h>

#include <cstdlib>

#include "at_hand.h"
#include "program/compiler.h"
#include "queue/courier.h"

namespace cutocl::runtime {
namespace {

class Couriers : public testing::Test {
protected:
  std::unique_ptr<Courier> courier_that_is(const char *setting) const {
    setenv("CUTOCL_COURIER", setting, /*overwrite=*/1);
    auto courier = std::make_unique<Courier>(device);
    unsetenv("CUTOCL_COURIER");
    return courier;
  }

  /// The kernel's argument for `term` is at 1.
  void post(Courier &courier, cl_uint term, cl_uint index = 1) const {
    Errand *errand = courier.open(context.service_queue, kernel);
    ASSERT_NE(errand, nullptr);
    const ArgumentSetter set = {kernel, errand};
    set(0, total);
    set(index, sizeof term, &term);
    errand->global = errand->local = {1, 1, 1};
    courier.post();
  }

  [[nodiscard]] cl_uint read_total() const {
    cl_uint found = 0;
    CUTOCL_CALL(clEnqueueReadBuffer, context.service_queue, total, CL_TRUE, 0, sizeof found, &found,
                0, nullptr, nullptr);
    return found;
  }

  const Device device = device_at_hand();
  const DeviceContext context{device, make_context(device)};
  const ClProgram program =
      Compiler(context)
          .obtain("test",
                  ProgramCache::key_of(
                      "kernel void k(global uint *p, uint term) { *p = *p * 3 + term; }", ""))
          .require_program();
  const ClKernel kernel{CUTOCL_MAKE(clCreateKernel, program, "k")};
  cl_uint start = 0;
  const ClBuffer total = buffer_of(context, &start, sizeof start);
};

// expected from: the same steps on the host
TEST_F(Couriers, KeepTheOrderOfMoreErrandsThanTheyHaveRoomForAcrossSleeps) {
  const auto courier = courier_that_is("eager");
  cl_uint expected = 0;
  for (cl_uint term = 0; term < 2000; ++term) {
    post(*courier, term);
    expected = expected * 3 + term;
    if (term > 500)
      std::this_thread::sleep_for(std::chrono::microseconds(term % 7 == 0 ? term % 300 : 0));
  }
  EXPECT_EQ(courier->catch_up(), CL_SUCCESS);
  EXPECT_EQ(read_total(), expected);
}

TEST_F(Couriers, ReportAFailureOnceAndGoOn) {
  const auto courier = courier_that_is("eager");
  post(*courier, 1, /*index=*/9);
  post(*courier, 5);
  EXPECT_EQ(courier->catch_up(), CL_INVALID_ARG_INDEX);
  EXPECT_EQ(courier->catch_up(), CL_SUCCESS);
  EXPECT_EQ(read_total(), 5);
}

TEST_F(Couriers, LeaveShortBurstsToTheCaller) {
  const auto courier = courier_that_is("on");
  for (int launch = 0; launch < 1000; ++launch) {
    EXPECT_EQ(courier->open(context.service_queue, kernel), nullptr);
    if (launch % 4 == 3)
      courier->end_burst();
  }
}

}  // namespace
}  // namespace cutocl::runtime
