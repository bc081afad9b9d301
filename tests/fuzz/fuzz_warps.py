#!/usr/bin/env python3
"""Compares random kernels with divergent barriers and shuffles with a reference interpreter."""

from __future__ import annotations

import argparse
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from fuzz import CommandError, run
from warp_programs import Kernel, program_text

CPU_SECONDS_A_KERNEL = 5


def outputs(command: list[str], count: int) -> list[str]:
    """One line for each kernel; the program starts again after one that crashes or hangs."""
    lines: list[str] = []
    while len(lines) < count:
        limited = ["prlimit", f"--cpu={CPU_SECONDS_A_KERNEL * (count - len(lines) + 1)}", *command]
        done = subprocess.run(
            [*limited, str(len(lines))], capture_output=True, text=True, check=False
        )
        lines += done.stdout.splitlines()
        if done.returncode != 0 or len(lines) < count:
            lines.append(f"exit status {done.returncode} {done.stderr[-500:]}")
    return lines


def faults(kernels: list[Kernel], source: Path, options: argparse.Namespace) -> list[str]:
    program = source.with_suffix("")
    # The kernels are correctly synchronised, so a warning is a fault too.
    run(options.nvcc, "-Werror", "all-warnings", source, "-o", program)
    found = []
    for settings in options.on or [""]:
        lines = outputs(["env", *shlex.split(settings), str(program)], len(kernels))
        found += [
            f"after the last kernel on '{settings}': {line}" for line in lines[len(kernels) :]
        ]
        for kernel, line in zip(kernels, lines, strict=False):
            if line != f"{kernel.name} {kernel.checksum}":
                found.append(f"{kernel.name} on '{settings}': {line}, expected {kernel.checksum}")
    return found


def check(seeds: range, options: argparse.Namespace) -> bool:
    kernels = [Kernel(seed, options.meetings) for seed in seeds]
    source = Path(tempfile.mkdtemp(prefix=f"cutocl-fuzz-warps-{seeds[0]}-")) / "program.cu"
    source.write_text(program_text(kernels, options.scheduled))
    try:
        found = faults(kernels, source, options)
    except (CommandError, subprocess.TimeoutExpired) as error:
        found = [str(error)]
    if found:
        print(f"seeds {seeds[0]} to {seeds[-1]}, kept as {source}:", *found, sep="\n", flush=True)
    else:
        shutil.rmtree(source.parent)
    return not found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nvcc", default="build/bin/cutocl-nvcc", help="the compiler under test")
    parser.add_argument("--seed", type=int, default=1, help="the first kernel's seed")
    parser.add_argument("--programs", type=int, default=1)
    parser.add_argument("--kernels", type=int, default=12, help="in each program")
    parser.add_argument(
        "--meetings", type=int, default=2, help="the least barriers and warp operations; 0 for none"
    )
    parser.add_argument(
        "--scheduled", action="store_true", help="add a wait, so that they need the resumable form"
    )
    parser.add_argument(
        "--on",
        action="append",
        metavar="PREFIX",
        help="variables or a command that select an OpenCL implementation; may be repeated",
    )
    options = parser.parse_args()
    firsts = [options.seed + i * options.kernels for i in range(options.programs)]
    passed = sum(check(range(first, first + options.kernels), options) for first in firsts)
    print(f"{passed} of {options.programs} programs of {options.kernels} kernels agree")
    return 0 if passed == options.programs else 1


if __name__ == "__main__":
    sys.exit(main())
