// The calls by which translated code makes its kernels and variables known.
#include <cutocl/module.h>

#include <cstdlib>

#include "device/properties.h"
#include "state/runtime.h"

using namespace cutocl::runtime;

namespace {

Module &find_module(cutoclModule_t handle) { return deref(reinterpret_cast<Module *>(handle)); }

}  // namespace

cutoclModule_t cutoclRegisterModule(const char *source, const char *description) {
  Module *module = nullptr;
  api([&] { module = &runtime().modules.add(&deref(source), &deref(description)); });
  return reinterpret_cast<cutoclModule_t>(module);
}

void cutoclExpectChildren() {}

void cutoclExpectDefaultSharedMemory() { report_default_shared_memory(); }

void cutoclUnregisterModule(cutoclModule_t module) {
  if (is_exiting())  // its kernels may still be running
    return;
  releasing_api([&] {
    runtime().drain();
    for (const std::unique_ptr<Context> &context : runtime().contexts())
      if (context)
        context->forget(find_module(module));
    runtime().modules.remove(find_module(module));
  });
}

void cutoclRegisterKernel(cutoclModule_t module, const void *stub, const char *symbol) {
  // A kernel that the module lacks is an error only if it is launched.
  api([&] {
    if (Kernel *kernel = find_module(module).find_kernel(symbol))
      runtime().modules.bind_stub(stub, *kernel);
  });
}

void cutoclRegisterVariable(cutoclModule_t module, const void *shadow, const char *symbol) {
  api([&] {
    if (Variable *variable = find_module(module).find_variable(symbol))
      runtime().modules.bind_shadow(shadow, *variable);
  });
}

void *cutoclManagedAddress(cutoclModule_t module, const char *symbol) {
  void *address = nullptr;
  api([&] {
    Variable &variable = deref(find_module(module).find_variable(symbol));
    address = current_context().variables.memory_of(variable).address;
  });
  if (!address) {  // the caller has no way to report it, and is about to use the address
    say(concat("cannot allocate the __managed__ variable '", symbol, "'"));
    std::exit(EXIT_FAILURE);
  }
  return address;
}
