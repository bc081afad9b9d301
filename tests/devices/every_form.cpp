// Preloaded into a translated program, this replaces its main: each kernel is launched in shapes
// that between them need each of its forms. The arguments mean nothing, so it serves only devices
// whose kernels do nothing. The exit status is 1 if a launch fails, for which the runtime says why.
#include <cuda_runtime_api.h>
#include <cutocl/module.h>
#include <dlfcn.h>

#include <algorithm>
#include <cstring>
#include <vector>

#include "module/description.h"

namespace {

namespace module = cutocl::module;

struct Registered {
  cutoclModule_t handle;
  const char *source, *description;
};

std::vector<Registered> &registered() {
  static std::vector<Registered> modules;
  return modules;
}

template <class Function> Function *replaced(Function & /*ours*/, const char *name) {
  return reinterpret_cast<Function *>(dlsym(RTLD_NEXT, name));
}

bool launch(cutoclModule_t handle, const module::Kernel &kernel, dim3 block, const char *pointer) {
  std::vector<std::vector<char>> values;
  std::vector<void *> addresses;
  for (const module::Parameter &parameter : kernel.parameters)
    addresses.push_back(values.emplace_back(parameter.size + 1).data());
  for (const module::Argument &argument : kernel.arguments)
    if (argument.kind == module::ArgumentKind::Pointer)
      std::memcpy(&values[argument.parameter][argument.offset], &pointer, sizeof pointer);
  const unsigned grid_sizes[] = {1, 1, 1}, block_sizes[] = {block.x, block.y, block.z};
  cutoclPushLaunch(grid_sizes, block_sizes, 0, nullptr);
  return cutoclLaunch(handle, kernel.symbol.c_str(), addresses.data()) == cudaSuccess;
}

int launch_every_form(int /*count*/, char ** /*arguments*/, char ** /*environment*/) {
  char *memory = nullptr;
  int limit = 0;
  if (cudaMalloc(reinterpret_cast<void **>(&memory), 4096) != cudaSuccess ||
      cudaDeviceGetAttribute(&limit, cudaDevAttrMaxThreadsPerBlock, 0) != cudaSuccess)
    return 1;
  int failures = 0;
  for (const auto &[handle, source, description] : registered())
    for (const module::Kernel &kernel : module::from_json(description, source).kernels) {
      const unsigned most =
          std::min<unsigned>(limit, kernel.max_block_size ? kernel.max_block_size : limit);
      failures += !launch(handle, kernel, dim3(std::min(64U, most)), memory);
      // Rows that are no whole warps, and pointers into the middle of an allocation.
      failures += !launch(handle, kernel, most < 35 ? dim3(1) : dim3(5, 7), memory + 256);
      failures += !launch(handle, kernel, dim3(most), memory);
    }
  return cudaDeviceSynchronize() != cudaSuccess || failures > 0;
}

}  // namespace

cutoclModule_t cutoclRegisterModule(const char *source, const char *description) {
  cutoclModule_t handle = replaced(cutoclRegisterModule, __func__)(source, description);
  registered().push_back({handle, source, description});
  return handle;
}

extern "C" int __libc_start_main(int (* /*main*/)(int, char **, char **), int count,
                                 char **arguments, void *init, void *fini, void *loader_fini,
                                 void *stack_end) {
  return replaced(__libc_start_main, __func__)(launch_every_form, count, arguments, init, fini,
                                               loader_fini, stack_end);
}
