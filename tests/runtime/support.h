// The kernels that the tests launch, and helpers around the CUDA calls.
#pragma once

#include <cuda_runtime.h>
#include <gtest/gtest.h>

#include <atomic>
#include <functional>
#include <string>
#include <vector>

#define EXPECT_OK(call) EXPECT_EQ(call, cudaSuccess)
#define ASSERT_OK(call) ASSERT_EQ(call, cudaSuccess)

using Ints = std::vector<int>;

/// Their addresses stand for the kernels, as those of stubs do. support.cpp has their source.
struct Kernels {
  char add, reverse, follow, print, trip, halve, broken;
};
extern const Kernels kernels;

/// The host twins of the device variables.
extern int bias[2], counter;

template <class... Arguments>
cudaError_t launch(const char &kernel, dim3 grid, dim3 block, size_t shared_bytes,
                   cudaStream_t stream, Arguments... arguments) {
  void *addresses[] = {&arguments..., nullptr};
  return cudaLaunchKernel(&kernel, grid, block, addresses, shared_bytes, stream);
}

/// out[i] = in[i] + amount for four elements, or `amount` alone if `in` is null.
inline cudaError_t add(int *out, const int *in, int amount, cudaStream_t stream = nullptr) {
  return launch(kernels.add, 1, 4, 0, stream, out, in, amount);
}

/// Device memory with these contents. It lasts until the device is reset.
int *upload(const Ints &values);
Ints download(const int *device, size_t count = 4);
Ints sequence(size_t count);
cudaStream_t make_stream(unsigned flags = cudaStreamDefault);
bool uses_buffers();

/// Holds a stream back until it is opened.
class Gate {
public:
  explicit Gate(cudaStream_t stream);
  ~Gate();
  void open() { is_open_ = true; }

private:
  std::atomic<bool> is_open_ = false, has_passed_ = false;
};

/// Runs `body` in a copy of this process, which must not have started OpenCL, and returns its id.
int fork_child(const std::function<int()> &body);
/// What the child's `body` returned, or -1 if it crashed.
int await_child(int child);

/// Ends the process of a death test, with status 0 if no expectation in it has failed.
[[noreturn]] void end_process();

/// Runs the statements in a fresh process, whose standard error must match the pattern.
#define EXPECT_IN_PROCESS(pattern, ...)                                                            \
  EXPECT_EXIT(([&] {                                                                               \
                __VA_ARGS__;                                                                       \
                end_process();                                                                     \
              }()),                                                                                \
              testing::ExitedWithCode(0), pattern)
