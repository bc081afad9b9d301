// OpenCL commands of the program's own, among CUDA's.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <cutocl/interop.h>

#include "support.h"

namespace {

int released_works = 0;

cudaError_t write_sevens(cutoclTurn_t turn, cl_command_queue queue, void *pointer) {
  const int seven = 7;
  cutoclLocation at = {};
  if (const cudaError_t error = cutoclLocate(turn, pointer, &at); error != cudaSuccess)
    return error;
  EXPECT_EQ(clEnqueueFillBuffer(queue, at.buffer, &seven, sizeof seven, at.offset, at.size, 0,
                                nullptr, nullptr),
            CL_SUCCESS);
  return cudaSuccess;
}

cudaError_t fill_to_end(int *pointer, cudaStream_t stream = nullptr) {
  return cutoclEnqueueOpenCL(stream, {write_sevens, [](void *) { ++released_works; }, pointer});
}

TEST(Interop, ReachesDeviceAndManagedMemoryOnly) {
  int *managed = nullptr, local = 0;
  ASSERT_OK(cudaMallocManaged(&managed, 16));
  std::fill_n(managed, 4, 0);
  for (int *data : {upload(Ints(4)), managed}) {
    EXPECT_OK(add(data, data, 1));
    EXPECT_OK(fill_to_end(data + 2));
    EXPECT_EQ(download(data), (Ints{1, 1, 7, 7}));
  }
  EXPECT_EQ(fill_to_end(&local), cudaErrorInvalidValue);
  cudaGetLastError();
}

TEST(Interop, RunsAtEachLaunchOfAGraph) {
  int *data = upload(Ints(4));
  cudaStream_t stream = make_stream();
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t exec = nullptr;
  released_works = 0;
  ASSERT_OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  EXPECT_OK(fill_to_end(data + 3, stream));
  EXPECT_OK(add(data, data, 1, stream));
  ASSERT_OK(cudaStreamEndCapture(stream, &graph));
  ASSERT_OK(cudaGraphInstantiate(&exec, graph, 0));
  EXPECT_OK(cudaGraphDestroy(graph));
  EXPECT_OK(cudaGraphLaunch(exec, stream));
  EXPECT_OK(cudaGraphLaunch(exec, stream));
  EXPECT_EQ(download(data), (Ints{2, 2, 2, 8}));
  EXPECT_EQ(released_works, 0);
  EXPECT_OK(cudaGraphExecDestroy(exec));
  EXPECT_EQ(released_works, 1);
}

}  // namespace
