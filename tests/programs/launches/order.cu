// Launches from the device keep the order of streams, events, tail launches and nesting.
// expected from: nvcc 13.0 on an NVIDIA H200
// flags: -rdc=true
#include <cstdio>

// Each appends a digit, so the number shows the order.
__global__ void append(long long *trace, int digit) { *trace = *trace * 10 + digit; }

__global__ void nest(long long *trace, int digit) {
  append<<<1, 1, 0, cudaStreamTailLaunch>>>(trace, digit + 1);
  append<<<1, 1>>>(trace, digit);
}

__global__ void in_one_stream(long long *trace) {
  append<<<1, 1, 0, cudaStreamTailLaunch>>>(trace, 6);
  nest<<<1, 1, 0, cudaStreamTailLaunch>>>(trace, 7);
  append<<<1, 1, 0, cudaStreamTailLaunch>>>(trace, 9);
  append<<<1, 1>>>(trace, 1);
  nest<<<1, 1>>>(trace, 2);
  nest<<<1, 1>>>(trace, 4);
}

__global__ void with_events(long long *trace) {
  cudaStream_t first, second;
  cudaEvent_t done;
  cudaStreamCreateWithFlags(&first, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking);
  cudaEventCreateWithFlags(&done, cudaEventDisableTiming);
  nest<<<1, 1, 0, first>>>(trace, 1);
  cudaEventRecord(done, first);
  cudaStreamWaitEvent(second, done, 0);
  append<<<1, 1, 0, second>>>(trace, 3);
  cudaEventRecord(done, second);
  cudaStreamWaitEvent(first, done, 0);
  append<<<1, 1, 0, first>>>(trace, 4);
  cudaEventDestroy(done);
  cudaStreamDestroy(first);
  cudaStreamDestroy(second);
}

// The threads of a block share their null stream.
__global__ void in_turns(long long *trace) {
  for (int turn = 5; turn >= 0; --turn) {
    if (threadIdx.x == 17 * turn)
      append<<<1, 1>>>(trace, turn + 1);
    __syncthreads();
  }
}

__global__ void add(long long *sum, int amount) {
  atomicAdd((unsigned long long *)sum, amount + threadIdx.x);
}

__global__ void negate(long long *sum) { *sum = -*sum; }

__global__ void forget(long long *sum) {
  if (blockIdx.x + threadIdx.x == 0)
    negate<<<1, 1, 0, cudaStreamTailLaunch>>>(sum);
  add<<<2, 8, 0, cudaStreamFireAndForget>>>(sum, blockIdx.x * blockDim.x + threadIdx.x);
}

__global__ void collatz(long long *steps, long long n) {
  if (n == 1)
    return;
  ++*steps;
  collatz<<<1, 1, 0, cudaStreamTailLaunch>>>(steps, n % 2 ? 3 * n + 1 : n / 2);
}

__global__ void odd(long long *depth, int left);

__global__ void even(long long *depth, int left) {
  *depth += 1;
  if (left > 0)
    odd<<<1, 1>>>(depth, left - 1);
}

__global__ void odd(long long *depth, int left) {
  *depth += 100;
  even<<<1, 1>>>(depth, left - 1);
}

int main() {
  long long *d, h[6];
  cudaMalloc(&d, sizeof h);
  cudaMemset(d, 0, sizeof h);
  in_one_stream<<<1, 1>>>(d);
  with_events<<<1, 1>>>(d + 1);
  in_turns<<<1, 96>>>(d + 2);
  forget<<<5, 70>>>(d + 3);
  collatz<<<1, 1>>>(d + 4, 27);
  even<<<1, 1>>>(d + 5, 20);
  cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
  printf("stream %lld\nevents %lld\nblock %lld\n", h[0], h[1], h[2]);
  printf("forgotten %lld\nsteps %lld\nnested %lld\n", h[3], h[4], h[5]);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}
