"""cutocl.translate: its result, its errors and its cache."""

import os
import pickle
from pathlib import Path

import cutocl
import harness
import pytest

SCALE = "__global__ void scale(float *data, float by) { data[threadIdx.x] *= by; }"


def write_program(path, script):
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return str(path)


@pytest.fixture
def count_runs(tmp_path, monkeypatch):
    log = tmp_path / "runs"
    script = f'echo >> "{log}"; exec "{harness.CUTOCL}" "$@"'
    monkeypatch.setenv("CUTOCL_TRANSLATOR", write_program(tmp_path / "cutocl", script))
    monkeypatch.setenv("CUTOCL_CACHE", str(tmp_path / "cache"))
    return lambda: len(log.read_text())


def test_gives_opencl_and_describes_arguments():
    result = cutocl.translate(SCALE)
    assert "__kernel void scale(__global float *data, float by" in result.source
    kernel = result.kernels["scale"]
    assert kernel.parameters == (
        cutocl.Parameter("pointer", 8, "data", 8, "float", 4),
        cutocl.Parameter("float", 4, "by", 4),
    )
    assert kernel.arguments == (cutocl.Argument("pointer", 0), cutocl.Argument("value", 1))


def test_a_fault_carries_its_diagnostics():
    with pytest.raises(cutocl.TranslationError, match="undeclared identifier 'nope'") as raised:
        cutocl.translate("__global__ void k(int *p) {\n  *p = nope;\n}")
    (diagnostic,) = pickle.loads(pickle.dumps(raised.value)).diagnostics
    assert (diagnostic.severity, diagnostic.line, diagnostic.column) == ("error", 2, 8)


def test_the_cache_follows_headers_and_options_and_survives_damage(count_runs, tmp_path):
    header, source = tmp_path / "size.h", tmp_path / "fill.cu"
    source.write_text('#include "size.h"\n__global__ void fill(CELL *p) { *p = 1; }')

    def pointee(*options):
        return cutocl.translate(source, options).kernels["fill"].parameters[0].pointee

    header.write_text("typedef int CELL;")
    assert (pointee(), pointee(), count_runs()) == ("int", "int", 1)
    header.write_text("#ifndef CELL\ntypedef float CELL;\n#endif")
    assert (pointee(), pointee("-DCELL=short"), count_runs()) == ("float", "short", 3)
    for entry in (tmp_path / "cache/translations").iterdir():
        entry.write_text(entry.read_text().replace("float", "ulong"))
    assert (pointee(), count_runs()) == ("float", 4)


def test_the_cache_follows_what_the_search_for_headers_finds(count_runs, tmp_path, monkeypatch):
    source = """#include <cell.h>
    #if __has_include("extra/wide.h")
    #define CELL double
    #endif
    __global__ void fill(CELL *p) { *p = 1; }"""

    def define(name, cell):
        """Keeps the file's time, as an edit within one tick of the clock does."""
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"#define CELL {cell:8}\n")
        os.utime(path, (1, 1))

    def pointee():
        result = cutocl.translate(source, ["-I", "first", "--options-file", "options"])
        return result.kernels["fill"].parameters[0].pointee

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CPLUS_INCLUDE_PATH", str(tmp_path / "system"))
    Path("options").touch()
    define("system/cell.h", "char")
    assert (pointee(), pointee(), count_runs()) == ("char", "char", 1)
    define("system/cell.h", "short")
    assert pointee() == "short"
    define("one/cell.h", "int")
    Path("options").write_text("-I one")
    assert pointee() == "int"
    define("two/cell.h", "long")
    Path("first").symlink_to("two")
    assert pointee() == "long"
    Path("first").unlink()
    Path("first").symlink_to("one")
    assert pointee() == "int"
    define("extra/wide.h", "")
    assert pointee() == "double"
    Path("extra/wide.h").unlink()
    assert (pointee(), pointee(), count_runs()) == ("int", "int", 7)


@pytest.mark.parametrize(("setting", "runs"), [("on", 1), ("1", 1), ("False", 2)])
def test_a_switch_is_no_folder(setting, runs, count_runs, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "default"))
    monkeypatch.setenv("CUTOCL_CACHE", setting)
    assert cutocl.translate(SCALE) == cutocl.translate(SCALE)
    assert count_runs() == runs
    assert not Path(setting).exists()


def test_a_folder_that_others_can_write_is_no_cache(count_runs, tmp_path):
    (tmp_path / "cache").mkdir()
    (tmp_path / "cache").chmod(0o777)
    assert cutocl.translate(SCALE) == cutocl.translate(SCALE)
    assert count_runs() == 2


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("exit 3", "ended with status 3"),
        ("echo '{\"version\": 2}'", "newer than this"),
        ("echo '{\"version\": 1}'", "older than this"),
    ],
)
def test_an_unusable_translator_is_named(script, message, tmp_path, monkeypatch):
    monkeypatch.setenv("CUTOCL_TRANSLATOR", write_program(tmp_path / "cutocl", script))
    with pytest.raises(cutocl.TranslatorError, match=message):
        cutocl.translate(SCALE)


def test_wrong_calls(tmp_path, monkeypatch):
    with pytest.raises(cutocl.TranslatorError, match="unknown option '--nope'"):
        cutocl.translate(SCALE, ["--nope"])
    with pytest.raises(cutocl.TranslatorError, match=r"absent\.cu"):
        cutocl.translate(tmp_path / "absent.cu")
    with pytest.raises(TypeError, match="list of words"):
        cutocl.translate(SCALE, "-DN=1")
    monkeypatch.setenv("CUTOCL_TRANSLATOR", str(tmp_path / "absent"))
    with pytest.raises(cutocl.TranslatorError, match="is not a program"):
        cutocl.translate(SCALE)
