"""The devices that a program can be run on here: other drivers, and lesser forms of any of them.

A device is named by words with commas between them, such as `rusticl,threads=64,no-svm`. Each word
is one of DRIVERS, an allocator, one of FORMS, one of ALIASES, or a limit from
tests/devices/layer/layer.h.
"""

import os
import platform
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from harness import BUILD, run

STACKS = Path(os.environ.get("CUTOCL_TEST_STACKS", BUILD / "stacks")).resolve()
LAYER = BUILD / "tests/devices/libcutocl_device_layer.so"
# The stack that each driver is in. radeonsi compiles for an RX 6800, and its kernels do nothing.
DRIVERS = {
    "installed": None,
    "pocl7": "pocl7",
    "lanes64": "pocl7",
    "rusticl": "mesa",
    "radeonsi": "mesa",
}
# The runtime has no use for PoCL's sub-groups, but they can stand for AMD's in blocks of one row.
LANES64 = "-DCUTOCL_SUB_GROUPS -Dintel_reqd_sub_group_size(n)=intel_reqd_sub_group_size(64)"
ALLOCATORS = "buffers", "svm"
FORMS = "direct", "looped", "resumable"
ALIASES = {"least": "discrete,threads=64,local=32768,no-svm,no-doubles,no-atomics64"}


class MissingStack(Exception):
    pass


def has_stack(name: str | None) -> bool:
    return name is None or (STACKS / name / "complete").exists()


def stack(name: str) -> Path:
    if not has_stack(name):
        raise MissingStack(f"{STACKS / name} is missing; run scripts/get-stacks {name}")
    return STACKS / name


def debian_libraries(name: str) -> Path:
    return stack(name) / f"usr/lib/{platform.machine()}-linux-gnu"


def debian_loader(name: str) -> list[str]:
    """A stack from a later Debian needs its own C library, and so its own loader."""
    folder = debian_libraries(name)
    return [str(next(folder.glob("ld-linux*"))), "--library-path", f"{folder}:{folder.parent}"]


def both_pocls() -> list[dict[str, str]]:
    """The settings that select the installed driver, and PoCL 7 if it is there."""
    return [{}, device_named("pocl7").settings] if has_stack("pocl7") else [{}]


@dataclass
class Device:
    settings: dict[str, str] = field(default_factory=dict)
    wrapper: list[str] = field(default_factory=list)
    loader: list[str] = field(default_factory=list)

    def command(self, *words: str | Path, **more: str) -> list[str | Path]:
        """The command that runs a program on this device, with `more` in its environment."""
        settings = [f"{name}={value}" for name, value in (self.settings | more).items()]
        return [*self.wrapper, "env", *settings, *self.loader, *words]

    def run(self, *words: str | Path, **more: str) -> subprocess.CompletedProcess[str]:
        return run(*self.command(*words, **more))


def driver_named(name: str) -> Device:
    if not (source := DRIVERS[name]):
        return Device()
    device = Device({"OCL_ICD_VENDORS": str(stack(source) / "etc/OpenCL/vendors")})
    if name == "lanes64":
        device.settings |= {"POCL_EXTRA_BUILD_FLAGS": LANES64, "CUTOCL_CACHE": "off"}
        device.settings["CUTOCL_FORM"] = "direct"
    if source == "mesa":
        libraries = debian_libraries(source)
        # scripts/get-stacks says why the driver looks for its files there.
        device.wrapper = ["sh", "-c", 'exec "$@" 9<"$0"', str(libraries.parent)]
        device.loader = debian_loader(source)
        device.settings |= {"RUSTICL_ENABLE": "llvmpipe", "RUSTICL_FEATURES": "fp64"}
        if name == "radeonsi":
            device.loader += ["--preload", str(libraries / "libamdgpu_noop_drm_shim.so")]
            device.settings |= {"RUSTICL_ENABLE": name, "AMDGPU_GPU_ID": "navi21"}
    return device


def device_named(name: str) -> Device:
    words = [part for word in name.split(",") for part in ALIASES.get(word, word).split(",")]
    device = driver_named(next((word for word in words if word in DRIVERS), "installed"))
    if allocator := next((word for word in words if word in ALLOCATORS), None):
        device.settings["CUTOCL_MEMORY"] = allocator
    if form := next((word for word in words if word in FORMS), None):
        device.settings["CUTOCL_FORM"] = form
    if limits := [word for word in words if word not in (*DRIVERS, *ALLOCATORS, *FORMS)]:
        device.settings |= layer_settings(CUTOCL_TEST_DEVICE=",".join(limits))
    return device


def layer_settings(**settings: str) -> dict[str, str]:
    if not LAYER.exists():  # the loader would go on without it
        raise FileNotFoundError(f"{LAYER} is missing; build the target cutocl_device_layer")
    return {"OPENCL_LAYERS": str(LAYER), **settings}
