"""The whole product as pip installs it, used away from the checkout. It needs PyPI."""

import os
import shutil
import subprocess
import sys

from harness import ROOT, SKIPPED, expected_output
from workspace import PROGRAM, Workspace

INVERSE = ROOT / "samples/inverse3x3/inverse3x3.cu"
SCRIPT = ROOT / "samples/pyopencl_inverse/pyopencl_inverse.py"
NORM = """#include <cublas_v2.h>
#include <cusolverDn.h>
#include <cstdio>
int main() {
  float *x, norm;
  cudaMallocManaged(&x, 8);
  x[0] = 3, x[1] = 4;
  cublasHandle_t blas;
  cusolverDnHandle_t solver;
  cublasCreate(&blas), cusolverDnCreate(&solver);
  cublasSnrm2(blas, 2, x, 1, &norm);
  printf("%g\\n", norm);
}
"""
PROJECT = """cmake_minimum_required(VERSION 3.18)
project(norm CUDA)
find_package(CUDAToolkit REQUIRED)
add_executable(norm norm.cu)
target_link_libraries(norm CUDA::cublas CUDA::cusolver)
"""

if not os.environ.get("CUTOCL_TEST_SLOW"):
    print("skipped: it builds everything again; set CUTOCL_TEST_SLOW=1")
    sys.exit(SKIPPED)


class Wheel(Workspace):
    def install(self, package):
        self.call(sys.executable, "-m", "venv", "env")
        self.call("env/bin/pip", "install", package)
        shutil.copy(INVERSE, self.folder)
        printed = self.call("env/bin/cutocl", "run", INVERSE.name).stdout
        self.assertEqual(printed, expected_output(INVERSE))

    def test_checkout(self):
        self.install(ROOT)

    def test_git_url(self):
        self.install(f"git+{ROOT.as_uri()}")

    def test_wheel(self):
        self.call(sys.executable, "-m", "venv", "maker")
        self.call("maker/bin/pip", "wheel", "--no-deps", ROOT)
        self.install(*self.folder.glob("cutocl-*.whl"))

        for program in "bin/cutocl", "bin/cutocl-nvcc", "lib/libcutocl_cusolver.so.0":
            loaded = subprocess.check_output(["ldd", self.folder / "env" / program], text=True)
            self.assertNotRegex(loaded, r"(?i)llvm|clang|not found|=> /(usr/)?lib\S*(lapack|zstd)")
        self.write("a.cu", "#include <stddef.h>\n" + PROGRAM)
        answer = self.call("env/bin/cutocl", "translate", "--kernels-only", "--json", "a.cu").stdout
        self.assertIn("carried/clang/include/stddef.h", answer)
        self.assertNotIn("/usr/lib/llvm", answer)

        printed = self.call("env/bin/python", SCRIPT, env={"PYTHONPATH": ""}).stdout
        self.assertEqual(printed, expected_output(SCRIPT))

        self.write("cuda/norm.cu", NORM)
        self.write("cuda/CMakeLists.txt", PROJECT)
        build = 'eval "$(env/bin/cutocl env)"; cmake -S cuda -B own && cmake --build own'
        self.call("sh", "-c", build)
        self.assert_prints("5", "own/norm")

        self.call("env/bin/cutocl", "translate", "cuda", "-lcublas", "-lcusolver", "-o", "port")
        self.cmake_build("port")
        self.assert_prints("5", "built/norm")
