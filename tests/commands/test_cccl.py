"""Which CCCL a build gets, and that today's runs without a scheduler."""

import unittest

from devices import has_stack, stack
from harness import NVCC
from workspace import Workspace

NAMES = "#include <thrust/version.h>\n#include <cuda/std/array>\nTHRUST_FROM LIBCUDACXX_FROM\n"
PYPI = "lib/python3.12/site-packages/nvidia/cu13/include"

# A scan looks back at earlier blocks, a transform of plain operators awaits bulk copies, and a
# reduction has barriers in both arms of a choice.
ALGORITHMS = """
#include <cstdio>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_transform.cuh>
int main() {
  const int count = 50000;
  int *numbers, *sums;
  cudaMallocManaged(&numbers, count * sizeof(int));
  cudaMallocManaged(&sums, count * sizeof(int));
  for (int i = 0; i < count; ++i)
    numbers[i] = i % 7;
  size_t bytes = 1 << 20;
  void *scratch;
  cudaMalloc(&scratch, bytes);
  cub::DeviceScan::InclusiveSum(scratch, bytes, numbers, sums, count);
  cub::DeviceTransform::Transform(cuda::std::make_tuple(numbers, sums), numbers, count,
                                  cuda::std::plus<int>());
  cub::DeviceReduce::Max(scratch, bytes, numbers, sums, 100);
  cudaDeviceSynchronize();
  int wrong = sums[0] != 300;
  for (int i = 0, sum = 0; i < count; ++i)
    wrong += numbers[i] != (sum += i % 7) + i % 7;
  printf("%d wrong with version %d\\n", wrong, CCCL_MAJOR_VERSION);
}
"""


class Choice(Workspace):
    def write_cccl(self, name: str, cub: str, thrust: str, libcudacxx: str) -> None:
        self.write(f"{cub}/cub/cub.cuh", "")
        self.write(f"{thrust}/thrust/version.h", f"#define THRUST_FROM {name}\n")
        self.write(f"{libcudacxx}/cuda/std/array", f"#define LIBCUDACXX_FROM {name}\n")
        for mark in "version", "__cccl/version.h":
            self.write(f"{libcudacxx}/cuda/std/{mark}", "")

    def write_package(self, name: str, include: str) -> None:
        self.write_cccl(name, *[f"{include}/cccl"] * 3)

    def chosen(self, *flags: str, **prefixes: str) -> str:
        """Where Thrust and libcu++ come from."""
        self.write("a.cpp", "#if __has_include(<thrust/version.h>)\n" + NAMES + "#endif\nend\n")
        env = {"VIRTUAL_ENV": "", "CONDA_PREFIX": "", **prefixes}
        words = self.call(NVCC, "-E", "-Xcompiler=-P", "a.cpp", *flags, env=env).stdout.split()
        return words[-2] if len(words) > 2 and words[-2] == words[-3] else "elsewhere"

    def test_any_folder_of_a_checkout_brings_all_of_it(self) -> None:
        self.write_cccl("checkout", "cccl/cub", "cccl/thrust", "cccl/libcudacxx/include")
        for folder in "cccl", "cccl/thrust", "cccl/libcudacxx/include":
            self.assertEqual(self.chosen("-I", folder), "checkout")

    def test_a_package_is_named_by_either_folder(self) -> None:
        self.write_package("given", "p/include")
        for flags in ["-Ip/include"], ["-Ip/include/cccl"], ["-isystem", "p/include/cccl"]:
            self.assertEqual(self.chosen(*flags), "given")

    def test_the_active_environment_has_the_default(self) -> None:
        self.write_package("conda", "c/include")
        self.write_package("pip", f"v/{PYPI}")
        self.write(f"v/{PYPI}/crt/device_functions.hpp", "")
        self.write_package("given", "p/include")
        self.assertEqual(self.chosen(CONDA_PREFIX="c"), "conda")
        self.assertEqual(self.chosen(CONDA_PREFIX="c", VIRTUAL_ENV=f"{self.folder}/v"), "pip")
        self.assertEqual(self.chosen("-Ip/include/cccl", CONDA_PREFIX="c"), "given")
        self.assertNotEqual(self.chosen("-std=c++14", CONDA_PREFIX="c"), "conda")

    def test_a_toolkit_is_no_package(self) -> None:
        self.write_other_toolkit("t")
        self.write_package("toolkit", "t/include")
        self.assertNotEqual(self.chosen(CONDA_PREFIX="t"), "toolkit")

    def test_our_headers_reach_the_edited_copy_of_libcudacxx(self) -> None:
        self.write_package("given", "p/include")
        self.write(
            "p/include/cccl/cuda/atomic",
            "#pragma once\nnamespace cuda { enum { memory_order_relaxed }; }\n"
            "__global__ void mark() {}\ninline void launch() { mark<<<1, 1>>>(); }\n",
        )
        self.write("a.cu", "#include <cooperative_groups/scan.h>\nint main() { launch(); }\n")
        self.call(NVCC, "-Ip/include", "a.cu", "-c")

    @unittest.skipUnless(has_stack("cccl"), "run scripts/get-stacks cccl")
    def test_scans_and_bulk_copies_need_no_scheduler(self) -> None:
        self.write("a.cu", ALGORITHMS)
        env = {"VIRTUAL_ENV": "", "CONDA_PREFIX": str(stack("cccl"))}
        self.assertEqual(self.call(NVCC, "a.cu", "-o", "a", env=env).stderr, "")
        done = self.call(self.folder / "a", env={"CUTOCL_LOG": "1"})
        self.assertEqual(done.stdout, "0 wrong with version 3\n")
        self.assertIn("takes the form", done.stderr)
        self.assertNotIn("takes the form 'resumable'", done.stderr)
