"""The records of a module's description, which docs/formats.md specifies."""

from dataclasses import dataclass, field, fields
from typing import Any, TypeVar

VERSION = 2

Record = TypeVar("Record")


@dataclass(frozen=True, eq=False)
class Layout:
    """A CUDA type. `element` is that of an array, or what a pointer points to."""

    type: str = "void"
    name: str = ""
    size: int = 0
    element: "Layout | None" = None
    members: tuple["Member", ...] = ()
    points_to_const: bool = False


@dataclass(frozen=True)
class Member:
    """A member of a struct or union."""

    name: str
    layout: Layout
    offset: int = 0


@dataclass(frozen=True)
class Parameter:
    """A parameter of the CUDA kernel. Its type, and a pointer's `pointee`, have OpenCL's names."""

    type: str
    size: int
    name: str = ""
    alignment: int = 1
    pointee: str = "void"
    pointee_size: int = 0
    layout: Layout = field(default=Layout(), compare=False, repr=False)


@dataclass(frozen=True)
class Argument:
    """An argument of the OpenCL kernel. `kind` says which of the other fields apply."""

    kind: str
    parameter: int = 0
    offset: int = 0
    variable: int = 0
    bytes_per_thread: int = 0
    is_read_only: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Form:
    """One way to build a kernel: the macros that select it, and the features that it needs."""

    name: str
    macros: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()


@dataclass(frozen=True)
class KernelDescription:
    """A kernel: `name` is the one in the OpenCL C, and `source_name` the one in C++."""

    name: str
    source_name: str
    parameters: tuple[Parameter, ...]
    arguments: tuple[Argument, ...]
    symbol: str = ""
    static_shared_bytes: int = 0
    private_array_bytes: int = 0
    max_block_size: int = 0
    follows_stored_pointers: bool = False
    forms: tuple[Form, ...] = ()


@dataclass(frozen=True)
class Variable:
    """A `__device__` or `__constant__` variable. What follows `initial_bytes` is zero."""

    name: str = ""
    symbol: str = ""
    size: int = 0
    initial_bytes: bytes = b""
    layout: Layout = field(default=Layout(), compare=False, repr=False)


def read_record(record: type[Record], values: dict[str, Any], **converted: Any) -> Record:
    """Ignores unknown fields, as the format requires."""
    known = {each.name for each in fields(record)}  # type: ignore[arg-type]
    return record(**{name: values[name] for name in values.keys() & known} | converted)


def read_typed(
    record: type[Record], values: dict[str, Any], layouts: list[Layout], **converted: Any
) -> Record:
    return read_record(record, values, layout=layouts[values.get("layout", 0)], **converted)


def read_layouts(listed: list[dict[str, Any]]) -> list[Layout]:
    layouts: list[Layout] = []
    for values in listed:
        has_element = values["type"] in ("array", "pointer")
        element = layouts[values.get("element", 0)] if has_element else None
        members = tuple(read_typed(Member, each, layouts) for each in values.get("members", ()))
        layouts.append(read_record(Layout, values, element=element, members=members))
    return layouts


def read_form(values: dict[str, Any]) -> Form:
    return Form(values["name"], tuple(values.get("macros", ())), tuple(values.get("needs", ())))


def read_kernel(values: dict[str, Any], layouts: list[Layout]) -> KernelDescription:
    parameters = values.get("parameters", ())
    return read_record(
        KernelDescription,
        values,
        parameters=tuple(read_typed(Parameter, each, layouts) for each in parameters),
        arguments=tuple(read_record(Argument, each) for each in values.get("arguments", ())),
        forms=tuple(map(read_form, values["forms"])),
    )


def read_variable(values: dict[str, Any], layouts: list[Layout]) -> Variable:
    initial_bytes = bytes.fromhex(values.get("initial_bytes", ""))
    return read_typed(Variable, values, layouts, initial_bytes=initial_bytes)
