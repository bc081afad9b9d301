// A device that allows less in one buffer than it has in all, under each kind of backing.
#include <cstdlib>

#include "support.h"

namespace {

constexpr size_t kMiB = 1 << 20, kBufferLimit = 32 * kMiB;  // the least that OpenCL allows

struct SmallDevice {
  const char *allocator, *limits;
};

constexpr SmallDevice kSmallDevices[] = {{"svm", "buffer=33554432"},
                                         {"svm", "buffer=33554432,discrete"},
                                         {"buffers", "buffer=33554432,discrete"}};

void present(const SmallDevice &device) {
  setenv("CUTOCL_MEMORY", device.allocator, 1);
  setenv("CUTOCL_TEST_DEVICE", device.limits, 1);
}

size_t free_memory() {
  size_t free = 0, total = 0;
  EXPECT_OK(cudaMemGetInfo(&free, &total));
  EXPECT_GT(total, 4 * kBufferLimit);
  return free;
}

void expect_use_of_the_end(void *memory, size_t size) {
  int *last = reinterpret_cast<int *>(static_cast<char *>(memory) + size) - 4;
  EXPECT_OK(add(last, nullptr, 7));
  EXPECT_EQ(download(last), (Ints{7, 7, 7, 7}));
}

void allocate_what_is_free() {
  EXPECT_EQ(free_memory(), kBufferLimit);
  void *memory = nullptr;
  ASSERT_OK(cudaMallocManaged(&memory, kBufferLimit));
  expect_use_of_the_end(memory, kBufferLimit);
  for (const size_t size : {kBufferLimit, kBufferLimit - 4096}) {
    ASSERT_OK(cudaMalloc(&memory, size));
    expect_use_of_the_end(memory, size);
    EXPECT_OK(cudaFree(memory));
  }
  ASSERT_OK(cudaMalloc(&memory, kMiB));
  EXPECT_EQ(free_memory(), kBufferLimit - kMiB);
  for (int i = 0; i < 4; ++i) {  // more than the limit in all
    ASSERT_OK(cudaMalloc(&memory, free_memory()));
    EXPECT_EQ(free_memory(), kBufferLimit / 2);
  }
}

void allocate_too_much() {
  char *memory = nullptr;
  EXPECT_EQ(cudaMalloc(&memory, 36 * kMiB), cudaErrorMemoryAllocation);
  EXPECT_EQ(cudaMalloc(&memory, kBufferLimit + 1), cudaErrorMemoryAllocation);
  ASSERT_OK(cudaMallocHost(&memory, 36 * kMiB));
  int *far = reinterpret_cast<int *>(memory + 35 * kMiB);
  EXPECT_OK(cudaMemcpyAsync(far, upload({1, 2, 3, 4}), 16, cudaMemcpyDeviceToHost));
  EXPECT_OK(cudaDeviceSynchronize());
  EXPECT_EQ(Ints(far, far + 4), (Ints{1, 2, 3, 4}));
  memory = static_cast<char *>(std::malloc(34 * kMiB));
  EXPECT_OK(cudaHostRegister(memory, 34 * kMiB, 0));
  EXPECT_EQ(add(reinterpret_cast<int *>(memory), nullptr, 1), cudaErrorMemoryAllocation);
}

TEST(BufferLimitDeathTest, WhatIsCalledFreeCanBeAllocated) {
  for (const SmallDevice &device : kSmallDevices)
    EXPECT_IN_PROCESS("", {
      present(device);
      allocate_what_is_free();
    });
}

TEST(BufferLimitDeathTest, ARefusalNamesTheLimit) {
  for (const SmallDevice &device : kSmallDevices)
    EXPECT_IN_PROCESS("cannot allocate 36 MiB: '.*' allows 32 MiB in one buffer.*"
                      "cannot allocate 33554433 bytes: .*cannot allocate 34 MiB: ",
                      {
                        present(device);
                        allocate_too_much();
                      });
}

}  // namespace
