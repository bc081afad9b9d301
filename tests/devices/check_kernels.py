"""Checks that the kept translations of `cutocl devices --test` are what the translator writes.

Usage: check_kernels.py [--update]
"""

import sys
import tempfile
from pathlib import Path

from harness import NVCC, ROOT, run

KERNELS = ROOT / "translator/tools/devices/kernels"


def problem(source: Path, update: bool) -> str:
    kept = source.with_suffix(".cl")
    with tempfile.TemporaryDirectory() as scratch:
        fresh = Path(scratch, kept.name)
        done = run(NVCC, "-cubin", source.name, "-o", fresh, cwd=KERNELS)
        if done.returncode != 0 or done.stderr:
            return f"{source} did not translate cleanly\n{done.stderr}"
        if kept.read_bytes() == fresh.read_bytes():
            return ""
        if not update:
            return f"{kept} is stale: cmake --build build --target update-goldens\n"
        kept.write_bytes(fresh.read_bytes())
        return ""


def main(arguments: list[str]) -> int:
    sources = sorted(KERNELS.glob("*.cu"))
    found = "".join(problem(source, arguments == ["--update"]) for source in sources)
    print(found, end="")
    return 1 if found or not sources else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
