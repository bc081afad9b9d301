"""A thread's large arrays fit PoCL's stacks whatever the process's limits, or the launch fails."""

from devices import both_pocls
from harness import NVCC
from workspace import Workspace

# Each thread fills a few elements spread over its array, and sums them after a barrier.
KERNEL = """
extern "C" __global__ void spread(int *sums, int step) {
  int values[KIB * 256];
  for (int i = 0; i < KIB * 256; i += step) values[i] = i + threadIdx.x;
  __syncthreads();
  sums[threadIdx.x] = 0;
  for (int i = 0; i < KIB * 256; i += step) sums[threadIdx.x] += values[i];
}
"""
MAIN = """
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <cstdio>
#include <cstring>
#include <cuda.h>
#include <pthread.h>

size_t default_stack() {
  pthread_attr_t attributes;
  size_t bytes;
  pthread_getattr_default_np(&attributes);
  pthread_attr_getstacksize(&attributes, &bytes);
  return bytes;
}

int main(int argc, char **argv) {
  const size_t stack_before = default_stack();
  cl_platform_id platform;
  cl_device_id device;
  if (!strcmp(argv[1], "opencl-first")) {
    clGetPlatformIDs(1, &platform, nullptr);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr);
  }
  int *sums, step = KIB * 64, last = 0, error;
  cudaMalloc(&sums, 1024 * sizeof(int));
  if (!strcmp(argv[1], "driver")) {
    CUmodule module;
    CUfunction function;
    void *arguments[] = {&sums, &step};
    cuInit(0);
    cuModuleLoad(&module, "large.cubin");
    cuModuleGetFunction(&function, module, "spread");
    step = 512 * 64;
    error = cuLaunchKernel(function, 1, 1, 1, 1024, 1, 1, 0, nullptr, arguments, nullptr);
  } else {
    spread<<<1, 1024>>>(sums, step);
    error = cudaGetLastError();
  }
  cudaMemcpy(&last, sums + 1023, sizeof last, cudaMemcpyDeviceToHost);
  printf("%d %s %s\\n", error, last == 6 * step + 4 * 1023 ? "right" : "unset",
         default_stack() == stack_before ? "unchanged" : "changed");
}
"""
RAN = "0 right unchanged\n"
REFUSED = "701 unset unchanged\n"
SMALL_STACK = "--stack=1048576"


class Stacks(Workspace):
    def build(self, kib):
        self.write("a.cu", KERNEL + MAIN)
        self.call(NVCC, f"-DKIB={kib}", "a.cu", "-lOpenCL", "-lcuda")

    def outcomes(self, limit, mode):
        """The program's run on each implementation, with two workers."""
        workers = {"POCL_MAX_PTHREAD_COUNT": "2", "POCL_CPU_MAX_CU_COUNT": "2"}
        for vendors in both_pocls():
            yield self.call("prlimit", limit, "./a.out", mode, env=workers | vendors)

    def assert_runs(self, limit, mode):
        for done in self.outcomes(limit, mode):
            self.assertEqual(done.stdout, RAN, done.stderr)

    def assert_refused(self, limit, mode):
        for done in self.outcomes(limit, mode):
            self.assertEqual(done.stdout, REFUSED)
            self.assertRegex(done.stderr, r"cannot launch 'spread'.* on a stack of \d+ bytes")

    def test_the_most_that_cuda_allows(self):
        self.build(512)
        self.assert_runs(SMALL_STACK, "runtime")
        self.assert_refused(f"--as={2 << 30}", "runtime")
        self.assert_refused(SMALL_STACK, "opencl-first")

    def test_a_module_that_is_loaded_later(self):
        self.build(1)
        self.call(NVCC, "-DKIB=512", "-cubin", self.write("large.cu", KERNEL))
        self.assert_runs(SMALL_STACK, "driver")

    def test_under_a_limit_on_address_space(self):
        self.build(160)
        self.assert_runs(f"--as={3 << 30}", "runtime")
