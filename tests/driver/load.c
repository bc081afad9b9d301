// Loads the module file that its argument names, and prints what the kernel `answer` gives, or else
// the error. With a second argument, it loads from memory and prints the error log too.
#include <cuda.h>
#include <stdio.h>

static char image[1 << 16], errors[256];

static void check(CUresult result) {
  const char *name;
  cuGetErrorName(result, &name);
  if (result != CUDA_SUCCESS) {
    printf("%s%s%s\n", name, *errors ? " " : "", errors);
    exit(0);
  }
}

int main(int argc, char **argv) {
  CUcontext context;
  CUmodule module;
  CUfunction answer;
  CUdeviceptr result;
  CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void *values[] = {errors, (void *)sizeof errors}, *argument = &result;
  int value;
  check(cuInit(0));
  check(cuCtxCreate(&context, 0, 0));
  if (argc > 2 && fread(image, 1, sizeof image - 1, fopen(argv[1], "rb")))
    check(cuModuleLoadDataEx(&module, image, 2, options, values));
  else
    check(cuModuleLoad(&module, argv[1]));
  check(cuModuleGetFunction(&answer, module, "answer"));
  check(cuMemAlloc(&result, sizeof value));
  check(cuLaunchKernel(answer, 1, 1, 1, 1, 1, 1, 0, NULL, &argument, NULL));
  check(cuMemcpyDtoH(&value, result, sizeof value));
  printf("%d\n", value);
  return 0;
}
