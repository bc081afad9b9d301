// The driver's calls that load modules and libraries, link them, and look into them.
#include "driver/modules.h"

#include <cutocl/module.h>

#include <cstdio>
#include <cstring>
#include <fstream>
#include <sstream>
#include <utility>

namespace cutocl::runtime {
namespace {

/// The logs among a call's options. The size of each is also where its length is returned.
class JitLogs {
public:
  JitLogs(unsigned count, const CUjit_option *options, void **values) {
    require(count == 0 || (options && values));
    for (unsigned i = 0; i < count; ++i) {
      const bool is_error =
          options[i] == CU_JIT_ERROR_LOG_BUFFER || options[i] == CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES;
      Log &log = is_error ? errors_ : notes_;
      if (options[i] == CU_JIT_ERROR_LOG_BUFFER || options[i] == CU_JIT_INFO_LOG_BUFFER) {
        log.buffer = static_cast<char *>(values[i]);
      } else if (is_error || options[i] == CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES) {
        log.capacity = static_cast<unsigned>(reinterpret_cast<std::uintptr_t>(values[i]));
        log.length = &values[i];
      } else if (options[i] == CU_JIT_WALL_TIME) {
        values[i] = nullptr;  // 0 ms, since kernels are built at their first launch
      }
    }
    notes_.write("");
    errors_.write("");
  }

  [[noreturn]] void refuse(CUresult result, const std::string &message) const {
    errors_.write(message);
    fail(as_error(result), message);
  }

private:
  struct Log {
    char *buffer = nullptr;
    size_t capacity = 0;
    void **length = nullptr;

    void write(const std::string &text) const {
      if (!buffer || capacity == 0)
        return;
      std::snprintf(buffer, capacity, "%s", text.c_str());
      *length = reinterpret_cast<void *>(std::strlen(buffer));
    }
  };

