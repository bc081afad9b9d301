"""Reads the record of cutocl/fault.h, in which a kernel describes a fault."""

import struct

import pyopencl as cl
import pyopencl.array

from cutocl.errors import KernelError

SYMBOL = "__cutocl_fault"
LAYOUT = struct.Struct("=iI3I3I256s256s256s")
ASSERTION_FAILED = 710
STACK_OVERFLOWED = 714
GRID_SYNC = 1  # the line of such a trap
NO_TARGET = 2


def check(record: cl.array.Array, kernel: str) -> None:
    """Waits for the launch, and clears a fault, so that the module can be used again."""
    data = record.get()
    error, line, *indices, file, function, text = LAYOUT.unpack_from(data.tobytes())
    if not error:
        return
    data.fill(0)
    record.set(data)
    file, function, text = (
        part.split(b"\0")[0].decode(errors="replace") for part in (file, function, text)
    )
    if error == STACK_OVERFLOWED:
        raise KernelError(
            f"the recursion of '{function}' overflowed its stack in '{kernel}'; "
            "give the module a larger stack_size"
        )
    if error != ASSERTION_FAILED and line == GRID_SYNC:
        raise KernelError(f"'{kernel}' called grid_group::sync; launch it with cooperative=True")
    if error != ASSERTION_FAILED and line == NO_TARGET:
        raise KernelError(
            f"a virtual or indirect call in '{kernel}' found no target; "
            "construct the object or take the address in a kernel of this module"
        )
    if error != ASSERTION_FAILED:
        raise KernelError(f"'{kernel}' trapped")
    raise KernelError(
        f"{file}:{line}: assertion `{text}` failed in '{kernel}', "
        f"block {tuple(indices[:3])}, thread {tuple(indices[3:])}"
    )
