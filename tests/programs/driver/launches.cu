// flags: -lcuda -lnvrtc
// Modules, libraries and their variables, each way to pass arguments, graphs, and a failed assert.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include "support.h"

const char *const kSource = R"(
__constant__ int weights[2] = {1, 10};
__device__ int calls;

extern "C" __global__ void mix(char tag, double scale, int *out, short2 pair) {
  extern __shared__ int slots[];
  slots[threadIdx.x] = weights[threadIdx.x] * (threadIdx.x ? pair.y : pair.x);
  __syncthreads();
  if (threadIdx.x == 0) out[blockIdx.y] = tag + scale * (slots[0] + slots[1]) + blockIdx.y;
  if (threadIdx.x + blockIdx.y == 0) ++calls;
}

extern "C" __global__ void insist(int value) { assert(value > 0); }
)";

int main() {
  const CUcontext context = start();
  const std::string image = compile(kSource);
  CUmodule module, twin;
  CUfunction mix;
  CUdeviceptr out, variable;
  size_t size;
  MUST(cuModuleLoadData(&module, image.c_str()));
  SHOW(cuModuleGetFunction(&mix, module, "absent"));
  SHOW(cuModuleGetGlobal(&variable, &size, module, "absent"));
  SHOW(cuModuleLoad(&twin, "absent.cubin"));
  MUST(cuModuleLoadData(&twin, image.c_str()));
  MUST(cuModuleGetFunction(&mix, module, "mix"));
  MUST(cuMemAlloc(&out, 32));

  struct {
    char tag;
    double scale;
    CUdeviceptr out;
    short2 pair;
  } packed = {5, 2, out + 4, {3, 4}};
  void *arguments[] = {&packed.tag, &packed.scale, &packed.out, &packed.pair};
  MUST(cuLaunchKernel(mix, 1, 2, 1, 2, 1, 1, 8, nullptr, arguments, nullptr));
  print<int>("by address", out + 4, 2);

  const int weights[] = {100, 1000};
  MUST(cuModuleGetGlobal(&variable, &size, module, "weights"));
  MUST(cuMemcpyHtoD(variable, weights, size));
  size = 28;
  void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, &packed, CU_LAUNCH_PARAM_BUFFER_SIZE, &size,
                   CU_LAUNCH_PARAM_END};
  MUST(cuLaunchKernel(mix, 1, 2, 1, 2, 1, 1, 8, nullptr, nullptr, extra));
  print<int>("in a buffer", out + 4, 2);
  SHOW(cuLaunchKernel(mix, 1, 1, 1, 2, 1, 1, 8, nullptr, arguments, extra));
  SHOW(cuLaunchKernel(mix, 0, 1, 1, 2, 1, 1, 8, nullptr, arguments, nullptr));
  size = 64;
  SHOW(cuLaunchKernel(mix, 1, 1, 1, 2, 1, 1, 8, nullptr, nullptr, extra));

  packed.tag = -5;
  MUST(cuFuncSetBlockShape(mix, 2, 1, 1));
  MUST(cuFuncSetSharedSize(mix, 8));
  MUST(cuParamSetv(mix, 0, &packed, 28));
  MUST(cuParamSetSize(mix, 28));
  MUST(cuLaunchGrid(mix, 1, 2));
  print<int>("kept in the function", out + 4, 2);
  for (const CUmodule each : {module, twin}) {
    MUST(cuModuleGetGlobal(&variable, nullptr, each, "calls"));
    print<int>("calls", variable, 1);
  }
  MUST(cuModuleUnload(twin));

  int most_threads, shared_bytes, grid, block;
  MUST(cuFuncGetAttribute(&most_threads, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, mix));
  MUST(cuFuncGetAttribute(&shared_bytes, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, mix));
  MUST(cuOccupancyMaxPotentialBlockSize(&grid, &block, mix, nullptr, 0, 64));
  printf("attributes %d %d, occupancy %d %d\n", most_threads >= 64, shared_bytes, grid > 0, block);

  CUstream stream;
  CUgraph graph;
  CUgraphExec replay;
  MUST(cuStreamCreate(&stream, 0));
  MUST(cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL));
  MUST(cuLaunchKernel(mix, 1, 1, 1, 2, 1, 1, 8, stream, arguments, nullptr));
  MUST(cuStreamEndCapture(stream, &graph));
  MUST(cuGraphInstantiate(&replay, graph, 0));
  for (int i = 0; i < 2; ++i) MUST(cuGraphLaunch(replay, stream));
  MUST(cuModuleGetGlobal(&variable, nullptr, module, "calls"));
  print<int>("calls after two replays", variable, 1);
  MUST(cuGraphExecDestroy(replay));
  MUST(cuGraphDestroy(graph));

  CUlinkState link;
  CUlibrary library;
  CUkernel kernel;
  void *linked;
  MUST(cuLinkCreate(0, nullptr, nullptr, &link));
  MUST(cuLinkAddData(link, CU_JIT_INPUT_PTX, (void *)image.data(), image.size(), "kernels", 0,
                     nullptr, nullptr));
  MUST(cuLinkComplete(link, &linked, &size));
  MUST(cuLibraryLoadData(&library, linked, nullptr, nullptr, 0, nullptr, nullptr, 0));
  MUST(cuLinkDestroy(link));
  MUST(cuLibraryGetKernel(&kernel, library, "mix"));
  MUST(cudaLaunchKernel((const void *)kernel, dim3(1, 2), dim3(2), arguments, 8, nullptr));
  print<int>("from a library, by the runtime", out + 4, 2);
  MUST(cuLibraryUnload(library));

  CUfunction insist;
  int zero = 0;
  void *argument = &zero;
  MUST(cuModuleGetFunction(&insist, module, "insist"));
  MUST(cuLaunchKernel(insist, 1, 1, 1, 1, 1, 1, 0, nullptr, &argument, nullptr));
  SHOW(cuCtxSynchronize());
  SHOW(cuMemAlloc(&out, 4));
  SHOW(cuCtxDestroy(context));
}
