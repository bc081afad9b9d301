"""Where a source's meaning under nvcc depends on the command that builds it."""

from harness import CUTOCL, NVCC
from workspace import MAIN, TWICE, Workspace

# Prints 8 with g++ as the host compiler, and 17 with Clang.
ASKS = """
__global__ void change(int *value) {
  *value += __has_attribute(noipa) + 10 * __has_attribute(ext_vector_type);
#ifdef __has_feature
  *value *= __has_feature(cxx_rtti);
#endif
  AFTERWARDS;
}
"""
SUPPLIES = """
#ifdef __has_feature
#define HAS(x) __has_feature(x)
#else
#define HAS(x) 0
#endif
#ifndef __has_extension
#define __has_extension(x) 0
#endif
"""
USES_SUPPLIED = """
#include <config.h>
__global__ void change(int *value) {
#if !HAS(cxx_rtti) && !__has_extension(cxx_rtti)
  ++*value;
#endif
}
"""
USES_TOTAL = """
extern __shared__ int total;
extern __shared__ int values[];
__device__ void add(int);
__global__ void change(int *value) {
  total = *value;
  add(values == &total ? 0 : 2);
  *value = total;
}
"""


class Dialect(Workspace):
    def test_feature_tests_follow_the_chosen_compiler(self):
        self.write("a.cu", ASKS + MAIN)
        self.assert_prints("17", NVCC, "-DAFTERWARDS=", "-ccbin", "clang++-19", "a.cu", "-run")

    def test_feature_tests_in_a_port(self):
        self.write("a.cu", ASKS + MAIN)
        self.call(CUTOCL, "translate", "-DAFTERWARDS=", "a.cu", "-o", "port")
        self.cmake_build("port")
        self.assert_prints("8", "built/a")

    def test_feature_tests_keep_their_answers_until_the_link(self):
        self.write("a.cu", "__device__ int twice(int);" + ASKS + MAIN)
        self.write("twice.cu", TWICE)
        self.call(NVCC, "-DAFTERWARDS=*value=twice(*value)", "-dc", "a.cu", "twice.cu")
        self.assert_prints("16", NVCC, "a.o", "twice.o", "-run")

    def test_feature_tests_that_a_system_header_supplies(self):
        self.write("system/config.h", SUPPLIES)
        self.write("a.cu", USES_SUPPLIED + MAIN)
        self.assert_prints("8", NVCC, "-isystem", "system", "a.cu", "-run")

    def test_a_relocatable_shared_scalar_needs_its_definition(self):
        self.write("a.cu", USES_TOTAL + MAIN)
        self.write("defines.cu", "__shared__ int total; __device__ void add(int n) { total += n; }")
        self.write("lacks.cu", "__device__ void add(int) {}")
        self.call(NVCC, "-dc", "a.cu", "defines.cu", "lacks.cu")
        self.assert_prints("9", NVCC, "a.o", "defines.o", "-run")
        self.assert_fails(1, "'total' has no definition", NVCC, "a.o", "lacks.o")

    def test_host_code_may_name_but_not_call_device_functions(self):
        self.write(
            "a.cu",
            TWICE + "struct Cell { __device__ Cell() {} };\nCell global;\n"
            "int named() { return sizeof(twice(1)) + noexcept(twice(1)); }\n"
            "int called() { return twice(1); }\n"
            "int built_in() { return __popc(1); }\n",
        )
        errors = self.call(NVCC, "-c", "a.cu", status=1).stderr.splitlines()
        lines = [line.split(":")[1] for line in errors if "__device__ function" in line]
        self.assertEqual(lines, ["3", "5", "6"])
