"""The driver API's symbols: none can stand in for NVIDIA's, and the manual lists them all."""

import ctypes
import re
import tempfile
import unittest
from pathlib import Path

from harness import BUILD, CUTOCL, NVCC, ROOT, TOOLKIT, run

LIBRARY = BUILD / "lib/libcutocl.so"
NOT_SUPPORTED = 801
PAGE = (ROOT / "docs/driver-api.md").read_text()

# Like NVIDIA's OpenCL driver, this library links libcuda, and is loaded once the program runs.
OTHER_LIBCUDA = "int cuInit(unsigned flags) { return 1234; }"
OTHER_CLIENT = "int cuInit(unsigned); int start(void) { return cuInit(0); }"
PROGRAM = """#include <cuda.h>
#include <dlfcn.h>
#include <stdio.h>
int call(const char *library, const char *name) {
  return ((int (*)(unsigned))dlsym(dlopen(library, RTLD_NOW | RTLD_GLOBAL), name))(0);
}
int main(void) {
  const int client = call("./client.so", "start"), by_name = call("libcuda.so", "cuInit");
  printf("%d %d %d\\n", client, by_name, cuInit(0));
}"""


def exported(library, pattern):
    return sorted(
        re.findall(f" [A-Za-z] {pattern}", run("nm", "-D", "--defined-only", library).stdout)
    )


def listed(prefix, levels="supported|limited|refused"):
    rows = re.findall(rf"^\| (`.*?) \| (?:{levels}) \|", PAGE, re.M)
    return sorted(re.findall(rf"`({prefix}\w+)`", " ".join(rows)))


class Shadowing(unittest.TestCase):
    def test_no_library_has_a_name_or_symbol_of_libcuda(self):
        for library in (BUILD / "lib").glob("lib*.so"):
            self.assertEqual(exported(library, r"(cu[A-Z]\w*)"), [], library)
        found = list((BUILD / "lib").rglob("libcuda.so*"))
        self.assertEqual(found, [TOOLKIT / "lib64/stubs/libcuda.so"])

    def test_another_libcuda_in_the_same_process_keeps_its_calls(self):
        script = """
            echo "$2" | cc -x c - -shared -fPIC -Wl,-soname,libcuda.so.1 -o libcuda.so.1
            ln -s libcuda.so.1 libcuda.so
            echo "$3" | cc -x c - -shared -fPIC -L. -lcuda -o client.so
            echo "$4" > program.c
            "$1" program.c -L. -lcuda -cudart none -Xcompiler -rdynamic
            LD_LIBRARY_PATH=.
            eval "$("$0" env)"
            LD_LIBRARY_PATH=$CUDA_HOME/lib64:$LD_LIBRARY_PATH ./a.out"""
        texts = OTHER_LIBCUDA, OTHER_CLIENT, PROGRAM
        with tempfile.TemporaryDirectory() as folder:
            done = run("bash", "-ec", script, CUTOCL, NVCC, *texts, cwd=Path(folder))
        self.assertEqual(done.stdout, "1234 1234 0\n", done.stderr)


class Manual(unittest.TestCase):
    def test_lists_each_declared_and_defined_call_once(self):
        headers = run("cc", "-E", "-x", "c", TOOLKIT / "include/cudaProfiler.h").stdout
        declared = sorted(re.findall(r"CUresult (cu\w+)\(", headers))
        self.assertEqual(exported(LIBRARY, r"cutocl_(cu[A-Z]\w*)"), declared)
        self.assertEqual(listed("cu"), declared)
        nvrtc = exported(BUILD / "lib/libcutocl_nvrtc.so", r"(\w+)")
        self.assertEqual(listed("nvrtc"), nvrtc)

    def test_each_call_on_a_stream_has_a_per_thread_symbol(self):
        define = "-DCUDA_API_PER_THREAD_DEFAULT_STREAM"
        headers = "-include", TOOLKIT / "include/cuda.h", TOOLKIT / "include/cuda_runtime_api.h"
        text = run("cc", "-E", "-x", "c", define, *headers).stdout
        renamed = sorted(re.findall(r'"cutocl_per_thread_"\s+"(\w+)"', text))
        self.assertEqual(exported(LIBRARY, r"cutocl_per_thread_(\w+)"), renamed)
        on_streams = re.findall(r" (cu\w+)\([^;]*(?:CUstream|cudaStream_t) \w", text)
        others = [name for name in on_streams if name not in renamed]
        self.assertEqual([n for n in others if not re.search("Destroy", n)], [])

    def test_is_right_about_refusals(self):
        table = (TOOLKIT / "include/cutocl/driver/refused.def").read_text()
        self.assertEqual(listed("cu", "refused"), sorted(re.findall(r", (cu[A-Z]\w+),", table)))
        library = ctypes.CDLL(str(LIBRARY))
        for name in listed("cu", "refused"):
            self.assertEqual(library[f"cutocl_{name}"](), NOT_SUPPORTED, name)