  Log notes_, errors_;
};

struct Link {
  JitLogs logs;
  std::string image;
};

HandleTable<LoadedModule, void *> &loaded_modules() {
  static auto &instance = *new HandleTable<LoadedModule, void *>;
  return instance;
}

HandleTable<Link, CUlinkState> &links() {
  static auto &instance = *new HandleTable<Link, CUlinkState>;
  return instance;
}

/// What a call was given to load, and what messages call it.
struct ImageInput {
  std::string name;
  const char *bytes;
  size_t limit = SIZE_MAX;
};

ImageInput in_memory(const void *image) {
  return {"the image", &deref(static_cast<const char *>(image))};
}

std::string read_whole_file(const char *path) {
  const std::ifstream file(&deref(path), std::ios::binary);
  // Programs try one folder after another, so an absent file is not worth a message.
  require(file.is_open(), as_error(CUDA_ERROR_FILE_NOT_FOUND));
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return std::move(bytes).str();
}

module::Image read_or_refuse(const ImageInput &input, const JitLogs &logs) {
  using enum module::ImageError::Cause;
  try {
    return module::read_image(input.bytes, input.limit);
  } catch (const module::ImageError &error) {
    logs.refuse(error.cause == Foreign ? CUDA_ERROR_NO_BINARY_FOR_GPU
                : error.cause == Newer ? CUDA_ERROR_UNSUPPORTED_PTX_VERSION
                                       : CUDA_ERROR_INVALID_IMAGE,
                concat(input.name, " ", error.what()));
  }
}

cudaError_t unload_module(void *handle) {
  Module *module = nullptr;
  const cudaError_t error =
      api([&] { module = std::exchange(find_loaded(handle).module, nullptr); });
  if (error != cudaSuccess)
    return error;
  cutoclUnregisterModule(reinterpret_cast<cutoclModule_t>(module));
  return releasing_api([&] { loaded_modules().erase(handle); });
}

template <class Handle>
void load_module(Handle *result, const ImageInput &input, const JitLogs &logs) {
  require(result != nullptr);
  module::Image image = read_or_refuse(input, logs);
  locked([&] {
    void *handle = loaded_modules().add({std::move(image)});
    LoadedModule &loaded = loaded_modules().at(handle);
    loaded.module = &runtime().modules.add(loaded.image.source, loaded.image.description);
    *result = static_cast<Handle>(handle);
  });
  if constexpr (std::is_same_v<Handle, CUmodule>)  // a library belongs to no context
    adopt(*result, unload_module);
}

template <class Handle> void load_file(Handle *result, const char *path, const JitLogs &logs) {
  const std::string bytes = read_whole_file(path);
  load_module(result, {concat("'", path, "'"), bytes.c_str()}, logs);
}

CUfunction find_function(const void *handle, const char *symbol) {
  LoadedModule &loaded = find_loaded(handle);
  Kernel *kernel = loaded.module->find_kernel(&deref(symbol));
  require(kernel != nullptr, as_error(CUDA_ERROR_NOT_FOUND));
  for (CUfunc_st &function : loaded.functions)
    if (&function.kernel == kernel)
      return &function;
  CUfunction function = &loaded.functions.emplace_back(CUfunc_st{*kernel});
  runtime().modules.bind_stub(function, *kernel);
  return function;
}

void count_functions(unsigned *count, const void *handle) {
  locked([&] { deref(count) = static_cast<unsigned>(find_loaded(handle).module->kernels.size()); });
}

template <class Function> void list_functions(Function *list, unsigned count, const void *handle) {
  locked([&] {
    const std::vector<Kernel> &kernels = find_loaded(handle).module->kernels;
    require(list || count == 0);
    for (size_t i = 0; i < std::min<size_t>(count, kernels.size()); ++i)
      list[i] =
          reinterpret_cast<Function>(find_function(handle, kernels[i].description.symbol.c_str()));
  });
}

void get_global(CUdeviceptr *address, size_t *bytes, const void *handle, const char *symbol) {
  Variable &variable = find_global(find_loaded(handle), symbol);
  if (address)
    *address = as_address(current_context().variables.memory_of(variable).address);
  if (bytes)
    *bytes = variable.description.size;
}

void add_to_link(CUlinkState handle, const ImageInput &input) {
  Link &link = links().at(handle);
  constexpr std::string_view kEmptyArchive = "!<arch>\n";  // the toolkit's libcudadevrt.a
  if (input.limit == kEmptyArchive.size() &&
      kEmptyArchive == std::string_view(input.bytes, input.limit))
    return;
  const module::Image image = read_or_refuse(input, link.logs);
  if (!link.image.empty())
    link.logs.refuse(CUDA_ERROR_NOT_SUPPORTED,
                     concat("cannot link ", input.name, " with another module; ",
                            "compile their sources as one"));
  link.image = module::write_image(image);
}

}  // namespace

LoadedModule &find_loaded(const void *handle) {
  LoadedModule &loaded = loaded_modules().at(handle);
  require(loaded.module != nullptr, cudaErrorInvalidResourceHandle);  // it is being unloaded
  return loaded;
}

Variable &find_global(const LoadedModule &loaded, const char *symbol) {
  if (Variable *variable = loaded.module->find_variable(&deref(symbol)))
    return *variable;
  // Programs ask for a const or static variable of the global namespace by its plain name.
  Variable *variable = loaded.module->find_variable(concat("_ZL", std::strlen(symbol), symbol));
  require(variable != nullptr, as_error(CUDA_ERROR_NOT_FOUND));
  return *variable;
}

CUtexref_st &find_reference(const void *handle) {
  for (const auto &[key, loaded] : loaded_modules())
    for (auto &[variable, reference] : loaded->references)
      if (&reference == handle)
        return reference;
  fail(cudaErrorInvalidResourceHandle);
}

LoadedModule &module_of(const void *function) {
  for (const auto &[key, loaded] : loaded_modules())
    for (const CUfunc_st &own : loaded->functions)
      if (&own == function && loaded->module)
        return *loaded;
  fail(cudaErrorInvalidResourceHandle);
}

}  // namespace cutocl::runtime

using namespace cutocl::runtime;

CUresult cuModuleLoad(CUmodule *module, const char *path) {
  return driver_api([&] { load_file(module, path, {0, nullptr, nullptr}); });
}

CUresult cuModuleLoadDataEx(CUmodule *module, const void *image, unsigned count,
                            CUjit_option *options, void **values) {
  return driver_api([&] { load_module(module, in_memory(image), {count, options, values}); });
}

CUresult cuModuleLoadData(CUmodule *module, const void *image) {
  return cuModuleLoadDataEx(module, image, 0, nullptr, nullptr);
}

CUresult cuModuleLoadFatBinary(CUmodule *module, const void *image) {
  return cuModuleLoadData(module, image);
}

CUresult cuModuleUnload(CUmodule module) {
  return driver_api<Needs::Init>([&] {
    disown(module);
    return unload_module(module);
  });
}

CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *symbol) {
  return driver_api([&] { locked([&] { deref(function) = find_function(module, symbol); }); });
}

CUresult cuModuleGetGlobal(CUdeviceptr *address, size_t *bytes, CUmodule module,
                           const char *symbol) {
  return driver_api([&] { locked([&] { get_global(address, bytes, module, symbol); }); });
}

CUresult cuLibraryLoadData(CUlibrary *library, const void *image, CUjit_option *options,
                           void **values, unsigned count, CUlibraryOption *, void **, unsigned) {
  return driver_api<Needs::Init>(
      [&] { load_module(library, in_memory(image), {count, options, values}); });
}

