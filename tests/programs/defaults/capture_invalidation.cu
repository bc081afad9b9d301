// expected from: nvcc 13.0 on an NVIDIA GPU
// A forbidden operation during a capture invalidates it, so that no partial graph comes out.
#include <cstdio>

__global__ void bump(int *value) { ++*value; }

template <class Step> static void attempt(const char *name, int *value, Step step) {
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed);
  bump<<<1, 1, 0, stream>>>(value);
  const cudaError_t error = step(stream);
  cudaGraph_t graph = nullptr;
  const cudaError_t ended = cudaStreamEndCapture(stream, &graph);
  std::printf("%s: %s, then %s, graph %s\n", name, cudaGetErrorName(error), cudaGetErrorName(ended),
              graph ? "made" : "null");
  cudaGetLastError();
  cudaStreamDestroy(stream);
}

int main() {
  int *value;
  cudaMalloc(&value, sizeof(int));
  bump<<<1, 1>>>(value);
  cudaEvent_t outside;
  cudaEventCreate(&outside);
  cudaEventRecord(outside);
  cudaDeviceSynchronize();
  attempt("launch on the legacy stream", value, [&](cudaStream_t) {
    bump<<<1, 1>>>(value);
    return cudaGetLastError();
  });
  attempt("fill on the legacy stream", value,
          [&](cudaStream_t) { return cudaMemsetAsync(value, 0, sizeof(int), 0); });
  attempt("only asking about the legacy stream", value, [](cudaStream_t) {
    cudaStreamCaptureStatus status;
    return cudaStreamIsCapturing(cudaStreamLegacy, &status);
  });
  attempt("wait for an outside event", value,
          [&](cudaStream_t stream) { return cudaStreamWaitEvent(stream, outside, 0); });
}
