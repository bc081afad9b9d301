"""Builds one CUDA program with cutocl-nvcc, and judges it on a device or a chip.

A case is AREA/NAME.cu, or a folder AREA/NAME that holds main.cu, with its output in
AREA/NAME.out. Comments at the top say:

    // expected from: nvcc 13.0 on ...   where the .out came from, which is never cutocl
    // flags: -rdc=true                  more options for the compiler
    // also on: rusticl no-doubles bmg   devices and chips that CI must try, beside its share
    // route: edited                     CI builds it as a port whose .cl files were edited
    // fails on: rusticl                 a fault in docs/devices.md; only .ci/matrix tries it there
    // refused: host-call                it must get these named errors, and no other
    // needs: library cublas             skipped unless this optional library was built
    // needs: header thrust/version.h    skipped unless this optional header is found
    // needs: cccl                       built with today's CCCL, of scripts/get-stacks
    // needs: minutes                    skipped unless CUTOCL_TEST_SLOW is set

Only the first is required, unless the case is refused and has no .out.
"""

import os
import re
import shlex
import tempfile
from dataclasses import dataclass
from enum import Enum
from itertools import takewhile
from pathlib import Path
from subprocess import CompletedProcess

from chips import CHIPS, EVERY_FORM, ChipFailure, compile_for
from devices import STACKS, MissingStack, device_named, has_stack
from harness import CUTOCL, NVCC, TOOLKIT, expected_output, first_difference, run

ERROR_NAME = re.compile(r"^[^|\n]*\berror: .*?(?:\[([\w-]+)\])?$", re.MULTILINE)
DEVICE_LACKS = re.compile(r"^cutocl: cannot launch '.*' (lacks|has none|allows)\b", re.MULTILINE)
INCLUDES_CCCL = re.compile(r"#include <(cub|thrust|cuda)/")
TIME_LIMIT = "timeout", "--foreground", "--kill-after=10", "500"


class Verdict(Enum):
    PASSED = "passed"
    REFUSED = "refused"  # the runtime named a limit or feature that the device lacks
    FAILED = "failed"
    SKIPPED = "skipped"


class Route(Enum):
    """How a case becomes a program."""

    COMPILER = "compiler"
    PORT = "port"
    EDITED_PORT = "edited"  # whose forms are derived from its .cl files


@dataclass
class Outcome:
    verdict: Verdict
    reason: str = ""


def judged(problem: str | None, said: str = "") -> Outcome:
    if not problem:
        return Outcome(Verdict.PASSED)
    return Outcome(Verdict.REFUSED if DEVICE_LACKS.search(said) else Verdict.FAILED, problem)


class Case:
    def __init__(self, path: Path, with_cccl: bool = False, route: Route = Route.COMPILER) -> None:
        self.route = route
        self.area, self.name = path.parent.name, path.stem
        self.sources = [path]
        output = path.with_suffix(".out")
        if path.is_dir():
            self.sources = sorted(p for p in path.iterdir() if p.suffix in (".cu", ".cpp", ".c"))
            path /= "main.cu"
        lines = path.read_text(errors="replace").splitlines()
        self.comments = list(takewhile(lambda line: line.startswith("//"), lines))
        self.with_cccl = with_cccl or "cccl" in self.says("needs:")
        self.includes_cccl = any(INCLUDES_CCCL.match(line) for line in lines)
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
    if case.with_cccl and not has_stack("cccl"):
        return "today's CCCL is missing; run scripts/get-stacks cccl"
    for name in case.says("needs: library"):
        if not (TOOLKIT / f"lib64/lib{name}.so").exists():
            return f"the library {name} was not built"
    for name in case.says("needs: header"):
        probe = scratch / "probe.cu"
        probe.write_text(f"#include <{name}>\n")
        if not case.with_cccl and run(NVCC, "-M", probe).returncode != 0:
            return f"the header {name} is not available"
    return None


def build_port(case: Case, flags: list[str], program: Path) -> CompletedProcess[str]:
    """Translates the case, and builds what that wrote. Returns the last step that was taken."""
    port, built = program.with_name("port"), program.with_name("built")
    done = run(CUTOCL, "translate", "-j1", *case.sources, *flags, "-o", port)
    if done.returncode != 0:
        return done
    for kernels in port.rglob("*.cl") if case.route == Route.EDITED_PORT else []:
        kernels.write_bytes(kernels.read_bytes() + b"// an edit\n")
    done = run("cmake", "-G", "Ninja", "-S", port, "-B", built)
    if done.returncode == 0:
        done = run("cmake", "--build", built)
    done.stderr += done.stdout
    done.returncode |= "[underivable]" in done.stderr
    if done.returncode == 0:
        next(p for p in built.iterdir() if p.is_file() and os.access(p, os.X_OK)).rename(program)
    return done


def build(case: Case, program: Path) -> Outcome | None:
    """The outcome on every device, if the build alone settles it."""
    if reason := missing_requirement(case, program.parent):
        return Outcome(Verdict.SKIPPED, reason)
    flags = case.says("flags:") + ([f"-I{STACKS}/cccl/include"] if case.with_cccl else [])
    if case.route == Route.COMPILER:
        built = run(NVCC, "-std=c++17", "-O2", *case.sources, *flags, "-o", program)
    else:
        built = build_port(case, flags, program)
    if required := set(case.says("refused:")):
        was_refused = built.returncode == 1 and not program.exists()
        if was_refused and set(ERROR_NAME.findall(built.stderr)) == required:
            return Outcome(Verdict.PASSED)
        return judged(f"expected the errors {sorted(required)}, and no other\n{built.stderr}")
    if built.returncode != 0:
        return judged(f"the build failed\n{built.stderr}")
    is_synchronised = case.area in ("core", "cxx")
    if is_synchronised and "[lock-step]" in built.stderr:
        return judged(f"a false alarm\n{built.stderr}")
    return None


def run_on(name: str, case: Case, program: Path) -> Outcome:
    device, words = device_named(name), name.split(",")
    is_idle = "radeonsi" in words
    command = device.command(program, **(EVERY_FORM if is_idle else {}))
    done = run(*TIME_LIMIT, *command, cwd=program.parent)
    problem: str | None
    if done.returncode != 0:
        problem = f"exit status {done.returncode}"
    else:
        problem = None if is_idle else first_difference(case.expected, done.stdout)
    return judged(problem and f"{problem}\n{done.stderr}", done.stderr)


def try_on(name: str, case: Case, program: Path) -> Outcome:
    try:
        if name not in CHIPS:
            return run_on(name, case, program)
        compiled = compile_for(name, program)
        if not compiled.builds and not compiled.refusals:
            return Outcome(Verdict.SKIPPED, "no kernel is linked into it")
        return judged(compiled.refusals, compiled.refusals)
    except ChipFailure as failure:
        return judged(str(failure))
    except MissingStack as missing:
        return Outcome(Verdict.SKIPPED, str(missing))


def outcomes(case: Case, names: list[str]) -> dict[str, Outcome]:
    """Builds the case once, and tries it on each of the named devices and chips."""
    with tempfile.TemporaryDirectory() as scratch:
        program = Path(scratch, "program")
        settled = build(case, program)
        return {name: settled or try_on(name, case, program) for name in names}
