// The order of work in streams, events and graphs.
#include <thread>

#include "support.h"

namespace {

cudaEvent_t make_event(unsigned flags = cudaEventDefault) {
  cudaEvent_t event = nullptr;
  EXPECT_OK(cudaEventCreateWithFlags(&event, flags));
  return event;
}

/// Gives work that is wrongly free to run the time to do so.
bool stays_pending(cudaStream_t stream) {
  std::this_thread::sleep_for(std::chrono::milliseconds(30));
  return cudaStreamQuery(stream) == cudaErrorNotReady;
}

TEST(Streams, BlockingOnesAndTheDefaultWaitForEachOther) {
  cudaStream_t before = make_stream(), after = make_stream(),
               loose = make_stream(cudaStreamNonBlocking);
  int *data = upload({0, 0, 0, 0}), *apart = nullptr;
  ASSERT_OK(cudaMalloc(&apart, 1 << 20));
  Gate gate(before);
  EXPECT_OK(add(data, nullptr, 1, before));
  EXPECT_OK(add(data, data, 10));
  EXPECT_OK(add(data, data, 100, after));
  EXPECT_OK(add(apart, nullptr, 1, loose));
  EXPECT_OK(cudaStreamSynchronize(loose));
  EXPECT_TRUE(stays_pending(after));
  gate.open();
  EXPECT_EQ(download(data), Ints(4, 111));
}

TEST(Streams, WaitForTheRecordAtTheTimeOfTheCall) {
  cudaStream_t first = make_stream(cudaStreamNonBlocking),
               second = make_stream(cudaStreamNonBlocking);
  cudaEvent_t event = make_event();
  cudaGetLastError();
  EXPECT_OK(cudaEventQuery(event));
  Gate gate(first);
  EXPECT_OK(cudaEventRecord(event, first));
  EXPECT_OK(cudaStreamWaitEvent(second, event));
  EXPECT_EQ(cudaEventQuery(event), cudaErrorNotReady);
  EXPECT_OK(cudaEventRecord(event, make_stream(cudaStreamNonBlocking)));
  EXPECT_OK(cudaEventSynchronize(event));
  EXPECT_TRUE(stays_pending(second));
  EXPECT_OK(cudaGetLastError());
  gate.open();
  EXPECT_OK(cudaStreamSynchronize(second));
}

TEST(Streams, FinishTheirWorkAfterTheyAreDestroyed) {
  cudaStream_t stream = make_stream(cudaStreamNonBlocking);
  int *data = upload({0, 0, 0, 0});
  Gate gate(stream);
  EXPECT_OK(add(data, nullptr, 3, stream));
  EXPECT_OK(cudaStreamDestroy(stream));
  EXPECT_EQ(cudaStreamSynchronize(stream), cudaErrorInvalidResourceHandle);
  gate.open();
  EXPECT_OK(cudaDeviceSynchronize());
  EXPECT_EQ(download(data), Ints(4, 3));
}

TEST(Events, MeasureTheTimeBetweenThem) {
  cudaEvent_t start = make_event(), end = make_event(),
              untimed = make_event(cudaEventDisableTiming);
  float ms = 0;
  EXPECT_EQ(cudaEventElapsedTime(&ms, start, end), cudaErrorInvalidResourceHandle);
  EXPECT_OK(cudaEventRecord(start));
  EXPECT_OK(cudaEventSynchronize(start));
  std::this_thread::sleep_for(std::chrono::milliseconds(20));
  EXPECT_OK(cudaEventRecord(untimed));
  EXPECT_OK(cudaEventRecord(end));
  EXPECT_OK(cudaEventSynchronize(end));
  EXPECT_OK(cudaEventElapsedTime(&ms, start, end));
  EXPECT_GT(ms, 19);
  EXPECT_EQ(cudaEventElapsedTime(&ms, start, untimed), cudaErrorInvalidResourceHandle);
}

void run_twice(cudaGraph_t graph) {
  cudaGraphExec_t exec = nullptr;
  ASSERT_OK(cudaGraphInstantiate(&exec, graph));
  EXPECT_OK(cudaGraphDestroy(graph));
  EXPECT_OK(cudaGraphLaunch(exec, nullptr));
  EXPECT_OK(cudaGraphLaunch(exec, nullptr));
  EXPECT_OK(cudaGraphExecDestroy(exec));
}

TEST(Graphs, CaptureAForkAndJoinWithTheirOwnMemory) {
  cudaStream_t origin = make_stream(), side = make_stream();
  cudaEvent_t event = make_event();
  int *data = upload({0, 1, 2, 3}), *scratch = nullptr;
  cudaGraph_t graph = nullptr;
  ASSERT_OK(cudaStreamBeginCapture(origin, cudaStreamCaptureModeGlobal));
  EXPECT_OK(cudaMallocAsync(&scratch, 16, origin));
  EXPECT_OK(cudaEventRecord(event, origin));
  EXPECT_OK(cudaStreamWaitEvent(side, event));
  EXPECT_OK(add(scratch, data, 10, side));
  EXPECT_OK(cudaEventRecord(event, side));
  EXPECT_OK(cudaStreamWaitEvent(origin, event));
  EXPECT_OK(cudaMemcpyAsync(data, scratch, 16, cudaMemcpyDeviceToDevice, origin));
  EXPECT_OK(cudaFreeAsync(scratch, origin));
  ASSERT_OK(cudaStreamEndCapture(origin, &graph));
  EXPECT_EQ(download(data), (Ints{0, 1, 2, 3}));
  run_twice(graph);
  EXPECT_EQ(download(data), (Ints{20, 21, 22, 23}));
  EXPECT_EQ(cudaFree(scratch), cudaErrorInvalidValue);
}

TEST(Graphs, RefuseACaptureThatIsSpoiledOrUnjoined) {
  cudaStream_t origin = make_stream(), side = make_stream();
  cudaEvent_t event = make_event();
  int *data = upload({0, 0, 0, 0});
  cudaGraph_t graph = nullptr;
  ASSERT_OK(cudaStreamBeginCapture(origin, cudaStreamCaptureModeGlobal));
  EXPECT_EQ(cudaStreamSynchronize(origin), cudaErrorStreamCaptureUnsupported);
  EXPECT_EQ(cudaStreamEndCapture(origin, &graph), cudaErrorStreamCaptureInvalidated);
  ASSERT_OK(cudaStreamBeginCapture(origin, cudaStreamCaptureModeGlobal));
  EXPECT_OK(cudaEventRecord(event, origin));
  EXPECT_OK(cudaStreamWaitEvent(side, event));
  EXPECT_OK(add(data, data, 1, side));
  EXPECT_EQ(cudaStreamEndCapture(origin, &graph), cudaErrorStreamCaptureUnjoined);
}

TEST(Graphs, RunNodesInTheOrderOfTheirDependencies) {
  int *data = upload({0, 0, 0, 0}), amount = 1;
  void *arguments[] = {&data, &data, &amount};
  const cudaKernelNodeParams kernel = {const_cast<char *>(&kernels.add), 1, 4, 0, arguments};
  const cudaMemsetParams fill = {data, 0, 70000, 4, 3, 1};
  cudaGraph_t graph = nullptr, clone = nullptr;
  cudaGraphNode_t adding = nullptr, filling = nullptr;
  ASSERT_OK(cudaGraphCreate(&graph, 0));
  EXPECT_OK(cudaGraphAddKernelNode(&adding, graph, nullptr, 0, &kernel));
  EXPECT_OK(cudaGraphAddMemsetNode(&filling, graph, nullptr, 0, &fill));
  EXPECT_OK(cudaGraphAddDependencies(graph, &filling, &adding, 1));
  amount = 1000;
  ASSERT_OK(cudaGraphClone(&clone, graph));
  run_twice(clone);
  EXPECT_EQ(download(data), (Ints{70001, 70001, 70001, 2}));
  cudaGraphExec_t exec = nullptr;
  EXPECT_OK(cudaGraphAddDependencies(graph, &adding, &filling, 1));
  EXPECT_EQ(cudaGraphInstantiate(&exec, graph), cudaErrorInvalidValue);
}

}  // namespace
