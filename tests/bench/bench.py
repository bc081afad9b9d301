#!/usr/bin/env python3
"""Runs each program as cutocl builds it and as a baseline does, in turn, and prints the ratios."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import builders
import tables
from tables import Results, Run

ROOT = Path(__file__).resolve().parents[2]
CACHE_VARIABLES = ("XDG_CACHE_HOME", "CUDA_CACHE_PATH", "POCL_CACHE_DIR")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", help="the programs to run (default: all)")
    add(
        "--against",
        choices=["nvcc", "opencl", "openmp", *builders.OWN_BASELINES],
        default="nvcc",
        help="nvcc; OpenCL or OpenMP by hand; the direct form, for the looped one; or shared "
        "virtual memory, for the table of addresses",
    )
    add("--all-stored", action="store_true", help="against svm: every pointer may be a stored one")
    add("--rounds", type=int, default=5, help="runs of each side with a warm cache (default: 5)")
    add("--small", action="store_true", help="use problem sizes that suit a CPU")
    add("--cpu-time", action="store_true", help="time kernels by the process's CPU time")
    add("--cutocl", type=Path, default=ROOT / "build", help="cutocl's build tree or prefix")
    add("--folder", type=Path, default=ROOT / "build/bench", help="where the built programs go")
    add("--save", type=Path, help="also write every measurement to this file, for chart.py")
    stage = parser.add_mutually_exclusive_group()
    stage.add_argument("--build-only", action="store_true", help="build all that needs cutocl")
    stage.add_argument("--prebuilt", action="store_true", help="use a folder from --build-only")
    arguments = parser.parse_args()
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    known = builders.sources(arguments.against)
    if unknown := set(arguments.names) - set(known):
        parser.error(f"no program is called {', '.join(unknown)}; there are {', '.join(known)}")
    arguments.sources = {name: known[name] for name in arguments.names or known}
    arguments.folder = arguments.folder.resolve()
    return arguments


def run_once(program: Path, environment: dict[str, str]) -> Run:
    """What the program reports, by kind and name, and the time from its start to its end."""
    start = time.perf_counter()
    output = builders.call(program, environment=environment)
    seconds = time.perf_counter() - start
    fields = (line.split(maxsplit=2) for line in output.splitlines())
    return {f"{kind} {name}": value for kind, name, value in fields} | {"whole": str(seconds)}


def measure(name: str, arguments: argparse.Namespace, cache: Path) -> dict[str, list[Run]]:
    folder = arguments.folder
    own = os.environ | ({"BENCH_SMALL": "1"} if arguments.small else {})
    own |= {"BENCH_CPU_TIME": "1"} if arguments.cpu_time else {}
    own |= {key: str(cache / key) for key in CACHE_VARIABLES}
    own |= {"OMP_WAIT_POLICY": "passive"} if arguments.cpu_time else {}
    linked = own | {"LD_LIBRARY_PATH": f"{folder}/lib:{own.get('LD_LIBRARY_PATH', '')}".rstrip(":")}

    def run_side(side: str) -> Run:
        if settings := builders.OWN_BASELINES.get(arguments.against):
            return run_once(folder / "cutocl" / name, linked | settings[side])
        return run_once(folder / side / name, own if side == "nvcc" else linked)

    runs = {"cold": [run_side("cutocl")]}
    sides = (
        ["cutocl", arguments.against]
        if builders.has_baseline(name, arguments.against)
        else ["cutocl"]
    )
    if sides[-1] in ("opencl", *builders.OWN_BASELINES):
        run_side(sides[-1])  # its kernels too must be in the cache
    for turn in range(arguments.rounds):
        for side in sides[:: -1 if turn % 2 == 0 else 1]:
            runs.setdefault(side, []).append(run_side(side))
    return runs


def main() -> int:
    arguments = parse_arguments()
    if not arguments.prebuilt:
        builders.build_ours(
            arguments.sources,
            arguments.against,
            arguments.cutocl,
            arguments.folder,
            arguments.all_stored,
        )
    if arguments.build_only:
        return 0
    if arguments.against == "nvcc":
        builders.build_native(arguments.sources, arguments.folder)

    results: Results = {}
    for name in arguments.sources:
        try:
            with tempfile.TemporaryDirectory() as cache:
                results[name] = measure(name, arguments, Path(cache))
        except builders.Failure as failure:
            print(failure, file=sys.stderr)
        if arguments.save:
            arguments.save.write_text(json.dumps({"version": tables.VERSION, "results": results}))
    print(tables.describe(results, arguments.against))
    return 0 if len(results) == len(arguments.sources) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (builders.Failure, OSError, subprocess.SubprocessError) as error:
        sys.exit(f"bench.py: {error}")
