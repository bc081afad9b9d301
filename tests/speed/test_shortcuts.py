"""The runtime's shortcuts for GPUs take effect on a CPU that asks, and change no result."""

import re
import tempfile
import unittest
from pathlib import Path

from devices import device_named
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
# Launches that the host then leaves alone for a while.
LEFT_ALONE = r"""
#include <cstdio>
#include <unistd.h>
__global__ void step(int *total, int by) { *total = *total * 2 + by; }
int main() {
  int *total, found = 0;
  cudaMalloc(&total, sizeof found);
  cudaMemset(total, 0, sizeof found);
  for (int by = 1; by <= 5; ++by)
    step<<<1, 1>>>(total, by);
  usleep(500000);
  fputs("awake\n", stderr);
  cudaMemcpy(&found, total, sizeof found, cudaMemcpyDeviceToHost);
  printf("%d", found);
}
"""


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

    def build(self, text):
        source = self.folder / "program.cu"
        source.write_text(text)
        run(NVCC, source, "-o", self.program).check_returncode()

    def log_of_case(self, name, *flags, **settings):
        source = PROGRAMS / name
        run(NVCC, *flags, source, "-o", self.program).check_returncode()
        return self.log(expected_output(source), **settings)

    def test_a_graphs_small_launches_are_merged(self):
        self.assertIn("merged 13 ", self.log_of_case("chained_launches.cu", CUTOCL_MERGE="eager"))

    def test_a_streams_small_launches_are_merged(self):
        self.assertIn("merged 2 ", self.log_of_case("launch_bursts.cu", CUTOCL_MERGE="eager"))

    def test_another_thread_takes_bursts_to_the_driver(self):
        for memory in "buffers", "svm":
            log = self.log_of_case("long_bursts.cu", CUTOCL_COURIER="eager", CUTOCL_MEMORY=memory)
            self.assertGreater(log.count("the courier takes"), 2000)

    def test_and_their_chains(self):
        eager = {"CUTOCL_COURIER": "eager", "CUTOCL_MERGE": "eager"}
        log = self.log_of_case("launch_bursts.cu", **eager)
        self.assertRegex(log, r"the courier takes a launch\ncutocl: merged \d+ ")

    def test_launches_on_a_mirror_are_merged(self):
        mirrors = device_named("discrete,separate-memory,buffers").settings
        log = self.log_of_case("managed_bursts.cu", CUTOCL_MERGE="eager", **mirrors)
        self.assertRegex(log, r"merged ([2-9]|\d\d) ")  # as many as the host makes in 0.2 ms

    def test_held_launches_start_without_another_call(self):
        self.build(LEFT_ALONE)
        before, after = self.log("57", CUTOCL_MERGE="eager").split("awake")
        self.assertEqual(sum(map(int, re.findall(r"merged (\d+) ", before))), 5)
        self.assertNotIn("merged", after)

    def test_nothing_is_held_once_a_kernel_has_waited_for_the_host(self):
        waiter = "__global__ void await(volatile int *flag) { while (*flag == 0) {} }\nint main() {"
        start = "int *flag; cudaMallocHost(&flag, 4); *flag = 1; await<<<1, 1>>>(flag);"
        self.build(LEFT_ALONE.replace("int main() {", waiter + start))
        self.assertNotIn("merged", self.log("57", CUTOCL_MERGE="eager"))

    def test_a_later_run_starts_with_its_programs_and_chains(self):
        source, cache = PROGRAMS / "chained_launches.cu", str(self.folder / "cache")
        self.log_of_case(source.name, CUTOCL_MERGE="eager", CUTOCL_CACHE=cache)
        log = self.log(expected_output(source), CUTOCL_MERGE="on", CUTOCL_CACHE=cache)
        start, rest = log.split("cudaMalloc = ", 1)
        self.assertIn("loaded a program", start)
        self.assertNotRegex(rest, "loaded a program|building '")
        self.assertIn("merged", rest)

    def test_an_unknown_setting_is_named(self):
        self.build(LEFT_ALONE)
        done = run(self.program, env={"CUTOCL_MERGE": "yes"})
        self.assertIn("CUTOCL_MERGE is 'yes'", done.stderr)

    def test_a_waiting_parent_needs_no_spare_core(self):
        one = {"POCL_MAX_PTHREAD_COUNT": "1", "POCL_CPU_MAX_CU_COUNT": "1", "CUTOCL_FORM": ""}
        log = self.log_of_case("../launches/waiting_parent.cu", "-rdc=true", **one)
        self.assertNotIn("is still running", log)

    def test_textures_modes_are_built_in(self):
        log = self.log_of_case("known_textures.cu", CUTOCL_IMAGES="on")
        self.assertRegex(log, r"form '\w+, for known textures'")

    def test_other_processes_fill_the_cache(self):
        self.build(MANY_KERNELS)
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
