// On NVIDIA, a source with only one of the two functions gets another form of it.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cmath>

#define sin cos
#define sinl cosl
#include "double_sine.cu"
