// The kernels that test_module.py launches.
__global__ void axpy(float a, const float *x, float *y, size_t n) {
  const size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] += a * x[i];
}

__global__ void scalars(double *out, bool b, char c, unsigned short s, long long l, float2 v,
                        const int *optional) {
  const double all[] = {(double)b, (double)c, (double)s, (double)l, v.x, v.y, optional ? 1. : 0.};
  for (int i = 0; i < 7; ++i) out[i] = all[i];
}

__global__ void positions(int *out) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  out[y * gridDim.x * blockDim.x + x] = 100 * y + x;
}

__constant__ int weights[2] = {1, 10};
__device__ int launches;

// Takes every kind of hidden argument.
__global__ void weigh(int *data) {
  extern __shared__ int mirrored[];
  mirrored[blockDim.x - 1 - threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  const int mine = mirrored[threadIdx.x];
  data[threadIdx.x] = weights[0] * mine + weights[1] * __shfl_xor_sync(~0u, mine, 1);
  if (threadIdx.x == 0) ++launches;
}

struct Row {
  int length;
  float *values;
  float3 step;
};

__global__ void fill_row(Row row) {
  for (int i = 0; i < row.length; ++i) row.values[i] = row.step.x + i * row.step.z;
}

template <class T> __global__ void __launch_bounds__(64) negate(T *data) { data[threadIdx.x] *= -1; }
template __global__ void negate(int *);

__global__ void checked(int limit) { assert(threadIdx.x < limit); }

__global__ void indirect(float **rows) { rows[0][0] = 1; }

__global__ void fetch(cudaTextureObject_t texture, float *out) { *out = tex1Dfetch<float>(texture, 0); }
