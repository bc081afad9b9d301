"""That the benchmark builds and runs, and that its ratios are the right way up."""

import json
import sys
import tempfile
import unittest
from pathlib import Path

from harness import BUILD, ROOT, run

BENCH = ROOT / "tests/bench"
sys.path.insert(0, str(BENCH))

import tables  # noqa: E402


def runs(name, seconds, digest="0"):
    return [{f"kernel {name}": str(s), "whole": "1", "digest result": digest} for s in seconds]


def sides(name, ours, theirs, cold_digest="0"):
    cold = runs(name, [9], cold_digest)
    return {"cold": cold, "cutocl": runs(name, ours), "nvcc": runs(name, theirs)}


RESULTS = {
    "scan": sides("scan", [1, 2, 6], [4, 4, 4]),
    "sort": sides("sort", [8, 8, 8], [1, 1, 1], cold_digest="1"),
}


class Benchmark(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def test_runs_both_sides(self):
        options = ["--against=opencl", "--small", "--rounds=1", f"--cutocl={BUILD}"]
        done = run(
            sys.executable, "-B", BENCH / "bench.py", "transpose", *options, "--folder", self.folder
        )
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertRegex(done.stdout, r"\| transpose \|.*\| same \|")

    def test_gives_medians_ranges_and_their_mean(self):
        text = tables.describe(RESULTS, "nvcc")
        self.assertIn("| scan | 4.00 s | 2.00 s | 0.50 (0.25 to 1.50) |", text)
        self.assertIn("**2.00 (1.41 to 3.46)**", text)
        self.assertRegex(text, r"\| sort \|.*\| varies \|")

    def test_draws_a_chart_of_its_own_version_only(self):
        saved = self.folder / "saved.json"
        for version, expected in ((tables.VERSION, ">8.00</text>"), (99, "has version 99")):
            saved.write_text(json.dumps({"version": version, "results": RESULTS}))
            done = run(sys.executable, "-B", BENCH / "chart.py", saved)
            self.assertIn(expected, done.stdout + done.stderr)


if __name__ == "__main__":
    unittest.main()
