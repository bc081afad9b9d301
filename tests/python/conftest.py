"""Points the package at the translator under test, and at a cache of the run's own."""

import harness
import pyopencl as cl
import pytest


@pytest.fixture(scope="session", autouse=True)
def environment(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CUTOCL_TRANSLATOR", str(harness.CUTOCL))
        patch.setenv("CUTOCL_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def queue():
    return cl.CommandQueue(cl.create_some_context(interactive=False))
