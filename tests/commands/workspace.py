"""A test case that works in an empty folder, and the small programs that the tests share."""

import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import run

MAIN = """
#include <cstdio>
int main() {
  int *device, value = 7;
  cudaMalloc(&device, sizeof value);
  cudaMemcpy(device, &value, sizeof value, cudaMemcpyHostToDevice);
  change<<<1, 1>>>(device);
  cudaMemcpy(&value, device, sizeof value, cudaMemcpyDeviceToHost);
  printf("%d\\n", value);
}
"""
KERNEL = "__global__ void change(int *value) { *value *= 10; }\n"
# Prints 70.
PROGRAM = KERNEL + MAIN
# Prints 14, once linked with TWICE.
CALLS_TWICE = (
    "__device__ int twice(int);\n__global__ void change(int *v) { *v = twice(*v); }" + MAIN
)
TWICE = "__device__ int twice(int x) { return 2 * x; }\n"
REFUSED = """__device__ int first(int n, ...) { return n; }
__global__ void change(int *value) { *value = first(*value, 2); }
"""


class Workspace(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def write_other_toolkit(self, folder: str) -> None:
        """What looks like NVIDIA's toolkit, and fails any build that uses it."""
        marks = "cuda_runtime_api.h", "driver_types.h", "crt/device_functions.hpp"
        for header in *marks, "cuda_runtime.h", "cusolverSp.h":
            self.write(f"{folder}/include/{header}", "#error the other toolkit")
        for library in "cudart.so", "cudart_static.a", "cusparse.so", "nvToolsExt.so":
            self.write(f"{folder}/lib64/lib{library}", "not a library")

    def read(self, name: str) -> str:
        return (self.folder / name).read_text()

    def files(self) -> list[str]:
        return sorted(path.name for path in self.folder.iterdir())

    def call(
        self,
        *command: str | Path,
        status: int = 0,
        env: dict[str, str] | None = None,
        stdin: str = "",
    ) -> subprocess.CompletedProcess[str]:
        """Runs a command in the folder, and checks its exit status."""
        done = run(*command, cwd=self.folder, env=env, stdin=stdin)
        self.assertEqual(done.returncode, status, f"{command}\n{done.stdout}{done.stderr}")
        return done

    def assert_prints(self, expected: str, *command: str | Path) -> None:
        self.assertEqual(self.call(*command).stdout, expected + "\n")

    def assert_fails(self, status: int, cause: str, *command: str | Path) -> None:
        self.assertIn(cause, self.call(*command, status=status).stderr)

    def cmake_build(self, source: str | Path, *options: str) -> None:
        """Builds a CMake project into the folder `built`."""
        self.call("cmake", "-G", "Ninja", "-S", source, "-B", "built", *options)
        self.call("cmake", "--build", "built")
