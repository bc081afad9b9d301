// Thousands of threads on two streams allocate many times the heap, in all sizes, between barriers.
// expected from: nvcc 13.0 on an NVIDIA GPU
// also on: least rusticl
#include <cstdio>

struct Tally {
  unsigned refused, damaged, checked;
};

struct Buffer {
  unsigned *words = nullptr;
  unsigned count = 0, seed = 0;

  __device__ void renew(unsigned random, Tally *tally) {
    release(tally);
    seed = random;
    count = random % 251 == 0 ? 600 + random % 3000 : 1 + random % 60;
    words = new unsigned[count];
    if (!words)
      atomicAdd(&tally->refused, 1);
    for (unsigned i = 0; words && i < count; ++i)
      words[i] = seed + i;
  }

  __device__ void release(Tally *tally) {
    for (unsigned i = 0; words && i < count; ++i)
      if (words[i] != seed + i)
        atomicAdd(&tally->damaged, 1);
    if (words)
      atomicAdd(&tally->checked, 1);
    delete[] words;
    words = nullptr;
  }
};

__device__ unsigned next(unsigned &state) { return (state = state * 1664525 + 1013904223) >> 8; }

__global__ void alone(Tally *tally) {
  unsigned state = blockIdx.x * blockDim.x + threadIdx.x;
  Buffer kept, passing;
  for (int round = 0; round < 40; ++round)
    (round % 7 == 0 ? kept : passing).renew(next(state), tally);
  kept.release(tally);
  passing.release(tally);
}

// Each thread frees what its neighbour allocated.
__global__ void together(Tally *tally) {
  __shared__ int *handed[128];
  const int t = threadIdx.x, neighbour = (t + 33) % 128;
  for (int round = 0; round < 10; ++round) {
    handed[t] = (int *)malloc(sizeof(int) * (1 + (t + round) % 40));
    handed[t][(t + round) % 40] = t + round;
    __syncthreads();
    const int value = handed[neighbour][(neighbour + round) % 40];
    free(handed[neighbour]);
    atomicAdd(value == neighbour + round ? &tally->checked : &tally->damaged, 1);
    __syncthreads();
  }
}

int main() {
  Tally *tally, result;
  cudaMalloc(&tally, sizeof *tally);
  cudaMemset(tally, 0, sizeof *tally);
  cudaStream_t streams[2];
  for (cudaStream_t &stream : streams)
    cudaStreamCreate(&stream);
  for (int launch = 0; launch < 2; ++launch) {
    alone<<<32, 128, 0, streams[0]>>>(tally);
    together<<<16, 128, 0, streams[1]>>>(tally);
  }
  const cudaError_t error = cudaMemcpy(&result, tally, sizeof result, cudaMemcpyDeviceToHost);
  printf("refused %u, damaged %u, checked %u, %s\n", result.refused, result.damaged, result.checked,
         cudaGetErrorName(error));
}
