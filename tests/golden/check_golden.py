"""Checks that samples hold what the translator writes, and that Clang compiles it cleanly.

Usage: check_golden.py [--update] SAMPLE.cu...
"""

import difflib
import re
import sys
from pathlib import Path

from harness import CUTOCL, run

CLANG = ["clang-19", "-x", "cl", "-cl-std=CL1.2", "-Wall", "-Werror"]
# As any OpenCL host builds it, as the runtime does, and in the other two forms.
BUILDS = [
    ["--target=spir64"],
    ["--target=spir64", "-DCUTOCL_OFFSETS"],
    ["--target=x86_64-linux-gnu", "-DPOCL_DEVICE_ADDRESS_BITS=64"],
    ["--target=nvptx64", "-DCUTOCL_NVIDIA"],
]


def problems(source: Path, update: bool) -> str:
    golden = source.with_suffix(".cl")
    done = run(CUTOCL, "translate", "--kernels-only", source.name, cwd=source.parent)
    names = re.findall(r"\[([\w-]+)\]$", done.stderr, re.MULTILINE)
    is_for_nvidia = set(names) == {"needs-scheduler"}  # others need the runtime
    if done.returncode != 0 or (done.stderr and not is_for_nvidia):
        return f"{source} did not translate cleanly\n{done.stderr}"
    if update:
        golden.write_text(done.stdout)
    expected, actual = golden.read_text().splitlines(True), done.stdout.splitlines(True)
    if changes := "".join(difflib.unified_diff(expected, actual, str(golden), "translated now")):
        return f"{changes}If that is meant: cmake --build build --target update-goldens\n"
    builds = BUILDS[-1:] if is_for_nvidia else BUILDS
    checks = [run(*CLANG, *build, "-fsyntax-only", golden) for build in builds]
    return "".join(check.stderr for check in checks if check.returncode != 0)


def main(arguments: list[str]) -> int:
    sources = [Path(word).resolve() for word in arguments if word != "--update"]
    found = "".join(problems(source, "--update" in arguments) for source in sources)
    print(found, end="")
    return 1 if found or not sources else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
