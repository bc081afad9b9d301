// expected from: nvcc 13.0 on an NVIDIA GPU
// Wherever a thread fails, nothing that depends on it happens: not in its callers, in the threads
// that it was to meet, or in the work queued behind it. A failure ruins a process, so each has one.
#include <cassert>
#include <cstdio>
#include <sys/wait.h>
#include <unistd.h>

struct Span {
  int *data, size;
  __device__ int &operator[](long i) const {
    assert(i >= 0 && i < size);
    return data[i];
  }
};

__device__ int checked(int value) {
  if (value < 0) __trap();
  return value;
}
__device__ int twice_checked(int value) { return checked(value) + checked(value); }

__global__ void in_expression(int *out, int bad, long far) {
  Span span{out, 4};
  span[0] = 1;
  if (bad > -5) out[1] = 10 + twice_checked(bad);
  if (bad == -5) span[far] = 7;
  if (bad == -6) out[1] = out[0] == 1 && checked(bad) ? 8 : 9;
  if (bad == -7) out[1] = out[0] == 0 ? checked(bad) : 3, out[2] = out[0] ? checked(bad) : 4;
  if (bad == -8) asm volatile("trap;");
  out[3] = 99;
}

__global__ void in_loop(volatile int *out, int kind) {
  int i = 2;
  if (kind == 0)
    while (checked(i--) < 9) ++out[0];
  if (kind == 1)
    for (; i < 9; i = checked(i - 1)) {
      if (i == 1) continue;
      ++out[0];
    }
  if (kind == 2) do {
      if (i == 1) continue;
      ++out[0];
    } while (checked(--i) < 9);
  out[3] = 99;
}

__device__ long broadcast(long value) {
  __shared__ long cell;
  if (threadIdx.x == 0) {
    assert(value < 4);
    cell = value;
  }
  __syncthreads();
  return cell;
}

__global__ void before_barrier(int *out, long index) { out[broadcast(index)] = 1 + threadIdx.x; }

__global__ void before_shuffle(int *out, int index) {
  int own = threadIdx.x == 0 ? checked(index) : 0;
  out[__shfl_sync(~0u, own, 0)] = 5;
}

__global__ void in_rounds(int *out) {
  __shared__ int left;
  if (threadIdx.x == 0) left = 3;
  __syncthreads();
  while (left != -2) {
    __syncthreads();
    if (threadIdx.x == 0) left = checked(left - 1);
    __syncthreads();
  }
  out[0] = 99;
}

__global__ void holding_lock(int *lock, int bad) {
  while (atomicCAS(lock, 0, 1) != 0) {}
  lock[1] = checked(bad);
  atomicExch(lock, 0);
}

__global__ void speaking(int bad) {
  printf("before\n");
  assert(bad >= 0);
  printf("after\n");
}

__global__ void commit(int *out) { out[0] = 99; }

static int *shared, *device;

template <class Work> void attempt(const char *name, Work work) {
  fflush(stdout);
  if (fork() != 0) return void(wait(nullptr));
  alarm(60);
  cudaMallocHost(&shared, 16);
  for (int i = 0; i < 4; ++i) shared[i] = 0;
  cudaMalloc(&device, 16);
  cudaMemset(device, 0, 16);
  work();
  const bool has_failed = cudaDeviceSynchronize() != cudaSuccess;
  // The stores before a trap need not arrive, so only those after it are looked for.
  printf("%s: failed %d, overran %d\n", name, has_failed,
         shared[0] > 3 || shared[1] > 3 || shared[2] != 0 || shared[3] != 0);
  exit(0);
}

int main() {
  for (int bad : {-1, -5, -6, -7, -8})
    attempt("expression", [=] { in_expression<<<1, 1>>>(shared, bad, 1L << 40); });
  for (int kind : {0, 1, 2}) attempt("loop", [=] { in_loop<<<1, 1>>>(shared, kind); });
  attempt("barrier", [] { before_barrier<<<1, 64>>>(shared + 2, 1L << 40); });
  attempt("shuffle", [] { before_shuffle<<<1, 32>>>(shared, -1); });
  attempt("rounds", [] { in_rounds<<<1, 64>>>(shared); });
  attempt("lock", [] { holding_lock<<<4, 1>>>(device, -1); });
  attempt("output", [] { speaking<<<1, 1>>>(-1); });
  attempt("queued", [] {
    cudaStream_t first, second;
    cudaEvent_t event;
    cudaStreamCreateWithFlags(&first, cudaStreamNonBlocking);
    cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking);
    cudaEventCreate(&event);
    commit<<<1, 1, 0, first>>>(device);
    cudaLaunchHostFunc(first, [](void *) { usleep(300000); }, nullptr);
    before_shuffle<<<1, 32, 0, first>>>(shared, -1);
    cudaEventRecord(event, first);
    cudaMemcpyAsync(shared, device, 4, cudaMemcpyDeviceToHost, first);
    cudaMemsetAsync(shared + 1, 9, 4, first);
    cudaStreamWaitEvent(second, event);
    commit<<<1, 1, 0, second>>>(shared + 2);
    int pageable = 0;
    cudaMemcpyAsync(&pageable, device, 4, cudaMemcpyDeviceToHost, second);
    shared[3] = pageable;
  });
  attempt("sound", [] {
    before_barrier<<<1, 1>>>(device, 1);
    before_shuffle<<<1, 32>>>(device, 2);
    holding_lock<<<4, 1>>>(device, 6);
    in_expression<<<1, 1>>>(device, 2, 0);
    int found[4];
    cudaMemcpy(found, device, sizeof found, cudaMemcpyDeviceToHost);
    printf("%d %d %d %d\n", found[0], found[1], found[2], found[3]);
  });
}
