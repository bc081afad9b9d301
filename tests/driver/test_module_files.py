"""What --cubin, --ptx and --fatbin write, and what cuModuleLoad takes and refuses."""

import shutil
import tempfile
import unittest
from pathlib import Path

from harness import CUTOCL, NVCC, run

HERE = Path(__file__).resolve().parent
FROZEN = (HERE / "version1.cubin").read_bytes()
FOREIGN, DAMAGED = "CUDA_ERROR_NO_BINARY_FOR_GPU", "CUDA_ERROR_INVALID_IMAGE"
NEWER = FROZEN.replace(b"module 1 ", b"module 99 ")

REFUSED = [
    (b"\x7fELF\x02\x01\x01\x33\x07\0\0\0", FOREIGN, "is an ELF file, such as an NVIDIA cubin"),
    (b"\x50\xed\x55\xba\x01\0\x10\0", FOREIGN, "is an NVIDIA fat binary"),
    (b"//\n\n.version 9.0\n.target sm_90\n", FOREIGN, "is NVIDIA PTX"),
    (b"", DAMAGED, "is empty"),
    (b"__global__ void answer() {}", DAMAGED, "is not a cutocl module"),
    (FROZEN[:25], DAMAGED, "is a damaged module: its first line cannot be read"),
    (FROZEN[:-1], DAMAGED, "is a damaged module: it ends after"),
    (FROZEN.replace(b"+ 2", b"+ 3"), DAMAGED, "is a damaged module: its contents do not match"),
    (NEWER, "CUDA_ERROR_UNSUPPORTED_PTX_VERSION", "is a module of version 99, and this cutocl"),
]


class ModuleFiles(unittest.TestCase):
    folder: Path

    @classmethod
    def setUpClass(cls):
        cls.folder = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.folder)
        script = 'eval "$("$0" env)"; cc -Wall -Werror "$1" -lcuda -o load'
        built = run("sh", "-ec", script, CUTOCL, HERE / "load.c", cwd=cls.folder)
        assert built.returncode == 0, built.stderr

    def load(self, contents, *more):
        (self.folder / "module").write_bytes(contents)
        return run("./load", "module", *more, cwd=self.folder)

    def test_modules_of_every_version_still_run(self):
        for version in 1, 2:
            frozen = (HERE / f"version{version}.cubin").read_bytes()
            self.assertEqual(self.load(frozen).stdout, "42\n")
            self.assertEqual(self.load(frozen + b"padding", "from memory").stdout, "42\n")

    def test_each_option_writes_the_same_module(self):
        written = set()
        for kind in "cubin", "ptx", "fatbin":
            run(NVCC, f"--{kind}", "-MMD", HERE / "version1.cu", cwd=self.folder)
            written.add((self.folder / f"version1.{kind}").read_bytes())
        self.assertEqual([self.load(module).stdout for module in written], ["42\n"])
        self.assertRegex((self.folder / "version1.d").read_text(), r"(?s)^version1.fatbin ?:.*\.cu")

    def test_a_fault_in_the_source_leaves_no_module(self):
        (self.folder / "wrong.cu").write_text("__global__ void k() { nope; }")
        self.assertEqual(run(NVCC, "-cubin", "wrong.cu", cwd=self.folder).returncode, 1)
        self.assertFalse((self.folder / "wrong.cubin").exists())

    def test_other_files_are_refused_by_name(self):
        for contents, result, message in REFUSED:
            with self.subTest(message):
                done = self.load(contents)
                self.assertEqual(done.stdout, result + "\n")
                self.assertIn(f"cutocl: 'module' {message}", done.stderr)

    def test_the_error_log_has_the_cause(self):
        self.assertIn("the image is a module of version 99", self.load(NEWER, "from memory").stdout)
