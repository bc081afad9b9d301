#pragma once
#include "first.h"
#include "plain.h"
__global__ void second(int *out) { *out = kPlain; }
