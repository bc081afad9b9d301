"""How kernels reach textures and registered memory on a GPU that shares little with the host."""

import tempfile
import unittest
from pathlib import Path

from devices import device_named
from harness import NVCC, run

PROGRAM = r"""
#include <atomic>
#include <cstdio>
__global__ void fetch(cudaTextureObject_t texture, int *p) { p[1] = tex1Dfetch<int>(texture, 0); }
__global__ void follow(cudaTextureObject_t texture, int **p) { **p += tex1Dfetch<int>(texture, 1); }
std::atomic<bool> has_launched;
int main() {
  static int registered = 100;
  int *texels, **stored, *target = &registered, first = 7;
  cudaMalloc(&texels, 2 * sizeof(int));
  cudaMalloc(&stored, sizeof target);
  cudaMemcpy(texels, &first, sizeof first, cudaMemcpyHostToDevice);
  cudaMemcpy(stored, &target, sizeof target, cudaMemcpyHostToDevice);
  cudaHostRegister(&registered, sizeof registered, cudaHostRegisterDefault);
  cudaResourceDesc resource = {cudaResourceTypeLinear};
  resource.res.linear = {texels, cudaCreateChannelDesc<int>(), 2 * sizeof(int)};
  const cudaTextureDesc sampling = {};
  cudaTextureObject_t texture;
  cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
  // A launch that copied its textures, and waited, would never return.
  cudaLaunchHostFunc(nullptr, [](void *) { while (!has_launched) {} }, nullptr);
  fetch<<<1, 1>>>(texture, texels);
  has_launched = true;
  follow<<<1, 1>>>(texture, stored);
  cudaDeviceSynchronize();
  printf("%d\n", registered);
}
"""


class Addresses(unittest.TestCase):
    def test_textures_stay_in_place_and_registered_memory_is_looked_up(self):
        with tempfile.TemporaryDirectory() as folder:
            source, program = Path(folder) / "program.cu", Path(folder) / "program"
            source.write_text(PROGRAM)
            run(NVCC, source, "-o", program).check_returncode()
            for device in "discrete", "discrete,no-svm,separate-memory":
                with self.subTest(device):
                    done = device_named(device).run("timeout", "60", program, CUTOCL_LOG="1")
                    self.assertEqual(done.stdout, "107\n", done.stderr)
                    self.assertRegex(done.stderr, "'follow' takes the form '[^']*with a table'")


if __name__ == "__main__":
    unittest.main()
