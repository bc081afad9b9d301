"""What a device needs of a build, and whether it can run a launch."""

import math
import operator
import os
from dataclasses import dataclass
from typing import Any

import pyopencl as cl

from cutocl import printing, stacks
from cutocl.description import Argument, KernelDescription
from cutocl.errors import UnsupportedError

WARP_SIZE = 32
MAX_GRID = (2**31 - 1, 65535, 65535)


def is_nvidia(device: cl.Device) -> bool:
    return bool(device.platform.name.startswith("NVIDIA"))


def is_pocl(device: cl.Device) -> bool:
    return bool(device.platform.name == "Portable Computing Language")


def prepare_build(device: cl.Device, wanted: tuple[str, ...]) -> list[str]:
    """The device's own build options, and those of `wanted` that it takes."""
    options = ["-cl-std=CL1.2", "-w", *wanted]
    # PoCL 7's own switch is faster than the source's way to make it keep loaded values.
    if is_pocl(device) and os.environ.setdefault("POCL_PREGION_VALUE_REMAT", "0") == "0":
        options.append("-DCUTOCL_LOADS_ARE_KEPT")
    if not device.single_fp_config & cl.device_fp_config.CORRECTLY_ROUNDED_DIVIDE_SQRT:
        options = [option for option in options if "correctly-rounded" not in option]
    if not is_nvidia(device):
        return [option for option in options if not option.startswith("-cl-nv-")]
    capability = 10 * device.compute_capability_major_nv + device.compute_capability_minor_nv
    return [*options, "-DCUTOCL_NVIDIA", f"-DCUTOCL_NVIDIA_ARCH={capability}"]


def require_features(kernel: KernelDescription, device: cl.Device) -> None:
    prefix = f"cannot launch '{kernel.source_name}'"
    offered = device.extensions.split() + (["cutocl_nvidia_ptx"] if is_nvidia(device) else [])
    for extension in kernel.extensions:
        if extension not in (*offered, printing.EXTENSION, "cutocl_addresses"):
            raise UnsupportedError(f"{prefix}: it needs {extension}, which '{device.name}' lacks")
    if kernel.follows_stored_pointers:
        raise UnsupportedError(
            f"{prefix}: it follows pointers stored in memory, and buffers have no addresses; "
            "pass indices instead, or use PyCUDA on cutocl"
        )


def read_size(name: str, given: Any) -> int:
    try:
        return operator.index(given)
    except TypeError:
        raise TypeError(f"{name}= takes integers, not {given!r}") from None


def read_sizes(name: str, given: Any) -> tuple[int, ...]:
    parts = tuple(given) if isinstance(given, tuple | list) else (given,)
    sizes = tuple(read_size(name, part) for part in parts)
    if not 1 <= len(sizes) <= 3 or min(sizes) < 1:
        raise ValueError(f"{name}= takes one to three positive sizes, not {given!r}")
    return sizes + (1,) * (3 - len(sizes))


@dataclass(frozen=True)
class Shape:
    """A launch as CUDA counts it: `grid` is in blocks, whereas OpenCL's size is in threads."""

    grid: tuple[int, ...]
    block: tuple[int, ...]
    shared: int

    @property
    def global_size(self) -> tuple[int, ...]:
        return tuple(map(operator.mul, self.grid, self.block))

    def local_bytes(self, argument: Argument, device: cl.Device) -> int:
        if argument.kind == "dynamic_shared":
            return self.shared
        warps = 0 if is_nvidia(device) else math.ceil(math.prod(self.block) / WARP_SIZE)
        return warps * WARP_SIZE * argument.bytes_per_thread

    def check(self, kernel: KernelDescription, device: cl.Device) -> None:
        def refuse(request: str, limit: object, owner: str = f"'{device.name}'") -> None:
            raise ValueError(
                f"cannot launch '{kernel.source_name}' with {request}: {owner} allows {limit}"
            )

        threads = math.prod(self.block)
        if threads > device.max_work_group_size:
            refuse(f"{threads} threads a block", device.max_work_group_size)
        if 0 < kernel.max_block_size < threads:
            refuse(f"{threads} threads a block", kernel.max_block_size, "__launch_bounds__")
        if any(map(operator.gt, self.block, device.max_work_item_sizes)):
            refuse(f"a block of {self.block}", tuple(device.max_work_item_sizes))
        if any(map(operator.gt, self.grid, MAX_GRID)):
            refuse(f"a grid of {self.grid}", MAX_GRID, "CUDA")
        total = kernel.static_shared_bytes
        total += sum(self.local_bytes(argument, device) for argument in kernel.arguments)
        if total > device.local_mem_size:
            refuse(f"{total} bytes of shared memory", device.local_mem_size)
        if kernel.private_array_bytes and is_pocl(device) and device.type & cl.device_type.CPU:
            stacks.require_room(kernel, threads)


def read_shape(grid: object, block: object, shared: object) -> Shape:
    shape = Shape(read_sizes("grid", grid), read_sizes("block", block), read_size("shared", shared))
    if shape.shared < 0:
        raise ValueError(f"shared= takes a number of bytes, not {shared}")
    return shape
