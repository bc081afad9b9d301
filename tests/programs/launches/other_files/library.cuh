#pragma once

__global__ void answer(int *out);
__global__ void call_back(int *out);
template <class T> __global__ void scale(T *values, T by);
__device__ void launch_own_mark(int *out);
int count_calls();
