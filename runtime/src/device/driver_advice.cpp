#include "device/driver_advice.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <vector>

#include "base/error.h"

namespace cutocl::runtime {
namespace {

struct GpuMaker {
  std::string_view mark;  // a PCI vendor, or the name of a kernel driver
  std::string_view advice;
};

constexpr std::string_view kMaliAdvice =
    "for the Mali GPU, Arm's libmali, or mesa-opencl-icd with RUSTICL_ENABLE=panfrost";
constexpr auto kGpuMakers = std::to_array<GpuMaker>({
    {"0x1002", "for the AMD GPU, rocm-opencl-icd, or mesa-opencl-icd with RUSTICL_ENABLE=radeonsi"},
    {"0x8086", "for the Intel GPU, intel-opencl-icd"},
    {"0x10de", "for the NVIDIA GPU, nvidia-opencl-icd, or Ubuntu's libnvidia-compute"},
    {"mali", kMaliAdvice},
    {"panfrost", kMaliAdvice},
    {"panthor", kMaliAdvice},
    {"adreno", "for the Adreno GPU, mesa-opencl-icd with RUSTICL_ENABLE=freedreno"},
});

std::string first_word_of(const std::filesystem::path &file) {
  std::string word;
  std::ifstream(file) >> word;
  return word;
}

std::vector<std::string> marks_of_gpus(const std::filesystem::path &sysfs) {
  std::vector<std::string> marks;
  std::error_code absent;
  for (const auto &entry : std::filesystem::directory_iterator(sysfs / "bus/pci/devices", absent))
    if (first_word_of(entry.path() / "class").starts_with("0x03"))  // display controllers
      marks.push_back(first_word_of(entry.path() / "vendor"));
  for (const auto &entry :
       std::filesystem::directory_iterator(sysfs / "bus/platform/devices", absent))
    marks.push_back(std::filesystem::read_symlink(entry.path() / "driver", absent).filename());
  return marks;
}

}  // namespace

std::string driver_advice(const std::filesystem::path &sysfs) {
  const std::vector<std::string> marks = marks_of_gpus(sysfs);
  std::string advice = "install a package: ";
  for (const GpuMaker &maker : kGpuMakers)
    if (std::ranges::count(marks, maker.mark) > 0)
      advice += concat(maker.advice, "; ");
  return advice + "for the CPU, pocl-opencl-icd";
}

}  // namespace cutocl::runtime
