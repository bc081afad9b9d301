"""Builds each side of the benchmark into a folder of its name."""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
TIME_LIMIT = 600
BARE_OPENCL = ("-DWITH_BARE_OPENCL", str(HERE / "costs/bare_launch.cpp"), "-lOpenCL")


class Failure(Exception):
    """A compiler or a program failed; the text says which, and what it printed."""


def call(*command: str | Path, environment: dict[str, str] | None = None) -> str:
    done = subprocess.run(
        command, env=environment, capture_output=True, text=True, timeout=TIME_LIMIT, check=False
    )
    if done.returncode != 0:
        words = " ".join(map(str, command))
        raise Failure(f"{words} ended with status {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def handwritten(name: str) -> Path:
    return HERE / "handwritten" / f"{name}.cl"


def has_baseline(name: str, against: str) -> bool:
    return against == "nvcc" or handwritten(name).exists()


def sources(against: str) -> dict[str, Path]:
    """The programs that have such a baseline, by name. `launch` brings one of its own."""
    folders = ("programs", "libraries", "costs")
    found = (source for folder in folders for source in sorted((HERE / folder).glob("*.cu")))
    return {s.stem: s for s in found if has_baseline(s.stem, against) or s.stem == "launch"}


def compile_cuda(compiler: list[str | Path], source: Path, output: Path, *more: str) -> None:
    """A line such as `// Link: -lcublas` in the source adds options."""
    links = " ".join(re.findall(r"^// Link: (.*)", source.read_text(), re.MULTILINE)).split()
    call(*compiler, "-O3", "-std=c++17", source, "-o", output, *links, *more)


def port_by_hand(cutocl: Path, source: Path, output: Path) -> None:
    """Ports the program and replaces its kernels, so that nothing else differs from cutocl's."""
    with tempfile.TemporaryDirectory() as port:
        call(cutocl / "bin/cutocl", "translate", source, "-o", port)
        shutil.copy(handwritten(source.stem), next(Path(port).rglob(f"{source.stem}.cl")))
        call("cmake", "-S", port, "-B", f"{port}/build", "-DCMAKE_SKIP_RPATH=ON")
        call("cmake", "--build", f"{port}/build")
        shutil.copy(f"{port}/build/{source.stem}", output)


def build_all(sources: dict[str, Path], folder: Path, build: Callable[[Path, Path], None]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        list(pool.map(lambda name: build(sources[name], folder / name), sources))


def build_ours(sources: dict[str, Path], against: str, cutocl: Path, folder: Path) -> None:
    """With a copy of the runtime, so that the folder works on a machine without cutocl."""
    compiler = cutocl / "bin/cutocl-nvcc"
    if not compiler.exists():
        raise Failure(f"{compiler} does not exist; build cutocl, or name its folder with --cutocl")

    def build(source: Path, output: Path) -> None:
        compile_cuda([compiler], source, output, *(BARE_OPENCL if source.stem == "launch" else ()))

    build_all(sources, folder / "cutocl", build)
    (folder / "lib").mkdir(exist_ok=True)
    for library in (cutocl / "lib").glob("libcutocl*.so*"):
        shutil.copy(library, folder / "lib")
    if against == "opencl":
        ported = {name: source for name, source in sources.items() if handwritten(name).exists()}
        build_all(ported, folder / "opencl", lambda *paths: port_by_hand(cutocl, *paths))


def build_native(sources: dict[str, Path], folder: Path) -> None:
    if not shutil.which("nvcc") or "cutocl" in call("nvcc", "--version"):
        raise Failure("NVIDIA's nvcc must be first on the PATH; without it, use --against opencl")
    compiler: list[str | Path] = ["nvcc", "-arch=native"]
    build_all(sources, folder / "nvcc", lambda *paths: compile_cuda(compiler, *paths))
