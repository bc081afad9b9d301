// Sharing memory with OpenGL, which cutocl cannot do. Each call returns cudaErrorNotSupported and
// says why, so a program that only may draw still builds and runs.
#ifndef __CUDA_GL_INTEROP_H__
#define __CUDA_GL_INTEROP_H__

#include "cuda_runtime_api.h"

#if __has_include(<GL/gl.h>)
#include <GL/gl.h>
#endif

static inline cudaError_t cudaGLSetGLDevice(int device) { return cudaSetDevice(device); }

#endif
