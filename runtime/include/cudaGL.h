// The driver's calls for OpenGL, which cuda.h declares and refuses.
#pragma once

#include "cuda.h"

#if __has_include(<GL/gl.h>)
#include <GL/gl.h>
#endif
