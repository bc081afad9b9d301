__global__ void fill(int *out, TYPE value) { *out = value * 2; }
