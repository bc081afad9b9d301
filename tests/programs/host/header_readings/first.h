#pragma once
#include "second.h"
inline void launch_second(int *out) { second<<<1, 1>>>(out); }
