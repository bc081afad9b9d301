"""What a reader finds in the OpenCL C of a port and of --kernels-only."""

import re

from harness import CUTOCL, ROOT
from workspace import MAIN, Workspace

SPELLINGS = ROOT / "tests/programs/cxx/spellings.cu"
AS_WRITTEN = [
    "#define AT(row, column) data[PLACE((row), (column))]",
    "AT(tx, 0) = LARGER(sum, LARGER(AT(tx, 1), 1.0f));",
    "const uint tx = get_local_id(0);",
    "tx - tx % 3",
    "sizeof(Pair)",
    "return x == kOn ? 4u : 32u;",
    "for (int i = 0; i < kWeights; ++i)\n    weights[i] *= 2;",
    "return (Span){d, s};",
    "float2half_rz(sum)",
    "v += v * 2.0f - v;",
    "direction.y",
    "get_group_id(0) + popcount(",
    "__local int scratch[32]",
    "__local ulong *warp_scratch",
]
LIBRARY = """
template <class T> __global__ void apply(int *value, T change) { *value = change(*value); }
template <class T> void run(int *value, T change) { apply<<<1, 1>>>(value, change); }
// A line that the port must not repeat, since the library has it and the port need not.
// Nor this one; with ]] and ${signs}, it also tries how the patch is read.
"""
USES_LIBRARY = """
#include <tool/all.h>
struct Times { int by; __device__ int operator()(int x) const { return x * by; } };
""" + MAIN.replace("change<<<1, 1>>>(device)", "run(device, Times{3})")


class Reading(Workspace):
    def test_the_authors_code_reads_as_it_was_written(self):
        self.call(CUTOCL, "translate", SPELLINGS, "-o", "port")
        text = self.read("port/spellings.cl")
        for words in AS_WRITTEN:
            self.assertIn(words, text)
        self.assertNotRegex(text, r"#if|CUTOCL_(OFFSET|ADVANCE|FIX)|static \w+ cutocl_|_make\(get")

    def test_kernels_alone_start_with_the_authors_code(self):
        text = self.call(CUTOCL, "translate", "--kernels-only", SPELLINGS).stdout
        own, support = text.split("// The rest supports the code above.")
        defined = re.findall(r"^(?:static|__kernel) [^;{(]*?(\w+)\([^;{]*\{", own, re.MULTILINE)
        self.assertEqual(defined, ["Span_make", "pick_kOn_32", "spell", "meet"])
        self.assertRegex(support, r"static half_ float2half_rz\(float x\) \{")

    def test_warp_programs_gain_few_lines(self):
        sources = sorted(ROOT.glob("tests/programs/warp/*.cu"))[:6]
        self.call(CUTOCL, "translate", *sources, "-o", "port")
        lines = [
            sum(path.read_text().count("\n") for path in paths)
            for paths in (self.folder.glob("port/*.cl"), sources)
        ]
        self.assertLess(0, lines[0])
        self.assertLess(lines[0], 1.2 * lines[1])

    def test_a_librarys_headers_are_patched_and_not_copied(self):
        self.write("app/third_party/tool/all.h", '#pragma once\n#include "launch.h"\n')
        self.write("app/third_party/tool/launch.h", LIBRARY.replace("\n", "\r\n"))
        self.write("app/a.cu", USES_LIBRARY)
        self.call(CUTOCL, "translate", "app/a.cu", "-Iapp/third_party", "-o", "port")
        for path in self.folder.glob("port/**/*.*"):
            self.assertNotIn("must not repeat", path.read_text(), path)
        self.assertNotIn("__kernel", self.read("port/a.cl"))
        self.cmake_build("port")
        self.assert_prints("21", "built/a")

        self.write("app/third_party/tool/launch.h", LIBRARY + "// another version\n")
        self.assert_fails(1, "launch.h", "cmake", "built")
