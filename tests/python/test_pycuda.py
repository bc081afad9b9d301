"""The real PyCUDA, which pip builds against the toolkit folder, runs the sample."""

import ctypes.util
import hashlib
import shutil
import sys

import harness
import pytest

RELEASE = "pycuda==2026.1"
SAMPLE = harness.ROOT / "samples/pycuda_histogram/pycuda_histogram.py"
BOOST_PYTHON = f"boost_python{sys.version_info.major}{sys.version_info.minor}"


def with_toolkit(*command, **options):
    script = 'eval "$("$0" env)"; exec "$@"'
    done = harness.run("sh", "-ec", script, harness.CUTOCL, sys.executable, *command, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def build_pycuda(site, scratch):
    # pip's cache might hold a build for NVIDIA's toolkit, and must not keep this one.
    options = ("--no-cache-dir", "--no-deps", "--no-build-isolation")
    with_toolkit("-m", "pip", "download", *options, RELEASE, cwd=scratch)
    shutil.unpack_archive(next(scratch.glob("pycuda-*.tar.gz")), scratch / "unpacked")
    source = next((scratch / "unpacked").iterdir())
    # Optimising, and compiling the Boost that comes with it, would take most of the time.
    settings: dict[str, object] = {"CXXFLAGS": ["-O0", "-g0", "-w"]}
    if ctypes.util.find_library(BOOST_PYTHON):
        settings |= {"USE_SHIPPED_BOOST": False, "BOOST_PYTHON_LIBNAME": [BOOST_PYTHON]}
    (source / "siteconf.py").write_text("".join(f"{k} = {v!r}\n" for k, v in settings.items()))
    with_toolkit("-m", "pip", "install", *options, "--target", site, source)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Kept in the build folder until a header that PyCUDA compiles against changes."""
    include = harness.TOOLKIT / "include"
    headers = [include / "cuda.h", include / "curand.h", *sorted(include.glob("cutocl/driver/*"))]
    key = hashlib.sha256(b"".join(path.read_bytes() for path in headers) + RELEASE.encode())
    folder = harness.BUILD / "pycuda" / key.hexdigest()[:16]
    if not folder.exists():
        shutil.rmtree(folder.parent, ignore_errors=True)
        build_pycuda(folder, tmp_path_factory.mktemp("pycuda"))
    return folder


def test_the_sample_runs_and_then_finds_its_kernels_cached(site, tmp_path):
    environment = {"PYTHONPATH": str(site), "PYCUDA_CACHE_DIR": str(tmp_path)}
    cached = []
    for _ in range(2):
        assert with_toolkit(SAMPLE, env=environment) == harness.expected_output(SAMPLE)
        cached.append(sorted(tmp_path.iterdir()))
    assert cached[0] and cached[0] == cached[1]
