"""Source files as people save them, and input that no one should have written."""

import json

from harness import CUTOCL, NVCC
from workspace import KERNEL, MAIN, Workspace

KERNELS_ONLY = CUTOCL, "translate", "--kernels-only"
COMMENTED = "#define TEN \\\n\t10\n// Café\n__global__ void change(int *v) {\n\t*v *= TEN;\n}\n"


class Encodings(Workspace):
    def kernels(self, data):
        (self.folder / "a.cu").write_bytes(data)
        return json.loads(self.call(*KERNELS_ONLY, "a.cu", "--json").stdout)["source"]

    def test_every_form_gives_the_same_kernels(self):
        expected = self.kernels(COMMENTED.encode())
        self.assertIn("// Café\n", expected)
        for form, data in {
            "CRLF": COMMENTED.replace("\n", "\r\n").encode(),
            "byte-order mark": COMMENTED.encode("utf-8-sig"),
            "Latin-1": COMMENTED.encode("latin-1"),
            "UTF-16": COMMENTED.encode("utf-16"),
            "no final newline": COMMENTED.rstrip().encode(),
        }.items():
            with self.subTest(form):
                self.assertEqual(self.kernels(data), expected)

    def test_a_null_in_a_comment_does_not_end_the_kernels(self):
        self.write("a.cu", "// " + "long " * 20 + "\0 comment\n" + KERNEL + MAIN)
        self.assert_prints("70", NVCC, "a.cu", "-run")

    def test_the_host_compiler_gets_decoded_headers(self):
        (self.folder / "seven.h").write_bytes("#define SEVEN 7\r\n".encode("utf-16"))
        source = '#include "seven.h"\n' + KERNEL + MAIN.replace("= 7", "= SEVEN")
        (self.folder / "a.cu").write_bytes(source.replace("\n", "\r\n").encode("utf-8-sig"))
        self.assert_prints("70", NVCC, "a.cu", "-run")

    def test_what_is_not_text_is_refused_by_name(self):
        (self.folder / "a.cu").write_bytes(KERNEL.encode("utf-16-le"))
        self.assert_fails(1, "[source-encoding]", *KERNELS_ONLY, "a.cu")
        self.assert_fails(1, "it is a device", *KERNELS_ONLY, "/dev/zero")


class Extremes(Workspace):
    def test_nesting_has_a_limit(self):
        self.write("a.cu", "__global__ void k(int *v) { *v = " + "!" * 200000 + "*v; }")
        self.assert_fails(1, "nested too deeply [limit]", *KERNELS_ONLY, "a.cu")

    def test_a_crash_names_its_line(self):
        self.write("a.cu", KERNEL + "#pragma clang __debug parser_crash\nint after;\n")
        said = self.call(NVCC, "-c", "a.cu", status=1).stderr
        self.assertRegex(said, r"^a\.cu:2:\d+: error: .*\n.*please report")
        self.assertIn("[internal-error]", said)
        self.assertEqual(self.files(), ["a.cu"])

    def test_little_address_space_is_enough(self):
        self.write("a.cu", KERNEL)
        done = self.call("sh", "-c", 'ulimit -v 1000000; "$@"', "sh", *KERNELS_ONLY, "a.cu")
        self.assertIn("__kernel void change", done.stdout)
