"""A block whose arrays would overflow PoCL's stack is refused, and one that fits runs."""

import cutocl
import numpy as np
import pytest

SOURCE = """
__global__ void spread(int *sums, int step) {
  int values[1 << 16];
  for (int i = 0; i < 1 << 16; i += step) values[i] = i + threadIdx.x;
  __syncthreads();
  for (int i = 0; i < 1 << 16; i += step) sums[threadIdx.x] += values[i];
}
"""


def test_large_arrays(queue):
    if queue.device.platform.name != "Portable Computing Language":
        pytest.skip("only PoCL keeps them on a stack")
    module = cutocl.Module(queue.context, SOURCE)
    sums = np.zeros(1024, np.int32)
    with pytest.raises(cutocl.UnsupportedError, match=r"262144 bytes of arrays.*ulimit -s"):
        module.spread(sums, 1 << 15, grid=1, block=1024)
    module.spread(sums, 1 << 15, grid=1, block=4)
    assert list(sums[:5]) == [32768, 32770, 32772, 32774, 0]
