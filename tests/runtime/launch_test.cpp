// Launches, their limits, and module variables.
#include <cutocl/module.h>

#include <thread>

#include "driver_shim.h"
#include "support.h"

namespace {

TEST(Launch, MapsAGridOfThreeDimensions) {
  int *data = upload(sequence(96));
  EXPECT_OK(launch(kernels.add, dim3(2, 3, 2), dim3(2, 2, 2), 0, nullptr, data, data, 1));
  const Ints expected = sequence(97);
  EXPECT_EQ(download(data, 96), Ints(expected.begin() + 1, expected.end()));
}

TEST(Launch, TakesInteriorAndNullPointers) {
  int *data = upload(sequence(9));
  EXPECT_OK(add(data + 5, data + 1, 10));
  EXPECT_OK(add(data, nullptr, 7));
  EXPECT_EQ(download(data, 9), (Ints{7, 7, 7, 7, 4, 11, 12, 13, 14}));
}

TEST(Launch, TakesEachKindOfMemoryInTurnForOneArgument) {
  int *out = upload(Ints(4)), *device = upload({1, 2, 3, 4}), *pinned = nullptr;
  ASSERT_OK(cudaMallocHost(&pinned, 16));
  std::fill_n(pinned, 4, 7);
  for (const auto &[in, wanted] : {std::pair<int *, int>(device, 1),
                                   {nullptr, 0},
                                   {device, 1},
                                   {pinned, 7},
                                   {device, 1},
                                   {pinned, 7}}) {
    EXPECT_OK(add(out, in, 0));
    EXPECT_EQ(download(out, 1), Ints{wanted});
  }
  EXPECT_OK(cudaFreeHost(pinned));
}

TEST(Launch, SetsOnlyTheArgumentsThatChanged) {
  int *data = upload({0, 0, 0, 0});
  const auto sets = [] {
    return shim::calls_of("clSetKernelArg") + shim::calls_of("clSetKernelArgSVMPointer");
  };
  EXPECT_OK(add(data, data, 1));
  const long before = sets();
  EXPECT_OK(add(data, data, 1));
  EXPECT_OK(add(data, data, 2));
  EXPECT_EQ(sets() - before, 1);
  EXPECT_EQ(download(data), Ints(4, 4));
}

TEST(Launch, RepeatedSeesWhatHasChangedMeanwhile) {
  int *out = upload(Ints(4)), *pinned = nullptr;
  ASSERT_OK(cudaMallocHost(&pinned, 16));
  for (const int value : {1, 2}) {
    std::fill_n(pinned, 4, value);
    EXPECT_OK(add(out, pinned, 10));
    EXPECT_EQ(download(out), Ints(4, 10 + value));
  }
  // The new memory is likely to have the old address.
  for (const int value : {3, 4, 5}) {
    ASSERT_OK(cudaDeviceReset());
    out = upload(Ints(4, value));
    EXPECT_OK(add(out, out, 10));
    EXPECT_OK(add(out, out, 100));
    EXPECT_EQ(download(out), Ints(4, 110 + value));
  }
  const auto with_shared = [&] { return launch(kernels.add, 1, 4, 64, nullptr, out, out, 0); };
  const auto allow = [](int bytes) {
    return cudaFuncSetAttribute(static_cast<const void *>(&kernels.add),
                                cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
  };
  EXPECT_OK(with_shared());
  EXPECT_OK(allow(32));
  EXPECT_EQ(with_shared(), cudaErrorInvalidValue);
  EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidValue);
}

TEST(Launch, RefusesShapesBeyondALimitAndRunsNothing) {
  int *data = upload({1, 2, 3, 4});
  const auto reverse = [&](dim3 grid, dim3 block, size_t shared_bytes) {
    return launch(kernels.reverse, grid, block, shared_bytes, nullptr, data);
  };
  EXPECT_EQ(reverse(0, 4, 16), cudaErrorInvalidValue);
  EXPECT_EQ(reverse(dim3(1, 65536), 4, 16), cudaErrorInvalidValue);
  EXPECT_EQ(reverse(1, dim3(1, 1, 65), 16), cudaErrorInvalidValue);
  EXPECT_EQ(reverse(1, 129, 16), cudaErrorInvalidValue);
  EXPECT_EQ(reverse(1, 4, 49 << 10), cudaErrorInvalidValue);
  EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidValue);
  EXPECT_OK(cudaGetLastError());
  EXPECT_EQ(download(data), (Ints{1, 2, 3, 4}));
}

