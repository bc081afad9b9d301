"""Unchanged Makefiles and CMake projects, and an installation that has been moved."""

from harness import BUILD, CUTOCL
from workspace import CALLS_TWICE, PROGRAM, TWICE, Workspace

COUNTS_DEVICES = """#include <cuda_runtime.h>
int main(void) { int count = 0; return cudaGetDeviceCount(&count) != cudaSuccess || count == 0; }
"""
STARTS_DRIVER = """#include <cuda.h>
#include <nvrtc.h>
int main() { int major, minor; return cuInit(0) || nvrtcVersion(&major, &minor); }
"""


class Toolkit(Workspace):
    def in_environment(self, script, cutocl=CUTOCL):
        return self.call("sh", "-ec", f'eval "$("$0" env)"; {script}', cutocl).stdout

    def test_makefile_that_names_another_toolkit(self):
        self.write_other_toolkit("cuda")
        self.write("a.cu", PROGRAM)
        self.write("count.c", COUNTS_DEVICES)
        self.write(
            "Makefile",
            "CUDA_DIR = cuda\nNVCC := $(CUDA_DIR)/bin/nvcc\nall: a count\n"
            "a: a.o\n\tgcc a.o -o a -Lcuda/lib64 -lcudart -lcusparse\n"
            "a.o: a.cu\n\t$(NVCC) -O3 -arch=sm_20 -I$(CUDA_DIR)/include -c a.cu\n"
            "count:\n\tgcc -Icuda/include count.c -o count -L$(CUDA_HOME)/lib64 -lcudart\n",
        )
        self.assertEqual(self.in_environment("make -s; ./count; ./a"), "70\n")

    def test_makefile_keeps_variables_that_name_no_toolkit(self):
        self.write("inner/Makefile", "all:\n\t@echo $(CUDA_PATH)\n")
        self.write(
            "Makefile",
            "CUDA_PATH = device\nCUDA_DIR ?= $(CUDA_PATH)/cuda\nCUDA_HOME := /usr/local/cuda\n"
            "all:\n\t@echo $(CUDA_PATH) $(CUDA_DIR) $(CUDA_HOME) $(CUDA_ROOT) $(MAKEFILE_LIST)\n"
            "\t@$(MAKE) -sC inner\n",
        )
        ours = str(BUILD.resolve() / "lib/cutocl")
        self.assertEqual(
            self.in_environment("make -s CUDA_ROOT=given").split(),
            ["device", "device/cuda", ours, "given", "Makefile", ours],
        )

    def test_probes(self):
        asked = self.in_environment('nvcc .c -Xcompiler "-dumpfullversion -dumpversion"')
        self.assertEqual(asked, self.call("g++", "-dumpfullversion").stdout)
        self.assertEqual(self.in_environment("__nvcc_device_query"), "90")

    def test_cmake_does_not_find_another_toolkit(self):
        self.write_other_toolkit("cuda")
        self.write("cuda/lib/libnccl.so", "")
        self.write("cuda/lib/cmake/bundled/bundled-config.cmake", "")
        self.write("FindNCCL.cmake", "set(NCCL_FOUND ON)")
        self.write(
            "CMakeLists.txt",
            """cmake_minimum_required(VERSION 3.21)
            project(x NONE)
            set(CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR})
            find_package(NCCL)
            find_package(bundled QUIET)
            find_library(nccl libnccl.so HINTS ${PROJECT_SOURCE_DIR}/cuda/lib NO_DEFAULT_PATH)
            if(NCCL_FOUND OR bundled_FOUND OR nccl)
              message(FATAL_ERROR "${NCCL_FOUND} ${bundled_FOUND} ${nccl}")
            endif()""",
        )
        script = 'PATH=$PWD/cuda/bin:$PATH; eval "$("$0" env)"; cmake -G Ninja -B built'
        self.call("sh", "-ec", script, CUTOCL)

    def test_the_host_compiler_names_an_absent_library(self):
        self.write("a.cpp", "#include <nccl.h>\n")
        said = self.in_environment("! g++ -c a.cpp 2>&1")
        self.assertIn("NCCL, and cutocl does not provide it; use MPI", said)

    def test_cmake_project(self):
        self.write("a.cu", CALLS_TWICE)
        self.write("twice.cu", TWICE)
        self.write("count.cpp", COUNTS_DEVICES)
        self.write("driver.cpp", STARTS_DRIVER)
        self.write(
            "CMakeLists.txt",
            """cmake_minimum_required(VERSION 3.20)
            project(x CXX CUDA)
            find_package(CUDAToolkit 13 REQUIRED)
            set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)
            add_library(twice STATIC twice.cu)
            add_executable(a a.cu)
            target_link_libraries(a twice)
            add_executable(driver driver.cpp)
            target_link_libraries(driver CUDA::cuda_driver CUDA::nvrtc)
            add_executable(count count.cpp)
            target_link_libraries(count CUDA::cudart CUDA::cusolver)""",
        )
        self.in_environment("cmake -G Ninja -B built; cmake --build built")
        self.assertEqual(self.in_environment("built/count; built/driver; built/a"), "14\n")
        elsewhere = r"(?<!absent)(?<!cutocl/lib64)/libcu(solver|sparse)"
        self.assertNotRegex(self.read("built/build.ninja"), elsewhere)

    def test_cmake_project_from_before_cuda_was_a_language(self):
        self.write("a.cu", CALLS_TWICE)
        self.write("twice.cu", TWICE)
        self.write(
            "CMakeLists.txt",
            """cmake_minimum_required(VERSION 3.10)
            project(x CXX)
            find_package(CUDA REQUIRED)
            set(CUDA_SEPARABLE_COMPILATION ON)
            cuda_add_executable(a a.cu twice.cu)""",
        )
        self.in_environment("cmake -G Ninja -B built; cmake --build built")
        self.assertEqual(self.in_environment("built/a"), "14\n")

    def test_static_runtime_is_linked_under_bstatic(self) -> None:
        self.write("count.c", COUNTS_DEVICES)
        self.in_environment("cc count.c -o count -Wl,-Bstatic -lcudart_static -Wl,-Bdynamic")
        self.assertIn("libcutocl.so", self.in_environment("./count && ldd count"))

    def test_a_library_with_its_own_run_path_loads_outside_the_environment(self):
        self.write("count.c", COUNTS_DEVICES)
        self.write("empty.c", "")
        self.in_environment(
            "cc -shared -fPIC count.c -o libcount.so -lcudart -Wl,-rpath,/nowhere;"
            'cc empty.c -o count -L. -lcount -Wl,-rpath,"$PWD"'
        )
        self.call(self.folder / "count")

    def test_moved_installation(self):
        self.call("cmake", "--install", BUILD, "--prefix", self.folder / "first")
        prefix = (self.folder / "first").rename(self.folder / "moved here")
        for link in (path for path in prefix.rglob("*") if path.is_symlink()):
            self.assertTrue(link.resolve(strict=True).is_relative_to(prefix), link)
        self.assertTrue((prefix / "share/man/man1/cutocl.1").exists())

        self.write("a.cu", PROGRAM)
        self.call(prefix / "bin/cutocl", "devices")
        self.call(prefix / "bin/cutocl", "translate", "a.cu", "-o", "port")
        self.cmake_build("port")
        self.assert_prints("70", "built/a")
        self.assertIn(str(prefix), self.call("ldd", "built/a").stdout)

        self.write("count.c", COUNTS_DEVICES)
        script = 'eval "cc count.c -o count $(pkg-config --cflags --libs cutocl)"'
        self.in_environment(script, prefix / "bin/cutocl")
        self.call("./count")
