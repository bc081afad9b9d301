// Tells the drivers' compilers apart by what they predefine, so that any host gets the right code.
// ROCm's defines __AMDGCN__.

// Mesa's rusticl, on any of its devices.
#if defined(__SPIRV64__) && !defined(POCL_DEVICE_ADDRESS_BITS)
#define CUTOCL_MESA
#endif

// Intel's compiler for GPUs. The one for CPUs lacks the last extension.
#if defined(__SPIR64__) && defined(cl_intel_required_subgroup_size) && \
    defined(cl_khr_spirv_no_integer_wrap_decoration)
#define CUTOCL_INTEL_GPU
#endif
