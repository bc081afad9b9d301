// What keeps the blocks of a launch resident together.
#include "program/residence.h"

#include <gtest/gtest.h>

#include "made_up.h"

namespace {

using namespace made_up;

class Residences : public testing::Test {
protected:
  Residences() {
    description.build_options.clear();
    description.kernels[0].waits_for_blocks = true;
    description.kernels[0].forms = {
        description.kernels[0].forms[0],
        {.name = "resumable", .mapping = module::Mapping::Resumable, .frame_bytes = 16}};
    device.compute_units = 10;
    device.global_bytes = device.largest_buffer = size_t{8} << 30;
  }

  const Kernel &kernel() { return modules.add("", to_json(description)).kernels[0]; }

  /// The form, and the limit on registers.
  std::string outcome(unsigned blocks, unsigned threads, size_t bytes = 0,
                      LaunchMode mode = LaunchMode::Ordinary) {
    const Plan plan =
        plan_launch(device, verdicts, kernel(), {make_shape(blocks, threads, bytes, mode)});
    const size_t limit = plan.options.find("-cl-nv-maxrregcount");
    return plan.form->name +
           (limit == std::string::npos ? "" : plan.options.substr(plan.options.find('=', limit)));
  }

  Device device = nvidia();
  module::Description description = warp_module();
  Verdicts verdicts;
  Modules modules;
};

TEST_F(Residences, NvidiaLeavesEachBlockItsShareOfRegisters) {
  EXPECT_EQ(outcome(10, 256), "nvidia");
  EXPECT_EQ(outcome(11, 256), "nvidia=128");
  EXPECT_EQ(outcome(30, 96), "nvidia=168");  // nine warps, so three in one quarter
  EXPECT_EQ(outcome(20, 1024), "nvidia=32");
}

TEST_F(Residences, AKernelThatWaitsForNoBlockPaysNothing) {
  description.kernels[0].waits_for_blocks = false;
  EXPECT_EQ(outcome(20, 1024), "nvidia");
}

TEST_F(Residences, TheSchedulerTakesWhatTheDeviceMayNotHold) {
  device.compute_capability = 86;
  EXPECT_EQ(outcome(20, 1024, 0, LaunchMode::Cooperative), "resumable");
  EXPECT_EQ(outcome(20, 1024), "nvidia");             // CUDA would not hold them either
  EXPECT_EQ(outcome(40, 64, 24 << 10), "resumable");  // CUDA would, to the byte
}

TEST_F(Residences, WithoutTheSchedulerSuchALaunchIsRefused) {
  description.kernels[0].forms.pop_back();
  EXPECT_THROW(outcome(21, 1024, 0, LaunchMode::Cooperative), Error);
}

TEST_F(Residences, MemoryLimitsTheScheduler) {
  const Shape shape = make_shape(1, 1024, 0, LaunchMode::Cooperative);
  EXPECT_EQ(most_resident(device, kernel(), shape), 264);
  description.kernels[0].forms[1].frame_bytes = 64 << 10;
  EXPECT_EQ(most_resident(device, kernel(), shape), 16);  // of 31 slices, work-groups own 15
}

}  // namespace
