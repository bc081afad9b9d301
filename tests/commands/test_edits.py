"""No command loses the edits to a port, by whichever way it comes to write there."""

from harness import CUTOCL, NVCC
from workspace import PROGRAM, Workspace

KERNELS_ONLY = CUTOCL, "translate", "--kernels-only", "deep/a.cu"
EDITED = "port/deep/a.cl"


class Edits(Workspace):
    def setUp(self):
        super().setUp()
        self.write("deep/a.cu", PROGRAM)
        self.write("top.cu", "__global__ void nothing() {}")
        self.port = CUTOCL, "translate", "top.cu", "deep/a.cu", "-o", "port"
        self.call(*self.port)

    def test_every_output_spares_an_edited_file(self):
        self.write(EDITED, "mine")
        (self.folder / "link").symlink_to(EDITED)
        (self.folder / "inside").symlink_to("port/deep")
        self.write("elsewhere.cpp", "mine")
        (self.folder / "port/top.cpp").unlink()
        (self.folder / "port/top.cpp").symlink_to("../elsewhere.cpp")
        before = self.files()
        for command in (
            (*KERNELS_ONLY, "-o", EDITED),
            (*KERNELS_ONLY, "--json", "-o", "link"),
            (*KERNELS_ONLY, "-o", "new.cl", "--description", "inside/../deep/a.cl"),
            (CUTOCL, "translate", "deep/a.cu", "-o", "port/deep"),
            (CUTOCL, "run", "deep/a.cu", "-o", "inside/a.cl"),
            (CUTOCL, "report", "top.cu", "-o", EDITED),
            (NVCC, "-c", "top.cu", "-o", "port/top.cpp"),
            (NVCC, "-ptx", "top.cu", "-o", "port/.cutocl.sha256"),
            (NVCC, "-c", "top.cu", "-MD", "-MF", EDITED),
            (NVCC, "-cuda", "top.cu", "-o", "link"),
        ):
            with self.subTest(command):
                self.assert_fails(1, "changes that would be lost", *command)
                self.assertEqual((self.read(EDITED), self.read("elsewhere.cpp")), ("mine", "mine"))
                self.assertEqual(self.files(), before)
        self.call(NVCC, "-ptx", "top.cu", "-o", "link", "--force")
        self.assertIn("cutocl module", self.read(EDITED))

    def test_what_cutocl_wrote_is_no_edit(self):
        self.write("deep/a.cu", PROGRAM.replace("10", "11"))
        self.call(*KERNELS_ONLY, "-o", EDITED)
        self.assertIn("*= 11", self.read(EDITED))
        self.write(EDITED, "mine")
        self.call(*KERNELS_ONLY, "-o", EDITED, "--force")
        self.write("deep/a.cu", PROGRAM.replace("10", "12"))
        self.call(*self.port)
        self.assertIn("*= 12", self.read(EDITED))
