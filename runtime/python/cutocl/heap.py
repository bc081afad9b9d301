"""Makes the buffer of cutocl/device_heap.h, from which kernels allocate."""

import numpy as np
import pyopencl as cl
import pyopencl.array

SYMBOL = "__cutocl_heap"
DEFAULT_LIMIT = 8 << 20
LARGEST_LIMIT = 8 << 30
UNIT = 16
PAGE = 4096
SPARE = 1 << 20  # for the pages that are partly filled


def make(queue: cl.CommandQueue, limit: int) -> cl.array.Array:
    largest = queue.device.max_mem_alloc_size
    if limit + SPARE > largest:
        raise ValueError(
            f"heap_size is {limit}, but '{queue.device.name}' allows {largest} bytes in one buffer"
        )
    size = min(2 * limit + SPARE, largest) // PAGE * PAGE
    start = np.zeros((16 * PAGE + size // 80) // 4, np.uint32)
    start[:2] = size // UNIT, limit // UNIT
    memory = cl.array.empty(queue, size, np.uint8)
    cl.enqueue_copy(queue, memory.data, start)
    return memory
