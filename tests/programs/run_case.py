"""Builds one CUDA program with cutocl-nvcc, and compares its output with real CUDA's.

A case is AREA/NAME.cu, or a folder AREA/NAME that holds main.cu, with its output in
AREA/NAME.out. It runs with each allocator, and on a second OpenCL implementation if
CUTOCL_TEST_SECOND_OPENCL names that one's folder of .icd files. Comments at the top may say:

    // flags: -rdc=true                  more options for the compiler
    // refused: recursion                it must get this named error; it needs no .out
    // may be refused: recursion         the error is as good as the right output
    // needs: stored pointers            with buffers, an error at run time is as good
    // needs: library cublas             skipped unless this optional library was built
    // needs: header thrust/version.h    skipped unless this optional header is found
    // needs: minutes                    skipped unless CUTOCL_TEST_SLOW is set
"""

import os
import shlex
import sys
import tempfile
from itertools import takewhile
from pathlib import Path

from harness import NVCC, SKIPPED, TOOLKIT, first_difference, run

WARP_WARNINGS = "lock-step", "spin-wait", "split-barrier"


class Case:
    def __init__(self, path: Path) -> None:
        self.expected = path.with_suffix(".out")
        self.sources = [path]
        if path.is_dir():
            self.sources = sorted(p for p in path.iterdir() if p.suffix in (".cu", ".cpp", ".c"))
            path /= "main.cu"
        lines = path.read_text(errors="replace").splitlines()
        self.comments = list(takewhile(lambda line: line.startswith("//"), lines))

    def says(self, key: str) -> list[str]:
        """The words after `key` in the comments at the top."""
        start = f"// {key} "
        found = (line.removeprefix(start) for line in self.comments if line.startswith(start))
        return [word for line in found for word in shlex.split(line)]


def missing_requirement(case: Case, scratch: Path) -> str | None:
    if "minutes" in case.says("needs:") and not os.environ.get("CUTOCL_TEST_SLOW"):
        return "it is slow to build; set CUTOCL_TEST_SLOW=1"
    for name in case.says("needs: library"):
        if not (TOOLKIT / f"lib64/lib{name}.so").exists():
            return f"the library {name} was not built"
    for name in case.says("needs: header"):
        probe = scratch / "probe.cu"
        probe.write_text(f"#include <{name}>\n")
        if run(NVCC, "-M", probe).returncode != 0:
            return f"the header {name} is not available"
    return None


def configurations() -> list[dict[str, str]]:
    settings = [{"CUTOCL_MEMORY": "buffers"}, {"CUTOCL_MEMORY": "svm"}]
    if vendors := os.environ.get("CUTOCL_TEST_SECOND_OPENCL"):
        settings.append({"OCL_ICD_VENDORS": vendors})
    return settings


def run_failure(case: Case, program: Path, settings: dict[str, str]) -> str | None:
    done = run(program, env=settings, cwd=program.parent)
    lacks_addresses = settings.get("CUTOCL_MEMORY") == "buffers" and "stored" in case.says("needs:")
    if lacks_addresses and "cutocl: " in done.stderr:
        return None
    if done.returncode != 0:
        problem: str | None = f"exit status {done.returncode}"
    else:
        problem = first_difference(case.expected.read_text(), done.stdout)
    return problem and f"with {settings}: {problem}\n{done.stderr}"


def failures(case: Case, scratch: Path) -> list[str]:
    program = scratch / "program"
    built = run(NVCC, "-std=c++17", "-O2", *case.sources, *case.says("flags:"), "-o", program)
    was_refused = built.returncode == 1 and not program.exists()
    if required := case.says("refused:"):
        return [
            f"expected the error [{name}]\n{built.stderr}"
            for name in required
            if not (was_refused and f"[{name}]" in built.stderr)
        ]
    if was_refused and any(f"[{name}]" in built.stderr for name in case.says("may be refused:")):
        return []
    if built.returncode != 0:
        return [f"the build failed\n{built.stderr}"]
    is_synchronised = case.expected.parent.name in ("core", "cxx")
    if is_synchronised and any(f"[{name}]" in built.stderr for name in WARP_WARNINGS):
        return [f"a false alarm\n{built.stderr}"]
    found = (run_failure(case, program, settings) for settings in configurations())
    return [failure for failure in found if failure]


def main(path: str) -> int:
    case = Case(Path(path).resolve())
    with tempfile.TemporaryDirectory() as scratch:
        if reason := missing_requirement(case, Path(scratch)):
            print(f"skipped: {reason}")
            return SKIPPED
        found = failures(case, Path(scratch))
    print(*found, sep="\n")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
