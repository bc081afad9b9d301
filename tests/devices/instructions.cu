// Kernels whose instructions test_instructions.py reads. It defines one of these macros.

#if defined(DEVICE_FENCE) || defined(BLOCK_FENCE)
__global__ void publish(int *data, int *flag, int *seen) {
  *data = 1;
#ifdef DEVICE_FENCE
  __threadfence();
#else
  __threadfence_block();
#endif
  *seen = *flag;
}
#endif

#ifdef SEQUENTIAL
__global__ void announce(int *own, int *other, int *seen) {
  __nv_atomic_store_n(own, 1, __NV_ATOMIC_SEQ_CST, __NV_THREAD_SCOPE_DEVICE);
  *seen = __nv_atomic_load_n(other, __NV_ATOMIC_SEQ_CST, __NV_THREAD_SCOPE_DEVICE);
}
#endif

#ifdef SHUFFLE
__global__ void exchange(int *data, const int *lanes) {
  data[threadIdx.x] = __shfl_sync(~0u, data[threadIdx.x], lanes[threadIdx.x]);
}
#endif

#ifdef POLL
__global__ void await(volatile int *flag) {
  while (*flag == 0) {
  }
}
#endif

#ifdef CLOCK
__global__ void stamp(long long *time) { *time = clock64(); }
#endif

int main() {}
