"""Reads the `grid=`, `block=` and `shared=` of a launch."""

import operator
from dataclasses import dataclass
from typing import Any

LARGEST = 2**32 - 1  # that the runtime's integers hold; it checks the true limits


@dataclass(frozen=True)
class Shape:
    """A launch as CUDA counts it: `grid` is in blocks, whereas OpenCL's size is in threads."""

    grid: tuple[int, ...]
    block: tuple[int, ...]
    shared: int
    cooperative: bool


def read_size(name: str, given: Any) -> int:
    try:
        size = operator.index(given)
    except TypeError:
        raise TypeError(f"{name}= takes integers, not {given!r}") from None
    if size > LARGEST:
        raise ValueError(f"cannot launch with {name}={size}: that is more than CUDA allows")
    return size


def read_sizes(name: str, given: Any) -> tuple[int, ...]:
    parts = tuple(given) if isinstance(given, tuple | list) else (given,)
    sizes = tuple(read_size(name, part) for part in parts)
    if not 1 <= len(sizes) <= 3 or min(sizes) < 1:
        raise ValueError(f"{name}= takes one to three positive sizes, not {given!r}")
    return sizes + (1,) * (3 - len(sizes))


def read_shape(grid: object, block: object, shared: object, cooperative: bool) -> Shape:
    shape = Shape(
        read_sizes("grid", grid),
        read_sizes("block", block),
        read_size("shared", shared),
        cooperative,
    )
    if shape.shared < 0:
        raise ValueError(f"shared= takes a number of bytes, not {shared}")
    return shape
