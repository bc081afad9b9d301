#!/usr/bin/env python3
"""Compares random kernels, translated and run on OpenCL, with the same code built for the host."""

from __future__ import annotations

import argparse
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from programs import Program

TIMEOUT_SECONDS = 600


class CommandError(Exception):
    """A compiler or a generated program failed."""


def run(*command: str | Path) -> list[str]:
    done = subprocess.run(
        command, capture_output=True, text=True, timeout=TIMEOUT_SECONDS, check=False
    )
    if done.returncode != 0:
        raise CommandError(f"{command[0]} exited with {done.returncode}:\n{done.stderr[-3000:]}")
    return done.stdout.splitlines()


def disagreements(source: Path, options: argparse.Namespace) -> list[str]:
    """The names of the kernels whose results differ."""
    host, device = source.with_name("host"), source.with_name("device")
    # The sanitiser guards the claim that the program is well defined.
    checks = ["-fsanitize=undefined", "-fno-sanitize-recover"] if options.sanitize else []
    flags = ["-std=c++17", "-w", "-ffp-contract=off", *checks]
    run(options.cxx, *flags, "-x", "c++", source, "-o", host)
    expected = run(host)
    run(options.nvcc, "-std=c++17", "-w", "-fmad=false", source, "-o", device)
    found = run(*([options.under] if options.under else []), device)
    if not expected or len(found) != len(expected):
        raise CommandError(f"the host printed {len(expected)} lines, and the device {len(found)}")
    return [line.split()[0] for line, got in zip(expected, found, strict=True) if line != got]


def check(seed: int, options: argparse.Namespace) -> bool:
    folder = Path(tempfile.mkdtemp(prefix=f"cutocl-fuzz-{seed}-"))
    source = folder / "program.cu"
    source.write_text(Program(seed).text(options.kernels))
    try:
        problem = " ".join(f"{name} differs." for name in disagreements(source, options))
    except (CommandError, subprocess.TimeoutExpired) as error:
        problem = str(error)
    if problem:
        print(f"seed {seed}, kept as {source}: {problem}", flush=True)
    else:
        shutil.rmtree(folder)
    return not problem


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nvcc", default="build/bin/cutocl-nvcc", help="the compiler under test")
    parser.add_argument("--cxx", default="c++", help="the host compiler, which is the reference")
    parser.add_argument("--seed", type=int, default=1, help="the first program's seed")
    parser.add_argument("--programs", type=int, default=1)
    parser.add_argument("--kernels", type=int, default=12, help="in each program")
    parser.add_argument("--jobs", type=int, default=1, help="programs to try at a time")
    parser.add_argument("--under", help="a program to run the kernels under, such as oclgrind")
    parser.add_argument("--sanitize", action="store_true", help="check the reference with UBSan")
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.programs)
    with ProcessPoolExecutor(options.jobs) as pool:
        passed = sum(pool.map(partial(check, options=options), seeds))
    print(f"{passed} of {options.programs} programs of {options.kernels} kernels agree")
    return 0 if passed == options.programs else 1


if __name__ == "__main__":
    sys.exit(main())
