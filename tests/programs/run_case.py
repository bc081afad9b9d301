"""Builds one CUDA program with cutocl-nvcc, and demands one outcome of it.

A case is AREA/NAME.cu, or a folder AREA/NAME that holds main.cu, with its output in
AREA/NAME.out. It runs with each allocator, and on a second OpenCL implementation if
CUTOCL_TEST_SECOND_OPENCL names that one's folder of .icd files. A case in the area `defaults`
also runs as on a discrete GPU. Comments at the top say:

    // expected from: nvcc 13.0 on ...   where the .out came from, which is never cutocl
    // flags: -rdc=true                  more options for the compiler
    // refused: recursion                it must get these named errors, and no other
    // needs: stored pointers            with buffers, a launch must be refused for that reason
    // needs: library cublas             skipped unless this optional library was built
    // needs: header thrust/version.h    skipped unless this optional header is found
    // needs: minutes                    skipped unless CUTOCL_TEST_SLOW is set

Only the first is required, unless the case is refused and has no .out.
"""

import os
import re
import shlex
import subprocess
import sys
import tempfile
from itertools import takewhile
from pathlib import Path

from devices import device_named
from harness import NVCC, SKIPPED, TOOLKIT, expected_output, first_difference, run

WARP_WARNINGS = "lock-step", "spin-wait", "split-barrier"
ERROR_NAME = re.compile(r"^[^|\n]*\berror: .*?(?:\[([\w-]+)\])?$", re.MULTILINE)
NO_STORED_POINTERS = re.compile(
    r"^cutocl: cannot launch '.*': it follows pointers stored in memory", re.MULTILINE
)


class Case:
    def __init__(self, path: Path) -> None:
        self.area = path.parent.name
        self.sources = [path]
        output = path.with_suffix(".out")
        if path.is_dir():
            self.sources = sorted(p for p in path.iterdir() if p.suffix in (".cu", ".cpp", ".c"))
            path /= "main.cu"
        lines = path.read_text(errors="replace").splitlines()
        self.comments = list(takewhile(lambda line: line.startswith("//"), lines))
        has_output = output.exists() or not self.says("refused:")
        self.expected = expected_output(path, output) if has_output else ""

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


def configurations(case: Case) -> list[dict[str, str]]:
    settings = [{"CUTOCL_MEMORY": "buffers"}, {"CUTOCL_MEMORY": "svm"}]
    if vendors := os.environ.get("CUTOCL_TEST_SECOND_OPENCL"):
        settings.append({"OCL_ICD_VENDORS": vendors})
    if case.area == "defaults":
        settings.append(device_named("discrete").settings)
    return settings


def launch_refusal_failure(done: subprocess.CompletedProcess[str]) -> str | None:
    """The status is the program's own answer to the failed launch, so any will do but a signal."""
    if done.returncode < 0:
        return f"ended by signal {-done.returncode}"
    if not NO_STORED_POINTERS.search(done.stderr):
        return "no launch was refused for its stored pointers"
    return None


def run_failure(case: Case, program: Path, settings: dict[str, str]) -> str | None:
    done = run(program, env=settings, cwd=program.parent)
    if settings.get("CUTOCL_MEMORY") == "buffers" and "stored" in case.says("needs:"):
        problem = launch_refusal_failure(done)
    elif done.returncode != 0:
        problem = f"exit status {done.returncode}"
    else:
        problem = first_difference(case.expected, done.stdout)
    return problem and f"with {settings}: {problem}\n{done.stderr}"


def failures(case: Case, scratch: Path) -> list[str]:
    program = scratch / "program"
    built = run(NVCC, "-std=c++17", "-O2", *case.sources, *case.says("flags:"), "-o", program)
    if required := set(case.says("refused:")):
        was_refused = built.returncode == 1 and not program.exists()
        if was_refused and set(ERROR_NAME.findall(built.stderr)) == required:
            return []
        return [f"expected the errors {sorted(required)}, and no other\n{built.stderr}"]
    if built.returncode != 0:
        return [f"the build failed\n{built.stderr}"]
    is_synchronised = case.area in ("core", "cxx")
    if is_synchronised and any(f"[{name}]" in built.stderr for name in WARP_WARNINGS):
        return [f"a false alarm\n{built.stderr}"]
    found = (run_failure(case, program, settings) for settings in configurations(case))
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
