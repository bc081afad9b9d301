__global__ void into_loop(int *out) {
  int i = 0;
  if (out[threadIdx.x])
    goto middle;  // error: 'goto middle' passes a barrier
  for (; i < 4; ++i) {
    __syncthreads();
  middle:
    ++out[threadIdx.x];
  }
}

__global__ void forwards(int *out) {
  if (out[0])
    goto done;
  __syncthreads();
done:
  out[threadIdx.x + 1] = 1;
}
