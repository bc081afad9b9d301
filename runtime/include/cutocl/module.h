// The entry points through which translated host code reaches the runtime.
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

struct CUstream_st;
typedef struct cutoclModule_st *cutoclModule_t;

/// Makes a module known. Both texts must outlive it. Starts no OpenCL, so it is safe at any time.
cutoclModule_t cutoclRegisterModule(const char *source, const char *description);
/// Does nothing. A program whose kernels launch others imports it, so that the driver is started
/// with room for the children's streams.
void cutoclExpectChildren(void);
/// From then on every device reports at least 48 KiB of shared memory, which any can run.
void cutoclExpectDefaultSharedMemory(void);
/// For a shared library that is unloaded.
void cutoclUnregisterModule(cutoclModule_t module);
/// Ties a host stub's address to the kernel with this symbol, for calls such as cudaLaunchKernel.
void cutoclRegisterKernel(cutoclModule_t module, const void *stub, const char *symbol);
/// The symbol of the template kernel in whose stub the class with this `typeid` name is local.
/// If there is none, a readable name that no kernel has, so that a launch fails with it.
const char *cutoclFindInstance(cutoclModule_t module, const char *local_class);
/// Ties a host variable's address to the device variable with this symbol, for the symbol calls.
void cutoclRegisterVariable(cutoclModule_t module, const void *shadow, const char *symbol);
/// The address at which the host reads and writes a __managed__ variable.
void *cutoclManagedAddress(cutoclModule_t module, const char *symbol);

/// Sets the shape of this thread's next launch. Calls nest, since an argument may itself launch.
void cutoclPushLaunch(const unsigned grid[3], const unsigned block[3], size_t shared_bytes,
                      struct CUstream_st *stream);
/// Says what stream 0 means in this thread's next launch. Null leaves it the legacy stream.
void cutoclSetLaunchDefault(struct CUstream_st *stream);
/// Pops a shape and launches. `arguments` holds the address of each of the kernel's parameters.
/// Returns a cudaError_t, which also becomes the last error.
int cutoclLaunch(cutoclModule_t module, const char *symbol, void **arguments);

#ifdef __cplusplus
}
#endif
