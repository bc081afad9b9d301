// What the programs of the driver API share.
#pragma once

#include <cuda.h>
#include <nvrtc.h>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

inline const char *name_of(CUresult result) {
  const char *name = "?";
  cuGetErrorName(result, &name);
  return name;
}

#define SHOW(call) printf("%s: %s\n", #call, name_of(call))
#define MUST(call)                                                    \
  do {                                                                \
    if (const int result = (call)) {                                  \
      printf("line %d: %s gave %d\n", __LINE__, #call, result);       \
      exit(1);                                                        \
    }                                                                 \
  } while (0)

inline CUcontext start() {
  CUcontext context;
  MUST(cuInit(0));
  MUST(cuCtxCreate(&context, nullptr, 0, 0));
  return context;
}

inline std::string image_of(nvrtcProgram program) {
  size_t size;
  MUST(nvrtcGetPTXSize(program, &size));
  std::string image(size, '\0');
  MUST(nvrtcGetPTX(program, &image[0]));
  return image;
}

inline std::string compile(const char *source) {
  nvrtcProgram program;
  MUST(nvrtcCreateProgram(&program, source, "kernels.cu", 0, nullptr, nullptr));
  MUST(nvrtcCompileProgram(program, 0, nullptr));
  const std::string image = image_of(program);
  MUST(nvrtcDestroyProgram(&program));
  return image;
}

template <class T> void print(const char *label, CUdeviceptr address, size_t count) {
  std::vector<T> values(count);
  MUST(cuMemcpyDtoH(values.data(), address, count * sizeof(T)));
  printf("%s:", label);
  for (const T value : values) printf(" %.10g", (double)value);
  printf("\n");
}
