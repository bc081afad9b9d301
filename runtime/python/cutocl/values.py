"""Checks what a caller passes against a kernel's parameters, and converts it to their types."""

import numbers
import struct
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
import pyopencl as cl
import pyopencl.array

from cutocl.description import Layout
from cutocl.layouts import CODES, can_view, matches, spell

Memory: TypeAlias = cl.MemoryObjectHolder | cl.array.Array | np.ndarray | None


@dataclass
class Value:
    """A parameter's bytes, and the memory behind each pointer in them, by its offset."""

    data: bytearray
    pointers: dict[int, Memory] = field(default_factory=dict)
    to_const: set[int] = field(default_factory=set)  # the offsets of pointers to const


def check_memory(value: object, pointee: Layout) -> Memory:
    if value is None or isinstance(value, cl.MemoryObjectHolder):
        return value
    if not isinstance(value, cl.array.Array | np.ndarray):
        raise TypeError(f"takes an array, a buffer or None, not {type(value).__name__}")
    if not can_view(value.dtype, pointee):
        raise TypeError(f"points to {spell(pointee)}, but the array holds {value.dtype}")
    if not value.flags.forc:
        raise ValueError("takes a contiguous array; pass a copy of this one")
    return value


def is_numpy(value: object) -> bool:
    return isinstance(value, np.generic | np.ndarray)


def pack_scalar(value: Any, layout: Layout) -> bytes:
    scalar = layout.type
    if scalar == "encoded":  # NumPy has no such type, and a number would be taken for its bits
        if is_numpy(value) and value.nbytes == layout.size and value.dtype.kind in "uV":
            return bytes(value.tobytes())
        raise TypeError(f"is of type {layout.name} and takes its bits as np.uint{8 * layout.size}")
    if scalar == "half" and is_numpy(value) and value.dtype == np.uint16:
        raise TypeError("is of type half; if this uint16 holds its bits, pass .view(np.float16)")
    if is_numpy(value) and value.size == 1:
        value = value.item()
    is_real = CODES[scalar] in "efd"
    if not isinstance(value, numbers.Real if is_real else numbers.Integral):
        wanted = "a number" if is_real else "an integer"
        raise TypeError(f"is of type {scalar} and takes {wanted}, not {type(value).__name__}")
    try:
        return struct.pack("=" + CODES[scalar], value)
    except (struct.error, OverflowError):
        raise ValueError(f"is of type {scalar}, which cannot hold {value}") from None


def parts_of(value: Any) -> list[Any] | None:
    """The elements or members of a value that has any."""
    if isinstance(value, tuple | list):
        return list(value)
    if isinstance(value, np.ndarray):
        return list(value.flat)
    if isinstance(value, np.void) and value.dtype.names:
        return [value[name] for name in value.dtype.names]
    if isinstance(value, complex | np.complexfloating):
        return [value.real, value.imag]
    return None


def members_of(layout: Layout) -> Iterator[tuple[str, int, Layout]]:
    """The name, offset and type of each part that an initialiser in C would list."""
    if layout.element:
        for index in range(layout.size // layout.element.size):
            yield f"[{index}]", index * layout.element.size, layout.element
    for member in layout.members[:1] if layout.type == "union" else layout.members:
        yield f".{member.name}", member.offset, member.layout


def holds_pointer(layout: Layout) -> bool:
    parts = [layout.element] if layout.element else [member.layout for member in layout.members]
    return layout.type == "pointer" or any(map(holds_pointer, parts))


def is_image_of(value: Any, layout: Layout) -> bool:
    """Whether the value's bytes can be taken as they are."""
    if not is_numpy(value) or value.nbytes > layout.size or holds_pointer(layout):
        return False
    if layout.type == "union" and any(is_image_of(value, each.layout) for each in layout.members):
        return True
    is_bytes = value.dtype == np.uint8 and layout.type == "struct"
    return value.nbytes == layout.size and (is_bytes or matches(value.dtype, layout))


class Packer:
    """Fills a parameter from values in order. As in C, inner braces may be left out."""

    def __init__(self, value: object, layout: Layout) -> None:
        self.packed = Value(bytearray(layout.size))
        self._whole = layout
        self._left: deque[Any] = deque([value])
        self._fill("", 0, layout)
        if self._left:
            raise TypeError(f"is of type {spell(layout)}, and has too many values")

    def _fill(self, path: str, offset: int, layout: Layout) -> None:
        if layout.type not in ("struct", "union", "array"):
            self._fill_scalar(path, offset, layout, self._take(path, layout))
            return
        while self._left and isinstance(self._left[0], tuple | list):
            self._left.extendleft(reversed(self._left.popleft()))
        if self._left and is_image_of(self._left[0], layout):
            self._write(offset, self._left.popleft().tobytes())
            return
        for name, start, member in members_of(layout):
            self._fill(path + name, offset + start, member)

    def _take(self, path: str, layout: Layout) -> Any:
        while self._left:
            value = self._left.popleft()
            parts = None if layout.type == "pointer" and is_numpy(value) else parts_of(value)
            if parts is None or not (path or (isinstance(value, tuple) and len(value) == 1)):
                return value
            self._left.extendleft(reversed(parts))
        raise TypeError(f"is of type {spell(self._whole)}, and has no value for {path}")

    def _fill_scalar(self, path: str, offset: int, layout: Layout, value: Any) -> None:
        try:
            if layout.type == "pointer" and layout.element:
                self.packed.pointers[offset] = check_memory(value, layout.element)
                if layout.points_to_const:
                    self.packed.to_const.add(offset)
            else:
                self._write(offset, pack_scalar(value, layout))
        except (TypeError, ValueError) as error:
            raise type(error)(f"has {path}, which {error}" if path else str(error)) from None

    def _write(self, offset: int, data: bytes) -> None:
        self.packed.data[offset : offset + len(data)] = data


def convert(value: object, layout: Layout) -> Value:
    """The messages of its TypeError and ValueError are to follow the parameter's name."""
    return Packer(value, layout).packed
