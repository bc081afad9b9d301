"""Whether a block's arrays fit the stack of the one thread on which PoCL runs it."""

import ctypes
import functools

from cutocl.description import KernelDescription
from cutocl.errors import UnsupportedError

# As in the runtime: for each thread's scalars, and for the frames around the kernel's.
OTHER_BYTES_OF_THREAD = 256
OTHER_BYTES = 128 << 10


@functools.cache
def default_stack_bytes() -> int:
    """What a new thread gets, as PoCL's did when PyOpenCL started it."""
    libc = ctypes.CDLL(None)
    attributes = (ctypes.c_long * 16)()  # larger than any pthread_attr_t
    size = ctypes.c_size_t()
    libc.pthread_getattr_default_np(attributes)
    libc.pthread_attr_getstacksize(attributes, ctypes.byref(size))
    libc.pthread_attr_destroy(attributes)
    return size.value


def require_room(kernel: KernelDescription, threads: int) -> None:
    needed = (kernel.private_array_bytes + OTHER_BYTES_OF_THREAD) * threads + OTHER_BYTES
    if needed > default_stack_bytes():
        raise UnsupportedError(
            f"cannot launch '{kernel.source_name}' with {threads} threads a block and "
            f"{kernel.private_array_bytes} bytes of arrays in each: PoCL keeps them on a stack of "
            f"{default_stack_bytes()} bytes; use smaller blocks, or start Python after "
            f"'ulimit -s {needed // 1024 + 1}'"
        )
