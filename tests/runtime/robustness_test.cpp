// The runtime under a driver that fails, and over a long life.
#include <malloc.h>

#include <set>
#include <thread>

#include "driver_shim.h"
#include "support.h"

namespace {

constexpr int kOutOfHostMemory = -6, kOutOfResources = -5, kBuildFailure = -11;

#define TRY(call)                                                                                  \
  if (const cudaError_t error = call; error != cudaSuccess)                                        \
  return error

/// Uses most OpenCL calls that the library makes. Any error ends it.
cudaError_t work(Ints &result, bool builds) {
  int *device = nullptr, *managed = nullptr, *pinned = nullptr;
  cudaStream_t stream = nullptr;
  cudaEvent_t event = nullptr;
  float ms = 0;
  TRY(cudaMalloc(&device, 32));
  TRY(cudaMemset(device, 0, 32));
  if (builds) {
    cudaFuncAttributes attributes = {};
    TRY(cudaFuncGetAttributes(&attributes, &kernels.add));
    TRY(add(device, device, 1));
    TRY(add(device + 4, nullptr, 1));
    return cudaMemcpy(result.data(), device, 16, cudaMemcpyDeviceToHost);
  }
  static std::vector<char> pageable(4 << 20);  // large enough to be staged
  char *large = nullptr;
  TRY(cudaMalloc(&large, pageable.size()));
  TRY(cudaMemcpy(large, pageable.data(), pageable.size(), cudaMemcpyHostToDevice));
  TRY(cudaMemcpy(pageable.data(), large, pageable.size(), cudaMemcpyDeviceToHost));
  TRY(cudaMallocManaged(&managed, 16));
  TRY(cudaMallocHost(&pinned, 16));
  TRY(cudaStreamCreate(&stream));
  TRY(cudaEventCreate(&event));
  TRY(cudaMemsetAsync(managed, 0, 16, stream));
  TRY(cudaLaunchHostFunc(stream, [](void *) {}, nullptr));
  TRY(cudaMemcpyFromSymbolAsync(pinned, bias, 4, 0, cudaMemcpyDefault, stream));
  TRY(cudaMemcpy2D(device, 16, pinned, 4, 4, 1, cudaMemcpyHostToDevice));
  TRY(cudaMemcpy2D(device + 4, 4, device, 8, 4, 2, cudaMemcpyDeviceToDevice));
  TRY(cudaEventRecord(event, stream));
  TRY(cudaEventSynchronize(event));
  TRY(cudaEventElapsedTime(&ms, event, event));
  return cudaMemcpy2D(result.data(), 4, device + 4, 8, 4, 1, cudaMemcpyDeviceToHost);
}

/// The thread of a host function lets its events go a moment after its stream moves on.
bool returns_to(long live_objects) {
  for (int i = 0; i < 1000 && shim::live_objects() != live_objects; ++i)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  return shim::live_objects() == live_objects;
}

/// Fails each call of the work in turn. Returns the names of the calls.
std::set<std::string> fail_each_call(int status, bool is_lasting, bool builds) {
  // The library can do without these: it is freeing memory or reading its cache, or tries again.
  const std::set<std::string> dispensable = {"clCreateProgramWithBinary", "clBuildProgram",
                                             "clCreateKernel", "clWaitForEvents"};
  std::set<std::string> names;
  EXPECT_OK(cudaDeviceReset());
  const long baseline = shim::live_objects();
  testing::internal::CaptureStderr();
  for (long calls = 0;; ++calls) {
    Ints result(4);
    shim::fail_after(calls, status, is_lasting);
    const cudaError_t error = work(result, builds);
    const std::string failed = shim::stop_failing();
    EXPECT_TRUE(error != cudaSuccess || result[0] == 1) << failed;
    EXPECT_TRUE(failed.empty() == (error == cudaSuccess) || dispensable.contains(failed)) << failed;
    EXPECT_OK(cudaDeviceReset());
    EXPECT_TRUE(returns_to(baseline)) << failed;
    if (failed.empty())
      break;
    names.insert(failed);
  }
  EXPECT_NE(testing::internal::GetCapturedStderr().find("clCreateContext failed with CL_"),
            std::string::npos);
  return names;
}

TEST(FailingDriver, RunsOutOfMemoryAtEachCall) {
  EXPECT_GE(fail_each_call(kOutOfHostMemory, false, false).size(), 14U);
}

TEST(FailingDriver, LosesTheDeviceAtEachCall) {
  EXPECT_GE(fail_each_call(kOutOfResources, true, false).size(), 14U);
}

TEST(FailingDriver, FailsAtEachCallOfABuildAndLaunch) {
  EXPECT_TRUE(fail_each_call(kBuildFailure, false, true).contains("clEnqueueNDRangeKernel"));
}

TEST(FailingDriverDeathTest, FailsAtEachCallOfTheStart) {
  constexpr int kNothingFailed = 2;
  const auto start = [](long calls) {
    int count = 0;
    shim::fail_after(calls, kOutOfHostMemory, false);
    const cudaError_t error = cudaGetDeviceCount(&count);
    if (shim::stop_failing().empty())
      return kNothingFailed;
    return (error == cudaSuccess) == (count > 0) && download(upload({7}), 1) == Ints{7} ? 0 : 1;
  };
  EXPECT_IN_PROCESS("clGetDeviceInfo failed with CL_OUT_OF_HOST_MEMORY", {
    setenv("CUTOCL_TEST_FAILING_START", "1", 1);
    int status = 0;
    for (long calls = 0; status == 0; ++calls)
      status = await_child(fork_child([&] { return start(calls); }));
    EXPECT_EQ(status, kNothingFailed);
  });
}

/// Runs a tenth of the steps to warm up, and expects the rest to leave no more behind.
void expect_flat(int steps, const std::function<void(int)> &step) {
  const auto run = [&](int count) {
    for (int i = 0; i < count; ++i) {
      step(i);
      if (i % 1000 == 0)
        cudaDeviceSynchronize();
    }
    EXPECT_OK(cudaDeviceSynchronize());
    return std::pair(shim::live_objects(), mallinfo2().uordblks);
  };
  const auto [objects, bytes] = run(steps / 10);
  const auto [later_objects, later_bytes] = run(steps);
  EXPECT_LE(later_objects, objects);
  EXPECT_LT(later_bytes, bytes + (256 << 10));
}

TEST(FlatMemory, OverManyLaunches) {
  int *data = upload({0, 0, 0, 0});
  const int launches = std::getenv("CUTOCL_TEST_LONG") ? 1'000'000 : 50'000;
  expect_flat(launches, [&](int) { add(data, data, 1); });
  EXPECT_EQ(download(data), Ints(4, launches + launches / 10));
}

TEST(FlatMemory, OverManyAllocations) {
  expect_flat(100'000, [](int i) {
    void *memory = nullptr;
    ASSERT_OK(cudaMalloc(&memory, i % 100 ? 1 + i % 5000 : 200'000 + i % 500));
    ASSERT_OK(cudaFree(memory));
  });
}

}  // namespace
