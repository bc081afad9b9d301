"""The MPI sample, with more ranks than devices."""

import shutil
import tempfile
import unittest
from pathlib import Path

from harness import NVCC, ROOT, expected_output, run

SAMPLE = ROOT / "samples/mpi/mpi.cu"


@unittest.skipUnless(shutil.which("mpicxx") and shutil.which("ompi_info"), "needs Open MPI")
class Mpi(unittest.TestCase):
    def test_each_rank_takes_a_device(self):
        with tempfile.TemporaryDirectory() as scratch:
            program = Path(scratch) / "squares"
            built = run(NVCC, "-ccbin", "mpicxx", SAMPLE, "-o", program)
            self.assertEqual(built.returncode, 0, built.stderr)
            on_this_machine = ("--mca", "btl", "self,vader", "--mca", "plm", "isolated")
            command = ("mpirun", "--allow-run-as-root", "--oversubscribe", *on_this_machine)
            devices = {"CUTOCL_DEVICE": "Portable", "POCL_DEVICES": "pthread pthread"}
            done = run(*command, "-n", "3", program, env=devices | {"CUTOCL_LOG": "1"})
        self.assertEqual(done.stdout, expected_output(SAMPLE), done.stderr)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual([done.stderr.count(f"device {n} is") for n in (0, 1)], [2, 1])
