// Allocation, copies, fills, and memory that host and device share.
#include <thread>

#include "support.h"

namespace {

TEST(Memory, AlignsAndRefusesWhatItDidNotAllocate) {
  for (const size_t size : {1, 700, 200'000}) {
    char *memory = nullptr;
    ASSERT_OK(cudaMalloc(&memory, size));
    EXPECT_EQ(reinterpret_cast<uintptr_t>(memory) % 256, 0U);
    EXPECT_EQ(cudaFree(memory + 1), cudaErrorInvalidValue);
    EXPECT_EQ(cudaFreeHost(memory), cudaErrorInvalidValue);
    EXPECT_OK(cudaFree(memory));
    EXPECT_EQ(cudaFree(memory), cudaErrorInvalidValue);
  }
  void *memory = nullptr;
  EXPECT_EQ(cudaMalloc(&memory, size_t{1} << 45), cudaErrorMemoryAllocation);
  EXPECT_EQ(cudaMalloc(nullptr, 1), cudaErrorInvalidValue);
}

TEST(Memory, RefusesACopyBeyondTheAllocation) {
  int *device = upload({1, 2, 3, 4}), host[8] = {};
  EXPECT_EQ(cudaMemcpy(device + 1, host, 16, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
  EXPECT_EQ(cudaMemcpy(host, device + 4, 4, cudaMemcpyDefault), cudaErrorInvalidValue);
  EXPECT_EQ(cudaMemset(device, 0, 17), cudaErrorInvalidValue);
  EXPECT_EQ(cudaMemcpy(host, device, 16, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
  EXPECT_EQ(download(device), (Ints{1, 2, 3, 4}));
}

TEST(Memory, FillsAndCopiesAtAnyOffset) {
  int *device = upload({0, 0, 0, 0, 7, 8});
  EXPECT_OK(cudaMemset(reinterpret_cast<char *>(device) + 3, 0x101, 6));
  EXPECT_OK(cudaMemcpy(device + 3, device + 4, 8, cudaMemcpyDeviceToDevice));
  EXPECT_EQ(download(device, 6), (Ints{0x01000000, 0x01010101, 1, 7, 8, 8}));
}

TEST(Memory, CopiesLargePageableRanges) {
  for (const size_t count : {65'537, 400'000, 5'000'001, 70'000}) {
    const Ints values = sequence(count);
    int *device = upload(values);
    EXPECT_TRUE(download(device + 1, count - 1) == Ints(values.begin() + 1, values.end()));
    EXPECT_OK(cudaFree(device));
  }
}

TEST(Memory, FillsALargeRangeWithOddEnds) {
  Ints expected(2'200'000, -1);
  int *device = upload(expected);
  const size_t size = expected.size() * sizeof(int) - 10;
  EXPECT_OK(cudaMemset(reinterpret_cast<char *>(device) + 3, 1, size));
  std::fill_n(reinterpret_cast<char *>(expected.data()) + 3, size, 1);
  EXPECT_TRUE(download(device, expected.size()) == expected);
  EXPECT_OK(cudaFree(device));
}

TEST(Memory, CopiesAndFillsRectangles) {
  int *grid = upload(sequence(16));  // 4 by 4
  const Ints patch = {-1, -2, 0, -3, -4, 0};
  EXPECT_OK(cudaMemcpy2D(grid + 10, 16, patch.data(), 12, 8, 2, cudaMemcpyHostToDevice));
  EXPECT_OK(cudaMemset2D(grid + 3, 16, 0, 4, 2));
  EXPECT_OK(cudaMemcpy2D(grid, 16, grid + 5, 32, 4, 2, cudaMemcpyDeviceToDevice));
  EXPECT_EQ(download(grid, 16), (Ints{5, 1, 2, 0, 13, 5, 6, 0, 8, 9, -1, -2, 12, 13, -3, -4}));
  Ints column(4);
  EXPECT_OK(cudaMemcpy2D(column.data(), 4, grid + 3, 16, 4, 4, cudaMemcpyDeviceToHost));
  EXPECT_EQ(column, (Ints{0, 0, -2, -4}));
  EXPECT_EQ(cudaMemcpy2D(column.data(), 2, grid, 16, 4, 4, cudaMemcpyDeviceToHost),
            cudaErrorInvalidPitchValue);
}

TEST(Memory, CopiesABoxOutOfAnArrayInTexels) {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
  Ints whole = sequence(27), corner(8);
  cudaArray_t array = nullptr;
  ASSERT_OK(cudaMalloc3DArray(&array, &format, {3, 3, 3}));
  const cudaMemcpy3DParms in = {.srcPtr = {whole.data(), 12, 3, 3},
                                .dstArray = array,
                                .extent = {3, 3, 3},
                                .kind = cudaMemcpyHostToDevice};
  cudaMemcpy3DParms out = {.srcArray = array,
                           .srcPos = {1, 1, 1},
                           .dstPtr = {corner.data(), 8, 2, 2},
                           .extent = {2, 2, 2},
                           .kind = cudaMemcpyDeviceToHost};
  EXPECT_OK(cudaMemcpy3D(&in));
  EXPECT_OK(cudaMemcpy3D(&out));
  EXPECT_EQ(corner, (Ints{13, 14, 16, 17, 22, 23, 25, 26}));
  out.srcPos.x = 2;
  EXPECT_EQ(cudaMemcpy3D(&out), cudaErrorInvalidValue);
  EXPECT_OK(cudaFreeArray(array));
  EXPECT_EQ(cudaFreeArray(array), cudaErrorInvalidResourceHandle);
}

enum class Shared { Pinned, Managed, Registered };

class SharedMemory : public testing::TestWithParam<Shared> {
protected:
  void SetUp() override {
    if (GetParam() == Shared::Registered)
      ASSERT_OK(cudaHostRegister(data, 32, cudaHostRegisterMapped));
    else
      ASSERT_OK(GetParam() == Shared::Pinned ? cudaMallocHost(&data, 32)
                                             : cudaMallocManaged(&data, 32));
    for (int i = 0; i < 8; ++i)
      data[i] = i;
  }

  void TearDown() override {
    EXPECT_OK(GetParam() == Shared::Registered ? cudaHostUnregister(data)
              : GetParam() == Shared::Pinned   ? cudaFreeHost(data)
                                               : cudaFree(data));
  }

  Ints contents() const { return {data, data + 8}; }

  Ints storage = Ints(9);
  int *data = &storage[1];
};

INSTANTIATE_TEST_SUITE_P(Each, SharedMemory,
                         testing::Values(Shared::Pinned, Shared::Managed, Shared::Registered));

TEST_P(SharedMemory, IsCurrentAfterEverySynchronisingCall) {
  cudaStream_t stream = make_stream();
  cudaEvent_t event = nullptr;
  ASSERT_OK(cudaEventCreate(&event));
  const std::function<void()> waits[] = {
      [] { cudaDeviceSynchronize(); }, [&] { cudaStreamSynchronize(stream); },
      [&] {
        while (cudaStreamQuery(stream) == cudaErrorNotReady) {
        }
      },
      [&] { cudaEventRecord(event, stream), cudaEventSynchronize(event); },
      [] { download(upload({0}), 1); }};
  int round = 0;
  for (const auto &wait : waits) {
    data[0] = ++round;
    EXPECT_OK(add(data + 4, data, 10, stream));
    wait();
    EXPECT_EQ(contents(), (Ints{round, 1, 2, 3, round + 10, 11, 12, 13}));
  }
}

TEST_P(SharedMemory, IsOrderedWithCopiesFillsAndHostFunctions) {
  cudaStream_t stream = make_stream(cudaStreamNonBlocking);
  int *device = upload({5, 6, 7, 8});
  EXPECT_OK(cudaMemcpyAsync(data, device, 16, cudaMemcpyDefault, stream));
  EXPECT_OK(add(data, data, 10, stream));
  EXPECT_OK(cudaLaunchHostFunc(stream, [](void *first) { *static_cast<int *>(first) *= 2; }, data));
  EXPECT_OK(cudaMemsetAsync(data + 1, 0, 4, stream));
  EXPECT_OK(add(data, data, 1, stream));
  EXPECT_OK(cudaMemcpyAsync(device, data, 16, cudaMemcpyDefault, stream));
  EXPECT_OK(cudaStreamSynchronize(stream));
  EXPECT_EQ(download(device), (Ints{31, 1, 18, 19}));
}

TEST_P(SharedMemory, KeepsWhatTheHostWritesBesideARunningKernel) {
  EXPECT_OK(add(data, data, 10));
  data[4] = 40;
  EXPECT_OK(add(data + 4, data + 4, 1));
  EXPECT_OK(cudaDeviceSynchronize());
  EXPECT_EQ(contents(), (Ints{10, 11, 12, 13, 41, 6, 7, 8}));
}

TEST(Memory, KeepsWhatTheHostWritesToALargeManagedArray) {
  const size_t count = 1 << 20;
  int *data = nullptr;
  ASSERT_OK(cudaMallocManaged(&data, count * sizeof(int)));
  std::fill_n(data, count, 1);
  for (int round = 1; round <= 2; ++round) {
    EXPECT_OK(add(data, data, 10));
    std::thread other([&] { data[count / 2] = round; });
    data[count - 1] = round;
    other.join();
    EXPECT_OK(add(data + count - 4, data + count - 4, 100));
    EXPECT_OK(cudaDeviceSynchronize());
    EXPECT_EQ((Ints{data[0], data[count / 2], data[count - 1]}),
              (Ints{1 + 10 * round, round, 100 + round}));
  }
  EXPECT_OK(cudaFree(data));
}

TEST_P(SharedMemory, IsRecognisedByAnInteriorPointer) {
  cudaPointerAttributes attributes = {};
  EXPECT_OK(cudaPointerGetAttributes(&attributes, data + 3));
  EXPECT_EQ(attributes.type,
            GetParam() == Shared::Managed ? cudaMemoryTypeManaged : cudaMemoryTypeHost);
  EXPECT_EQ(attributes.devicePointer, data + 3);
  EXPECT_EQ(cudaHostRegister(data + 7, 8, 0), cudaErrorHostMemoryAlreadyRegistered);
}

TEST(Memory, KernelsFollowStoredPointersOrSayWhyNot) {
  int *device = upload({1, 2}), *managed = nullptr, *pinned = nullptr, **table = nullptr;
  ASSERT_OK(cudaMallocManaged(&managed, 4));
  ASSERT_OK(cudaMallocHost(&pinned, 4));
  ASSERT_OK(cudaMallocManaged(&table, 4 * sizeof(int *)));
  int *targets[] = {device, device + 1, managed, pinned};
  std::copy_n(targets, 4, table);
  *managed = 3;
  *pinned = 4;
  if (uses_buffers()) {
    EXPECT_EQ(launch(kernels.follow, 1, 4, 0, nullptr, table), cudaErrorNotSupported);
    return;
  }
  EXPECT_OK(launch(kernels.follow, 1, 4, 0, nullptr, table));
  EXPECT_EQ(download(device, 2), (Ints{101, 102}));
  EXPECT_EQ(*managed, 103);
  EXPECT_EQ(*pinned, 104);
}

TEST(Memory, StreamOrderedFreeIsNotReusedByAnotherStream) {
  cudaStream_t first = make_stream(cudaStreamNonBlocking),
               second = make_stream(cudaStreamNonBlocking);
  int *freed = nullptr, *other = nullptr, *again = nullptr;
  const Gate gate(first);
  ASSERT_OK(cudaMallocAsync(&freed, 16, first));
  EXPECT_OK(cudaFreeAsync(freed, first));
  EXPECT_OK(cudaMallocAsync(&other, 16, second));
  EXPECT_OK(cudaMallocAsync(&again, 16, first));
  EXPECT_NE(other, freed);
  EXPECT_EQ(again, freed);
}

}  // namespace
