// cutocl-devices: lists the OpenCL devices, or tests one. It links the runtime and nothing of the
// translator.
#include <cuda_runtime_api.h>
#include <cutocl/devices.h>

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <string>
#include <system_error>

#include "report.h"

namespace {

using namespace cutocl::self_test;

int wrong_call(const std::string &problem) {
  std::fprintf(stderr,
               "cutocl-devices: %s\n"
               "Usage: cutocl-devices [--test [--time-limit=SECONDS] [FEATURE]...]\nFeatures:",
               problem.c_str());
  for (const Check &check : all_checks())
    std::fprintf(stderr, " %s", check.name);
  std::fputs("\n", stderr);
  return 2;
}

int test_device(std::span<char *> arguments) {
  constexpr std::string_view kTimeLimit = "--time-limit=";
  const std::span<const Check> all = all_checks();
  std::vector<Check> checks;
  int seconds = 60;
  for (const std::string word : arguments) {
    if (word.starts_with(kTimeLimit)) {
      const char *end = word.data() + word.size();
      const auto parsed = std::from_chars(word.data() + kTimeLimit.size(), end, seconds);
      if (parsed.ec != std::errc() || parsed.ptr != end || seconds <= 0)
        return wrong_call("'" + word + "' needs a positive whole number of seconds");
    } else if (const auto found = std::ranges::find(all, word, &Check::name); found != all.end()) {
      checks.push_back(*found);
    } else {
      return wrong_call("'" + word + "' is not a feature");
    }
  }
  if (checks.empty())
    checks.assign(all.begin(), all.end());
  return report(checks, std::chrono::seconds(seconds)) ? 0 : 1;
}

std::string contents_of(const std::filesystem::path &path) {
  std::ifstream file;
  file.exceptions(std::ios::failbit);
  file.open(path);
  return {std::istreambuf_iterator<char>(file), {}};
}

/// For `cutocl report`, which cannot load a driver itself. Prints the device's name, and leaves
/// NAME.txt beside each NAME.json and NAME.cl in the folder.
int print_emulations(const std::filesystem::path &folder) {
  cudaDeviceProp properties;
  if (cudaGetDeviceProperties(&properties, 0) != cudaSuccess)
    return 1;
  std::fputs(properties.name, stdout);
  for (std::filesystem::path path : std::filesystem::directory_iterator(folder)) {
    if (path.extension() != ".json")
      continue;
    const std::string description = contents_of(path);
    const std::string source = contents_of(path.replace_extension(".cl"));
    FILE *out = std::fopen(path.replace_extension(".txt").c_str(), "w");
    if (!out || cutoclPrintEmulations(out, source.c_str(), description.c_str()) || std::fclose(out))
      return 1;
  }
  return 0;
}

}  // namespace

int main(int argc, char **argv) try {
  if (argc == 1)
    return cutoclPrintDevices(stdout) == 0 ? 0 : 1;
  if (argc == 3 && std::string_view(argv[1]) == "--emulations")
    return print_emulations(argv[2]);
  if (const std::string first = argv[1]; first != "--test")
    return wrong_call("unknown argument '" + first + "'");
  return test_device({argv + 2, argv + argc});
} catch (const std::system_error &error) {
  std::fprintf(stderr, "cutocl-devices: %s\n", error.what());
  return 1;
}
