"""Runs clang-tidy on a build's sources. Usage: tidy.py BUILD [FOLDER]...

Nearly all of clang-tidy's time goes to the headers of Clang and the standard library, so the
sources of a target are checked together, as one translation unit. Those whose private names clash
with an earlier source's wait for another round.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


@dataclass
class Batch:
    sources: list[Path] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)

    def run(self, before: list[str], after: list[str]) -> subprocess.CompletedProcess[str]:
        """Runs a tool on a file that includes each source, one on each line."""
        with tempfile.TemporaryDirectory() as folder:
            unit = Path(folder, "batch.cpp")
            unit.write_text("".join(f'#include "{path}"  // NOLINT\n' for path in self.sources))
            command = [*before, str(unit), *after, *self.flags]
            return subprocess.run(command, capture_output=True, text=True, check=False)


def parse_flags(command: str) -> list[str]:
    """The options that bear on parsing, each as one word."""
    words = shlex.split(command.replace("-isystem ", "-isystem"))
    return [word for word in words if word.startswith(("-D", "-I", "-isystem", "-std="))]


def read_batches(build: Path, folders: list[Path]) -> list[Batch]:
    batches: dict[str, Batch] = {}
    seen = set()
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = Path(entry["file"])
        # A unity source lies in the build tree, where the folder of its sources is mirrored.
        home = ROOT / source.relative_to(build) if source.is_relative_to(build) else source
        is_generated = home != source and source.parent.name != "Unity"
        if is_generated or source.suffix == ".c" or source in seen:
            continue
        seen.add(source)
        if any(home.is_relative_to(folder) for folder in folders):
            target = entry["command"].split(" -o ")[-1].split(".dir/")[0]
            batch = batches.setdefault(target, Batch())
            batch.sources.append(source)
            batch.flags += [f for f in parse_flags(entry["command"]) if f not in batch.flags]
    return sorted(batches.values(), key=lambda batch: -len(batch.sources))


def clashing_sources(batch: Batch) -> set[Path]:
    """Those with errors. The first has nothing to clash with, so its errors are its own."""
    if len(batch.sources) == 1:
        return set()
    parsed = batch.run(["clang++-19", "-fsyntax-only", "-w", "-ferror-limit=0"], [])
    clashing, current = set(), batch.sources[0]
    for line in parsed.stderr.splitlines():
        if included := re.match(r"In file included from .*/batch\.cpp:(\d+):", line):
            current = batch.sources[int(included[1]) - 1]
        elif " error: " in line:
            clashing.add(current)
    return clashing - {batch.sources[0]}


def check(batch: Batch) -> bool:
    later: list[Path] = []
    while clashing := clashing_sources(batch):
        later += sorted(clashing)
        batch = Batch([source for source in batch.sources if source not in clashing], batch.flags)
    tidy = ["clang-tidy-19", "--quiet", f"--config-file={ROOT}/.clang-tidy"]
    # The checks then need not walk the bodies of the libraries' templates that nothing uses.
    done = batch.run(tidy, ["--", "-fdelayed-template-parsing", "-w"])
    if done.returncode != 0:
        print(done.stdout or done.stderr, end="", flush=True)
    rest_is_clean = not later or check(Batch(later, batch.flags))
    return done.returncode == 0 and rest_is_clean


def main(build: str, *folders: str) -> int:
    batches = read_batches(Path(build).resolve(), [Path(f).resolve() for f in folders] or [ROOT])
    if not batches:
        print("No target is defined in that folder; name the one that holds its CMakeLists.txt.")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(check, batches))
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
