"""Checks that PoCL gets each of its workarounds, and that AMD's and Intel's compilers get none."""

import re
import sys
import tempfile
from pathlib import Path

from harness import CUTOCL, run

SOURCE = Path(__file__).with_name("workarounds.cu")
CLANG = ["clang-19", "-x", "cl", "-cl-std=CL1.2", "-nogpulib", "-Wall", "-Werror"]
POCL = ["--target=x86_64-linux-gnu", "-DPOCL_DEVICE_ADDRESS_BITS=64"]
OTHERS = [["--target=amdgcn-amd-amdhsa", "-mcpu=gfx1030"], ["--target=spir64"]]

# Text that a workaround adds, and text of the author's that one takes away.
ADDED = [
    r"cutocl_keep_threads_apart\(\)",
    r"cutocl_keep_loops_apart\(\)",
    r"cutocl_keep_loaded_values\(\)",
    r"cutocl_open_branch\(\)",
    r"cutocl_regroup\(\)",
    r"volatile __local",
    r"barrier\([^)]*\), barrier\(",
    r"#pragma unroll 1",
]
REMOVED = [
    r"static (?!_)\w+ put\(",
    r"noinline",
    r"switch \(choice\)",
    r"if \(wanted\)",
    r"while \(rounds--\)",
]


def problems(code: Path, compiler: list[str], present: list[str], absent: list[str]) -> list[str]:
    found = []
    if (checked := run(*CLANG, *compiler, "-fsyntax-only", code)).returncode != 0:
        found.append(checked.stderr)
    text = run(*CLANG, *compiler, "-E", "-P", code).stdout
    found += [f"{compiler} lacks {mark}" for mark in present if not re.search(mark, text)]
    found += [f"{compiler} gets {mark}" for mark in absent if re.search(mark, text)]
    return found


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        code = Path(scratch, "workarounds.cl")
        done = run(CUTOCL, "translate", "--kernels-only", SOURCE, "-o", code)
        if done.returncode != 0:
            print(done.stderr)
            return 1
        found = problems(code, POCL, ADDED, REMOVED)
        for compiler in OTHERS:
            found += problems(code, compiler, REMOVED, ADDED)
    print(*found, sep="\n")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
