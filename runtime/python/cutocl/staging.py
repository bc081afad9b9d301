"""Gives the device copies of NumPy arrays for one launch, and brings its writes back."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pyopencl as cl
from numpy.typing import NDArray

# NumPy's allocator aligns to this much, and kernels that read float4 rely on it.
ALIGNMENT = 16


def address_of(array: NDArray[Any]) -> int:
    return int(array.__array_interface__["data"][0])


@dataclass
class Span:
    """A run of host addresses, and the buffer that stands for it."""

    start: int
    end: int
    buffer: Any = None


class Staging:
    """Arrays that overlap on the host overlap on the device, so that a kernel can work in place."""

    def __init__(self, queue: cl.CommandQueue, arrays: list[NDArray[Any]]) -> None:
        self._queue = queue
        self._arrays = list({id(array): array for array in arrays if array.size}.values())
        self._spans: dict[int, Span] = {}
        span = None
        for array in sorted(self._arrays, key=address_of):
            start = address_of(array)
            if not span or start >= span.end:
                span = Span(start - start % ALIGNMENT, start)
            span.end = max(span.end, start + array.nbytes)
            self._spans[id(array)] = span
        for array in self._arrays:
            span = self._spans[id(array)]
            if span.buffer is None:
                size = span.end - span.start
                span.buffer = cl.Buffer(queue.context, cl.mem_flags.READ_WRITE, size)
            cl.enqueue_copy(queue, span.buffer, array, dst_offset=address_of(array) - span.start)

    def locate(self, array: NDArray[Any]) -> tuple[cl.Buffer | None, int]:
        """The buffer that holds the array, and its offset there."""
        span = self._spans.get(id(array))
        return (span.buffer, address_of(array) - span.start) if span else (None, 0)

    def copy_back(self, launch: cl.Event) -> None:
        for array in self._arrays:
            buffer, offset = self.locate(array)
            if buffer is not None and array.flags.writeable:
                cl.enqueue_copy(self._queue, array, buffer, src_offset=offset, wait_for=[launch])

    def differs(self, array: NDArray[Any]) -> bool:
        """After `copy_back`, whether the device's copy holds writes that the array did not get."""
        buffer, offset = self.locate(array)
        if buffer is None or array.flags.writeable:
            return False
        copy = np.empty(array.nbytes, np.uint8)
        cl.enqueue_copy(self._queue, copy, buffer, src_offset=offset)
        return copy.tobytes() != array.tobytes("A")
