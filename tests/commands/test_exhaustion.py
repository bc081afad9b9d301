"""When memory or the disk runs out, a command says so, exits with 1, and leaves nothing behind."""

import shutil

from harness import CUTOCL, NVCC, run
from workspace import KERNEL, Workspace

COMMANDS = (
    (CUTOCL, "translate", "--kernels-only", "a.cu", "-o", "out", "--description", "out.json"),
    (CUTOCL, "translate", "a.cu", "b.cu", "-j2", "-o", "out/port"),
    (CUTOCL, "report", "a.cu", "b.cu", "-o", "out"),
    (NVCC, "-c", "a.cu", "-o", "out"),
)
MIB = 1 << 20


class Exhaustion(Workspace):
    def setUp(self):
        super().setUp()
        self.write("a.cu", KERNEL)
        self.write("b.cu", KERNEL.replace("change", "other"))

    def limited(self, limit, *command):
        """The temporary files go into the folder too, so that leftovers show."""
        return run("prlimit", limit, *command, cwd=self.folder, env={"TMPDIR": str(self.folder)})

    def assert_gave_up(self, done, cause):
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertIn(cause, done.stderr)
        self.assertNotIn("internal-error", done.stderr)
        self.assertEqual(self.files(), ["a.cu", "b.cu"])

    def least_to_load(self):
        """Below this, the system's loader refuses the program with a message of its own."""
        return next(
            size
            for size in range(64 * MIB, 1024 * MIB, MIB)
            if "error while loading" not in self.limited(f"--as={size}", CUTOCL, "-V").stderr
        )

    def test_memory(self):
        start = self.least_to_load() + MIB
        for command in COMMANDS:
            for extra in 0, 4, 12, 16, 24, 32, 48, 64, 96, 128, 256, 512:
                done = self.limited(f"--as={start + extra * MIB}", *command)
                if done.returncode == 0:
                    break
                with self.subTest(command=command, extra=extra):
                    self.assert_gave_up(done, "out of memory")
            self.assertEqual((done.returncode, extra > 0), (0, True), command)
            for output in self.folder.glob("out*"):
                shutil.rmtree(output) if output.is_dir() else output.unlink()

    def test_a_stack_that_was_cut_down_overflows(self):
        self.write("a.cu", "__global__ void k(int *v) { *v = " + "!" * 200000 + "*v; }")
        done = self.limited(f"--as={self.least_to_load() + 128 * MIB}", *COMMANDS[0])
        self.assert_gave_up(done, "out of memory")

    def test_disk(self):
        for command in COMMANDS:
            with self.subTest(command):
                self.assert_gave_up(self.limited("--fsize=16", *command), "File too large")

    def test_no_port_without_the_host_compilers_macros(self):
        """There is room for the port's files, but not for the list of macros."""
        self.assert_gave_up(self.limited("--fsize=8000", *COMMANDS[1]), "File too large")

    def test_a_port_appears_whole_or_not_at_all(self):
        self.write("b.cu", KERNEL.replace("change", "other") + "int padding;" + "// long\n" * 30000)
        self.assert_gave_up(self.limited("--fsize=200000", *COMMANDS[1]), "File too large")

    def test_no_kernels_without_their_description(self):
        done = run(*COMMANDS[0], "--description", "/dev/full", cwd=self.folder)
        self.assert_gave_up(done, "No space left on device")
