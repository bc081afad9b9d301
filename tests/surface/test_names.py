"""Each name in names.txt is declared, in C too where it is C's, and docs/api.md counts them."""

import re
import tempfile
import unittest
from pathlib import Path

from harness import NVCC, ROOT, run

SECTIONS = re.findall(
    r"^\[(.*)\]\n([^[]*)", (Path(__file__).parent / "names.txt").read_text(), re.M
)
NAMES = {title: text.split() for title, text in SECTIONS}
C_HEADERS = "cuda_runtime.h cuda_profiler_api.h library_types.h cudaTypedefs.h cudaProfiler.h"


def include(headers: list[str]) -> str:
    return "".join(f"#include <{header}>\n" for header in headers)


def use(names: list[str]) -> str:
    lines = "".join(f"#ifndef {name}\nusing ::{name};\n#endif\n" for name in names)
    return f"namespace all {{\n{lines}}}\n"


def check_constants(assertion: str) -> str:
    return "".join(f'{assertion}({c.replace("=", " == ")}, "");\n' for c in NAMES["constants"])


class Names(unittest.TestCase):
    def build(self, name: str, source: str) -> None:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, name).write_text(source + "int main(void) { return 0; }\n")
            done = run(NVCC, name, "-lcuda", cwd=Path(folder))
        self.assertEqual(done.returncode, 0, done.stderr)

    def test_in_cuda(self) -> None:
        self.build(
            "names.cu",
            include(NAMES["headers"])
            + check_constants("static_assert")
            + "".join(f"#ifndef {name}\n#error {name}\n#endif\n" for name in NAMES["macros"])
            + use(NAMES["types"] + NAMES["calls"])
            + f"#ifdef __CUDA_ARCH__\n{use(NAMES['device functions'])}#endif\n",
        )

    def test_each_call_links_from_c(self) -> None:
        calls = ", ".join(f"(void *){name}" for name in NAMES["calls"])
        source = include(C_HEADERS.split()) + check_constants("_Static_assert")
        self.build("names.c", source + f"void *calls[] = {{{calls}}};\n")

    def test_the_manual_has_the_counts(self) -> None:
        page = (ROOT / "docs/api.md").read_text()
        for title, names in NAMES.items():
            self.assertIn(f"| {title.capitalize()} | {len(names):,} |", page)
        both = page + (ROOT / "docs/driver-api.md").read_text()
        rows = re.findall(r"^\| (`.*?) \| (supported|limited|refused) \|", both, re.M)
        levels = {name: level for calls, level in rows for name in re.findall(r"`(\w+)`", calls)}
        for title, pattern in ("Runtime", "cuda"), ("Driver", "cu[A-Z]"):
            its = [levels[name] for name in NAMES["calls"] if re.match(pattern, name)]
            counts = [len(its), *map(its.count, ("supported", "limited", "refused"))]
            self.assertIn(f"| {title} | {' | '.join(map(str, counts))} |", page)
