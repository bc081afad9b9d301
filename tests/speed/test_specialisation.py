"""When a kernel is rebuilt for its launches, and that every launch still gives the right result."""

import re
import tempfile
import unittest
from pathlib import Path

from harness import NVCC, run

WIDE = 2**64 - 2**40
FACTS = f"32 1 1 1 - 253 1 {WIDE}"  # of the launches "N,32,-3,0"


class Specialisation(unittest.TestCase):
    folder: Path
    program: Path

    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        cls.program = cls.folder / "hot"
        built = run(NVCC, Path(__file__).with_name("hot_kernel.cu"), "-o", cls.program)
        assert built.returncode == 0, built.stderr

    def trace(self, mode, *launches, program=None, cache="off"):
        """The facts of each variant that was built, and of each that was launched."""
        settings = {"CUTOCL_SPECIALISE": mode, "CUTOCL_LOG": "1", "CUTOCL_CACHE": cache}
        done = run(program or self.program, *launches, env=settings)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertNotIn("could not specialise", done.stderr)
        return tuple(
            re.findall(f"{words} 'hot' for (.*)", done.stderr)
            for words in ("specialised", "using the variant of")
        )

    def test_waits_until_a_kernel_is_hot(self):
        self.assertEqual(self.trace("on", "7,32,-3,0"), ([], []))
        self.assertEqual(self.trace("on", "8,32,-3,0")[0], [FACTS])

    def test_assumes_only_what_the_launches_share(self):
        built, _ = self.trace("on", "4,32,-3,0", "3,32,-4,0", "1,32,-4,1")
        self.assertEqual(built, [f"32 1 1 - - - 1 {WIDE}"])

    def test_a_variant_serves_only_the_launches_that_it_is_for(self):
        built, used = self.trace("eager", "2,32,-3,0", "1,32,-3,1", "1,48,-3,0", "1,32,-3,0")
        in_place, wider = FACTS.replace("1 - 253", "- - 253"), FACTS.replace("32", "48", 1)
        self.assertEqual(built, [FACTS, in_place, wider])
        self.assertEqual(used, [FACTS, FACTS, in_place, wider, FACTS])

    def test_stops_fixing_a_value_that_keeps_changing(self):
        built, used = self.trace("eager", *(f"1,32,{step},0" for step in range(1, 30)))
        self.assertEqual(built[3:], [f"32 1 1 1 - - 0 {WIDE}"])
        self.assertEqual(len(used), 29)

    def test_the_next_run_starts_with_the_variant(self):
        cache = str(self.folder / "cache")
        self.trace("on", "8,32,-3,0", cache=cache)
        self.assertEqual(self.trace("on", "1,32,-3,0", "1,32,2,0", cache=cache), ([], [FACTS]))
        self.assertEqual(self.trace("off", "20,32,-3,0", cache=cache), ([], []))

    def test_leaves_an_edited_source_alone(self):
        edited = self.folder / "edited"
        edited.write_bytes(self.program.read_bytes().replace(b"as translated", b"edited by you"))
        edited.chmod(0o700)
        self.assertEqual(self.trace("eager", "2,32,-3,0", program=edited), ([], []))

    def test_names_a_bad_setting(self):
        done = run(self.program, env={"CUTOCL_SPECIALISE": "sometimes"})
        self.assertNotEqual(done.returncode, 0)
        self.assertIn("must be 'on', 'off' or 'eager'", done.stderr)


if __name__ == "__main__":
    unittest.main()
