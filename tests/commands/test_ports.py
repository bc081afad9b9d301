"""cutocl translate -o DIR, and the builds of what it writes."""

import json
import shutil
from pathlib import Path

from harness import BUILD, CUTOCL, NVCC
from workspace import CALLS_TWICE, KERNEL, PROGRAM, REFUSED, TWICE, Workspace


class Ports(Workspace):
    def test_the_cl_file_is_the_source_of_the_kernels(self):
        self.write("cuda/my café.cu", PROGRAM)
        translate = CUTOCL, "translate", "cuda/my café.cu", "-o", "a port"
        self.call(*translate)
        self.cmake_build("a port")
        (program,) = (self.folder / "built").glob("my_caf*")
        self.assert_prints("70", program)

        edited = self.read("a port/my café.cl").replace("*= 10", "*= 11")
        self.write("a port/my café.cl", edited)
        self.call("cmake", "--build", "built")
        self.assert_prints("77", program)

        self.assert_fails(1, "changes that would be lost", *translate)
        self.assertEqual(self.read("a port/my café.cl"), edited)
        self.call(*translate, "--force")
        self.write("cuda/my café.cu", PROGRAM.replace("10", "12"))
        self.call(*translate)
        self.assertIn("*= 12", self.read("a port/my café.cl"))

    def test_ports_of_every_version_still_run(self):
        """Never regenerate these: they stand for the ports that users keep.

        v1 is as version 1 was first written, and v1_last has all the fields that it gained. The
        newest is also built as if it had been edited.
        """
        ports = sorted(Path(__file__).parent.glob("ports/v*"))
        self.assertTrue(ports)
        edited = shutil.copytree(ports[-1], self.folder / "edited")
        self.write("edited/frozen.cl", self.read("edited/frozen.cl") + "// an edit\n")
        for port in *ports, edited:
            shutil.rmtree(self.folder / "built", ignore_errors=True)
            self.cmake_build(port, f"-DCMAKE_PREFIX_PATH={BUILD}")
            for memory, mode in ("buffers", "eager"), ("svm", "off"):
                settings = {"CUTOCL_MEMORY": memory, "CUTOCL_SPECIALISE": mode, "CUTOCL_LOG": "1"}
                done = self.call("built/frozen", env=settings)
                self.assertEqual(done.stdout, "533\n")
                self.assertNotIn("could not specialise", done.stderr)

    def test_a_library_is_named_for_its_project(self):
        self.write("optics/src/a.cu", KERNEL)
        self.write("optics/src/b.cu", TWICE)
        self.call(CUTOCL, "translate", "optics", "-o", "port")
        self.assertIn("add_library(optics a.cpp b.cpp)", self.read("port/CMakeLists.txt"))

    def test_a_port_with_cub_builds_without_a_warning(self):
        scan = (
            "#include <cub/device/device_scan.cuh>\n"
            "void sum(int *p, size_t n) { cub::DeviceScan::InclusiveSum(p, n, p, p, 9); }\n"
        )
        self.write("scan.cu", scan)
        self.call(CUTOCL, "translate", "scan.cu", "-o", "port")
        self.cmake_build("port", "-DCMAKE_BUILD_TYPE=Debug", "-DCMAKE_CXX_FLAGS=-Werror")

    def test_a_port_may_reuse_a_name_as_under_nvcc(self):
        reuse = "template <class> struct Box {};\nstruct Shelf { typedef Box<int> Box; };\n"
        self.write("a.cu", reuse + PROGRAM)
        self.call(CUTOCL, "translate", "a.cu", "-o", "port")
        self.cmake_build("port")
        self.assert_prints("70", "built/a")

    def test_a_port_links_our_libraries_and_not_another_toolkits(self):
        self.write("other/libcurand.so", "not a library")
        call = "curandGenerator_t g; return curandCreateGenerator(&g, CURAND_RNG_PSEUDO_DEFAULT);"
        self.write("a.cu", f"#include <curand.h>\nint main() {{ {call} }}")
        self.call(CUTOCL, "translate", "a.cu", "-Lother", "-lcurand", "-o", "port")
        self.cmake_build("port")
        self.call("built/a")

    def test_a_port_from_a_later_version_is_refused(self):
        self.write("a.cpp", "#include <cutocl/prelude.h>\nCUTOCL_MODULE(99, a);\n")
        self.assert_fails(1, "ported by a newer cutocl", NVCC, "-c", "a.cpp")

    def test_a_project_from_its_compilation_database(self):
        self.write("cuda/include/start.h", "int start(void);")
        self.write("cuda/start.c", '#include "start.h"\nint start(void) { return START; }')
        self.write("cuda/forced.h", "#define START (2 * HALF)")
        header = 'extern "C" {\n#include "start.h"\n}\n'
        self.write("cuda/apps/first.cu", header + CALLS_TWICE.replace("= 7", "= start() + MORE"))
        self.write("cuda/apps/second.cu", PROGRAM)
        self.write("cuda/twice.cu", TWICE)
        commands = {
            "start.c": "cc -Wall -Werror -m64 -std=gnu11 -Iinclude -DHALF=10 -include forced.h -c",
            "apps/first.cu": "/opt/cuda/bin/nvcc -Iinclude -DMORE=1 -dc",
            "apps/second.cu": "nvcc -c",
            "twice.cu": "nvcc -dc",
        }
        folder = str(self.folder / "cuda")
        entries = [
            {"directory": folder, "file": file, "command": f"{command} {file} -o {file}.o"}
            for file, command in commands.items()
        ]
        self.write("compile_commands.json", json.dumps(entries))
        self.call(CUTOCL, "translate", "-p", "compile_commands.json", "-o", "port")
        shutil.rmtree(folder)
        self.cmake_build("port")
        self.assert_prints("42", "built/first")
        self.assert_prints("70", "built/second")

    def test_failing_sources_do_not_stop_the_rest(self):
        self.write("cuda/crash.cu", "#pragma clang __debug crash\n")
        self.write("cuda/good.cu", KERNEL)
        self.write("cuda/refused.cu", REFUSED)
        errors = self.call(CUTOCL, "translate", "cuda", "-o", "port", status=1).stderr
        for message in (
            "crash.cu:1:2: error: the translator crashed",
            "[unsupported-construct]",
            "lacks 2 of the 3",
        ):
            self.assertIn(message, errors)
        self.assertEqual([path.name for path in self.folder.glob("port/*.cl")], ["good.cl"])

    def test_inputs_survive_even_force(self):
        self.write("kernel.cuh", KERNEL)
        self.write("a.cu", '#include "kernel.cuh"\n')
        self.assert_fails(2, "the input", CUTOCL, "translate", "a.cu", "-o", ".", "--force")
        self.assertEqual(self.files(), ["a.cu", "kernel.cuh"])

    def test_a_damaged_database_is_named(self):
        for text, cause in ("[{", "is not JSON"), ("{}", "expected a list"), ("[1]", "lacks its"):
            self.write("db.json", text)
            self.assert_fails(1, cause, CUTOCL, "translate", "-p", "db.json", "-o", "port")
