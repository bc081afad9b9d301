// flags: -lcuda -lnvrtc
// NVRTC's headers, options, name expressions and errors.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstring>

#include "support.h"

#define SHOW_NVRTC(call) printf("%s: %s\n", #call, nvrtcGetErrorString(call))

const char *const kSource = R"(
#include "lib/step.h"
#include <../up.h>
int plain(int x) { return x + STEP; }
namespace app {
__device__ int counter = 3;
template <class T> struct Box { T value; };
template <class B, int N> __global__ void add(B *box) { box->value = plain(N) + UP + OFFSET; }
__global__ void clear(int *) {}
__global__ void clear(float *) {}
}
extern "C" __global__ void f() {}
#ifndef __CUDACC_RTC__
#error not NVRTC
#endif
)";

nvrtcResult try_compile(const char *source, const char *option, const char *expected_in_log) {
  nvrtcProgram program;
  size_t size;
  MUST(nvrtcCreateProgram(&program, source, "broken.cu", 0, nullptr, nullptr));
  const nvrtcResult result = nvrtcCompileProgram(program, 1, &option);
  MUST(nvrtcGetProgramLogSize(program, &size));
  std::string log(size, 'x');
  MUST(nvrtcGetProgramLog(program, &log[0]));
  printf("the log has '%s' %d\n", expected_in_log, strstr(log.c_str(), expected_in_log) != nullptr);
  MUST(nvrtcDestroyProgram(&program));
  return result;
}

int main() {
  const char *headers[] = {"#define STEP 10\n", "const int UP = 100;\n"};
  const char *header_names[] = {"lib/step.h", "../up.h"};
  const char *options[] = {"--gpu-architecture=compute_80", "-D OFFSET=1000", "-default-device",
                           "--std=c++17"};
  const char *expressions[] = {"&app::counter", "f", "(void (*)(float *))app::clear",
                               "app::add<app::Box<float>, 2>", "&app::add<app::Box<int>, 1 + 2>"};
  nvrtcProgram program;
  const char *symbol;
  MUST(nvrtcCreateProgram(&program, kSource, nullptr, 2, headers, header_names));
  for (const char *expression : expressions) MUST(nvrtcAddNameExpression(program, expression));
  SHOW_NVRTC(nvrtcGetLoweredName(program, "f", &symbol));
  MUST(nvrtcCompileProgram(program, 4, options));
  SHOW_NVRTC(nvrtcAddNameExpression(program, "late"));
  SHOW_NVRTC(nvrtcGetLoweredName(program, "never", &symbol));
  SHOW_NVRTC(nvrtcGetPTXSize(nullptr, nullptr));
  for (const char *expression : expressions) {
    MUST(nvrtcGetLoweredName(program, expression, &symbol));
    printf("%s is %s\n", expression, symbol);
  }
  SHOW_NVRTC(try_compile("__global__ void k() { nope; }", "-w", "broken.cu"));
  SHOW_NVRTC(try_compile("", "--nope", "--nope"));

  start();
  CUmodule module;
  CUfunction add;
  CUdeviceptr box;
  void *argument = &box;
  MUST(cuModuleLoadData(&module, image_of(program).c_str()));
  MUST(cuModuleGetFunction(&add, module, symbol));
  MUST(cuMemAlloc(&box, 4));
  MUST(cuLaunchKernel(add, 1, 1, 1, 1, 1, 1, 0, nullptr, &argument, nullptr));
  print<int>("sum", box, 1);
}