TEST(Launch, ReportsAttributesAndOccupancy) {
  cudaFuncAttributes attributes = {};
  int grid = 0, block = 0;
  EXPECT_OK(cudaFuncGetAttributes(&attributes, &kernels.reverse));
  EXPECT_EQ(attributes.maxThreadsPerBlock, 128);
  EXPECT_OK(cudaOccupancyMaxPotentialBlockSize(&grid, &block, &kernels.reverse));
  EXPECT_EQ(block, 128);
  EXPECT_GT(grid, 0);
  EXPECT_EQ(cudaFuncGetAttributes(&attributes, &grid), cudaErrorInvalidDeviceFunction);
}

TEST(Launch, KeepsThreadsApart) {
  std::vector<std::jthread> threads;
  for (int id = 1; id <= 6; ++id)
    threads.emplace_back([id] {
      cudaStream_t stream = id % 2 ? cudaStreamPerThread : nullptr;
      int *data = upload({0, 0, 0, 0});
      for (int i = 0; i < 50; ++i)
        add(data, data, id, stream);
      if (id == 3)
        cudaSetDevice(1000);
      EXPECT_EQ(download(data), Ints(4, 50 * id));
      EXPECT_EQ(cudaGetLastError(), id == 3 ? cudaErrorInvalidDevice : cudaSuccess);
      EXPECT_OK(cudaFree(data));
    });
}

TEST(Symbols, AreInitialisedWrittenReadAndReset) {
  for (int round = 0; round < 2; ++round) {
    ASSERT_OK(cudaDeviceReset());
    int *data = upload({1, 2, 3, 4}), value = 100;
    EXPECT_OK(launch(kernels.reverse, 1, 4, 16, nullptr, data));
    EXPECT_OK(cudaMemcpyToSymbol(bias, &value, 4, 4));
    EXPECT_OK(launch(kernels.reverse, 1, 4, 16, nullptr, data));
    EXPECT_EQ(download(data), (Ints{111, 112, 113, 114}));
    EXPECT_OK(cudaMemcpyFromSymbol(&value, counter, 4));
    EXPECT_EQ(value, 8);
    EXPECT_EQ(cudaMemcpyToSymbol(bias, &value, 4, 5), cudaErrorInvalidValue);
    EXPECT_EQ(cudaMemcpyToSymbol(value, &value, 4), cudaErrorInvalidSymbol);
  }
}

TEST(Symbols, AreSharedByLinkedModulesAndPointToEachOther) {
  static int declared, defined, *pointer;
  cutoclModule_t user = cutoclRegisterModule("", R"({"version": 1, "variables": [
      {"symbol": "n", "size": 4, "is_linked": true},
      {"symbol": "p", "size": 8, "relocations": [{"variable": 0, "addend": 4}]}]})");
  cutoclModule_t owner = cutoclRegisterModule("", R"({"version": 1, "variables": [
      {"symbol": "n", "size": 4, "is_linked": true, "initial_bytes": "2a"}]})");
  cutoclRegisterVariable(user, &declared, "n");
  cutoclRegisterVariable(user, &pointer, "p");
  cutoclRegisterVariable(owner, &defined, "n");
  void *first = nullptr, *second = nullptr;
  int *stored = nullptr;
  EXPECT_OK(cudaMemcpyFromSymbol(&stored, pointer, sizeof stored));
  EXPECT_OK(cudaGetSymbolAddress(&first, declared));
  EXPECT_OK(cudaGetSymbolAddress(&second, defined));
  EXPECT_EQ(first, second);
  EXPECT_EQ(stored - 1, first);
  EXPECT_EQ(download(stored - 1, 1), Ints{42});
  cutoclUnregisterModule(user);
  cutoclUnregisterModule(owner);
  EXPECT_EQ(cudaGetSymbolAddress(&first, declared), cudaErrorInvalidSymbol);
}

TEST(Symbols, ManagedOnesOutliveAReset) {
  cutoclModule_t module = cutoclRegisterModule("", R"({"version": 1, "variables": [
      {"symbol": "m", "size": 16, "is_managed": true, "initial_bytes": "05"}]})");
  int *managed = static_cast<int *>(cutoclManagedAddress(module, "m"));
  for (int round = 1; round <= 2; ++round) {
    EXPECT_OK(add(managed, managed, 1));
    EXPECT_OK(cudaDeviceReset());
    EXPECT_EQ(managed[0], 5 + round);
  }
  cutoclUnregisterModule(module);
}

}  // namespace
