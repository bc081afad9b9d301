"""Several shared libraries with kernels in one process, which come and go."""

import tempfile
import unittest
from pathlib import Path

from harness import NVCC, run

PLUG_IN = """
static __device__ int calls;
static __global__ void append(int *number) { *number = *number * 100 + DIGIT * 10 + ++calls; }
extern "C" int step(int **number) {
  if (!*number && (cudaMallocManaged(number, sizeof(int)) || cudaMemset(*number, 0, sizeof(int))))
    return -1;
  append<<<1, 1>>>(*number);
  return cudaDeviceSynchronize() ? -1 : **number;
}
"""
HOST = """
#include <dlfcn.h>
#include <stdio.h>
static int *number;
static int step(void *library) { return ((int (*)(int **))dlsym(library, "step"))(&number); }
int main(void) {
  void *first = dlopen("./1.so", RTLD_NOW), *second = dlopen("./2.so", RTLD_NOW);
  step(first);
  step(second);
  dlclose(first);
  step(second);
  printf("%d", step(dlopen("./1.so", RTLD_NOW)) / 10);
}
"""


class PlugIns(unittest.TestCase):
    def test_each_has_its_own_kernels_and_variables(self):
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            (folder / "plug_in.cu").write_text(PLUG_IN)
            (folder / "host.c").write_text(HOST)
            for command in (
                (NVCC, "-shared", "plug_in.cu", "-DDIGIT=1", "-o", "1.so"),
                (NVCC, "-shared", "plug_in.cu", "-DDIGIT=2", "-o", "2.so"),
                ("cc", "host.c", "-ldl"),
                ("./a.out",),
            ):
                done = run(*command, cwd=folder)
                self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(done.stdout, "1121221")
