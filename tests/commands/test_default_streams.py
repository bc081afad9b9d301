"""Each file of a program chooses its own default stream."""

from harness import NVCC
from workspace import Workspace

# Built once for each default, with NAME defined.
CUDA_PART = """
static __device__ int symbol;
template <class T> __global__ void instance(T *value) { ++*value; }
__global__ void legacy_kernel(int *value);
__global__ void per_thread_kernel(int *value);
__global__ void JOIN(NAME, kernel)(int *value) { ++*value; }
void JOIN(NAME, cuda)(int *value) {
  void *arguments[] = {&value};
  CHECK(legacy_kernel<<<1, 1>>>(value));
  CHECK(per_thread_kernel<<<1, 1>>>(value));
  CHECK(instance<<<1, 1>>>(value));
  CHECK(cudaLaunchKernel(legacy_kernel, 1, 1, arguments));
  CHECK(cudaMemcpyToSymbol(symbol, value, 4, 0, cudaMemcpyDeviceToDevice));
}
"""
C_PART = """#include <cuda.h>
#include <cuda_runtime_api.h>
void JOIN(NAME, c)(int *value) {
  int host;
  CHECK(cudaMemcpy(&host, value, 4, cudaMemcpyDeviceToHost));
  CHECK(cudaMemsetAsync(value, 0, 4, 0));
  CHECK(cudaMemsetAsync(value, 0, 4, cudaStreamLegacy));
  CHECK(cuMemcpyDtoH(&host, (CUdeviceptr)value, 4));
  CHECK(cuMemsetD32Async((CUdeviceptr)value, 0, 1, 0));
}
"""
COMMON = """#define PASTE(a, b) a##_##b
#define JOIN(a, b) PASTE(a, b)
#define CHECK(...) begin(), __VA_ARGS__, end()
void begin(void) __asm__("begin"), end(void) __asm__("finish");
"""
# Of the two defaults, only the legacy stream spoils a capture on another stream.
MAIN = """#include <cstdio>
static cudaStream_t stream;
void begin() { cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed); }
void end() {
  cudaGraph_t graph;
  std::printf(cudaStreamEndCapture(stream, &graph) == cudaSuccess ? "P" : "L");
}
void legacy_cuda(int *), per_thread_cuda(int *);
extern "C" void legacy_c(int *), per_thread_c(int *);
int main() {
  int *value;
  cudaMalloc(&value, 4);
  cudaStreamCreate(&stream);
  for (auto part : {legacy_cuda, per_thread_cuda, legacy_c, per_thread_c})
    part(value), std::printf(" ");
}
"""


class DefaultStreams(Workspace):
    def test_each_file_keeps_its_own(self):
        for name, text in {"a.cu": CUDA_PART, "b.c": C_PART, "main.cu": MAIN}.items():
            self.write(name, COMMON + text)
        objects = []
        for default in "per-thread", "legacy":
            options = "--default-stream", default, f"-DNAME={default.replace('-', '_')}"
            for source in "a.cu", "b.c":
                objects.append(f"{default}.{source}.o")
                self.call(NVCC, "-c", source, *options, "-o", objects[-1])
        done = self.call(NVCC, "main.cu", *objects, "-lcuda", "-run")
        self.assertEqual(done.stdout.split(), ["LPLLL", "LPPPP", "LLLLL", "PPLPP"])
