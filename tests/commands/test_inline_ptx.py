"""Inline PTX that has no translation is named where a launch fails for it."""

from harness import NVCC
from workspace import MAIN, Workspace

SOURCE = """__device__ void order() {
  asm volatile("wgmma.fence.sync.aligned;");
}
__global__ void change(int *value) { order(); *value *= 10; }
"""


class InlinePtx(Workspace):
    def test_a_failed_launch_names_the_instruction_and_its_line(self) -> None:
        self.write("deep/a.cu", SOURCE + MAIN)
        self.call(NVCC, "deep/a.cu", "-o", "a")
        done = self.call(self.folder / "a")
        self.assertEqual(done.stdout, "7\n")
        self.assertIn("cannot translate 'wgmma.fence.sync.aligned' at a.cu:2", done.stderr)
