// Marks that tell the translator what a declaration in our CUDA headers means in OpenCL C.
// For the host compiler they are empty.
#pragma once

#ifdef __CUTOCL_TRANSLATOR__
#define __CUTOCL_MARK(text) __attribute__((annotate("cutocl." text)))
#else
#define __CUTOCL_MARK(text)
#endif

// A call becomes a call of the built-in `name`, with each argument converted to its parameter's
// type. The name is that of a row in the translator's ir/builtins.def. A body is ignored.
#define __CUTOCL_BUILTIN(name) __CUTOCL_MARK("builtin=" name)

// The body is one return or expression statement, which takes the place of each call.
#define __CUTOCL_EXPAND __CUTOCL_MARK("expand=")
// Such a function stays a call where people read the output, as its name says more than its body.
#define __CUTOCL_NAMED __CUTOCL_MARK("named=")

// A use that a kernel reaches is the error `name`; the advice says what to do instead.
#define __CUTOCL_REFUSE(name, advice) __CUTOCL_MARK("refuse=" name ":" advice)

// On a struct of 2 or 4 components that has the layout of OpenCL's vector of the same parts.
#define __CUTOCL_VECTOR __CUTOCL_MARK("vector=")

// On a class whose global objects live in device memory unasked, as texture references do.
#define __CUTOCL_RESIDENT __CUTOCL_MARK("resident=")

// On a __device__ variable that the host shares.
#define __CUTOCL_MANAGED __CUTOCL_MARK("managed=")

// On a __device__ variable of our headers, which only the modules whose kernels use it then have.
#define __CUTOCL_ON_DEMAND __CUTOCL_MARK("on_demand=")

// On threadIdx, blockIdx, blockDim and gridDim.
#define __CUTOCL_WORK_ITEM __CUTOCL_MARK("work_item=")
