"""Inverts 3x3 matrices with a CUDA kernel on PyOpenCL: nine threads a matrix."""
# expected from: the same computation in NumPy

import cutocl
import numpy as np
import pyopencl as cl
import pyopencl.array

SOURCE = """
const int matrices_per_block = 16;

__device__ float cofactor(const float (&m)[3][3], int row, int column) {
  const int r1 = (row + 1) % 3, r2 = (row + 2) % 3, c1 = (column + 1) % 3, c2 = (column + 2) % 3;
  return m[r1][c1] * m[r2][c2] - m[r1][c2] * m[r2][c1];
}

__global__ void invert(const float *in, float *out, size_t count) {
  __shared__ float cells[matrices_per_block][3][3];
  const int column = threadIdx.x, row = threadIdx.y;
  const size_t matrix = (size_t)blockIdx.x * blockDim.z + threadIdx.z;
  auto &m = cells[threadIdx.z];
  if (matrix < count) m[row][column] = in[matrix * 9 + row * 3 + column];
  __syncthreads();
  if (matrix >= count) return;
  float determinant = 0;
  for (int k = 0; k < 3; ++k) determinant += m[0][k] * cofactor(m, 0, k);
  out[matrix * 9 + row * 3 + column] = cofactor(m, column, row) / determinant;
}
"""

context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
module = cutocl.Module(context, SOURCE)

count = 1000
matrices = np.random.default_rng(1).random((count, 3, 3), np.float32) + 3 * np.eye(3, dtype="f")
matrices[0] = [[1, 2, 3], [0, 1, 4], [5, 6, 0]]

# The grid counts blocks, as in CUDA. The plain int becomes the kernel's size_t.
on_device = cl.array.to_device(queue, matrices)
module.invert(on_device, on_device, count, grid=(count + 15) // 16, block=(3, 3, 16))
inverses = on_device.get()

print(inverses[0].round().astype(int))
agreeing = np.isclose(inverses, np.linalg.inv(matrices), atol=1e-4).all(axis=(1, 2))
print(agreeing.sum(), "of", count, "agree with NumPy")
