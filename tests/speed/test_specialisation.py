"""When a kernel is rebuilt for its launches, and that every launch still gives the right result."""

import re
import tempfile
import unittest
from pathlib import Path

from harness import BUILD, CUTOCL, NVCC, build_program, class_folder, run

FACTS = "32 1 1 1 - 253 1 -"  # of the launches "N,32,-3,0"


class HotProgram(unittest.TestCase):
    source = "hot_kernel.cu"
    kernel = "hot"
    folder: Path
    program: Path

    @classmethod
    def setUpClass(cls):
        cls.folder = class_folder(cls)
        cls.program = build_program(cls.folder / "hot", Path(__file__).with_name(cls.source))

    def trace(self, mode, *launches, program=None, cache="off", **more):
        """The facts of each variant that was built, and of each that was launched."""
        settings = {"CUTOCL_SPECIALISE": mode, "CUTOCL_LOG": "1", "CUTOCL_CACHE": cache}
        done = run(program or self.program, *launches, env=settings | more)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertNotIn("could not specialise", done.stderr)
        # The facts end in the size of the grid, which depends on the device.
        return tuple(
            re.findall(f"{words} '{self.kernel}' for (.*?)(?: [a-z]+)*$", done.stderr, re.M)
            for words in ("specialised", "using the variant of")
        )


class Specialisation(HotProgram):
    def test_waits_until_a_kernel_is_hot(self):
        self.assertEqual(self.trace("on", "7,32,-3,0"), ([], []))
        self.assertEqual(self.trace("on", "8,32,-3,0")[0], [FACTS])

    def test_assumes_only_what_the_launches_share(self):
        built, _ = self.trace("on", "4,32,-3,0", "3,32,-4,0", "1,32,-4,1")
        self.assertEqual(built, ["32 1 1 - - - 1 -"])

    def test_a_variant_serves_only_the_launches_that_it_is_for(self):
        built, used = self.trace("eager", "2,32,-3,0", "1,32,-3,1", "1,48,-3,0", "1,32,-3,0")
        in_place, wider = FACTS.replace("1 - 253", "- - 253"), FACTS.replace("32", "48", 1)
        self.assertEqual(built, [FACTS, in_place, wider])
        self.assertEqual(used, [FACTS, FACTS, in_place, wider, FACTS])

    def test_stops_fixing_a_value_that_keeps_changing(self):
        built, used = self.trace("eager", *(f"1,32,{step},0" for step in range(1, 30)))
        self.assertEqual(built[3:], ["32 1 1 1 - - 0 -"])
        self.assertEqual(len(used), 29)

    def test_the_next_run_starts_with_the_variant(self):
        cache = str(self.folder / "cache")
        self.trace("on", "8,32,-3,0", cache=cache)
        self.assertEqual(self.trace("on", "1,32,-3,0", "1,32,2,0", cache=cache), ([], [FACTS]))
        self.assertEqual(self.trace("off", "20,32,-3,0", cache=cache), ([], []))

    def test_so_does_a_block_whose_rows_are_not_warps(self):
        cache = str(self.folder / "rows")
        self.trace("eager", "1,16,-3,0,2")  # so that the driver's cache makes the build short
        built, _ = self.trace("on", "8,16,-3,0,2", cache=cache)
        self.assertEqual(built, [FACTS.replace("32 1", "16 2", 1)])
        self.assertEqual(self.trace("on", "1,16,-3,0,2", cache=cache), ([], built))

    def test_a_short_run_builds_only_at_its_end(self):
        settings = {"CUTOCL_SPECIALISE": "on", "CUTOCL_LOG": "1"}
        settings["CUTOCL_CACHE"] = str(self.folder / "short")
        log = run(self.program, "8,32,-3,0", env=settings).stderr
        self.assertGreater(log.index("specialised 'hot'"), log.rindex("= cudaSuccess"))

    def test_a_variant_that_waits_keeps_its_facts(self):
        built, _ = self.trace("on", "8,32,-3,0", "8,48,-3,0", cache=str(self.folder / "sweep"))
        self.assertEqual(sorted(built), [FACTS, FACTS.replace("32", "48", 1)])

    def test_leaves_an_edited_source_alone(self):
        edited = self.folder / "edited"
        edited.write_bytes(self.program.read_bytes().replace(b"as translated", b"edited by you"))
        edited.chmod(0o700)
        self.assertEqual(self.trace("eager", "2,32,-3,0", program=edited), ([], []))

    def test_only_what_can_be_known_has_a_hook(self):
        source = Path(__file__).with_name(self.source)
        run(NVCC, "-cubin", source, "-o", self.folder / "hot.cubin")
        hooks = re.findall(r"CUTOCL_(RESTRICT|FIX)\((\d)", (self.folder / "hot.cubin").read_text())
        self.assertEqual(hooks, [("RESTRICT", "0"), ("FIX", "2"), ("FIX", "3")])
        alone = run(CUTOCL, "translate", "--kernels-only", source).stdout
        self.assertIn("__kernel void hot(", alone)
        self.assertNotRegex(alone, "CUTOCL_(RESTRICT|FIX)")

    def test_the_description_lists_the_math_that_can_be_replaced(self):
        (self.folder / "math.cu").write_text(
            "__global__ void k(double *d, float *f) { *d = sin(*d); *f = powf(cosf(*f), *f); }"
        )
        run(NVCC, "-cubin", "math.cu", cwd=self.folder)
        self.assertIn('"math_calls":["pow","sin"]', (self.folder / "math.cubin").read_text())

    def test_names_a_bad_setting(self):
        done = run(self.program, env={"CUTOCL_SPECIALISE": "sometimes"})
        self.assertGreater(done.returncode, 0)
        self.assertIn("must be 'on', 'off' or 'eager'", done.stderr)


class Trials(HotProgram):
    def variant_launches(self, durations):
        """How many of 14 launches take the variant in the run that tries it, and in the next."""
        cache = tempfile.mkdtemp(dir=self.folder)
        clock = {"LD_PRELOAD": f"{BUILD}/tests/speed/libfalse_clock.so"}
        clock["FALSE_DURATIONS"] = durations
        self.trace("on", "8,32,-3,0", cache=cache)
        return [len(self.trace("on", "14,32,-3,0", cache=cache, **clock)[1]) for _ in range(2)]

    def test_drops_a_variant_that_is_slower_once_warm(self):
        self.assertEqual(self.variant_launches("10 90  12 10  12 10  24 20  12 10"), [5, 0])

    def test_keeps_one_that_is_not_slower_in_every_pair(self):
        self.assertEqual(self.variant_launches("12 10  12 10  10 10  90 10  12 10"), [9, 14])


class Secrets(HotProgram):
    source = "hot_secrets.cu"
    kernel = "encrypt"

    def test_only_the_size_reaches_a_disk(self):
        caches = self.folder / "caches"
        built, _ = self.trace(
            "eager", cache=str(caches / "ours"), POCL_CACHE_DIR=str(caches / "drivers")
        )
        self.assertEqual(built, ["64 1 1 - 54321 - - -"])
        stored = b"".join(path.read_bytes() for path in caches.rglob("*") if path.is_file())
        self.assertIn(b"54321", stored)
        for secret in 0x1122334455667788, 0x5EED1234, 0x0BADC0DE:
            size = (secret.bit_length() + 7) // 8
            little = secret.to_bytes(size, "little")
            for spelling in str(secret), little.hex(), ",".join(map(str, little)):
                self.assertNotIn(spelling.encode(), stored)
            self.assertNotIn(little, stored)


if __name__ == "__main__":
    unittest.main()
