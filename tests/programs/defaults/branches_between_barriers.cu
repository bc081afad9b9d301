// Branches on tests that are known early, between barriers that the whole block may skip.
// expected from: nvcc 13.0 on an NVIDIA GPU
// also on: installed,direct pocl7,direct
#include <cstdio>
#include <initializer_list>

#define KERNEL(name) __global__ void name(unsigned *out, const unsigned *data, int three)
#define START                         \
  __shared__ unsigned s[64];          \
  const unsigned t = threadIdx.x;     \
  const bool low = t < 7;             \
  s[t] = t;                           \
  if (low) out[t + 64] = 1;           \
  __syncthreads()
#define STAGE(n)                      \
  if (low) s[t] = s[t] * 3 + n;       \
  else out[t] += data[t];             \
  __syncthreads()
#define SHARE out[t] = out[t] * 5 + s[(t + 1) % 64]; __syncthreads()

KERNEL(in_loop) {
  START;
  for (int round = 0; round < three; ++round) {
    STAGE(1);
    STAGE(2);
    SHARE;
    STAGE(3);
    SHARE;
  }
}
KERNEL(in_branch) {
  START;
  if (three) {
    STAGE(1);
    SHARE;
    STAGE(2);
    SHARE;
  }
}
KERNEL(after_return) {
  START;
  if (blockIdx.x >= three) return;
  STAGE(1);
  SHARE;
  STAGE(2);
  SHARE;
}
KERNEL(after_break) {
  START;
  for (int round = 0;; ++round) {
    SHARE;
    if (round == three) break;
    STAGE(1);
    SHARE;
    STAGE(2);
  }
}
KERNEL(votes_in_loop) {
  START;
  for (int round = 0; round < three; ++round) {
    out[t] = out[t] * 7 + __syncthreads_or(low);
    out[t] = out[t] * 7 + __syncthreads_count(low);
    STAGE(1);
    SHARE;
  }
}

void run(const char *name, void (*kernel)(unsigned *, const unsigned *, int)) {
  unsigned host[128], *out, *data, sum = 0;
  for (unsigned i = 0; i < 128; ++i) host[i] = i * i + 1;
  for (unsigned **buffer : {&out, &data}) {
    cudaMalloc(buffer, sizeof host);
    cudaMemcpy(*buffer, host, sizeof host, cudaMemcpyHostToDevice);
  }
  kernel<<<1, 64>>>(out, data, 3);
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  for (unsigned value : host) sum = sum * 31 + value;
  printf("%s: %u %u ... %u\n", name, host[0], host[63], sum);
}

#define RUN(name) run(#name, name)
int main() {
  RUN(in_loop);
  RUN(in_branch);
  RUN(after_return);
  RUN(after_break);
  RUN(votes_in_loop);
}
