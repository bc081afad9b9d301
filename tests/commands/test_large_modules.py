"""A module with much OpenCL C is small in its object, and runs in each of its forms."""

from harness import NVCC
from workspace import MAIN, Workspace

# The translation keeps comments, which makes them the cheapest way to a long text.
SOURCE = (
    "__global__ void change(int *value) {\n  __shared__ int held;\n"
    + f"  // {'word ' * 2000}\n" * 80
    + "  held = *value;\n  __syncthreads();\n  *value = held * 10;\n}\n"
)


class LargeModules(Workspace):
    def test_the_text_is_packed(self) -> None:
        self.write("a.cu", SOURCE + MAIN)
        self.call(NVCC, "a.cu", "-o", "a")
        program = (self.folder / "a").read_bytes()
        self.assertIn(b"// cutocl packed", program)
        self.assertLess(len(program), len(SOURCE) // 5)
        for form in "direct", "looped":
            done = self.call(self.folder / "a", env={"CUTOCL_FORM": form, "CUTOCL_LOG": "1"})
            self.assertEqual(done.stdout, "70\n")
            self.assertEqual("the form 'looped'" in done.stderr, form == "looped")
