"""Checks what a caller passes against a kernel's parameters, and converts it to their types."""

import numbers
import re
import struct
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
import pyopencl as cl
import pyopencl.array

from cutocl.description import Parameter

Memory: TypeAlias = cl.MemoryObjectHolder | cl.array.Array | np.ndarray | None

# The codes by which both NumPy and the struct module know OpenCL's scalar types.
CODES = {
    "bool": "?",
    "char": "b",
    "uchar": "B",
    "short": "h",
    "ushort": "H",
    "int": "i",
    "uint": "I",
    "long": "q",
    "ulong": "Q",
    "half": "e",
    "float": "f",
    "double": "d",
}
POINTER_SIZE = 8


@dataclass
class Value:
    """A parameter's bytes, and the memory behind each pointer in them, by its offset."""

    data: bytes = b""
    pointers: dict[int, Memory] = field(default_factory=dict)


def split_type(name: str) -> tuple[str, int]:
    """The scalar type and the number of components: ("float", 4) for float4."""
    scalar = re.sub(r"\d+$", "", name)
    return scalar, int(name[len(scalar) :] or 1)


def scalar_types(dtype: np.dtype[Any]) -> set[np.dtype[Any]]:
    """The types that a structured or complex one is made of."""
    if dtype.base.fields:
        return {leaf for member in dtype.base.fields.values() for leaf in scalar_types(member[0])}
    return {np.zeros((), dtype.base).real.dtype}


def suits(dtype: np.dtype[Any], parameter: Parameter) -> bool:
    if dtype.hasobject or not dtype.isnative:
        return False
    scalar, _ = split_type(parameter.pointee)
    if scalar in ("void", "char", "uchar"):  # the pointers by which C takes any bytes
        return True
    if scalar not in CODES:
        return parameter.pointee_size % max(dtype.itemsize, 1) == 0
    wanted = np.dtype(CODES[scalar])
    # Integers of either sign have the same bits.
    kinds = "f" if wanted.kind == "f" else "biu"
    return all(t.kind in kinds and t.itemsize == wanted.itemsize for t in scalar_types(dtype))


def check_memory(value: object, parameter: Parameter) -> Memory:
    if value is None or isinstance(value, cl.MemoryObjectHolder):
        return value
    if not isinstance(value, cl.array.Array | np.ndarray):
        raise TypeError(f"takes an array, a buffer or None, not {type(value).__name__}")
    if not suits(value.dtype, parameter):
        pointee = parameter.pointee
        if pointee == "struct":
            pointee = f"a struct of {parameter.pointee_size} bytes"
        raise TypeError(f"points to {pointee}, but the array holds {value.dtype}")
    if not value.flags.forc:
        raise ValueError("takes a contiguous array; pass a copy of this one")
    return value


def pack_scalar(value: object, scalar: str) -> bytes:
    code = CODES[scalar]
    if isinstance(value, np.generic | np.ndarray) and value.ndim == 0:
        value = value.item()
    is_real = code in "efd"
    if not isinstance(value, numbers.Real if is_real else numbers.Integral):
        wanted = "a number" if is_real else "an integer"
        raise TypeError(f"is of type {scalar} and takes {wanted}, not {type(value).__name__}")
    try:
        return struct.pack("=" + code, value)
    except (struct.error, OverflowError):
        raise ValueError(f"is of type {scalar}, which cannot hold {value}") from None


def pack_vector(value: Any, parameter: Parameter) -> bytes:
    scalar, count = split_type(parameter.type)
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    if isinstance(value, complex):
        value = value.real, value.imag
    if not isinstance(value, tuple | list) or len(value) != count:
        raise TypeError(f"is of type {parameter.type} and takes {count} numbers")
    return b"".join(pack_scalar(part, scalar) for part in value).ljust(parameter.size, b"\0")


def pack_struct(value: object, parameter: Parameter, pointer_offsets: set[int]) -> Value:
    """The description does not list a struct's members, so they must bring their own types."""
    packed = Value()
    for member in value if isinstance(value, tuple) else (value,):
        start = len(packed.data) + -len(packed.data) % POINTER_SIZE
        if start in pointer_offsets and not isinstance(member, np.generic | numbers.Number):
            packed.pointers[start] = check_memory(member, parameter)
            packed.data = packed.data.ljust(start + POINTER_SIZE, b"\0")
        elif isinstance(member, np.generic | np.ndarray) and not member.dtype.hasobject:
            packed.data += bytes(-len(packed.data) % member.dtype.alignment) + member.tobytes()
        else:
            raise TypeError(
                "is a struct, and takes a NumPy value or a tuple of them, "
                f"such as (np.int32(1), np.float32(2)), not {type(member).__name__}"
            )
    size = len(packed.data)
    packed.data += bytes(-size % parameter.alignment)
    if len(packed.data) != parameter.size:
        raise TypeError(f"is a struct of {parameter.size} bytes, but the value has {size}")
    if missing := pointer_offsets - packed.pointers.keys():
        raise TypeError(f"has a pointer at byte {min(missing)}; put an array there, in a tuple")
    return packed


def convert(value: object, parameter: Parameter, pointer_offsets: set[int]) -> Value:
    """The messages of its TypeError and ValueError are to follow the parameter's name."""
    if parameter.type == "pointer":
        return Value(pointers={0: check_memory(value, parameter)})
    if parameter.type == "struct":
        return pack_struct(value, parameter, pointer_offsets)
    if parameter.type in CODES:
        return Value(pack_scalar(value, parameter.type))
    return Value(pack_vector(value, parameter))