CUresult cuLibraryLoadFromFile(CUlibrary *library, const char *path, CUjit_option *options,
                               void **values, unsigned count, CUlibraryOption *, void **,
                               unsigned) {
  return driver_api<Needs::Init>([&] { load_file(library, path, {count, options, values}); });
}

CUresult cuLibraryUnload(CUlibrary library) {
  return driver_api<Needs::Init>([&] { return unload_module(library); });
}

CUresult cuLibraryGetKernel(CUkernel *kernel, CUlibrary library, const char *symbol) {
  return driver_api<Needs::Init>([&] {
    locked([&] { deref(kernel) = reinterpret_cast<CUkernel>(find_function(library, symbol)); });
  });
}

CUresult cuLibraryGetGlobal(CUdeviceptr *address, size_t *bytes, CUlibrary library,
                            const char *symbol) {
  return driver_api([&] { locked([&] { get_global(address, bytes, library, symbol); }); });
}

CUresult cuKernelGetFunction(CUfunction *function, CUkernel kernel) {
  return driver_api([&] {
    locked([&] { runtime().modules.kernel_of(kernel); });
    deref(function) = reinterpret_cast<CUfunction>(kernel);
  });
}

CUresult cuModuleGetLoadingMode(CUmoduleLoadingMode *mode) {
  return driver_api<Needs::Init>([&] { deref(mode) = CU_MODULE_LAZY_LOADING; });
}

CUresult cuModuleGetFunctionCount(unsigned *count, CUmodule module) {
  return driver_api([&] { count_functions(count, module); });
}

CUresult cuModuleEnumerateFunctions(CUfunction *functions, unsigned count, CUmodule module) {
  return driver_api([&] { list_functions(functions, count, module); });
}

CUresult cuLibraryGetKernelCount(unsigned *count, CUlibrary library) {
  return driver_api<Needs::Init>([&] { count_functions(count, library); });
}

CUresult cuLibraryEnumerateKernels(CUkernel *kernels, unsigned count, CUlibrary library) {
  return driver_api<Needs::Init>([&] { list_functions(kernels, count, library); });
}

CUresult cuLibraryGetModule(CUmodule *module, CUlibrary library) {
  return driver_api(
      [&] { locked([&] { deref(module) = reinterpret_cast<CUmodule>(&find_loaded(library)); }); });
}

CUresult cuLibraryGetManaged(CUdeviceptr *address, size_t *bytes, CUlibrary library,
                             const char *symbol) {
  return driver_api<Needs::Init>([&] {
    locked([&] {
      require(find_global(find_loaded(library), symbol).description.is_managed,
              as_error(CUDA_ERROR_NOT_FOUND));
      get_global(address, bytes, library, symbol);
    });
  });
}

CUresult cuKernelGetLibrary(CUlibrary *library, CUkernel kernel) {
  return driver_api<Needs::Init>(
      [&] { locked([&] { deref(library) = reinterpret_cast<CUlibrary>(&module_of(kernel)); }); });
}

CUresult cuFuncGetModule(CUmodule *module, CUfunction function) {
  return cuKernelGetLibrary(reinterpret_cast<CUlibrary *>(module),
                            reinterpret_cast<CUkernel>(function));
}

CUresult cuLinkCreate(unsigned count, CUjit_option *options, void **values, CUlinkState *link) {
  return driver_api([&] {
    require(link != nullptr);
    locked([&] { *link = links().add({{count, options, values}}); });
  });
}

CUresult cuLinkAddData(CUlinkState link, CUjitInputType, void *data, size_t size, const char *name,
                       unsigned, CUjit_option *, void **) {
  return driver_api([&] {
    ImageInput input = in_memory(data);
    input.limit = size;
    if (name)
      input.name = concat("'", name, "'");
    locked([&] { add_to_link(link, input); });
  });
}

CUresult cuLinkAddFile(CUlinkState link, CUjitInputType, const char *path, unsigned, CUjit_option *,
                       void **) {
  return driver_api([&] {
    const std::string bytes = read_whole_file(path);
    locked([&] { add_to_link(link, {concat("'", path, "'"), bytes.data(), bytes.size()}); });
  });
}

CUresult cuLinkComplete(CUlinkState link, void **image, size_t *size) {
  return driver_api([&] {
    locked([&] {
      Link &found = links().at(link);
      if (found.image.empty())
        found.logs.refuse(CUDA_ERROR_INVALID_VALUE, "the link has no module");
      deref(image) = found.image.data();
      if (size)
        *size = found.image.size() + 1;
    });
  });
}

CUresult cuLinkDestroy(CUlinkState link) {
  return driver_api<Needs::Init>([&] { locked([&] { links().erase(link); }); });
}
