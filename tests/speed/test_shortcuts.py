"""The runtime's shortcuts for GPUs take effect on a CPU that asks, and change no result."""

import tempfile
import unittest
from pathlib import Path

from harness import CUTOCL, NVCC, ROOT, expected_output, run

PROGRAMS = ROOT / "tests/programs/speed"
KERNELS = 6
MANY_KERNELS = (
    "#include <cstdio>\n__managed__ int total;\n"
    + "".join(f"__global__ void add{i}() {{ total += {i}; }}\n" for i in range(KERNELS))
    + "int main() {"
    + "".join(f"add{i}<<<1, 1>>>();" for i in range(KERNELS))
    + 'cudaDeviceSynchronize(); printf("%d", total); }'
)


class Shortcuts(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.program = self.folder / "program"

    def log(self, expected, **settings):
        done = run(self.program, env={"CUTOCL_LOG": "1", "CUTOCL_FORM": "direct"} | settings)
        self.assertEqual((done.returncode, done.stdout), (0, expected), done.stderr)
        return done.stderr

    def log_of_case(self, name, **settings):
        source = PROGRAMS / name
        run(NVCC, source, "-o", self.program).check_returncode()
        return self.log(expected_output(source), **settings)

    def test_a_graphs_small_launches_are_merged(self):
        self.assertRegex(self.log_of_case("chained_launches.cu", CUTOCL_MERGE="on"), r"merged \d+ ")

    def test_textures_modes_are_built_in(self):
        log = self.log_of_case("known_textures.cu", CUTOCL_IMAGES="on")
        self.assertRegex(log, r"form '\w+, for known textures'")

    def test_other_processes_fill_the_cache(self):
        source = self.folder / "many.cu"
        source.write_text(MANY_KERNELS)
        run(NVCC, source, "-o", self.program).check_returncode()
        ahead = self.log("15", CUTOCL_BUILD_AHEAD="on", CUTOCL_CACHE=str(self.folder / "ahead"))
        self.assertIn("another process has built a program", ahead)

        cache = str(self.folder / "installed")
        self.assertRegex(self.log("", CUTOCL_BUILD_AHEAD="only", CUTOCL_CACHE=cache), r"built \d+ ")
        self.assertNotIn("building '", self.log("15", CUTOCL_CACHE=cache))

    def test_a_huge_kernel_keeps_calls_of_integer_functions_only(self):
        steps = "x = x * x + 3; " * 200
        calls = "p[0] = mix(p[0]); q[0] = mix(q[0]); " * 30
        source = (
            f"template <class T> __device__ T mix(T x) {{ {steps} return x; }}\n"
            f"__global__ void k(unsigned *p, float *q) {{ {calls} }}"
        )
        text = run(CUTOCL, "translate", "--kernels-only", "-", stdin=source).stdout
        self.assertRegex(text, r"noinline\)\)\n#endif\nstatic uint mix_uint")
        self.assertEqual(text.count("noinline"), 1)


if __name__ == "__main__":
    unittest.main()
