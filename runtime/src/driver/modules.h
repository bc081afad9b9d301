// The modules that the driver API loads, and the handles of what is in them.
#pragma once

#include <list>

#include "driver/frame.h"
#include "module/image.h"

/// Its address is registered as the kernel's stub, so the runtime's calls take it too.
struct CUfunc_st {
  cutocl::runtime::Kernel &kernel;
  // What cuLaunchGrid takes from earlier calls.
  dim3 block = {};
  unsigned shared_bytes = 0;
  std::vector<char> arguments;
};

/// Its `reference` is registered as the variable's shadow. A surface reference is the same.
struct CUtexref_st {
  textureReference reference = {};
  unsigned flags = 0;
  // What it is bound to: an array, or else `size` bytes or a box of texels at an address.
  CUarray array = nullptr;
  CUdeviceptr address = 0;
  size_t size = 0, width = 0, height = 0, pitch = 0;
};

namespace cutocl::runtime {

/// What a CUmodule or a CUlibrary stands for.
struct LoadedModule {
  module::Image image;
  Module *module = nullptr;
  std::list<CUfunc_st> functions;
  std::map<const Variable *, CUtexref_st> references;
};

// These need the mutex, and fail for a handle or a name that is unknown.

LoadedModule &find_loaded(const void *handle);
Variable &find_global(const LoadedModule &loaded, const char *symbol);
CUtexref_st &find_reference(const void *handle);
LoadedModule &module_of(const void *function);

}  // namespace cutocl::runtime
