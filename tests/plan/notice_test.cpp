// What a terminal shows while a driver compiles.
#include <gtest/gtest.h>
#include <pty.h>
#include <unistd.h>

#include <array>

#include "program/build_notice.h"

namespace cutocl::runtime {
namespace {

std::string shown_during_a_build_of(std::chrono::milliseconds length) {
  int screen = -1, terminal = -1;
  EXPECT_EQ(openpty(&screen, &terminal, nullptr, nullptr, nullptr), 0);
  const int errors = dup(STDERR_FILENO);
  dup2(terminal, STDERR_FILENO);
  {
    const BuildNotice notice("slow.cu");
    std::this_thread::sleep_for(length);
  }
  dup2(errors, STDERR_FILENO);
  close(errors);
  close(terminal);
  std::string shown;
  std::array<char, 256> bytes = {};
  for (ssize_t count = 0; (count = read(screen, bytes.data(), bytes.size())) > 0;)
    shown.append(bytes.data(), count);
  close(screen);
  return shown;
}

TEST(BuildNotice, IsSilentOverAQuickBuild) {
  EXPECT_EQ(shown_during_a_build_of(std::chrono::milliseconds(10)), "");
}

TEST(BuildNotice, NamesTheSourceOfASlowOne) {
  const std::string shown = shown_during_a_build_of(std::chrono::seconds(3));
  EXPECT_TRUE(shown.starts_with("cutocl: the driver is building kernels of 'slow.cu' .")) << shown;
  EXPECT_TRUE(shown.ends_with(" s\r\n")) << shown;
}

}  // namespace
}  // namespace cutocl::runtime
