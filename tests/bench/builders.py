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
OPENMP = HERE / "handwritten/openmp.cpp"
# Baselines that are our own programs in another environment, with the settings for each side.
OWN_BASELINES = {
    "direct": {"cutocl": {"CUTOCL_FORM": "looped"}, "direct": {"CUTOCL_FORM": "direct"}},
    "svm": {"cutocl": {"CUTOCL_MEMORY": "buffers"}, "svm": {"CUTOCL_MEMORY": "svm"}},
}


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
    if against in ("openmp", "direct"):
        return f"void {name}()" in OPENMP.read_text()
    if against == "svm":
        return has_baseline(name, "direct") or name in ("spmv", "stencil")
    return against == "nvcc" or handwritten(name).exists()


def sources(against: str) -> dict[str, Path]:
    """The programs that have such a baseline, by name. `launch` brings one of its own."""
    folders = ("programs", "units", "language", "libraries", "costs")
    found = (source for folder in folders for source in sorted((HERE / folder).glob("*.cu")))
    extra = "launch" if against in ("nvcc", "opencl") else None
    return {s.stem: s for s in found if has_baseline(s.stem, against) or s.stem == extra}


def compile_cuda(compiler: list[str | Path], source: Path, output: Path, *more: str) -> None:
    """A line such as `// Link: -lcublas` in the source adds options."""
    links = " ".join(re.findall(r"^// Link: (.*)", source.read_text(), re.MULTILINE)).split()
    call(*compiler, "-O3", "-std=c++17", source, "-o", output, *links, *more)


def with_stored_pointers(source: str, all_of_them: bool) -> str:
    """Has each kernel follow a stored pointer, or replace all its own, in an absent block."""

    def marked(head: re.Match[str]) -> str:
        names = re.findall(r"\*(\w+)", head[1])
        takes = "".join(f"{name} = static_cast<decltype({name})>(*stored);" for name in names)
        use = takes if all_of_them else "*static_cast<int *>(*stored) = 0;"
        return f"{head[0]} if (blockIdx.z == 65535) {{ {use} }}"

    return "__device__ void **stored;\n" + re.sub(
        r"__global__ void \w+\((.*?)\) \{", marked, source, flags=re.S
    )


def port_by_hand(cutocl: Path, source: Path, output: Path) -> None:
    """Ports the program and replaces its kernels, so that nothing else differs from cutocl's."""
    with tempfile.TemporaryDirectory() as port:
        call(cutocl / "bin/cutocl", "translate", source, "-o", port)
        kernels = next(Path(port).rglob(f"{source.stem}.cl"))
        alone = "--kernels-only", "--force", "--description", kernels.with_suffix(".json")
        call(cutocl / "bin/cutocl", "translate", *alone, source)
        shutil.copy(handwritten(source.stem), kernels)
        # They run as they stand, with no form derived from them.
        build = Path(port, "CMakeLists.txt")
        embedded = r"cutocl_embed(\1 \2.cl \2.json)"
        build.write_text(
            re.sub(r"cutocl_add_kernels\((.*) (\S+)\.cl\)", embedded, build.read_text())
        )
        call("cmake", "-S", port, "-B", f"{port}/build", "-DCMAKE_SKIP_RPATH=ON")
        call("cmake", "--build", f"{port}/build")
        shutil.copy(f"{port}/build/{source.stem}", output)


def build_all(sources: dict[str, Path], folder: Path, build: Callable[[Path, Path], None]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        list(pool.map(lambda name: build(sources[name], folder / name), sources))


def build_ours(
    sources: dict[str, Path], against: str, cutocl: Path, folder: Path, all_stored: bool
) -> None:
    """With a copy of the runtime, so that the folder works on a machine without cutocl."""
    compiler = cutocl / "bin/cutocl-nvcc"
    if not compiler.exists():
        raise Failure(f"{compiler} does not exist; build cutocl, or name its folder with --cutocl")

    def build(source: Path, output: Path) -> None:
        options = [f"-I{source.parent}", *(BARE_OPENCL if source.stem == "launch" else ())]
        if against == "svm":
            text = with_stored_pointers(source.read_text(), all_stored)
            (source := output.with_suffix(".cu")).write_text(text)
        compile_cuda([compiler], source, output, *options)

    def build_loops(source: Path, output: Path) -> None:
        options = "-std=c++17", "-O3", "-march=native", "-fno-math-errno", "-fopenmp"
        call("c++", *options, f"-DKERNEL={source.stem}", OPENMP, "-o", output)

    build_all(sources, folder / "cutocl", build)
    (folder / "lib").mkdir(exist_ok=True)
    for library in (cutocl / "lib").glob("libcutocl*.so*"):
        shutil.copy(library, folder / "lib")
    if against == "openmp":
        build_all(sources, folder / "openmp", build_loops)
    if against == "opencl":
        ported = {name: source for name, source in sources.items() if handwritten(name).exists()}
        build_all(ported, folder / "opencl", lambda *paths: port_by_hand(cutocl, *paths))


def build_native(sources: dict[str, Path], folder: Path) -> None:
    if not shutil.which("nvcc") or "cutocl" in call("nvcc", "--version"):
        raise Failure("NVIDIA's nvcc must be first on the PATH; without it, use --against opencl")
    compiler: list[str | Path] = ["nvcc", "-arch=native"]
    build_all(sources, folder / "nvcc", lambda *paths: compile_cuda(compiler, *paths))
