__global__ void neighbours(int *out) {
  __shared__ int cells[64];
  cells[threadIdx.x] = out[threadIdx.x];  // note: the other thread writes it here
  out[threadIdx.x] = cells[63 - threadIdx.x];  // warning: a barrier was added
}

__global__ void own_cell(int *out) {
  __shared__ int cells[64];
  cells[threadIdx.x] = out[threadIdx.x];
  out[threadIdx.x] = cells[threadIdx.x] + 1;
}
