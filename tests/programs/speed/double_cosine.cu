// On NVIDIA, a source with only one of the two functions gets another form of it.
// expected from: a source that is yet to be confirmed
#include <cmath>

#define sin cos
#define sinl cosl
#include "double_sine.cu"
