// Large managed memory, in which a mirror looks only at the pages that the system says were
// written. Each test computes on the host what the kernel must see.
#include <linux/io_uring.h>
#include <linux/userfaultfd.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>

#include "driver_shim.h"
#include "support.h"

namespace {

bool system_tells_written_pages() {
  constexpr int kOnlyUserFaults = 1, kResolvesFaults = 1 << 15;
  const int file = static_cast<int>(syscall(SYS_userfaultfd, kOnlyUserFaults));
  uffdio_api wanted = {.api = UFFD_API, .features = kResolvesFaults, .ioctls = 0};
  const bool does = ioctl(file, UFFDIO_API, &wanted) == 0;
  close(file);
  return does;
}

class LargeManaged : public testing::Test {
protected:
  /// It ends within a page.
  static constexpr size_t kCount = (2 << 20) + 100;

  void SetUp() override {
    ASSERT_OK(cudaMallocManaged(&data, kCount * sizeof(int)));
    std::fill_n(data, kCount, 1);
    launch_often();
  }

  void TearDown() override { EXPECT_OK(cudaFree(data)); }

  /// What a kernel reads at this position.
  int seen_at(size_t position) {
    const size_t start = std::min(position, kCount - 4);
    EXPECT_OK(add(seen, data + start, 0));
    return download(seen)[position - start];
  }

  /// With no wait, since a mirror that is fetched counts as written.
  void launch_often() {
    for (int i = 0; i < 50; ++i)
      EXPECT_OK(add(seen, data, 0));
  }

  int *data = nullptr;
  int *seen = upload({0, 0, 0, 0});
};

TEST_F(LargeManaged, ShowsAWriteAtEachEnd) {
  data[4] = 5;
  data[kCount - 1] = 6;
  EXPECT_EQ(seen_at(kCount - 1), 6);
  EXPECT_EQ(seen_at(4), 5);
}

TEST_F(LargeManaged, ShowsWritesToManyScatteredPages) {
  constexpr size_t kStep = 20'000;
  for (size_t i = kStep; i < kCount; i += kStep)
    data[i] = static_cast<int>(i);
  for (size_t i = kCount / kStep * kStep; i > 0; i -= kStep)
    ASSERT_EQ(seen_at(i), i);
}

TEST_F(LargeManaged, ShowsWhatASystemCallWrote) {
  std::array<int, 2> ends = {};
  ASSERT_EQ(pipe(ends.data()), 0);
  const int value = 77;
  EXPECT_EQ(write(ends[1], &value, sizeof value), sizeof value);
  EXPECT_EQ(read(ends[0], data + kCount / 2, sizeof value), sizeof value);
  std::ranges::for_each(ends, close);
  EXPECT_EQ(seen_at(kCount / 2), value);
}

TEST_F(LargeManaged, ShowsWhatWasReadIntoPinnedPages) {
  io_uring_params layout = {};
  const int ring = static_cast<int>(syscall(SYS_io_uring_setup, 1, &layout));
  const iovec pinned = {data + kCount / 2, sizeof(int)};
  if (syscall(SYS_io_uring_register, ring, IORING_REGISTER_BUFFERS, &pinned, 1) != 0)
    GTEST_SKIP() << "the system has no io_uring";
  launch_often();

  const int file = memfd_create("value", 0), value = 78;
  EXPECT_EQ(write(file, &value, sizeof value), sizeof value);
  const size_t page = getpagesize();
  const auto map = [&](off_t part) {
    return mmap(nullptr, page, PROT_WRITE, MAP_SHARED, ring, part);
  };
  auto *request = static_cast<io_uring_sqe *>(map(IORING_OFF_SQES));
  auto *counts = static_cast<unsigned *>(map(IORING_OFF_SQ_RING));
  request->opcode = IORING_OP_READ_FIXED;
  request->fd = file;
  request->addr = reinterpret_cast<std::uintptr_t>(pinned.iov_base);
  request->len = sizeof value;
  counts[layout.sq_off.tail / sizeof *counts] = 1;
  EXPECT_EQ(syscall(SYS_io_uring_enter, ring, 1, 1, IORING_ENTER_GETEVENTS, nullptr, 0), 1);
  EXPECT_EQ(seen_at(kCount / 2), value);
  munmap(request, page);
  munmap(counts, page);
  close(file);
  close(ring);
}

TEST_F(LargeManaged, ShowsWhatWasCopiedFromTheDevice) {
  EXPECT_OK(cudaMemcpy(data + kCount / 2, upload({8, 9}), 8, cudaMemcpyDefault));
  EXPECT_EQ(seen_at(kCount / 2 + 1), 9);
}

TEST_F(LargeManaged, FollowsAHostThatRewritesItAndThenStops) {
  for (int round = 2; round < 6; ++round) {
    std::fill_n(data, kCount, round);
    EXPECT_EQ(seen_at(kCount / round), round);
  }
  for (int round = 6; round < 9; ++round) {
    launch_often();
    data[kCount / round] = round;
    EXPECT_EQ(seen_at(kCount / round), round);
  }
}

TEST_F(LargeManaged, ShowsWritesAfterAFork) {
  EXPECT_EQ(await_child(fork_child([&] { return data[kCount / 2] = 3; })), 3);
  data[kCount / 3] = 4;
  EXPECT_EQ(seen_at(kCount / 3), 4);
  EXPECT_EQ(seen_at(kCount / 2), data[kCount / 2]);
}

TEST_F(LargeManaged, NeedsNoHostTaskWhileTheHostLeavesItAlone) {
  if (!system_tells_written_pages())
    GTEST_SKIP() << "the system cannot tell which pages were written";
  EXPECT_OK(cudaDeviceSynchronize());
  const long gates = shim::calls_of("clCreateUserEvent");
  launch_often();
  EXPECT_EQ(shim::calls_of("clCreateUserEvent"), gates);
}

/// Its kernels have changed so little that the device looks for their changes.
class SparselyWritten : public LargeManaged {
protected:
  void SetUp() override {
    LargeManaged::SetUp();
    set(0, 2);
  }

