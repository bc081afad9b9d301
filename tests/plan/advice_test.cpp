// What a machine without an OpenCL driver is told, for made-up copies of /sys.
#include <gtest/gtest.h>

#include <fstream>

#include "device/driver_advice.h"

namespace cutocl::runtime {
namespace {

class DriverAdvice : public testing::Test {
protected:
  void SetUp() override { ASSERT_NE(mkdtemp(sysfs.data()), nullptr); }
  void TearDown() override { std::filesystem::remove_all(sysfs); }

  void add_card(const char *slot, const char *kind, const char *vendor) const {
    const std::string card = sysfs + "/bus/pci/devices/" + slot;
    std::filesystem::create_directories(card);
    std::ofstream(card + "/class") << kind << '\n';
    std::ofstream(card + "/vendor") << vendor << '\n';
  }

  std::string sysfs = testing::TempDir() + "sysfsXXXXXX";
};

TEST_F(DriverAdvice, NamesOnlyTheCpusWithoutAGpu) {
  EXPECT_EQ(driver_advice(sysfs), "install a package: for the CPU, pocl-opencl-icd");
}

TEST_F(DriverAdvice, NamesEachMakerOnceAndPassesOverOtherCards) {
  add_card("0000:00:1f.6", "0x020000", "0x8086");
  add_card("0000:03:00.0", "0x030000", "0x1002");
  add_card("0000:04:00.0", "0x038000", "0x1002");
  EXPECT_EQ(driver_advice(sysfs),
            "install a package: for the AMD GPU, rocm-opencl-icd, or mesa-opencl-icd with "
            "RUSTICL_ENABLE=radeonsi; for the CPU, pocl-opencl-icd");
}

TEST_F(DriverAdvice, FindsAGpuOnTheChipByItsKernelDriver) {
  const std::string gpu = sysfs + "/bus/platform/devices/fb000000.gpu";
  std::filesystem::create_directories(gpu);
  std::filesystem::create_directory_symlink("../../drivers/panthor", gpu + "/driver");
  EXPECT_NE(driver_advice(sysfs).find("for the Mali GPU"), std::string::npos);
}

}  // namespace
}  // namespace cutocl::runtime
