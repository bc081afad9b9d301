// flags: -lcuda -lnvrtc
// A module's kernels launch its own children, also when it is loaded twice.
// expected from: the definition: 1 + 2 + 4 + 8 grids a launch
#include "support.h"

const char *const kSource = R"(
__device__ int grids;
extern "C" __global__ void tree(int depth) {
  if (threadIdx.x == 0) atomicAdd(&grids, 1);
  if (depth > 0) tree<<<1, 2>>>(depth - 1);
}
)";

int main() {
  start();
  const std::string image = compile(kSource);
  CUmodule modules[2];
  for (CUmodule &module : modules) MUST(cuModuleLoadData(&module, image.c_str()));
  for (int which : {0, 1, 1}) {
    CUfunction tree;
    int depth = 3;
    void *arguments[] = {&depth};
    MUST(cuModuleGetFunction(&tree, modules[which], "tree"));
    MUST(cuLaunchKernel(tree, 1, 1, 1, 2, 1, 1, 0, nullptr, arguments, nullptr));
  }
  for (CUmodule module : modules) {
    CUdeviceptr grids;
    MUST(cuModuleGetGlobal(&grids, nullptr, module, "grids"));
    print<int>("grids", grids, 1);
    MUST(cuModuleUnload(module));
  }
}
