"""The package as pip installs it, running the sample away from the checkout."""

import os
import shutil
import sys

import harness
import pytest

SAMPLE = harness.ROOT / "samples/pyopencl_inverse/pyopencl_inverse.py"
PATH = f"{harness.CUTOCL.parent}:{os.environ['PATH']}"
PIP = (sys.executable, "-m", "pip")
# The dependencies are here already, so that the test needs no network.
OFFLINE = ("--quiet", "--no-deps", "--no-index", "--no-build-isolation")


def succeed(*command, **options):
    done = harness.run(*command, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def as_wheel(checkout):
    succeed(*PIP, "wheel", *OFFLINE, "./runtime/python", cwd=checkout)
    return next(checkout.glob("cutocl-*-py3-none-any.whl"))


def as_git_url(checkout):
    succeed("git", "init", cwd=checkout)
    succeed("git", "add", ".", cwd=checkout)
    succeed("git", "-c", "user.name=test", "-c", "user.email=", "commit", "-mtest", cwd=checkout)
    return f"git+{checkout.as_uri()}#subdirectory=runtime/python"


@pytest.mark.parametrize("publish", [as_wheel, as_git_url])
def test_installs_and_runs_the_sample(publish, tmp_path):
    checkout, site = tmp_path / "checkout", tmp_path / "site"
    shutil.copytree(harness.ROOT / "runtime/python", checkout / "runtime/python")
    succeed(*PIP, "install", *OFFLINE, "--target", site, publish(checkout), env={"PYTHONPATH": ""})
    shutil.rmtree(checkout)
    assert (site / "cutocl/py.typed").exists()
    found_by_path = {"PYTHONPATH": str(site), "CUTOCL_TRANSLATOR": "", "PATH": PATH}
    output = succeed(sys.executable, shutil.copy(SAMPLE, tmp_path), cwd=tmp_path, env=found_by_path)
    assert output == harness.expected_output(SAMPLE)
