// The version of CUDA that cutocl follows. Most programs include this header for nothing else.
#pragma once

#include <stdint.h>
#include <stdlib.h>

#define CUDA_VERSION 13000
