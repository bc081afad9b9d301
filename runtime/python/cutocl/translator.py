"""Runs the translator. It is a process apart, as OpenCL drivers load an LLVM of their own."""

import json
import os
import shutil
import subprocess
import sysconfig
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cutocl import cache, description
from cutocl.description import KernelDescription, Variable
from cutocl.errors import Diagnostic, TranslationError, TranslationWarning, TranslatorError

Source = str | os.PathLike[str]

ANSWER_VERSION = 1
INCLUDE_VARIABLES = ("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH")


@dataclass(frozen=True)
class Translation:
    """OpenCL C, and what a host must know to call it. `kernels` goes by OpenCL name."""

    source: str
    kernels: dict[str, KernelDescription]
    variables: tuple[Variable, ...]
    build_options: tuple[str, ...]
    diagnostics: tuple[Diagnostic, ...]
    description: str = field(default="", repr=False)  # all of it, as JSON


def find_translator() -> str:
    if chosen := os.environ.get("CUTOCL_TRANSLATOR"):
        if found := shutil.which(chosen):
            return found
        raise TranslatorError(f"CUTOCL_TRANSLATOR is '{chosen}', which is not a program")
    # The wheel's program is among Python's scripts. `cutocl env` names the toolkit,
    # PREFIX/lib/cutocl. A checkout has its own build.
    folders = [os.environ.get("PATH", os.defpath)]
    folders += [sysconfig.get_path("scripts"), sysconfig.get_path("scripts", "posix_user")]
    if toolkit := os.environ.get("CUDA_HOME"):
        folders.append(os.path.join(toolkit, "../../bin"))
    if Path(__file__).parent.with_name("pyproject.toml").exists():
        folders.append(os.path.join(os.path.dirname(__file__), "../../../build/bin"))
    if found := shutil.which("cutocl", path=os.pathsep.join(folders)):
        return found
    raise TranslatorError(
        "the program 'cutocl' is not on PATH; install it, or set CUTOCL_TRANSLATOR to its path"
    )


def run_translator(command: list[str], text: str) -> dict[str, Any]:
    try:
        done = subprocess.run(command, input=text.encode(), capture_output=True, check=False)
    except OSError as error:
        raise TranslatorError(f"cannot run '{command[0]}': {error.strerror}") from None
    try:
        answer = dict(json.loads(done.stdout))
    except (TypeError, ValueError):
        said = done.stderr.decode(errors="replace").strip()
        raise TranslatorError(
            said or f"'{command[0]}' gave no answer, and ended with status {done.returncode}"
        ) from None
    described = answer.get("description", {}).get("version", description.VERSION)
    if answer.get("version") != ANSWER_VERSION or described > description.VERSION:
        raise TranslatorError(f"'{command[0]}' is newer than this Python package; upgrade it")
    if "lookups" not in answer or described < description.VERSION:
        raise TranslatorError(f"'{command[0]}' is older than this Python package; upgrade it")
    return answer


def ask(source: Source, options: Sequence[str]) -> dict[str, Any]:
    program = os.path.realpath(find_translator())
    text, path = (source, "-") if isinstance(source, str) else ("", str(Path(source).absolute()))
    command = [program, "translate", "--kernels-only", "--json", "--print-log", *options, path]
    build = os.stat(program)
    folders = [os.getcwd(), *map(os.environ.get, INCLUDE_VARIABLES)]
    stamp = [build.st_size, build.st_mtime_ns, description.VERSION]
    entry = cache.Entry([command, text, stamp, folders])
    if answer := entry.load():
        return answer
    answer = run_translator(command, text)
    if "source" in answer:
        entry.store(answer)
    return answer


def translate(source: Source, options: Sequence[str] = (), *, hooks: bool = False) -> Translation:
    """Translates CUDA kernels, given as text or as the `Path` of a file.

    `options` are nvcc's, such as "-DN=4". Raises `TranslationError` for a fault in the source.
    With `hooks` the OpenCL C is as from `translate --hooks`.
    """
    if not isinstance(source, str | os.PathLike):
        raise TypeError(f"the source must be a str or a Path, not {type(source).__name__}")
    if isinstance(options, str):
        raise TypeError(f"options must be a list of words, such as {options.split()}")
    answer = ask(source, ["--hooks", *options] if hooks else options)
    diagnostics = tuple(description.read_record(Diagnostic, each) for each in answer["diagnostics"])
    if "source" not in answer:
        raise TranslationError(diagnostics)
    for diagnostic in diagnostics:
        warnings.warn(diagnostic.rendered.rstrip(), TranslationWarning, stacklevel=2)
    module = answer["description"]
    layouts = description.read_layouts(module["layouts"])
    kernels = [description.read_kernel(each, layouts) for each in module.get("kernels", ())]
    variables = [description.read_variable(each, layouts) for each in module.get("variables", ())]
    return Translation(
        source=answer["source"],
        kernels={kernel.name: kernel for kernel in kernels},
        variables=tuple(variables),
        build_options=tuple(module.get("build_options", ())),
        diagnostics=diagnostics,
        description=json.dumps(module),
    )
