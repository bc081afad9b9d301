"""Which programs get OpenCL started before their first call."""

import tempfile
import unittest
from pathlib import Path

from harness import NVCC, run

PROGRAM = """
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
__global__ void unused() {}
#ifdef __CUDACC_RDC__
__global__ void parent() { unused<<<1, 1>>>(); }
#endif
int main(int argc, char **) {
  if (argc > 1) return 7;
  %s
  return cudaFree(0) != cudaSuccess || getenv("CUDA_DEVICE_MAX_CONNECTIONS");
}
"""
ON = {"CUTOCL_EARLY_START": "on", "CUTOCL_LOG": "1"}


class EarlyStart(unittest.TestCase):
    def build(self, statements="", *options):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        source = Path(scratch.name, "start.cu")
        source.write_text(PROGRAM % statements)
        built = run(NVCC, *options, source, "-o", source.with_suffix(""))
        self.assertEqual(built.returncode, 0, built.stderr)
        return source.with_suffix("")

    def starts(self, program, settings=ON):
        done = run(program, env=settings)
        self.assertEqual(done.returncode, 0, done.stderr)
        return [line for line in done.stderr.splitlines() if "early" in line]

    def test_a_plain_program(self):
        program = self.build()
        self.assertEqual(self.starts(program), ["cutocl: starting OpenCL early, for one stream"])
        self.assertEqual(self.starts(program, ON | {"CUTOCL_EARLY_START": "off"}), [])
        self.assertEqual(run(program, "ends at once", env=ON).returncode, 7)
        self.assertIn("matches none", run(program, env=ON | {"CUTOCL_DEVICE": "absent"}).stderr)

    def test_a_program_with_streams_keeps_its_queues(self):
        program = self.build("cudaStream_t stream; cudaStreamCreate(&stream);")
        self.assertEqual(self.starts(program), ["cutocl: starting OpenCL early"])

    def test_a_program_with_managed_memory_keeps_its_queues(self):
        program = self.build("void *managed; cudaMallocManaged(&managed, 4);")
        self.assertEqual(self.starts(program), ["cutocl: starting OpenCL early"])

    def test_a_program_whose_kernels_launch_keeps_its_queues(self):
        self.assertEqual(
            self.starts(self.build("", "-rdc=true")), ["cutocl: starting OpenCL early"]
        )

    def test_a_program_that_forks_starts_at_its_first_call(self):
        program = self.build("int status; if (fork() && wait(&status) && status) return 1;")
        self.assertEqual(self.starts(program), [])

    def test_so_does_one_that_sets_the_environment(self):
        program = self.build('setenv("CUTOCL_DEVICE", "0", 1);')
        self.assertEqual(self.starts(program, ON | {"CUTOCL_DEVICE": "absent"}), [])


if __name__ == "__main__":
    unittest.main()
