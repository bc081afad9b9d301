// Runs one block of each named kernel of an OpenCL C file, with no build options, as a host that
// knows nothing of cutocl would. A kernel takes 256 ints that count from 0, and the number 7.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>

enum { kThreads = 64, kValues = 256 };

int main(int argc, char **argv) {
  static char text[1 << 20];
  const char *source = text;
  FILE *file = fopen(argv[1], "r");
  if (!file || fread(text, 1, sizeof text - 1, file) == 0)
    return 1;
  cl_platform_id platform;
  cl_device_id device;
  clGetPlatformIDs(1, &platform, NULL);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  if (clBuildProgram(program, 1, &device, NULL, NULL, NULL) != CL_SUCCESS)
    return 2;
  for (int i = 2; i < argc; ++i) {
    cl_int values[kValues], seven = 7;
    for (int j = 0; j < kValues; ++j)
      values[j] = j;
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof values, values, NULL);
    cl_kernel kernel = clCreateKernel(program, argv[i], NULL);
    clSetKernelArg(kernel, 0, sizeof buffer, &buffer);
    clSetKernelArg(kernel, 1, sizeof seven, &seven);
    const size_t threads = kThreads;
    if (clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &threads, &threads, 0, NULL, NULL) ||
        clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof values, values, 0, NULL, NULL))
      return 3;
    for (int t = 0; t < kThreads; ++t)
      printf("%d%c", values[t], t + 1 < kThreads ? ' ' : '\n');
  }
  return 0;
}
