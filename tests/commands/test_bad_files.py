"""Files that are no CUDA source, or no sound object, get a named error and leave nothing."""

from harness import CUTOCL, NVCC
from workspace import CALLS_TWICE, KERNEL, TWICE, Workspace


class BadFiles(Workspace):
    def assert_refused(self, cause, name):
        self.assert_fails(1, cause, CUTOCL, "translate", "--kernels-only", name, "-o", "out.cl")
        self.assertEqual(self.files(), [name])

    def test_utf32(self):
        (self.folder / "wide.cu").write_text(KERNEL, encoding="utf-32")
        self.assert_refused("[source-encoding]", "wide.cu")

    def test_huge_file(self):
        with self.write("huge.cu", KERNEL).open("a") as file:
            file.truncate(129 << 20)
        self.assert_refused("[limit]", "huge.cu")

    def test_object_from_another_version(self):
        self.call(NVCC, "-dc", self.write("a.cu", CALLS_TWICE), self.write("b.cu", TWICE))
        unit = self.folder / "b.o"
        before, magic, rest = unit.read_bytes().partition(b"cutocl-unit ")
        self.assertRegex(rest, rb"^[1-9]\n")
        unit.write_bytes(before + magic + b"0" + rest[1:])
        self.assert_fails(1, "[link-record]", NVCC, "a.o", "b.o", "-o", "program")
        self.assertNotIn("program", self.files())
