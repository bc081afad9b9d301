"""Says whether NumPy's data have the bytes that a CUDA type has.

Either side becomes a map with one mask for each byte, of the roles that the byte may play.
"""

import functools
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cutocl.description import Layout

# The codes by which both NumPy and the struct module know the scalar types.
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

# A byte starts one of these, or goes on with a scalar. Integers of either sign have the same bits.
STARTS = {role: 1 << bit for bit, role in enumerate(["i1", "i2", "i4", "i8", "f2", "f4", "f8"])}
GOES_ON = 0x80
ANY_ROLE = 0xFF

Roles: TypeAlias = NDArray[np.uint8]


def scalar_roles(is_real: bool, size: int) -> Roles:
    start = STARTS.get(f"{'f' if is_real else 'i'}{size}", 0)
    return np.array([start] + [GOES_ON] * (size - 1), np.uint8)


def wanted_roles(layout: Layout) -> Roles:
    if layout.type == "array" and layout.element:
        return np.resize(wanted_roles(layout.element), layout.size)
    if layout.type not in ("struct", "union"):
        return scalar_roles(layout.type in ("half", "float", "double"), layout.size)
    roles = np.zeros(layout.size, np.uint8)
    for member in layout.members:
        roles[member.offset : member.offset + member.layout.size] |= wanted_roles(member.layout)
    roles[roles == 0] = ANY_ROLE  # padding
    return roles


def given_roles(dtype: np.dtype[Any]) -> Roles:
    if dtype.subdtype:
        return np.resize(given_roles(dtype.base), dtype.itemsize)
    if dtype.fields:
        roles = np.zeros(dtype.itemsize, np.uint8)
        for member, offset, *_ in dtype.fields.values():
            roles[offset : offset + member.itemsize] |= given_roles(member)
        return roles
    if dtype.type is np.void:  # NumPy's word for plain bytes
        return np.full(dtype.itemsize, ANY_ROLE, np.uint8)
    if dtype.kind in "cS":
        part = np.dtype("B") if dtype.kind == "S" else np.zeros((), dtype).real.dtype
        return np.resize(given_roles(part), dtype.itemsize)
    if dtype.kind in "biufV":  # the last is that of other packages' types, such as bfloat16
        return scalar_roles(dtype.kind == "f", dtype.itemsize)
    return np.zeros(dtype.itemsize, np.uint8)


def is_plain(dtype: np.dtype[Any]) -> bool:
    return dtype.isnative and not dtype.hasobject and dtype.itemsize > 0


@functools.lru_cache(maxsize=1024)
def matches(dtype: np.dtype[Any], layout: Layout) -> bool:
    """Whether an array of `dtype` reads as one of `layout`, as floats do for float3."""
    while layout.type == "array" and layout.element:
        layout = layout.element
    size = max(dtype.itemsize, layout.size)
    if not is_plain(dtype) or size % dtype.itemsize or size % layout.size:
        return False
    wanted, given = np.resize(wanted_roles(layout), size), np.resize(given_roles(dtype), size)
    return bool(np.all((wanted == ANY_ROLE) | (wanted & given != 0)))


def can_view(dtype: np.dtype[Any], layout: Layout) -> bool:
    """As `matches`, but the types by which C takes any bytes do so here too."""
    while layout.type == "array" and not layout.name and layout.element:
        layout = layout.element
    return is_plain(dtype) if layout.type in ("void", "char", "uchar") else matches(dtype, layout)


def spell(layout: Layout) -> str:
    """The type for a message, with a struct's members."""
    name = short_name(layout)
    if not layout.members:
        return name
    members = "; ".join(f"{short_name(each.layout)} {each.name}" for each in layout.members)
    return f"{name} {{{members}}}"


def short_name(layout: Layout) -> str:
    if layout.type == "array" and not layout.name and layout.element:
        return f"{short_name(layout.element)}[{layout.size // max(layout.element.size, 1)}]"
    return layout.name or layout.type