  /// Has a kernel write four values, and waits for it.
  void set(size_t position, int value) {
    EXPECT_OK(add(data + position, zeros, value));
    EXPECT_OK(cudaDeviceSynchronize());
  }

  const int *zeros = upload({0, 0, 0, 0});
};

TEST_F(SparselyWritten, ShowsKernelsWritesAtEachEndAndAcrossParts) {
  for (const size_t position : {size_t{4}, size_t{(1 << 20) - 2}, kCount - 4})
    set(position, 3);
  EXPECT_EQ(std::count(data, data + kCount, 3), 12);
  EXPECT_EQ(std::count(data, data + kCount, 1), kCount - 16);
}

TEST_F(SparselyWritten, ShowsAKernelUndoingTheHostsWrite) {
  data[kCount / 2] = 5;
  set(kCount / 2, 1);
  EXPECT_EQ(data[kCount / 2], 1);
}

TEST_F(SparselyWritten, ShowsAKernelUndoingWhatAHostFunctionSaw) {
  EXPECT_OK(add(data + kCount / 2, zeros, 5));
  EXPECT_OK(cudaLaunchHostFunc(
      nullptr, [](void *value) { EXPECT_EQ(*static_cast<int *>(value), 5); }, data + kCount / 2));
  set(kCount / 2, 1);
  EXPECT_EQ(data[kCount / 2], 1);
}

TEST_F(SparselyWritten, FollowsADeviceThatRewritesItAndThenStops) {
  EXPECT_OK(cudaMemset(data, 0, kCount * sizeof(int)));
  for (size_t round = 1; round < 5; ++round) {
    set(kCount / 5 * round, 1);
    EXPECT_EQ(std::count(data, data + kCount, 1), 4 * round);
  }
}

TEST_F(SparselyWritten, IsReadOnlyWhereItHasChanged) {
  const long reads = shim::calls_of("clEnqueueReadBuffer");
  set(kCount / 2, 3);
  // The list of parts, and one of them. The whole takes three reads.
  EXPECT_LE(shim::calls_of("clEnqueueReadBuffer") - reads, 2);
}

TEST(OddManaged, ShowsAKernelsWriteToItsLastBytes) {
  constexpr int kCount = (1 << 20) + 3;
  int *data = nullptr;
  ASSERT_OK(cudaMallocManaged(&data, kCount * sizeof(int)));
  const int *zeros = upload({0, 0, 0, 0});
  for (int round = 1; round < 4; ++round) {
    EXPECT_OK(add(data + kCount - 4, zeros, round));
    EXPECT_OK(cudaDeviceSynchronize());
    EXPECT_EQ(data[kCount - 1], round);
  }
  EXPECT_OK(cudaFree(data));
}

}  // namespace
