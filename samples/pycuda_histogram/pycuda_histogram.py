"""An ordinary PyCUDA script, which knows nothing of cutocl: a histogram, then array arithmetic."""
# expected from: the same computation in NumPy

import numpy as np
import pycuda.autoinit  # noqa: F401
import pycuda.driver as cuda
from pycuda import gpuarray
from pycuda.compiler import SourceModule

module = SourceModule("""
__constant__ unsigned bin_width;

__global__ void histogram(const unsigned *values, size_t count, int *totals, int bins) {
  extern __shared__ int partial[];
  if (threadIdx.x < bins) partial[threadIdx.x] = 0;
  __syncthreads();
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
    atomicAdd(&partial[values[i] / bin_width], 1);
  __syncthreads();
  if (threadIdx.x < bins) atomicAdd(&totals[threadIdx.x], partial[threadIdx.x]);
}
""")

values = np.arange(10_000, dtype=np.uint32) ** 2 % 800
bins = 8
totals = gpuarray.zeros(bins, np.int32)
cuda.memcpy_htod(module.get_global("bin_width")[0], np.uint32(800 // bins))
module.get_function("histogram")(
    cuda.In(values),
    np.uint64(values.size),
    totals,
    np.int32(bins),
    grid=(10, 1),
    block=(128, 1, 1),
    shared=totals.nbytes,
)

print("histogram", totals.get())
print("doubled, less one", (2 * totals - 1).get())
print("total", gpuarray.sum(totals).get())
