// What depends on the environment, or ruins or ends the process. Each runs in a process of its own.
#include <cutocl/devices.h>
#include <cutocl/module.h>

#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <thread>

#include "driver_shim.h"
#include "support.h"

namespace {

namespace fs = std::filesystem;

void set(const char *name, const std::string &value) { setenv(name, value.c_str(), 1); }

void expect_addition() {
  int *data = upload({1, 2, 3, 4});
  EXPECT_OK(add(data, data, 1));
  EXPECT_EQ(download(data), (Ints{2, 3, 4, 5}));
}

/// A path that the test and its child processes agree on, removed when the test ends.
struct ScratchPath {
  ScratchPath() {
    setenv("CUTOCL_TEST_PATH", (testing::TempDir() + "cutocl-" + std::to_string(getpid())).c_str(),
           0);
    path = std::getenv("CUTOCL_TEST_PATH");
  }
  ~ScratchPath() { fs::remove_all(path); }

  fs::path path;
};

TEST(StartDeathTest, SaysWhatToInstallWithoutAPlatform) {
  EXPECT_IN_PROCESS("no OpenCL device was found; install", {
    set("OCL_ICD_VENDORS", "/nonexistent");
    unsetenv("OCL_ICD_FILENAMES");
    int count = -1;
    EXPECT_EQ(cudaGetDeviceCount(&count), cudaErrorNoDevice);
    EXPECT_EQ(count, 0);
  });
}

TEST(StartDeathTest, NamesABadSetting) {
  EXPECT_IN_PROCESS("CUTOCL_DEVICE=abacus matches none.*0: ", {
    set("CUTOCL_DEVICE", "abacus");
    EXPECT_EQ(cudaFree(nullptr), cudaErrorNoDevice);
  });
  EXPECT_IN_PROCESS("CUTOCL_MEMORY is 'paper'", {
    set("CUTOCL_MEMORY", "paper");
    void *memory = nullptr;
    EXPECT_EQ(cudaMalloc(&memory, 1), cudaErrorInitializationError);
  });
}

TEST(StartDeathTest, ListsDevices) {
  EXPECT_IN_PROCESS("\\(default\\).*threads and", EXPECT_EQ(cutoclPrintDevices(stderr), 0));
}

TEST(LimitDeathTest, OneKernelThatCannotRunLeavesTheOthers) {
  EXPECT_IN_PROCESS("cannot launch 'add': '.*' allows 256 threads a block, not 288.*"
                    "cannot launch 'halve': it needs double precision.*"
                    "cannot build the kernels of 'tests.cu'.*no_such_name",
                    {
                      set("CUTOCL_DEVICE", "Portable");
                      set("POCL_MAX_WORK_GROUP_SIZE", "256");
                      set("CUTOCL_TEST_DEVICE", "no-doubles");
                      EXPECT_EQ(launch(kernels.add, 1, 288, 0, nullptr, nullptr, nullptr, 0),
                                cudaErrorInvalidValue);
                      EXPECT_EQ(launch(kernels.halve, 1, 1, 0, nullptr, nullptr),
                                cudaErrorNoKernelImageForDevice);
                      EXPECT_EQ(launch(kernels.broken, 1, 1, 0, nullptr),
                                cudaErrorInvalidKernelImage);
                      expect_addition();
                    });
}

TEST(LimitDeathTest, RefusalsSayWhy) {
  EXPECT_IN_PROCESS("cudaGraphicsUnregisterResource is not supported: .*has version 99", {
    EXPECT_EQ(cudaGraphicsUnregisterResource(nullptr), cudaErrorNotSupported);
    const unsigned one[] = {1, 1, 1};
    cutoclPushLaunch(one, one, 0, nullptr);
    EXPECT_EQ(cutoclLaunch(cutoclRegisterModule("", R"({"version": 99})"), "k", nullptr),
              cudaErrorInvalidKernelImage);
  });
}

TEST(FaultDeathTest, AnAssertIsPrintedAndSticksUntilAReset) {
  EXPECT_IN_PROCESS("f:12: g: block: .0,0,0., thread: .0,0,0. Assertion `x` failed", {
    EXPECT_OK(launch(kernels.trip, 1, 1, 0, nullptr, cudaErrorAssert));
    EXPECT_EQ(cudaDeviceSynchronize(), cudaErrorAssert);
    cudaGetLastError();
    EXPECT_EQ(cudaFree(nullptr), cudaErrorAssert);
    EXPECT_OK(cudaDeviceReset());
    expect_addition();
  });
}

TEST(FaultDeathTest, AClashOverManagedMemoryIsReported) {
  for (const size_t bytes : {16, 4 << 20})
    EXPECT_IN_PROCESS("the host and a kernel changed the same bytes", {
      set("CUTOCL_MEMORY", "buffers");
      set("CUTOCL_TEST_DEVICE", "discrete");
      int *data = nullptr;
      EXPECT_OK(cudaMallocManaged(&data, bytes));
      // There is no clash if the kernel's result happens to reach the host first.
      cudaError_t error = cudaSuccess;
      for (int round = 0; round < 100 && error == cudaSuccess; ++round) {
        std::fill_n(data, 4, 0);
        EXPECT_OK(add(data, data, 1));
        data[0] = 7;
        error = cudaDeviceSynchronize();
      }
      EXPECT_EQ(error, cudaErrorNotSupported);
      EXPECT_OK(cudaDeviceSynchronize());
    });
}

TEST(OutputDeathTest, KernelsPrintAtTheNextWaitOrAtExit) {
  EXPECT_IN_PROCESS("^before\nqueued\ndevice 1\nafter\ndevice 2\n$", {
    dup2(STDERR_FILENO, STDOUT_FILENO);
    std::puts("before");
    launch(kernels.print, 1, 1, 0, nullptr, 1);
    std::puts("queued");
    cudaDeviceSynchronize();
    std::puts("after");
    launch(kernels.print, 1, 1, 0, nullptr, 2);
  });
}

TEST(OutputDeathTest, LogsCallsAndWritesATrace) {
  const ScratchPath trace;
  set("CUTOCL_LOG", "1");  // both are read as the process starts
  set("CUTOCL_PROFILE", trace.path);
  EXPECT_IN_PROCESS("cudaMalloc = cudaSuccess.*grid .1, 1, 1. of blocks .4, 1, 1. is global size",
                    expect_addition());
  unsetenv("CUTOCL_LOG");
  unsetenv("CUTOCL_PROFILE");
  std::string text;
  std::getline(std::ifstream(trace.path), text, '\0');
  for (const char *part : {"traceEvents", "host to device", R"("name":"add","cat":"kernel")", "]}"})
    EXPECT_NE(text.find(part), std::string::npos) << part;
}

TEST(DevicesDeathTest, CopyAndWaitAcrossEachOther) {
  EXPECT_IN_PROCESS("device 1 cannot use memory of device 0", {
    set("CUTOCL_DEVICE", "Portable");
    set("POCL_DEVICES", "pthread pthread");
    int *first = upload({1, 2, 3, 4}), *shared = nullptr;
    cudaEvent_t event = nullptr;
    EXPECT_OK(cudaMallocManaged(&shared, 16));
    EXPECT_OK(cudaEventCreate(&event));
    EXPECT_OK(add(shared, first, 10));
    EXPECT_OK(cudaEventRecord(event));
    EXPECT_OK(cudaSetDevice(1));
    int *second = upload(Ints(8));
    EXPECT_OK(cudaStreamWaitEvent(nullptr, event));
    EXPECT_OK(add(second, shared, 10));
    EXPECT_OK(cudaMemcpyPeer(second + 4, 1, first, 0, 16));
    EXPECT_EQ(download(second, 8), (Ints{21, 22, 23, 24, 1, 2, 3, 4}));
    EXPECT_EQ(add(second, first, 0), cudaErrorPeerAccessUnsupported);
  });
}

/// Runs a kernel in a new context, and says whether it had to be built from source.
bool builds_from_source() {
  EXPECT_OK(cudaDeviceReset());
  const long before = shim::calls_of("clCreateProgramWithSource");
  expect_addition();
  return shim::calls_of("clCreateProgramWithSource") > before;
}

TEST(CacheDeathTest, IsPrivateAndSurvivesDamage) {
  const ScratchPath cache;
  EXPECT_IN_PROCESS("", {
    set("CUTOCL_CACHE", cache.path);
    EXPECT_TRUE(builds_from_source());
    EXPECT_EQ(fs::status(cache.path).permissions(), fs::perms::owner_all);
    EXPECT_FALSE(builds_from_source());

    const fs::path entry = *fs::directory_iterator(cache.path);
    std::fstream(entry).seekp(-9, std::ios::end) << "damage";
    const fs::path huge = cache.path / "old.clbin";
    std::ofstream(huge).seekp(300 << 20) << 0;
    fs::last_write_time(huge, fs::last_write_time(huge) - std::chrono::hours(1));
    EXPECT_TRUE(builds_from_source());
    EXPECT_FALSE(fs::exists(huge));
    EXPECT_FALSE(builds_from_source());

    fs::permissions(cache.path, fs::perms::all);
    EXPECT_TRUE(builds_from_source());
    set("CUTOCL_CACHE", entry / "not a folder");
    EXPECT_TRUE(builds_from_source());
  });
}

TEST(CacheDeathTest, PurgesEntriesThatMayHoldData) {
  const ScratchPath cache;
  EXPECT_IN_PROCESS("", {
    set("CUTOCL_CACHE", cache.path);
    fs::create_directory(cache.path);
    fs::permissions(cache.path, fs::perms::owner_all);
    for (const char *name : {"123.clbin", "123.clbin.aBcDeF", "notes.txt"})
      std::ofstream(cache.path / name) << "cutocl program 1";
    expect_addition();
    EXPECT_FALSE(fs::exists(cache.path / "123.clbin"));
    EXPECT_FALSE(fs::exists(cache.path / "123.clbin.aBcDeF"));
    EXPECT_TRUE(fs::exists(cache.path / "notes.txt"));
  });
}

TEST(CacheDeathTest, IsSharedByProcessesThatStartTogether) {
  const ScratchPath cache;
  EXPECT_IN_PROCESS("", {
    set("CUTOCL_CACHE", cache.path);
    const auto add_once = [] {
      expect_addition();
      return int{testing::Test::HasFailure()};
    };
    for (const int child : {fork_child(add_once), fork_child(add_once), fork_child(add_once)})
      EXPECT_EQ(await_child(child), 0);
    EXPECT_EQ(std::distance(fs::directory_iterator(cache.path), {}), 1);
    EXPECT_FALSE(builds_from_source());
  });
}

TEST(StreamsDeathTest, EachThreadCanHaveItsOwnDefault) {
  EXPECT_IN_PROCESS("", {
    cutoclUsePerThreadDefaultStream();
    expect_addition();
    const Gate gate(nullptr);
    EXPECT_EQ(cudaStreamQuery(cudaStreamPerThread), cudaErrorNotReady);
    std::thread(expect_addition).join();
  });
}

TEST(CacheDeathTest, TakesNoSwitchForAFolder) {
  const ScratchPath folder;
  EXPECT_IN_PROCESS("", {
    fs::create_directory(folder.path);
    fs::current_path(folder.path);
    for (const char *setting : {"0", "off", "No", "false", "1", "ON", "yes", "true"}) {
      set("CUTOCL_CACHE", setting);
      EXPECT_OK(cudaDeviceReset());
      EXPECT_OK(cudaFree(nullptr));
    }
    EXPECT_TRUE(fs::is_empty(folder.path));
  });
}

}  // namespace
