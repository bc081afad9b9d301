#!/usr/bin/env python3
"""Compares random kernels with barriers, shuffles and waits with a reference interpreter."""

from __future__ import annotations

import argparse
import math
import re
import select
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from fuzz import CommandError, run
from warp_programs import Kernel, program_text

sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))
from devices import device_named

# The devices on which a kernel takes each form, if it has that one.
FORMS = {
    "direct": "direct",
    "split": "direct,threads={threads}",
    "looped": "looped,threads={threads}",
    "spilled": "looped,threads={threads},local=256",
    "resumable": "resumable,threads={threads}",
}
THREAD_LIMITS = 8, 16, 24, 64
TAKEN = re.compile(r"'(k\d+)' takes the form '(\w+)'(.*shared memory is in global memory)?")


@dataclass
class Outcome:
    agreeing: Counter[str] = field(default_factory=Counter)  # by the form that was really taken
    faults: list[str] = field(default_factory=list)


def outputs(command: list[str], count: int, log: Path, patience: float) -> list[str]:
    """One line for each kernel; the program starts again after one that crashes or hangs."""
    lines: list[str] = []
    while len(lines) < count:
        with log.open("a") as errors:
            program = subprocess.Popen(
                [*command, str(len(lines))], stdout=subprocess.PIPE, stderr=errors, bufsize=0
            )
        with program:
            assert program.stdout
            while is_alive := bool(select.select([program.stdout], [], [], patience)[0]):
                if not (line := program.stdout.readline()):
                    break
                lines.append(line.decode().strip())
            if not is_alive:
                program.kill()
        if program.returncode != 0 or len(lines) < count:
            lines.append(f"exit status {program.returncode}" if is_alive else "no answer")
    return lines


def try_forms(kernels: list[Kernel], source: Path, options: argparse.Namespace) -> Outcome:
    program, outcome = source.with_suffix(""), Outcome()
    # The kernels are correctly synchronised, so a warning is a fault too.
    run(options.nvcc, "-Werror", "all-warnings", source, "-o", program)
    runs = [(prefix, form) for prefix in options.on or [""] for form in options.form or [None]]
    for number, (prefix, form) in enumerate(runs):
        limit = kernels[0].random.choice(THREAD_LIMITS)
        words = FORMS[form].format(threads=limit) if form else "installed"
        settings = [f"{name}={value}" for name, value in device_named(words).settings.items()]
        command = ["env", "CUTOCL_LOG=1", *settings, *shlex.split(prefix), str(program)]
        log, place = source.with_name(f"{number}.log"), f"'{prefix} {words}'"
        lines = outputs(command, len(kernels), log, options.patience)
        taken = {
            name: "spilled" if is_spilled and taken_form == "looped" else taken_form
            for name, taken_form, is_spilled in TAKEN.findall(log.read_text(errors="replace"))
        }
        outcome.faults += [f"after the last on {place}: {line}" for line in lines[len(kernels) :]]
        for kernel, line in zip(kernels, lines, strict=False):
            if line == f"{kernel.name} {kernel.checksum}":
                outcome.agreeing[taken.get(kernel.name, "unknown")] += 1
            else:
                outcome.faults.append(f"{kernel.name} on {place}: {line}, not {kernel.checksum}")
    return outcome


def check(seeds: range, options: argparse.Namespace, deadline: float) -> Outcome:
    if time.monotonic() > deadline:
        return Outcome()
    kernels = [Kernel(seed, options.meetings, options.waits, options.strides) for seed in seeds]
    source = Path(tempfile.mkdtemp(prefix=f"cutocl-fuzz-warps-{seeds[0]}-")) / "program.cu"
    source.write_text(program_text(kernels))
    try:
        outcome = try_forms(kernels, source, options)
    except (CommandError, subprocess.TimeoutExpired) as error:
        outcome = Outcome(faults=[str(error)])
    if outcome.faults:
        heading = f"seeds {seeds[0]} to {seeds[-1]}, kept as {source}:"
        print(heading, *outcome.faults, sep="\n", flush=True)
    else:
        shutil.rmtree(source.parent)
    return outcome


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
        "--waits", action="store_true", help="add locks, flags, named barriers and split barriers"
    )
    parser.add_argument(
        "--form", action="append", choices=FORMS, help="limit the device to get it; may be repeated"
    )
    parser.add_argument("--strides", action="store_true", help="add loops that share out a range")
    parser.add_argument("--jobs", type=int, default=1, help="programs to try at a time")
    parser.add_argument(
        "--seconds", type=float, default=math.inf, help="then start no more of them"
    )
    parser.add_argument("--patience", type=float, default=60, help="seconds for one kernel")
    parser.add_argument(
        "--on",
        action="append",
        metavar="PREFIX",
        help="variables or a command that select an OpenCL implementation; may be repeated",
    )
    options = parser.parse_args()
    firsts = [options.seed + i * options.kernels for i in range(options.programs)]
    programs = [range(first, first + options.kernels) for first in firsts]
    task = partial(check, options=options, deadline=time.monotonic() + options.seconds)
    with ProcessPoolExecutor(options.jobs) as pool:
        outcomes = list(pool.map(task, programs))
    agreeing = sum((outcome.agreeing for outcome in outcomes), Counter[str]())
    faults = sum(len(outcome.faults) for outcome in outcomes)
    for form, count in sorted(agreeing.items()):
        print(f"{count} runs agree in the form '{form}'")
    print(f"{faults} faults")
    return 0 if agreeing and not faults else 1


if __name__ == "__main__":
    sys.exit(main())
