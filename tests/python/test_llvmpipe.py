"""The package's kernels must survive llvmpipe's loads for no thread."""

import sys

import pytest
from devices import device_named, has_stack

KERNELS = """__global__ void either(int *out, const int *optional, int otherwise) {
  out[threadIdx.x] = optional ? *optional : otherwise;
}
__global__ void stride(int *out, int count, size_t step) {
  __shared__ int values[64];
  values[threadIdx.x] = 7 + threadIdx.x;
  __syncthreads();
  int sum = 0;
  for (int i = 0; i < count; ++i)
    sum += values[i * step];
  out[threadIdx.x] = sum;
}
"""
HOST = """
import pathlib, sys, cutocl, numpy, pyopencl
context = pyopencl.create_some_context(interactive=False)
out = numpy.zeros(64, numpy.int32)
module = cutocl.Module(context, pathlib.Path(sys.argv[1]))
module.either(out, None, 7, grid=1, block=64)
print(context.devices[0].platform.name, out.sum())
module.stride(out, 1, 1 << 28, grid=1, block=64)
print(out.sum())
"""


@pytest.mark.skipif(not has_stack("mesa"), reason="Mesa is not installed")
def test_neither_null_nor_the_address_after_a_loop_is_read(tmp_path):
    """Expected from arithmetic: 64 times 7."""
    source = tmp_path / "either.cu"
    source.write_text(KERNELS)
    done = device_named("rusticl").run(sys.executable, "-c", HOST, source)
    assert done.stdout == "rusticl 448\n448\n", done.stderr
